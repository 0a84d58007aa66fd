// A CSV's way through the policies, one after the other.

import { discardFindings } from '../../core/findings.js';
import type { Field, Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { isObject, type JsonObject } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { leavesResultUnknown, type PolicyRun } from '../../kyverno/engine.js';
import type { Admission } from '../../kyverno/scope.js';
import type { Container } from '../operators/csv.js';
import { type Installation, withResources } from '../operators/installations.js';
import { readPatched } from './patched-csv.js';
import { ANY_CSV, exceptionsIn, isNative, mutatesKind, type Policy, policiesIn, readAnyPolicy } from './policies.js';

export interface Step {
  readonly policy: Policy;
  /** The request as it reached the policy. */
  readonly admission: Admission;
  readonly run: PolicyRun;
}

export interface Admitted {
  readonly steps: readonly Step[];
  readonly resource: JsonObject;
  /** False when a rule that may change the CSV was not evaluated. */
  readonly complete: boolean;
  /** The last rule that changed the CSV. */
  readonly lastChange: Field | undefined;
}

/** The CSV as OLM sends it to the API server. */
export function asSent({ value }: Manifest, namespace: string | undefined): JsonObject {
  const csv = { ...value, apiVersion: ANY_CSV.apiVersion };
  return namespace && isObject(value.metadata) ? { ...csv, metadata: { ...value.metadata, namespace } } : csv;
}

export function hasMatched({ rules }: PolicyRun): boolean {
  return rules.some(({ outcome }) => outcome !== 'not-matched');
}

/** The API server runs a policy with IfNeeded once more, even when nothing but the policy itself changed the CSV. */
function isReinvoked({ policy: { manifest }, run }: Step): boolean {
  const isWanted = isNative(manifest) && manifest.root.at('spec', 'reinvocationPolicy').value === 'IfNeeded';
  return isWanted && !run.isVoid && hasMatched(run);
}

export function admit(policies: readonly Policy[], sent: Admission, meter: Meter): Admitted {
  let { resource } = sent;
  function runAll(chain: readonly Policy[]): Step[] {
    return chain.map((policy) => {
      meter.charge(1);
      const admission = { ...sent, resource };
      const run = policy.run(admission);
      resource = run.resource;
      return { policy, admission, run };
    });
  }
  const first = runAll(policies);
  const second = resource === sent.resource ? [] : runAll(first.filter(isReinvoked).map(({ policy }) => policy));
  const steps = [...first, ...second.filter(({ admission, run }) => run.isVoid || run.resource !== admission.resource)];
  const counted = steps.filter(({ run }) => !run.isVoid).flatMap(({ run }) => run.rules);
  const lastChange = counted.findLast(({ outcome }) => outcome === 'applied')?.rule.mutation;
  return { steps, resource, complete: !counted.some(leavesResultUnknown), lastChange };
}

/** The policies of the scope that may change a CSV. Each is read once, and its faults are not reported. */
function quietPolicies(input: Input): Policy[] {
  const { known, budget } = input;
  const read = budget.once(quietPolicies, () => new Map<Input['known'], Policy[]>());
  const policies =
    read.get(known) ??
    policiesIn(known)
      .filter((manifest) => mutatesKind(manifest, ANY_CSV, budget))
      .map((manifest) => readAnyPolicy(manifest, { ...input, findings: discardFindings }));
  read.set(known, policies);
  return policies;
}

/**
 * A CSV with the resources that it would be stored with in `installation.namespace`, after the policies of the scope. Undefined when
 * that is not known, or when a policy fails on it. It reports nothing: the check of the policies does.
 */
export function withPoliciesApplied(installation: Installation, input: Input): Installation | undefined {
  const { known, budget } = input;
  const sent = asSent(installation.manifest, installation.namespace);
  const { steps, resource, complete, lastChange } = admit(
    quietPolicies(input),
    { operation: 'CREATE', resource: sent },
    budget,
  );
  const mayBeExcepted =
    exceptionsIn(known).length > 0 && steps.some(({ policy, run }) => !isNative(policy.manifest) && hasMatched(run));
  if (!complete || mayBeExcepted || steps.some(({ run }) => run.isVoid)) return undefined;
  if (!lastChange) return installation;
  const csv = readPatched(installation, resource, lastChange, { budget, findings: discardFindings });
  if (!csv) return undefined;
  const keyOf = ({ deployment, name }: Container): string => `${deployment}/${name}`;
  const blocks = new Map(csv.containers.map((container) => [keyOf(container), container.declared]));
  return withResources(installation, (container) => blocks.get(keyOf(container)) ?? container.declared);
}
