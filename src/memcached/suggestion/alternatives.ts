// The values that a suggestion may try for one dimension, the likeliest first.
import type { MemcachedClass, SizingPolicy } from '../class/schema.js';
import type { Dimension, InstanceSpec } from '../instance.js';
import { CHUNK_BYTES, itemSizeGrid, SERVER_DEFAULTS } from '../server.js';
import { countOn, type Grid, memoryGrid, nearestOn, valuesOn } from '../stages/sizing.js';
import { FULL_CORE, SLAB_SIZES, sizeOf } from '../values.js';

const MAX_SORTED_VALUES = 32n;

/** Where a search starts, and what it must stay within. */
export interface Space {
  readonly start: InstanceSpec;
  readonly policy: SizingPolicy;
  readonly found: MemcachedClass;
}

export type Change = Partial<InstanceSpec>;

/** A dimension whose values are numbers on a grid. */
export interface Scale {
  readonly grid: Grid;
  readonly wanted: bigint;
  valueIn(asked: InstanceSpec): bigint | undefined;
  change(value: bigint): Change;
}

function coresScale({ start, policy: { cores } }: Space): Scale {
  return {
    grid: { first: BigInt(cores.min), last: BigInt(cores.max), step: 1n },
    wanted: BigInt(start.cores),
    valueIn: (asked) => BigInt(asked.cores),
    change: (value) => ({ cores: Number(value) }),
  };
}

function memoryScale({ start, policy }: Space): Scale | undefined {
  const grid = memoryGrid(policy);
  if (!grid) return undefined;
  return {
    grid,
    wanted: start.memory.bytes,
    valueIn: ({ memory }) => memory.bytes,
    change: (value) => ({ memory: sizeOf(value) }),
  };
}

function itemScale({ start, policy, found }: Space): Scale | undefined {
  const grid = itemSizeGrid(policy);
  if (!grid || !found.overridable.includes('maxItemSize')) return undefined;
  const { bytes } = start.maxItemSize ?? found.defaults.maxItemSize ?? SERVER_DEFAULTS.maxItemSize;
  const largestThatFits = (start.memory.bytes / 2n / CHUNK_BYTES) * CHUNK_BYTES;
  return {
    grid,
    wanted: bytes < largestThatFits ? bytes : largestThatFits,
    valueIn: ({ maxItemSize }) => maxItemSize?.bytes,
    change: (value) => ({ maxItemSize: sizeOf(value) }),
  };
}

export function scaleOf(dimension: Dimension, space: Space): Scale | undefined {
  if (dimension === 'cores') return coresScale(space);
  if (dimension === 'memory') return memoryScale(space);
  return dimension === 'maxItemSize' ? itemScale(space) : undefined;
}

function byNearness(values: readonly bigint[], wanted: bigint): bigint[] {
  const distance = (value: bigint): bigint => (value > wanted ? value - wanted : wanted - value);
  return values.toSorted((left, right) => Number(distance(left) - distance(right) || right - left));
}

/** Every value once. A large grid gives its neighbours, ends and round values first, then the rest ever more finely. */
function* likeliestFirst(grid: Grid, wanted: bigint): Generator<bigint> {
  const { first, last, step } = grid;
  const nearest = nearestOn(grid, wanted);
  yield nearest;
  const strides: bigint[] = [];
  for (let stride = step; stride <= last; stride *= 2n) strides.push(stride);
  const landmarks =
    countOn(grid) <= MAX_SORTED_VALUES ? valuesOn(grid) : [nearest - step, nearest + step, first, last, ...strides];
  const given = new Set(landmarks.filter((value) => value >= first && value <= last && value !== nearest));
  yield* byNearness([...given], wanted);
  given.add(nearest);
  for (const stride of strides.reverse()) {
    for (let value = ((first / stride) | 1n) * stride; value <= last; value += 2n * stride) {
      if (value >= first && !given.has(value)) yield value;
    }
  }
}

export function fractionsByNearness({ coreFraction }: SizingPolicy, wanted = FULL_CORE): number[] {
  const allowed = coreFraction ?? Array.from({ length: FULL_CORE }, (_, index) => index + 1);
  return allowed.toSorted((left, right) => Math.abs(left - wanted) - Math.abs(right - wanted) || right - left);
}

/** The changes to one dimension, without the value that it starts at. */
export function* alternatives(dimension: Dimension, space: Space): Generator<Change> {
  const { start, policy, found } = space;
  const scale = scaleOf(dimension, space);
  if (scale) {
    const current = scale.valueIn(start);
    for (const value of likeliestFirst(scale.grid, scale.wanted)) if (value !== current) yield scale.change(value);
  } else if (dimension === 'coreFraction') {
    const others = fractionsByNearness(policy, start.coreFraction).filter((each) => each !== start.coreFraction);
    yield* others.map((coreFraction) => ({ coreFraction }));
  } else if (dimension === 'slabMinSize' && found.overridable.includes(dimension)) {
    yield* SLAB_SIZES.filter((each) => each !== start.slabMinSize).map((slabMinSize) => ({ slabMinSize }));
  } else if (dimension === 'lockMemory' && found.overridable.includes(dimension)) {
    yield* [false, true].filter((each) => each !== start.lockMemory).map((lockMemory) => ({ lockMemory }));
  }
}
