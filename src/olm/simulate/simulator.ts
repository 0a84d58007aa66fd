// The answer of `simulate` for one CSV.
import type { Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { Problem } from '../../core/problem.js';
import { quote } from '../../core/words.js';
import { isObject } from '../../kube/json.js';
import { diffJson } from '../../kube/json-diff.js';
import { applyPatch } from '../../kube/json-patch.js';
import { type Totals, totalsOf } from '../../kube/resources/totals.js';
import type { RuleRun } from '../../kyverno/engine.js';
import type { Admission } from '../../kyverno/scope.js';
import type { Csv } from '../operators/csv.js';
import { checkLimitRanges, reportOverride } from '../operators/findings.js';
import { type Installation, podResources, withBlocksOf } from '../operators/installations.js';
import { admit, asSent } from './admit.js';
import { copyChecker } from './copies.js';
import { reasonOf, reportIdle, reportRules } from './findings.js';
import { checkStored } from './patched-csv.js';
import { exceptionsIn, type Policy, policiesIn, readAnyPolicy } from './policies.js';
import type { RuleOutcome, Simulation } from './result.js';
import { simulationRules } from './rules.js';

const OVERRIDE_HINT = 'OLM applies it after any policy. Remove spec.config.resources for the policy to take effect.';
const NO_POLICY =
  'This route needs a policy beside the CSV: a Kyverno ClusterPolicy, Policy or MutatingPolicy, or a MutatingAdmissionPolicy.';

export interface Settings {
  readonly operation?: Admission['operation'];
  readonly namespace?: string;
  readonly include?: readonly string[];
}

export class Simulator {
  private readonly policies: readonly Policy[];
  private readonly exceptions: readonly Manifest[];
  private readonly checkCopies: ReturnType<typeof copyChecker>;

  /** Takes the request's policies. Only when it has none are those of the site context taken. */
  constructor(
    private readonly input: Input,
    private readonly settings: Settings,
  ) {
    const manifests = [input.manifests, input.known].find(
      (each) => policiesIn(each).length + exceptionsIn(each).length > 0,
    );
    if (!manifests) throw new Problem('nothing-to-do', NO_POLICY);
    this.policies = policiesIn(manifests).map((manifest) => readAnyPolicy(manifest, input));
    this.exceptions = exceptionsIn(manifests);
    this.checkCopies = copyChecker(input);
    for (const { kind, name, root } of this.exceptions) {
      const message = `${kind} ${quote(name)} was not evaluated: it may keep a policy away from the CSV.`;
      input.findings.add(simulationRules['policy-not-evaluated'], { message, at: root.at('kind') });
    }
  }

  simulate(csv: Installation): Simulation {
    const { input, settings, exceptions } = this;
    const { manifest, subscription } = csv;
    const chosenNamespace = csv.copied ? undefined : settings.namespace;
    const sent = asSent(manifest, chosenNamespace);
    const admitted = admit(this.policies, { operation: settings.operation ?? 'CREATE', resource: sent }, input.budget);
    for (const step of admitted.steps) {
      reportRules(step, csv, input);
      if (!csv.copied) reportIdle(step, csv, input);
      this.checkCopies(step, csv);
    }
    const rules = admitted.steps.flatMap(({ policy, run }) =>
      run.rules.map((rule) => this.outcomeOf(policy, rule, csv)),
    );
    for (const { name, kind } of exceptions) {
      rules.push({ policy: name, rule: '', outcome: 'not-evaluated', message: `Lotse does not run a ${kind}.` });
    }

    const { resource, after } = checkStored(csv, sent, admitted, input);
    const patch = diffJson(sent, resource, input.budget);
    if (subscription) reportOverride(subscription, csv, input, OVERRIDE_HINT);
    const totalsFor = ({ deployments }: Csv): Totals =>
      totalsOf(deployments, input.budget, (container) => podResources(container, csv));
    const totals = { before: totalsFor(csv), after: after ? totalsFor(after) : null };
    const namespace = chosenNamespace ?? manifest.namespace ?? null;
    const complete = admitted.complete && exceptions.length === 0;
    if (after && complete) checkLimitRanges(after === csv ? csv : withBlocksOf(after, csv), input, csv);
    const result = { resource: manifest.resource, namespace, rules, complete, patch, totals };
    if (!settings.include?.includes('patchedManifest')) return result;
    const { document } = applyPatch(manifest.value, patch, input.budget);
    return { ...result, patchedManifest: isObject(document) ? document : resource };
  }

  private outcomeOf({ manifest }: Policy, run: RuleRun, csv: Csv): RuleOutcome {
    const reason = reasonOf(run, csv, this.input.budget);
    this.input.budget.reserveReply(reason.length);
    const message = `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`;
    return { policy: manifest.name, rule: run.rule.name, outcome: run.outcome, message };
  }
}
