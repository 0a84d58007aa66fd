// What a policy's run on a CSV is worth telling.
import type { RequestState } from '../../core/operation.js';
import { qualifiedName } from '../../core/view.js';
import { quote } from '../../core/words.js';
import type { Installation } from '../operators/installations.js';
import type { PolicyRun, RuleRun } from './kyverno/engine.js';
import type { Policy } from './kyverno/policy.js';
import { listsReplacedBy } from './merges.js';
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

function reportIdle({ manifest }: Policy, { rules }: PolicyRun, csv: Installation, { findings }: RequestState): void {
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
    reportIdle(policy, run, csv, state);
    return;
  }
  for (const { rule } of run.rules.filter(({ patched }) => patched)) {
    const message = `Rule ${quote(rule.name)} patches ${qualifiedName(csv.manifest)}, which is a copy that OLM made.`;
    state.findings.add(simulationRules['policy-hits-copies'], { message, at: rule.field.at('match') });
  }
}
