// Sends CSVs through the policies, one after the other.
import type { Field } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { isObject, type JsonObject } from '../../kube/json.js';
import { diffJson } from '../../kube/json-diff.js';
import { applyPatch } from '../../kube/json-patch.js';
import { type Totals, totalsOf } from '../../kube/resources/totals.js';
import { leavesResultUnknown, type PolicyRun, type RuleRun, runPolicy } from '../../kyverno/engine.js';
import type { Policy } from '../../kyverno/policy.js';
import type { Admission } from '../../kyverno/scope.js';
import { ParseCache } from '../../kyverno/scope.js';
import { CSV } from '../kinds.js';
import type { Csv } from '../operators/csv.js';
import { reportOverride } from '../operators/findings.js';
import type { Installation } from '../operators/installations.js';
import { effectiveResources } from '../operators/subscription.js';
import { reportRun, tryOnCopy } from './findings.js';
import { readPatched } from './patched-csv.js';
import { type Policies, readPolicies } from './policies.js';
import type { RuleOutcome, Simulation } from './result.js';

const OVERRIDE_HINT = 'OLM applies it after any policy. Remove spec.config.resources for the policy to take effect.';

export interface Settings {
  readonly operation?: Admission['operation'];
  readonly namespace?: string;
  readonly include?: readonly string[];
}

interface ChainResult {
  readonly rules: RuleOutcome[];
  readonly resource: JsonObject;
  readonly complete: boolean;
  /** The last rule that changed the CSV. */
  readonly lastChange: Field | undefined;
}

/** The CSV as OLM sends it to the API server. */
function asAdmitted({ manifest, copied }: Installation, namespace: string | undefined): JsonObject {
  const csv = { ...manifest.value, apiVersion: `${CSV.group}/${CSV.versions[0]}` };
  const { metadata } = manifest.value;
  return copied || !namespace || !isObject(metadata) ? csv : { ...csv, metadata: { ...metadata, namespace } };
}

function outcomeOf({ manifest }: Policy, { rule, outcome, reason }: RuleRun): RuleOutcome {
  const text = outcome === 'applied' ? 'the rule changes the CSV' : reason;
  const message = `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
  return { policy: manifest.name, rule: rule.name, outcome, message };
}

/** A policy that fails changes nothing, whatever its other rules would do. */
function isResultUnknown({ rules }: PolicyRun): boolean {
  return rules.some(leavesResultUnknown) && rules.every(({ outcome }) => outcome !== 'error');
}

export class Simulator {
  private readonly cache: ParseCache;
  private readonly policies: Policies;
  private readonly knownToHitCopies = new Set<Policy>();

  constructor(
    private readonly input: Input,
    private readonly settings: Settings,
  ) {
    this.cache = new ParseCache(input.budget);
    this.policies = readPolicies(input, this.cache);
  }

  simulate(csv: Installation): Simulation {
    const { input, settings } = this;
    const { manifest, subscription } = csv;
    const admitted = asAdmitted(csv, settings.namespace);
    const { rules, resource, complete, lastChange } = this.pass(csv, admitted);
    const patch = diffJson(admitted, resource, input.budget);
    const after = lastChange ? readPatched(csv, resource, lastChange, input) : csv;
    if (subscription) reportOverride(subscription, csv, input, OVERRIDE_HINT);
    const totalsFor = ({ deployments }: Csv): Totals =>
      totalsOf(deployments, input.budget, (container) => effectiveResources(container, subscription?.resources));
    const totals = { before: totalsFor(csv), after: after ? totalsFor(after) : null };
    const namespace = (csv.copied ? undefined : settings.namespace) ?? manifest.namespace ?? null;
    const result = { resource: manifest.resource, namespace, rules, complete, patch, totals };
    if (!settings.include?.includes('patchedManifest')) return result;
    const { document } = applyPatch(manifest.value, patch, input.budget);
    return { ...result, patchedManifest: isObject(document) ? document : resource };
  }

  private pass(csv: Installation, admitted: JsonObject): ChainResult {
    const { input, cache, policies } = this;
    const operation = this.settings.operation ?? 'CREATE';
    const rules: RuleOutcome[] = [];
    let resource = admitted;
    let complete = policies.unevaluated.length === 0;
    let lastChange: Field | undefined;
    for (const policy of policies.evaluated) {
      input.budget.charge(1);
      const admission = { operation, resource };
      const run = runPolicy(policy, admission, cache);
      reportRun(policy, run, csv, input);
      for (const rule of run.rules) {
        input.budget.reserveReply(rule.reason.length);
        rules.push(outcomeOf(policy, rule));
      }
      if (isResultUnknown(run)) complete = false;
      if (!csv.copied && run.rules.some(({ patched }) => patched)) this.checkCopies(policy, admission);
      if (run.resource !== resource) {
        lastChange = run.rules
          .filter(({ outcome }) => outcome === 'applied')
          .at(-1)
          ?.rule.field.at('mutate');
      }
      resource = run.resource;
    }
    for (const { name, kind } of policies.unevaluated) {
      rules.push({ policy: name, rule: '', outcome: 'not-evaluated', message: `Lotse does not run a ${kind}.` });
    }
    return { rules, resource, complete, lastChange };
  }

  private checkCopies(policy: Policy, admission: Admission): void {
    if (this.knownToHitCopies.has(policy)) return;
    if (tryOnCopy(policy, admission, this.cache, this.input)) this.knownToHitCopies.add(policy);
  }
}
