// For each field of the order form, the values that still lead to a deployable instance with the other given ones.
import { z } from 'zod';
import type { Meter } from '../../kube/meter.js';
import type { MemcachedClass } from '../class/schema.js';
import type { Dimension } from '../instance.js';
import { countOn, type Grid, valuesOn } from '../stages/sizing.js';
import { largestGroup, usableTopologies } from '../stages/topology.js';
import { MAX_COUNT, type Size, sizeOf, type Topology } from '../values.js';
import type { Given } from './given.js';
import { joinRanges, scanGrid } from './scan.js';
import { gridFor, type Search, type Value, valuesFor } from './search.js';

const MAX_LISTED = 64n;

const amountSchema = z.union([z.int(), z.string()]);
const rangeSchema = z.object({ min: amountSchema, max: amountSchema, step: amountSchema.optional() });

const choiceSchema = z
  .object({
    values: z.array(z.union([amountSchema, z.boolean()])).describe('Every value, where there are few.'),
    ...rangeSchema.shape,
    ranges: z.array(rangeSchema).describe('Where the values between `min` and `max` have gaps: the stretches of them.'),
    sampled: z.literal(true).describe('There were too many values to try each. A rule may still refuse a single one.'),
  })
  .partial()
  .meta({ id: 'MemcachedChoice', description: 'Either `values`, or `min` and `max`. Steps count from `min`.' });
export type Choice = z.infer<typeof choiceSchema>;

export const choicesSchema = z
  .object({ cores: choiceSchema, memory: choiceSchema, coreFraction: choiceSchema })
  .extend({ topology: choiceSchema, groupSize: choiceSchema })
  .extend(z.object({ maxItemSize: choiceSchema, slabMinSize: choiceSchema, lockMemory: choiceSchema }).partial().shape)
  .meta({ id: 'MemcachedChoices', description: "A field's choices respect every given value but its own." });
export type Choices = z.infer<typeof choicesSchema>;

export interface Form {
  readonly given: Given;
  readonly search: Search;
  /** How many values of one field may be tried. */
  readonly maxTries: number;
  readonly meter: Meter;
}

/** As a manifest writes it. */
export function written(dimension: Dimension, value: NonNullable<Value>): string | number | boolean {
  if (typeof value === 'object') return value.text;
  return dimension === 'coreFraction' ? `${value}%` : value;
}

function choiceOf(ranges: readonly Grid[], show: (value: bigint) => string | number): Choice {
  const [head] = ranges;
  if (!head || ranges.reduce((sum, range) => sum + countOn(range), 0n) <= MAX_LISTED) {
    return { values: ranges.flatMap(valuesOn).map(show) };
  }
  const shown = ranges.map(({ first, last, step }) => ({ min: show(first), max: show(last), step: show(step) }));
  if (shown.length === 1) return { ...shown[0] };
  return { min: show(head.first), max: show(ranges.at(-1)?.last ?? head.last), ranges: shown };
}

/** The policies' ranges as one list. A range that begins inside another of the same step continues it. */
function merged(ranges: readonly Grid[], { meter, maxTries }: Form): Grid[] {
  const sorted = ranges.toSorted((left, right) => Number(left.first - right.first));
  if (new Set(sorted.map(({ step }) => step)).size > 1 && sorted.every((range) => countOn(range) <= maxTries)) {
    const values = [...new Set(sorted.flatMap(valuesOn))].sort((left, right) => Number(left - right));
    meter.charge(values.length);
    return joinRanges(values.map((value) => ({ first: value, last: value, step: 1n })));
  }
  const apart: Grid[] = [];
  for (const range of sorted) {
    const previous = apart.at(-1);
    if (previous?.step !== range.step || range.first > previous.last) apart.push(range);
    else if (range.last > previous.last) apart[apart.length - 1] = { ...previous, last: range.last };
  }
  return joinRanges(apart);
}

function numberChoice(dimension: 'cores' | 'memory' | 'maxItemSize', form: Form): Choice {
  const { given, search, maxTries } = form;
  // Spelling each size that is tried would take longer than judging it.
  const asValue = (number: bigint): number | Size =>
    dimension === 'cores' ? Number(number) : { bytes: number, text: '' };
  const passes = (number: bigint): boolean => !!search.complete({ ...given.sizes, [dimension]: asValue(number) });
  const grids = search.found.policies.flatMap((policy) => gridFor(dimension, policy) ?? []);
  const scans = merged(grids, form).map((grid) => scanGrid(grid, passes, maxTries));
  const ranges = merged(
    scans.flatMap((scan) => scan.ranges),
    form,
  );
  const choice = choiceOf(ranges, (number) => (dimension === 'cores' ? Number(number) : sizeOf(number).text));
  return scans.every(({ isExact }) => isExact) ? choice : { ...choice, sampled: true };
}

function dimensionChoice(dimension: Dimension, form: Form): Choice {
  if (dimension === 'cores' || dimension === 'memory' || dimension === 'maxItemSize') {
    return numberChoice(dimension, form);
  }
  const { given, search } = form;
  const values = [...new Set(search.found.policies.flatMap((policy) => valuesFor(dimension, policy)))];
  if (dimension === 'coreFraction') values.sort((left, right) => Number(left) - Number(right));
  const isOffered = (value: Value): value is NonNullable<Value> =>
    !!search.complete({ ...given.sizes, [dimension]: value });
  return { values: values.filter(isOffered).map((value) => written(dimension, value)) };
}

/** The topologies under which the given group can run. */
export function topologiesFor({ groupSize = 1, topology }: Partial<Given>, found: MemcachedClass): Topology[] {
  const holdsGroup = (name: Topology): boolean => largestGroup(name, found.zones) >= groupSize;
  return usableTopologies(found).filter((name) => (topology ?? name) === name && holdsGroup(name));
}

/** No rule reads the group, so it and the sizes only have to be possible each. */
export function choicesOf(form: Form): Choices {
  const { given, search } = form;
  const { found } = search;
  const hasGroupChoices = given.isGroup !== false && !!search.complete(given.sizes);
  const hasSizeChoices = !given.isGroup || topologiesFor(given, found).length > 0;
  const sizeChoice = (dimension: Dimension): Choice =>
    hasSizeChoices ? dimensionChoice(dimension, form) : { values: [] };

  const groupSizes = topologiesFor({ topology: given.topology }, found).map((name) => largestGroup(name, found.zones));
  const largest = hasGroupChoices ? Math.min(Math.max(0, ...groupSizes), MAX_COUNT) : 0;
  return {
    cores: sizeChoice('cores'),
    memory: sizeChoice('memory'),
    coreFraction: sizeChoice('coreFraction'),
    topology: { values: hasGroupChoices ? topologiesFor({ groupSize: given.groupSize }, found) : [] },
    groupSize: choiceOf(largest > 0 ? [{ first: 1n, last: BigInt(largest), step: 1n }] : [], Number),
    ...Object.fromEntries(found.overridable.map((setting) => [setting, sizeChoice(setting)])),
  };
}
