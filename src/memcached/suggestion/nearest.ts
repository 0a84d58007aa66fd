import type { Budget } from '../../core/budget.js';
import type { MemcachedClass, SizingPolicy } from '../class/schema.js';
import { DIMENSIONS, type Dimension, type Group, type InstanceSpec } from '../instance.js';
import { forbiddenSettings } from '../stages/index.js';
import { allowsFraction, allowsMemory, memoryGrid, nearestOn } from '../stages/sizing.js';
import { largestGroup, usableTopologies } from '../stages/topology.js';
import { sizeOf } from '../values.js';
import { fractionsByNearness } from './alternatives.js';
import { explore } from './explore.js';

const STEPS_PER_POLICY = 5;

/** Keeps the topology if it can, and else the size. Undefined when the class can run no group at all. */
function nearestGroup(group: Group, found: MemcachedClass): Group | undefined {
  const { defaultTopology, zones } = found;
  const usable = usableTopologies(found);
  const wanted = group.topology ?? defaultTopology;
  const holdingAll = [defaultTopology, 'TransZonal', 'Zonal', 'Ignored'].flatMap((name) =>
    usable.filter((each) => each === name && largestGroup(each, zones) >= group.size),
  );
  const topology = usable.includes(wanted) ? wanted : (holdingAll[0] ?? usable[0]);
  if (!topology) return undefined;
  const size = Math.min(group.size, largestGroup(topology, zones));
  if (topology === wanted) return { size, topology: group.topology };
  // Naming Ignored would drop the instance's placement, which having it as the default does not.
  return { size, topology: topology === 'Ignored' && topology === defaultTopology ? undefined : topology };
}

/** Undefined for a policy that no size satisfies. */
function nearestIn(policy: SizingPolicy, asked: InstanceSpec): InstanceSpec | undefined {
  const grid = memoryGrid(policy);
  if (!grid) return undefined;
  const { cores, memory, coreFraction } = asked;
  return {
    ...asked,
    cores: Math.min(Math.max(cores, policy.cores.min), policy.cores.max),
    memory: allowsMemory(policy, memory) ? memory : sizeOf(nearestOn(grid, memory.bytes)),
    coreFraction: allowsFraction(policy, coreFraction) ? coreFraction : fractionsByNearness(policy, coreFraction)[0],
  };
}

function amountOf(value: InstanceSpec[Dimension]): number | undefined {
  if (typeof value === 'object') return Number(value.bytes);
  return typeof value === 'number' ? value : undefined;
}

/** Each changed field counts one, and one more for each doubling or halving. */
function distance(from: InstanceSpec, to: InstanceSpec): number {
  let sum = 0;
  for (const dimension of DIMENSIONS) {
    if (from[dimension] === to[dimension]) continue;
    const [before, after] = [amountOf(from[dimension]), amountOf(to[dimension])];
    sum += 1 + (before && after ? Math.abs(Math.log2(after / before)) : 0);
  }
  return sum;
}

/** The nearest spec that the class accepts and the server starts with, if one is found. */
export function nearestDeployable(
  asked: InstanceSpec,
  found: MemcachedClass,
  budget: Budget,
): InstanceSpec | undefined {
  budget.charge(STEPS_PER_POLICY * found.policies.length);
  let permitted: InstanceSpec = { ...asked, group: asked.group && nearestGroup(asked.group, found) };
  for (const setting of forbiddenSettings(asked, found)) permitted = { ...permitted, [setting]: undefined };

  const spaces = found.policies.flatMap((policy) => {
    const start = nearestIn(policy, permitted);
    return start ? [{ start, policy, found, leastDistance: distance(permitted, start) }] : [];
  });
  let best: InstanceSpec | undefined;
  let bestDistance = Number.POSITIVE_INFINITY;
  for (const space of spaces.sort((left, right) => left.leastDistance - right.leastDistance)) {
    if (space.leastDistance >= bestDistance) break;
    const candidate = explore(space, budget);
    const candidateDistance = candidate ? distance(permitted, candidate) : bestDistance;
    if (candidateDistance < bestDistance) [best, bestDistance] = [candidate, candidateDistance];
  }
  return best;
}
