// The LimitRanges in an operator's namespace: what they add to its pods, and which pods they refuse.

import { z } from 'zod';
import { quietly } from '../../core/findings.js';
import { groupBy } from '../../core/grouping.js';
import type { Field, Manifest } from '../../core/manifest.js';
import type { Input, RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { cached } from '../../kube/cached.js';
import { amountOf, amountsIn, countAmounts, isAbove, type Resources } from '../../kube/resources/block.js';
import {
  type BoundFault,
  boundFaults,
  type LimitRangeItem,
  limitRangeItemOf,
  withLimitDefaults,
} from '../../kube/resources/limit-range.js';
import { podTotals } from '../../kube/resources/totals.js';
import { readFields } from '../../manifests/index.js';
import { resourceRules } from '../../resources/findings.js';
import { amountsField } from '../../resources/schema.js';
import { LIMIT_RANGE } from '../kinds.js';
import { type Container, type Deployment, describeContainer } from './csv.js';

const STEPS_PER_AMOUNT = 4;
const REMEDY = 'Set a request and a limit that the LimitRange allows, or change the LimitRange.';

export interface LimitRange extends LimitRangeItem {
  readonly name: string;
}

/** A container's block as it goes into the Deployment, and where it is written. */
export interface WrittenBlock {
  readonly resources: Resources;
  readonly at: Field;
}

const itemSchema = z.object({
  min: amountsField,
  max: amountsField,
  default: amountsField,
  defaultRequest: amountsField,
  maxLimitRequestRatio: amountsField,
});

/** Entries with errors are left out. Those for volume claims do not concern a pod. */
function readLimitRange({ root, name }: Manifest, state: RequestState): LimitRange[] {
  return root
    .at('spec', 'limits')
    .items()
    .filter((item) => item.at('type').value === 'Container' || item.at('type').value === 'Pod')
    .filter((item) => readFields(item, itemSchema, state).errors.length === 0)
    .map(({ value }) => ({ ...limitRangeItemOf(value), name }));
}

/** Gives a function that finds a namespace's entries. A LimitRange that names no namespace can be applied to any. */
export function limitRangeFinder(input: Input): (namespace: string | undefined) => readonly LimitRange[] {
  const byNamespace = groupBy(input.known.latest(LIMIT_RANGE), ({ namespace = '' }) => [namespace]);
  const read = new Map<string, LimitRange[]>();
  const rangesOf = (manifest: Manifest): LimitRange[] =>
    readLimitRange(manifest, manifest.fromContext ? quietly(input) : input);
  const inNamespace = (namespace: string): LimitRange[] =>
    cached(read, namespace, () => (byNamespace.get(namespace) ?? []).flatMap(rangesOf));
  return (namespace) => [...(namespace === undefined ? [] : inNamespace(namespace)), ...inNamespace('')];
}

/** The steps that applying the ranges to one container takes. Each range copies what the earlier ones gave. */
export function stepsForRanges(ranges: readonly LimitRange[]): number {
  const amounts = ranges.flatMap((each) =>
    [each.defaultRequest, each.max, each.min, each.maxLimitRequestRatio].flatMap(Object.keys),
  );
  return STEPS_PER_AMOUNT * ranges.length * (1 + amounts.length);
}

/** Of several defaults for one value, the first wins. */
export function withDefaults(resources: Resources, ranges: readonly LimitRange[]): Resources {
  return ranges.reduce(withLimitDefaults, resources);
}

function* aboveDefaultLimit(own: Resources, filled: Resources, range: LimitRange): Generator<BoundFault> {
  for (const [name, request] of amountsIn(filled, 'requests')) {
    const limit = amountOf(filled, 'limits', name);
    if (limit === undefined || amountOf(own, 'limits', name) !== undefined || !isAbove(request, limit)) continue;
    if (amountOf({ limits: range.default }, 'limits', name) === limit) {
      yield ['requests', name, `is ${request}, above the default limit of ${limit}`];
    }
  }
}

/** The Deployment is accepted all the same, and its ReplicaSet then fails to create a pod. */
export function reportRefusedPods(
  { name: deployment, containers, field }: Deployment,
  ranges: readonly LimitRange[],
  blockOf: (container: Container) => WrittenBlock,
  { findings, budget }: RequestState,
): void {
  if (ranges.length === 0) return;
  const blocks = containers.map((container) => {
    const { resources, at } = blockOf(container);
    budget.charge(STEPS_PER_AMOUNT * ranges.length * countAmounts(resources));
    return { ...container, own: resources, declared: withDefaults(resources, ranges), at };
  });
  for (const range of ranges) {
    const report = ([section, name, fault]: BoundFault, owner: string, at: Field): void => {
      const message = `LimitRange ${quote(range.name)} refuses ${owner}: ${section}.${name} ${fault}.`;
      findings.add(resourceRules['csv-resources-refused'], { message, hint: REMEDY, at });
    };
    if (range.type === 'Pod') {
      const at = field.at('spec', 'template', 'spec', 'containers');
      for (const fault of boundFaults(podTotals(blocks, budget), range))
        report(fault, `the pods of deployment ${quote(deployment)}`, at);
      continue;
    }
    for (const block of blocks) {
      const faults = [...boundFaults(block.declared, range), ...aboveDefaultLimit(block.own, block.declared, range)];
      for (const fault of faults) report(fault, describeContainer(block), block.at.at(fault[0], fault[1]));
    }
  }
}
