// Runs one policy on one object: once for each binding and parameter, and there mutation by mutation.
import type { Field, Manifest, ManifestSet } from '../core/manifest.js';
import { clip, quote } from '../core/words.js';
import type { CelMap, Value } from '../kube/cel/values.js';
import type { JsonObject } from '../kube/json.js';
import { diffJson } from '../kube/json-diff.js';
import type { Meter } from '../kube/meter.js';
import { SchemaCatalog } from '../kube/schema/catalog.js';
import type { PolicyRun, RuleRun, Verdict } from '../kyverno/engine.js';
import { attempt, Fault, giveUp, within } from '../kyverno/fault.js';
import { allOf, failed, isSet, type Mismatch, unknown } from '../kyverno/match.js';
import type { Admission } from '../kyverno/scope.js';
import { NAMESPACE, namespaceObjectOf, paramsOf, type Request, requestOf, resourcesMismatch } from './match.js';
import { applyConfiguration, applyJsonPatch, ListFault } from './patches.js';
import { type Compiled, type MutatingPolicy, type Mutation, NAMESPACED_MUTATING_POLICY } from './policy.js';
import { evaluate, variablesOf } from './variables.js';

export const EMPTY_PATCH = 'the patch is empty';

/** A run of the mutations with these parameters, or why there is none. */
type Invocation = { params: JsonObject | null; mismatch?: undefined } | { mismatch: Mismatch };

function verdictOfFault({ outcome, message, at }: Fault, fallback: Field): Verdict {
  return { outcome, reason: message, at: at ?? fallback };
}

class PolicyRunner {
  readonly rules: RuleRun[] = [];
  resource: JsonObject;
  private readonly request: Request;
  private readonly namespace: Manifest | undefined;
  private readonly spec: Field;

  constructor(
    private readonly policy: MutatingPolicy,
    admission: Admission,
    private readonly known: ManifestSet,
    private readonly meter: Meter,
  ) {
    this.resource = admission.resource;
    this.request = requestOf(admission);
    this.spec = policy.manifest.root.at('spec');
    meter.charge(known.latest(NAMESPACE).length >> 3);
    this.namespace = known.latest(NAMESPACE).find(({ name }) => name === this.request.namespace);
  }

  run(): void {
    for (const invocation of this.invocations()) {
      const { mismatch } = invocation;
      if (!mismatch) this.invoke(invocation.params);
      else
        this.endAll({
          outcome: mismatch.isCertain ? 'not-matched' : 'not-evaluated',
          reason: mismatch.text,
          at: mismatch.at,
        });
    }
  }

  /** One cause is told once, with the first mutation. */
  endAll(verdict: Verdict): void {
    for (const [index, rule] of this.policy.mutations.entries()) {
      this.meter.charge(rule.cost);
      this.rules.push({ ...verdict, rule, at: index === 0 ? verdict.at : undefined });
    }
  }

  private mismatchOf(match: Field): Mismatch | undefined {
    return resourcesMismatch(match, this.request, this.namespace, this.meter);
  }

  private kyvernoMismatch(): Mismatch | undefined {
    const { kind, namespace, root } = this.policy.manifest;
    const [admission, target] = [
      this.spec.at('evaluation', 'admission', 'enabled'),
      this.spec.at('targetMatchConstraints'),
    ];
    if (kind === NAMESPACED_MUTATING_POLICY.kind && namespace !== undefined && namespace !== this.request.namespace) {
      return failed(root.at('metadata', 'namespace'), `it only reaches its own namespace, ${quote(namespace)}`);
    }
    if (admission.value === false) return unknown(admission, 'it does not run on admission');
    return isSet(target) ? unknown(target, 'it changes other resources') : undefined;
  }

  private invocations(): Invocation[] {
    const { isKyverno, bindings, manifest } = this.policy;
    const own = this.mismatchOf(this.spec.at('matchConstraints'));
    if (own?.isCertain) return [{ mismatch: own }];
    if (isKyverno) {
      const mismatch = allOf([own, this.kyvernoMismatch()]);
      return [mismatch ? { mismatch } : { params: null }];
    }
    if (bindings.length === 0) {
      return [{ mismatch: failed(manifest.root.at('metadata', 'name'), 'no MutatingAdmissionPolicyBinding names it') }];
    }
    return bindings.flatMap((binding) => {
      const mismatch = allOf([own, this.mismatchOf(binding.root.at('spec', 'matchResources'))]);
      return mismatch ? [{ mismatch }] : this.withParams(binding.root.at('spec', 'paramRef'));
    });
  }

  /** A caller's policy could spell out a credential of the site context letter by letter. */
  private mayRead({ fromContext }: Manifest): boolean {
    const { manifest, bindings } = this.policy;
    return !fromContext || [manifest, ...bindings].every((each) => each.fromContext);
  }

  private withParams(paramRef: Field): Invocation[] {
    const paramKind = this.spec.at('paramKind');
    if (!paramKind.value || !paramRef.value) return [{ params: null }];
    const found = paramsOf(paramKind, paramRef, this.request, this.known, this.meter);
    if (found.length > 0 && found.every((each) => this.mayRead(each)))
      return found.map(({ value }) => ({ params: value }));
    const kind = clip(String(paramKind.at('kind').value), 100);
    return [{ mismatch: unknown(paramRef, `its parameters are not known; send the ${kind} that paramRef names`) }];
  }

  private variablesFor(params: JsonObject | null, hasOwn = true): CelMap {
    const { namespace, resource, policy, meter } = this;
    const namespaceObject = namespace && this.mayRead(namespace) ? namespaceObjectOf(namespace) : undefined;
    return variablesOf(
      { ...this.request, resource },
      { params, namespaceObject },
      hasOwn ? policy.variables : [],
      meter,
    );
  }

  private valueOf({ field, expression }: Compiled, variables: CelMap): Value {
    if (expression instanceof Fault) throw expression;
    return within(field, () => evaluate(expression, variables, this.meter));
  }

  /** A condition that is false wins over one that fails. */
  private unmetCondition(variables: CelMap): Verdict | undefined {
    const faults: Verdict[] = [];
    for (const condition of this.policy.conditions) {
      const { name, field } = condition;
      const result = attempt(() => this.valueOf(condition, variables));
      if (result === false)
        return { outcome: 'not-matched', reason: `the condition ${quote(name)} is false`, at: field };
      if (result instanceof Fault) faults.push(verdictOfFault(result, field));
    }
    return faults.find(({ outcome }) => outcome === 'not-evaluated') ?? faults[0];
  }

  private invoke(params: JsonObject | null): void {
    // Only Kyverno lets a condition read the policy's variables.
    const unmet = this.unmetCondition(this.variablesFor(params, this.policy.isKyverno));
    if (unmet) {
      this.endAll(unmet);
      return;
    }
    let isUnknown = false;
    for (const rule of this.policy.mutations) {
      this.meter.charge(rule.cost);
      const result = attempt(() => within(rule.body.field, () => this.mutate(rule, params)));
      let verdict = result instanceof Fault ? verdictOfFault(result, rule.field) : result;
      if (result instanceof ListFault) {
        verdict = { ...verdict, replacedList: result.list };
      } else if (isUnknown && verdict.outcome === 'error') {
        const reason = `it fails without the changes of an earlier mutation, which are not known: ${verdict.reason}`;
        verdict = { ...verdict, outcome: 'not-evaluated', reason };
      }
      isUnknown ||= verdict.outcome === 'not-evaluated';
      this.rules.push({ ...verdict, rule });
    }
  }

  private mutate({ body, isJsonPatch }: Mutation, params: JsonObject | null): Verdict {
    const { resource, meter } = this;
    const at = body.field;
    const value = this.valueOf(body, this.variablesFor(params));
    if (Array.isArray(value) && value.length === 0) return { outcome: 'unchanged', reason: EMPTY_PATCH, at };
    const patched = isJsonPatch ? applyJsonPatch(resource, value as Value[], meter) : this.merged(value);
    if (!patched) return { outcome: 'unchanged', reason: 'a test operation fails, which drops the patch', at };
    if (diffJson(resource, patched, meter).length === 0) {
      return { outcome: 'unchanged', reason: 'the patch changes nothing', at, patched: true };
    }
    this.resource = patched;
    return { outcome: 'applied', reason: 'the rule changes the resource', at, patched: true };
  }

  private merged(value: Value): JsonObject {
    const { resource, meter } = this;
    const { found } = new SchemaCatalog([]).find(String(resource.apiVersion), String(resource.kind), meter);
    return applyConfiguration(resource, value, found?.schema ?? giveUp('the kind has no known schema'), meter);
  }
}

/** `known` has the namespaces and parameters. `admission` is the request as it reaches this policy. */
export function runMutatingPolicy(
  policy: MutatingPolicy,
  admission: Admission,
  known: ManifestSet,
  meter: Meter,
): PolicyRun {
  const { refusal, isKyverno, manifest } = policy;
  const runner = new PolicyRunner(policy, admission, known, meter);
  const refuser = isKyverno ? 'Kyverno' : 'the API server';
  if (refusal) runner.endAll({ outcome: 'error', reason: `${refuser} would refuse the policy: ${refusal.message}` });
  else runner.run();
  // Under Ignore, the API server keeps what the other mutations did.
  const keepsTheRest = !isKyverno && manifest.root.at('spec', 'failurePolicy').value === 'Ignore';
  const isVoid = !!refusal || (!keepsTheRest && runner.rules.some(({ outcome }) => outcome === 'error'));
  return { rules: runner.rules, resource: isVoid ? admission.resource : runner.resource, isVoid };
}
