// Finds the numbers of a grid that pass a test, as a few ranges rather than a long list.
import { countOn, type Grid } from '../stages/sizing.js';

export interface Scan {
  /** In rising order. A single value is a range too. */
  readonly ranges: Grid[];
  /** False when the grid was too large to try each value. */
  readonly isExact: boolean;
}

/** Joins ranges that continue one another, such as 1, 2 and 3. They must be in rising order. */
export function joinRanges(ranges: Iterable<Grid>): Grid[] {
  const joined: Grid[] = [];
  for (const range of ranges) {
    const previous = joined.at(-1);
    const step = range.first - (previous?.last ?? 0n);
    const hasStep = (each: Grid): boolean => each.first === each.last || each.step === step;
    if (!previous || step <= 0n || !hasStep(previous) || !hasStep(range)) joined.push(range);
    else joined[joined.length - 1] = { first: previous.first, last: range.last, step };
  }
  return joined;
}

/** The last value that still agrees with `from`, given that `to` does not. */
function lastLike(from: bigint, to: bigint, step: bigint, isAlike: (value: bigint) => boolean): bigint {
  const middle = from + ((to - from) / step / 2n) * step;
  if (middle === from) return from;
  return isAlike(middle) ? lastLike(middle, to, step, isAlike) : lastLike(from, middle, step, isAlike);
}

/** Tries every value, or `maxTries` of them. Between two that agree, the rest are then taken to agree too. */
export function scanGrid(grid: Grid, passes: (value: bigint) => boolean, maxTries: number): Scan {
  const { first, last, step } = grid;
  const isExact = countOn(grid) <= maxTries;
  // An odd stride meets a rule such as "a multiple of 256Mi" both where it holds and where it does not.
  const stride = isExact ? step : ((countOn(grid) / BigInt(maxTries)) | 1n) * step;
  const ranges: Grid[] = [];
  let start = passes(first) ? first : undefined;
  for (let value = first; value < last; value += stride) {
    const next = value + stride < last ? value + stride : last;
    const isInside = start !== undefined;
    if (passes(next) === isInside) continue;
    const edge = lastLike(value, next, step, (each) => passes(each) === isInside);
    if (start !== undefined) ranges.push({ first: start, last: edge, step });
    start = isInside ? undefined : edge + step;
  }
  if (start !== undefined) ranges.push({ first: start, last, step });
  return { ranges, isExact };
}
