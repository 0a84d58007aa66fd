// Runs one mutate rule that has matched.
import type { Field } from '../core/manifest.js';
import type { Json, JsonObject } from '../kube/json.js';
import { diffJson } from '../kube/json-diff.js';
import { checkPreconditions, type FailedCondition } from './conditions.js';
import { fail, giveUp, within } from './fault.js';
import { requireOrder } from './jmespath/values.js';
import { applyOperations, Patcher } from './patch.js';
import { readPatch, requireJsonIfBracketed } from './patch-text.js';
import type { Scope } from './scope.js';
import { substitute, substituteToText } from './templates.js';

const STEPS_PER_ITERATION = 5;

/** A rule's progress on one resource. */
export class Mutation {
  /** How often a patch was applied, with or without effect. */
  patchesRun = 0;
  /** The first precondition that kept a patch from running. */
  unmet: FailedCondition | undefined;

  /** It stays the same object until a patch really changes something. */
  constructor(public resource: JsonObject) {}

  runRule(rule: Field, outer: Scope): void {
    const scope = this.enter(rule, outer);
    if (!scope) return;
    const mutate = rule.at('mutate');
    if (mutate.at('foreach').items().length === 0) {
      // Without a loop, Kyverno fills in the whole rule, and so fails on variables that were not needed before.
      for (const part of [rule.at('context'), rule.at('preconditions')]) {
        within(part, () => substitute(part.value ?? null, scope));
      }
    }
    this.runBody(mutate, scope);
  }

  /** Undefined when the preconditions of the rule or the loop do not hold. */
  private enter(step: Field, outer: Scope): Scope | undefined {
    const scope = outer.withContext(step.at('context'));
    const unmet = checkPreconditions(step.at('preconditions'), scope);
    this.unmet ??= unmet;
    return unmet ? undefined : scope;
  }

  private runBody(body: Field, outer: Scope): void {
    const loops = body.at('foreach').items();
    if (loops.length === 0) this.runPatch(body, outer);
    let scope = outer;
    for (const loop of loops) {
      const before = this.resource;
      this.runLoop(loop, scope);
      if (this.resource !== before) scope = scope.withResource(this.resource);
    }
  }

  private runLoop(loop: Field, outer: Scope): void {
    const list = loop.at('list');
    const elements = within(list, () => elementsOf(outer.query(String(list.value ?? ''))));
    outer.meter.charge(STEPS_PER_ITERATION * elements.length);
    const iterations = elements.map((element, index) => ({ element, index })).filter(({ element }) => element !== null);
    if (loop.at('order').value === 'Descending') iterations.reverse();
    for (const iteration of iterations) {
      const scope = this.enter(loop, outer.withIteration(iteration));
      if (scope) this.runBody(loop, scope);
    }
  }

  private runPatch(body: Field, scope: Scope): void {
    const [merge, field] = [body.at('patchStrategicMerge'), body.at('patchesJson6902')];
    if (merge.value) within(merge, () => giveUp('Lotse evaluates patchesJson6902, and not patchStrategicMerge'));
    const patched = within(field, () => {
      const text = substituteToText(String(field.value ?? ''), scope);
      if (text === '') fail('there is no patch');
      requireJsonIfBracketed(text);
      return applyOperations(new Patcher(this.resource, scope.meter), readPatch(text, field, scope.cache));
    });
    this.patchesRun += 1;
    if (diffJson(this.resource, patched, scope.meter).length > 0) this.resource = patched;
  }
}

function elementsOf(list: Json): Json[] {
  requireOrder(list);
  return Array.isArray(list) ? list : [list];
}
