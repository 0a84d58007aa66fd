import type { Budget } from '../../core/budget.js';
import type { JsonObject } from '../../kube/json.js';
import type { PatchOperation } from '../../kube/json-patch.js';
import type { MemcachedClass } from '../class/model.js';
import type { InstanceSpec } from '../instance.js';
import { isError, serverFaults } from '../server.js';
import { accepts } from '../stages/index.js';
import { settle } from '../stages/overrides.js';
import { nearestDeployable } from './nearest.js';
import { patchBetween } from './patch.js';

export { switchPatch } from './patch.js';

/** A patch to the nearest deployable instance, which is judged like any other before it is offered. */
export function suggestPatch(
  demand: InstanceSpec,
  spec: JsonObject,
  found: MemcachedClass,
  budget: Budget,
): PatchOperation[] | undefined {
  const nearest = nearestDeployable(demand, found, budget);
  if (!nearest || !accepts(nearest, found, budget)) return undefined;
  return serverFaults(settle(nearest, found)).some(isError) ? undefined : patchBetween(demand, nearest, spec);
}
