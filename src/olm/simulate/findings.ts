// What a policy's run on a CSV is worth telling.
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { listOf, quote } from '../../core/words.js';
import { childOf, type Json, valueAt } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import type { RuleRun } from '../../kyverno/engine.js';
import { loopsIn } from '../../kyverno/schema.js';
import { EMPTY_PATCH } from '../../mutating-policies/engine.js';
import type { Csv } from '../operators/csv.js';
import type { Step } from './admit.js';
import { ANY_CSV, ANY_DEPLOYMENT, mutatesKind } from './policies.js';
import { simulationRules } from './rules.js';

const MAX_NAMES = 10;
/** In a rule's JSON: `c.name == "x"` in CEL or JMESPath, or a precondition with the key `{{ element.name }}`. */
const NAME_TEST =
  /\b(?<!metadata\.)(?:(\w+)\.\??)?name(?:\.orValue\([\\"']*\))?(?: ?== ?\\?["'`]| ?\}\}","operator":"Equals?","value":")([a-z0-9][a-z0-9.-]*)\\?["'`]/g;
const DEPLOYMENT_VARIABLE = /^(d|dep\w*|element0)$/;

export const DEPLOYMENT_HINT =
  'OLM makes that Deployment from the CSV, so aim the policy at the CSV. POST /v1/csv/policy writes such a policy.';

/** The names of containers and deployments that a rule looks for, as far as its text shows. */
function namesTested({ rule }: RuleRun, meter: Meter): { name: string; isDeployment: boolean }[] {
  const text = JSON.stringify([rule.field.value, valueAt(rule.field.manifest?.value, ['spec', 'variables'])]);
  meter.charge(text.length >> 3);
  const tests = text.includes('ontainers') ? [...text.matchAll(NAME_TEST)] : [];
  return tests.map(([, subject = '', name = '']) => ({ name, isDeployment: DEPLOYMENT_VARIABLE.test(subject) }));
}

/** The usual cause of a rule that finds nothing to patch: it looks for a name that this version does not have. */
function missingName(run: RuleRun, { containers, deployments }: Csv, meter: Meter): string | undefined {
  meter.charge(containers.length);
  const known = new Set([...containers, ...deployments].map(({ name }) => name));
  const missing = namesTested(run, meter).find(({ name }) => !known.has(name));
  if (!missing) return undefined;
  const [what, all] = missing.isDeployment ? ['deployment', deployments] : ['container', containers];
  const names = all.slice(0, MAX_NAMES).map(({ name }) => quote(name));
  return `no ${what} is named ${quote(missing.name)} (the CSV has ${listOf(names) || 'none'})`;
}

/** A patch in CEL is often written to be empty once its container has the values. */
function hasNothingToDo(run: RuleRun, csv: Csv, meter: Meter): boolean {
  return run.reason === EMPTY_PATCH && namesTested(run, meter).length > 0 && !missingName(run, csv, meter);
}

/** The engine's reason, in the words of a CSV. */
export function reasonOf(run: RuleRun, csv: Csv, meter: Meter): string {
  if (run.outcome === 'applied') return 'the rule changes the CSV';
  const isBeforeLoops = run.at?.path()[3] === 'preconditions';
  const missing = run.outcome === 'unchanged' && !run.patched && !isBeforeLoops && missingName(run, csv, meter);
  return missing ? `${missing}, so ${run.reason.split(':', 1)[0]}` : run.reason;
}

function reportRule(run: RuleRun, { manifest }: Csv, { findings, budget }: RequestState): void {
  const { rule, outcome, reason, at, replacedList } = run;
  if (!at) return;
  const subject = `Rule ${quote(rule.name)}`;
  if (outcome === 'error') {
    const id = replacedList === undefined ? 'policy-error' : 'policy-replaces-list';
    findings.add(simulationRules[id], { message: `${subject} fails on ${manifest.name}: ${reason}.`, at });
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

/** The rules that fail, or that were not evaluated. */
export function reportRules({ run }: Pick<Step, 'run'>, csv: Csv, state: RequestState): void {
  for (const rule of run.rules) reportRule(rule, csv, state);
}

function namespaceHint({ at }: RuleRun, { manifest }: Csv): string | undefined {
  const isUnset = manifest.namespace === undefined || manifest.namespace === 'placeholder';
  const isAboutNamespace =
    String(at?.path().at(-1)).startsWith('namespace') ||
    (typeof at?.value === 'string' && /\bnamespace\b/.test(at.value));
  if (!isUnset || !isAboutNamespace) return undefined;
  return 'A CSV from a bundle gets its namespace when it is installed. Name that one in the option namespace.';
}

/** A policy that does not match, or that matches and patches nothing. */
export function reportIdle({ policy: { manifest }, run }: Step, csv: Csv, { findings, budget }: RequestState): void {
  const matched = run.rules.filter(({ outcome }) => outcome !== 'not-matched');
  const [first] = matched.length > 0 ? matched : run.rules;
  if (!first || matched.some(({ outcome, patched }) => patched || outcome !== 'unchanged')) return;
  if (matched.length > 0 && matched.every((rule) => hasNothingToDo(rule, csv, budget))) return;
  const policy = `Policy ${quote(manifest.name)}`;
  const cause = `In rule ${quote(first.rule.name)}, ${reasonOf(first, csv, budget)}.`;
  if (matched.length > 0) {
    const message = `${policy} matches ${csv.manifest.name}, and patches nothing. ${cause}`;
    findings.add(simulationRules['policy-no-effect'], { message, at: first.at });
    return;
  }
  const isForDeployments = mutatesKind(manifest, ANY_DEPLOYMENT, budget) && !mutatesKind(manifest, ANY_CSV, budget);
  const why = isForDeployments ? "It is aimed at Deployments, and OLM owns the operator's." : cause;
  const hint = isForDeployments ? DEPLOYMENT_HINT : namespaceHint(first, csv);
  findings.add(simulationRules['policy-no-match'], {
    message: `${policy} does not match ${csv.manifest.name}. ${why}`,
    hint,
    at: first.at,
  });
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
