// Finds values within one sizing policy that the class's rules and the server accept. A rule can be anything,
// so this is a search: breadth first, and changing only what a failed check reads, since nothing else can mend it.
import type { Budget } from '../../core/budget.js';
import type { Meter } from '../../kube/meter.js';
import { DIMENSIONS, type Dimension, type InstanceSpec } from '../instance.js';
import { isError, serverFaults } from '../server.js';
import type { Fault } from '../stages/fault.js';
import { withClassSettings } from '../stages/index.js';
import { nearestOn } from '../stages/sizing.js';
import { validationFaults } from '../stages/validations.js';
import { alternatives, type Change, type Scale, type Space, scaleOf } from './alternatives.js';

/** Longer searches share one reserve, so that a hopeless instance leaves work for the suggestions of the others. */
const CANDIDATES_PER_SEARCH = 500;
const RESERVE_PER_REQUEST = 12_000;
const STEPS_PER_CANDIDATE = 15;

interface Candidate {
  readonly asked: InstanceSpec;
  /** For each of `DIMENSIONS`, how many of its alternatives have been used up. */
  readonly ranks: readonly number[];
}

interface Ranking {
  readonly source: Iterator<Change, undefined>;
  readonly changes: (Change | undefined)[];
}

function faultsOf(asked: InstanceSpec, { found }: Space, meter: Meter): Fault[] {
  meter.charge(STEPS_PER_CANDIDATE);
  const settled = withClassSettings(asked, found);
  return [...validationFaults(settled, found, meter), ...serverFaults(settled).filter(isError)];
}

/** Gives a dimension's alternatives by rank, and works each out once. */
function rankedAlternatives(space: Space): (dimension: Dimension, rank: number) => Change | undefined {
  const lists = new Map<Dimension, Ranking>();
  return (dimension, rank) => {
    const list: Ranking = lists.get(dimension) ?? { source: alternatives(dimension, space), changes: [] };
    lists.set(dimension, list);
    while (list.changes.length <= rank) list.changes.push(list.source.next().value);
    return list.changes[rank];
  };
}

function drawFromReserve(budget: Budget): boolean {
  const reserve = budget.once(drawFromReserve, () => ({ left: RESERVE_PER_REQUEST }));
  reserve.left -= 1;
  return reserve.left >= 0;
}

function search(space: Space, budget: Budget): InstanceSpec | undefined {
  const alternativeAt = rankedAlternatives(space);
  const queue: Candidate[] = [{ asked: space.start, ranks: DIMENSIONS.map(() => 0) }];
  const queued = new Set<string>();
  for (const { asked, ranks } of queue) {
    const faults = faultsOf(asked, space, budget);
    if (faults.length === 0) return asked;
    const nextFor = (dimension: Dimension): Change | undefined =>
      alternativeAt(dimension, ranks[DIMENSIONS.indexOf(dimension)] ?? 0);
    // Every fault must go, so it is enough to follow the one that leaves the fewest ways.
    const ways = faults
      .map(({ reads }) => reads.filter(nextFor))
      .reduce((fewest, each) => (each.length < fewest.length ? each : fewest));
    for (const dimension of ways) {
      const nextRanks = ranks.map((rank, index) => (DIMENSIONS[index] === dimension ? rank + 1 : rank));
      const key = nextRanks.join();
      if (queued.has(key) || (queue.length >= CANDIDATES_PER_SEARCH && !drawFromReserve(budget))) continue;
      queued.add(key);
      queue.push({ asked: { ...asked, ...nextFor(dimension) }, ranks: nextRanks });
    }
  }
  return undefined;
}

/** The search takes long strides. This bisects back towards the wanted value, as far as the spec stays accepted. */
function drawNearer(asked: InstanceSpec, scale: Scale, holds: (asked: InstanceSpec) => boolean): InstanceSpec {
  const { grid } = scale;
  let refused = nearestOn(grid, scale.wanted);
  let accepted = scale.valueIn(asked) ?? refused;
  if (accepted === refused) return asked;
  if (holds({ ...asked, ...scale.change(refused) })) accepted = refused;
  for (;;) {
    const middle = nearestOn(grid, (accepted + refused) / 2n);
    if (middle === accepted || middle === refused) return { ...asked, ...scale.change(accepted) };
    if (holds({ ...asked, ...scale.change(middle) })) accepted = middle;
    else refused = middle;
  }
}

export function explore(space: Space, budget: Budget): InstanceSpec | undefined {
  const { start } = space;
  const holds = (asked: InstanceSpec): boolean => faultsOf(asked, space, budget).length === 0;
  const first = search(space, budget);
  if (!first) return undefined;
  const changed = DIMENSIONS.filter((dimension) => first[dimension] !== start[dimension]);
  let nearest = first;
  for (const dimension of changed) {
    const restored = { ...nearest, [dimension]: start[dimension] };
    const scale = scaleOf(dimension, space);
    if (changed.length > 1 && holds(restored)) nearest = restored;
    else if (scale) nearest = drawNearer(nearest, scale, holds);
  }
  return nearest;
}
