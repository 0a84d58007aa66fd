// What a policy's run on a CSV is worth telling.

import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { qualifiedName } from '../../core/view.js';
import { quote } from '../../core/words.js';
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { type PolicyRun, type RuleRun, runPolicy } from '../../kyverno/engine.js';
import { NAMESPACED_POLICY, type Policy } from '../../kyverno/policy.js';
import { loopsIn } from '../../kyverno/schema.js';
import type { Admission, ParseCache } from '../../kyverno/scope.js';
import type { Installation } from '../operators/installations.js';
import { simulationRules } from './rules.js';

function reportRule({ rule, outcome, reason, at }: RuleRun, { manifest }: Installation, state: RequestState): void {
  const { findings, budget } = state;
  if (!at) return;
  const subject = `Rule ${quote(rule.name)}`;
  if (outcome === 'error') {
    findings.add(simulationRules['policy-error'], { message: `${subject} fails on ${manifest.name}: ${reason}.`, at });
  }
  if (outcome !== 'not-evaluated') return;
  const message = `${subject} was not evaluated on ${manifest.name}: ${reason}.`;
  findings.add(simulationRules['policy-not-evaluated'], { message, at });
  for (const list of listsReplacedBy(rule.field, manifest.value, budget)) {
    findings.add(simulationRules['policy-replaces-list'], {
      message: `${subject} would replace the list ${quote(String(list.path().at(-1)))} of ${manifest.name}, not merge into it.`,
      at: list,
    });
  }
}

function namespaceHint({ at }: RuleRun, { manifest }: Installation): string | undefined {
  const isUnset = manifest.namespace === undefined || manifest.namespace === 'placeholder';
  if (!isUnset || !String(at?.path().at(-1)).startsWith('namespace')) return undefined;
  return 'A CSV from a bundle gets its namespace when it is installed. Name that one in the option namespace.';
}

function reportNoEffect(
  { manifest }: Policy,
  { rules }: PolicyRun,
  csv: Installation,
  { findings }: RequestState,
): void {
  const matched = rules.filter(({ outcome }) => outcome !== 'not-matched');
  const [first] = matched.length > 0 ? matched : rules;
  if (!first || matched.some(({ outcome, patched }) => patched || outcome !== 'unchanged')) return;
  const [policy, cause] = [`Policy ${quote(manifest.name)}`, `In rule ${quote(first.rule.name)}, ${first.reason}.`];
  if (matched.length > 0) {
    const message = `${policy} matches ${csv.manifest.name}, and patches nothing. ${cause}`;
    findings.add(simulationRules['policy-no-effect'], { message, at: first.at });
  } else {
    const message = `${policy} does not match ${csv.manifest.name}. ${cause}`;
    findings.add(simulationRules['policy-no-match'], { message, hint: namespaceHint(first, csv), at: first.at });
  }
}

export function reportRun(policy: Policy, run: PolicyRun, csv: Installation, state: RequestState): void {
  for (const rule of run.rules) reportRule(rule, csv, state);
  if (!csv.copied) {
    reportNoEffect(policy, run, csv, state);
    return;
  }
  for (const { rule } of run.rules.filter(({ patched }) => patched)) {
    const message = `Rule ${quote(rule.name)} patches ${qualifiedName(csv.manifest)}, which is a copy that OLM made.`;
    state.findings.add(simulationRules['policy-hits-copies'], { message, at: rule.field.at('match') });
  }
}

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

/** Few callers think of sending a copy. Warns if the policy would patch one, and tells whether it did. */
export function tryOnCopy(
  policy: Policy,
  { operation, resource }: Admission,
  cache: ParseCache,
  state: RequestState,
): boolean {
  if (policy.manifest.kind === NAMESPACED_POLICY.kind || !mayBeCopied(resource)) return false;
  const run = state.budget.optional(() => runPolicy(policy, { operation, resource: copyOf(resource) }, cache));
  const hit = run?.rules.find(({ patched }) => patched)?.rule;
  if (!hit) return false;
  const message = `Rule ${quote(hit.name)} would also patch the copies that OLM makes of the CSV in other namespaces.`;
  state.findings.add(simulationRules['policy-hits-copies'], { message, at: hit.field.at('match') });
  return true;
}

// Strategic merges are not evaluated, but one that would replace a list can be told by its shape.

/** A key such as `(name)` or `<(image)` is a condition, and `+(key)` writes only what is missing. */
const CONDITION = /^<?\(.*\)$/;

function writes(field: Field, meter: Meter): boolean {
  meter.charge(1);
  const children = field.entries().filter(([key]) => !CONDITION.test(key));
  if (typeof field.value !== 'object') return true;
  return [...field.items(), ...children.map(([, child]) => child)].some((child) => writes(child, meter));
}

function replacedLists(merge: Field, existing: Json | undefined, meter: Meter): Field[] {
  meter.charge(1);
  if (Array.isArray(existing))
    return existing.length > 0 && Array.isArray(merge.value) && writes(merge, meter) ? [merge] : [];
  if (existing === undefined) return [];
  return merge.entries().flatMap(([key, child]) => replacedLists(child, childOf(existing, key), meter));
}

/** The lists in a rule's strategic merges that meet a list of the resource. */
function listsReplacedBy(rule: Field, resource: Json, meter: Meter): Field[] {
  const bodies = [rule.at('mutate'), ...loopsIn(rule.at('mutate'))];
  return bodies.flatMap((body) => replacedLists(body.at('patchStrategicMerge'), resource, meter));
}
