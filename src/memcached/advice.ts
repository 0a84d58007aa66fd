import type { Budget } from '../core/budget.js';
import type { JsonObject } from '../kube/json.js';
import type { PatchOperation } from '../kube/json-patch.js';
import type { Assessment } from './assess.js';
import type { Classes } from './class/classes.js';
import type { InstanceSpec } from './instance.js';
import { accepts } from './stages/index.js';
import { suggestPatch } from './suggestion/patch.js';

interface Advice {
  readonly patch: PatchOperation[] | undefined;
  readonly acceptedBy: string[];
}

type Adviser = (assessment: Assessment, spec: JsonObject) => Advice;

const MAX_REMEMBERED = 1000;
const NO_ADVICE: Advice = { patch: undefined, acceptedBy: [] };

/** Says what would get an instance deployed. All of it is optional work, and equal specs share it. */
export function adviserFor(classes: Classes, budget: Budget): Adviser {
  const given = new Map<string, Advice>();
  const classesAccepting = (asked: InstanceSpec): string[] =>
    [...classes.usable()].filter((other) => accepts(asked, other, budget)).map(({ name }) => name);

  return ({ verdict, errors, instance, found }, spec) => {
    if (!instance || (verdict === 'valid' && errors.length === 0)) return NO_ADVICE;
    const { asked } = instance;
    const key = JSON.stringify(spec);
    const advice = given.get(key) ?? {
      patch: found && budget.optional(() => suggestPatch(asked, spec, found, budget)),
      acceptedBy: verdict === 'valid' ? [] : (budget.optional(() => classesAccepting(asked)) ?? []),
    };
    if (!budget.skippedOptionalWork && given.size < MAX_REMEMBERED) given.set(key, advice);
    return advice;
  };
}
