// Runs one policy on one resource, rule by rule.
import type { Field } from '../core/manifest.js';
import { quote } from '../core/words.js';
import { childOf, type JsonObject } from '../kube/json.js';
import { attempt, Fault } from './fault.js';
import { isSet, type Mismatch, ruleMismatch } from './match.js';
import { Mutation } from './mutate.js';
import { NAMESPACED_POLICY, type Policy, type PolicyRule } from './policy.js';
import type { ParseCache } from './scope.js';
import { type Admission, Scope } from './scope.js';

export const OUTCOMES = ['applied', 'unchanged', 'not-matched', 'error', 'not-evaluated'] as const;

export interface Verdict {
  readonly outcome: (typeof OUTCOMES)[number];
  /** Without a capital or a full stop, to be a part of a sentence. */
  readonly reason: string;
  /** The part of the policy that decided. It is absent where the cause lies in another rule. */
  readonly at?: Field;
  /** A patch ran, with or without effect. */
  readonly patched?: boolean;
  /** The name of a list that the rule meant to merge into, and cannot. */
  readonly replacedList?: string;
}

export interface RuleRun extends Verdict {
  readonly rule: PolicyRule;
}

export interface PolicyRun {
  readonly rules: readonly RuleRun[];
  readonly resource: JsonObject;
  /** A rule failed, so none of the policy's changes count, and `resource` is as it came. */
  readonly isVoid: boolean;
}

/** A rule that only validates or generates leaves the resource as it is, evaluated or not. */
export function leavesResultUnknown({ outcome, rule }: RuleRun): boolean {
  return outcome === 'not-evaluated' && isSet(rule.mutation);
}

function policyMismatch({ manifest }: Policy, resource: JsonObject): Mismatch | undefined {
  const { root, kind, namespace } = manifest;
  const isElsewhere = namespace !== undefined && namespace !== childOf(resource.metadata, 'namespace');
  if (kind === NAMESPACED_POLICY.kind && isElsewhere) {
    const text = `a Policy only reaches its own namespace, ${quote(namespace)}`;
    return { isCertain: true, text, at: root.at('metadata', 'namespace') };
  }
  const conditions = root.at('spec', 'webhookConfiguration', 'matchConditions');
  return isSet(conditions) ? { isCertain: false, text: 'the webhook has matchConditions', at: conditions } : undefined;
}

function verdictOf(mutation: Mutation, before: JsonObject, rule: Field): Verdict {
  const { resource, patchesRun, unmet } = mutation;
  if (resource !== before)
    return { outcome: 'applied', reason: 'the rule changes the resource', at: rule, patched: true };
  if (patchesRun > 0) return { outcome: 'unchanged', reason: 'the patch changes nothing', at: rule, patched: true };
  if (!unmet) return { outcome: 'unchanged', reason: 'its loops have no elements', at: rule.at('mutate', 'foreach') };
  return { outcome: 'unchanged', reason: `the preconditions never hold: ${unmet.text}`, at: unmet.at };
}

class PolicyRunner {
  resource: JsonObject;
  /** An earlier rule that was not evaluated, and may have changed the resource. */
  private unknownChange: PolicyRule | undefined;
  /** Set once the later rules no longer run. */
  private ending: Verdict | undefined;

  constructor(
    private readonly policy: Policy,
    private readonly admission: Admission,
    private readonly cache: ParseCache,
  ) {
    this.resource = admission.resource;
  }

  run(rule: PolicyRule): Verdict {
    const { policy, resource, cache } = this;
    cache.budget.charge(rule.cost);
    if (policy.refusal) return { outcome: 'error', reason: `Kyverno would refuse the policy: ${policy.refusal}` };
    const mismatches = [
      policyMismatch(policy, resource),
      ruleMismatch(rule.field, { ...this.admission, resource }, cache.budget),
    ];
    const mismatch = mismatches.find((each) => each?.isCertain) ?? mismatches.find(Boolean);
    if (mismatch?.isCertain) return { outcome: 'not-matched', reason: mismatch.text, at: mismatch.at };
    if (this.ending) return this.ending;
    const verdict: Verdict = mismatch
      ? { outcome: 'not-evaluated', reason: mismatch.text, at: mismatch.at }
      : this.mutate(rule);
    this.ending = this.endingAfter(verdict, rule);
    if (leavesResultUnknown({ ...verdict, rule })) this.unknownChange ??= rule;
    return verdict;
  }

  private mutate({ field, unsupported }: PolicyRule): Verdict {
    const before = this.resource;
    const mutation = new Mutation(before);
    const fault =
      unsupported ?? attempt(() => mutation.runRule(field, Scope.ofRule(this.cache, this.admission, before)));
    if (fault instanceof Fault) return this.verdictOfFault(fault, field);
    this.resource = mutation.resource;
    return verdictOf(mutation, before, field);
  }

  /** What a rule misses may be just what an earlier one would have added. */
  private verdictOfFault({ outcome, message, at }: Fault, rule: Field): Verdict {
    if (outcome !== 'error' || !this.unknownChange) return { outcome, reason: message, at: at ?? rule };
    const earlier = quote(this.unknownChange.name);
    const reason = `it fails without the changes of rule ${earlier}, which are not known: ${message}`;
    return { outcome: 'not-evaluated', reason, at: at ?? rule };
  }

  private endingAfter({ outcome }: Verdict, { name }: PolicyRule): Verdict | undefined {
    if (outcome === 'error') return { outcome: 'not-evaluated', reason: `the earlier rule ${quote(name)} fails` };
    if (this.policy.manifest.root.at('spec', 'applyRules').value !== 'One') return undefined;
    if (outcome === 'applied')
      return { outcome: 'not-matched', reason: `applyRules is One, and ${quote(name)} applied` };
    if (outcome !== 'not-evaluated') return undefined;
    return { outcome, reason: `applyRules is One, and ${quote(name)} may have applied` };
  }
}

/** `admission` is the request as it reaches this policy. */
export function runPolicy(policy: Policy, admission: Admission, cache: ParseCache): PolicyRun {
  const runner = new PolicyRunner(policy, admission, cache);
  const rules = policy.rules.map((rule) => ({ ...runner.run(rule), rule }));
  const isVoid = rules.some(({ outcome }) => outcome === 'error');
  return { rules, resource: isVoid ? admission.resource : runner.resource, isVoid };
}
