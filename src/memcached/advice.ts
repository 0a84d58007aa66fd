import type { Budget } from '../core/budget.js';
import type { JsonObject } from '../kube/json.js';
import type { PatchOperation } from '../kube/json-patch.js';
import type { Assessment } from './assess.js';
import type { Classes } from './class/classes.js';
import type { MemcachedClass } from './class/schema.js';
import type { InstanceSpec } from './instance.js';
import { isError, serverFaults } from './server.js';
import { accepts, withClassSettings } from './stages/index.js';
import { nearestDeployable } from './suggestion/nearest.js';
import { patchBetween } from './suggestion/patch.js';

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

/** A patch to the nearest deployable instance, which is judged like any other before it is offered. */
function suggestPatch(
  asked: InstanceSpec,
  spec: JsonObject,
  found: MemcachedClass,
  budget: Budget,
): PatchOperation[] | undefined {
  const nearest = nearestDeployable(asked, found, budget);
  if (!nearest || !accepts(nearest, found, budget)) return undefined;
  return serverFaults(withClassSettings(nearest, found)).some(isError) ? undefined : patchBetween(asked, nearest, spec);
}
