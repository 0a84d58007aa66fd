// A CSV's way through the policies, one after the other.

import type { Field, Manifest } from '../../core/manifest.js';
import { isObject, type JsonObject } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { leavesResultUnknown, type PolicyRun } from '../../kyverno/engine.js';
import type { Admission } from '../../kyverno/scope.js';
import { ANY_CSV, isNative, type Policy } from './policies.js';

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
