// Policies that also hit the copies which OLM makes of a CSV.
import type { RequestState } from '../../core/operation.js';
import { qualifiedName } from '../../core/view.js';
import { quote } from '../../core/words.js';
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../../kube/json.js';
import type { Installation } from '../operators/installations.js';
import type { Step } from './admit.js';
import { isNamespaced, type Policy } from './policies.js';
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

/** Few callers think of sending a copy, so a policy that patches the original is tried on a made-up one. */
export function copyChecker({
  budget,
  findings,
}: RequestState): (step: Step, csv: Pick<Installation, 'copied' | 'manifest'>) => void {
  const reported = new Set<Policy>();
  return ({ policy, admission, run }, { copied, manifest }) => {
    const patching = run.rules.filter(({ patched }) => patched);
    for (const { rule } of copied ? patching : []) {
      const message = `Rule ${quote(rule.name)} patches ${qualifiedName(manifest)}, which is a copy that OLM made.`;
      findings.add(simulationRules['policy-hits-copies'], { message, at: rule.match });
    }
    if (copied || patching.length === 0 || reported.has(policy)) return;
    if (isNamespaced(policy.manifest) || !mayBeCopied(admission.resource)) return;
    const onCopy = budget.optional(() => policy.run({ ...admission, resource: copyOf(admission.resource) }));
    const hit = onCopy?.rules.find(({ patched }) => patched)?.rule;
    if (!hit) return;
    reported.add(policy);
    const message = `Rule ${quote(hit.name)} would also patch the copies that OLM makes of the CSV in other namespaces.`;
    findings.add(simulationRules['policy-hits-copies'], { message, at: hit.match });
  };
}
