// For Lotse's own admission webhook, the OperatorResources is the policy.
import type { Meter } from '../../../kube/meter.js';
import { countAmounts } from '../../../kube/resources/block.js';
import { matchingOverrides, type Override } from '../../../resources/overrides.js';
import type { Installation } from '../../operators/installations.js';
import { type ContainerPlan, withCarried } from '../../operators/plan.js';
import { type OperatorResources, writeOperatorResources } from '../../wanted/manifest.js';
import type { Fix, Step } from '../result.js';
import { overridesFor } from '../versions.js';

/** A step removes the Subscription's override, so the values that are carried over from it must be written down. */
function withCarriedValues(
  overrides: readonly Override[],
  csv: Installation,
  plans: readonly ContainerPlan[],
  meter: Meter,
): readonly Override[] {
  const carried = csv.subscription?.resources ?? {};
  if (countAmounts(carried) === 0) return overrides;
  const wanted = plans.flatMap(({ container, asked }) =>
    asked && !container.init ? [{ container, ...withCarried(asked, carried).wanted }] : [],
  );
  const ofInit = new Set(
    csv.containers.flatMap((each) => (each.init ? matchingOverrides(each, overrides, meter) : [])),
  );
  const stillNeeded = overrides.filter((each) => each.container.includes('*') || ofInit.has(each));
  return [...stillNeeded, ...overridesFor(wanted, csv, meter)];
}

interface WebhookJob {
  readonly csv: Installation;
  readonly plans: readonly ContainerPlan[];
  readonly overrides: readonly Override[];
  readonly wanted: OperatorResources | undefined;
}

/** `afterwards` are the steps that follow any admission policy. The result replaces the operator's own OperatorResources. */
export function webhookFix(
  { csv, plans, overrides, wanted }: WebhookJob,
  afterwards: readonly Step[],
  meter: Meter,
): Fix {
  const { operator, namespace } = csv;
  const own = wanted?.csv.includes('*') ? undefined : wanted;
  const name = own?.manifest.name || operator;
  const spec = {
    csv: operator,
    engine: 'webhook',
    overrides: withCarriedValues(overrides, csv, plans, meter),
  } as const;
  const save = {
    title: `Save the manifest as ${name}.yaml in the site context of the webhook. Do not apply it to the cluster`,
  };
  return { manifests: [writeOperatorResources({ name, namespace }, spec)], steps: [save, ...afterwards] };
}
