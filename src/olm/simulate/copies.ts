// Tries a policy on a copy of a CSV, since few callers think of sending one.
import type { RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../../kube/json.js';
import { runPolicy } from './kyverno/engine.js';
import { NAMESPACED_POLICY, type Policy } from './kyverno/policy.js';
import type { Admission } from './kyverno/scope.js';
import type { Session } from './kyverno/session.js';
import { simulationRules } from './rules.js';

const OTHER_NAMESPACE = 'some-other-namespace';

function extended(map: Json | undefined, entries: JsonObject): JsonObject {
  return isObject(map) ? { ...map, ...entries } : entries;
}

function mayBeCopied(csv: JsonObject): boolean {
  const modes = valueAt(csv, ['spec', 'installModes']);
  if (!Array.isArray(modes)) return true;
  return modes.some((mode) => childOf(mode, 'supported') === true && childOf(mode, 'type') !== 'OwnNamespace');
}

function copyOf(csv: JsonObject): JsonObject {
  const home = childOf(csv.metadata, 'namespace') ?? 'operators';
  const metadata = extended(csv.metadata, {
    namespace: OTHER_NAMESPACE,
    labels: extended(childOf(csv.metadata, 'labels'), { 'olm.copiedFrom': home }),
    annotations: extended(childOf(csv.metadata, 'annotations'), { 'olm.operatorNamespace': home }),
  });
  return { ...csv, metadata, status: { reason: 'Copied' } };
}

/** Warns if the policy would patch a copy of this CSV, and tells whether it did. */
export function tryOnCopy(
  policy: Policy,
  { operation, resource }: Admission,
  session: Session,
  state: RequestState,
): boolean {
  if (policy.manifest.kind === NAMESPACED_POLICY.kind || !mayBeCopied(resource)) return false;
  const run = state.budget.optional(() => runPolicy(policy, { operation, resource: copyOf(resource) }, session));
  const hit = run?.rules.find(({ patched }) => patched)?.rule;
  if (!hit) return false;
  const message = `Rule ${quote(hit.name)} would also patch the copies that OLM makes of the CSV in other namespaces.`;
  state.findings.add(simulationRules['policy-hits-copies'], { message, at: hit.field.at('match') });
  return true;
}
