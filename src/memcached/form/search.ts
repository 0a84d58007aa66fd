// Fills in the fields of a form that are still open, so that the class accepts the instance and the server starts.
import type { Meter } from '../../kube/meter.js';
import { variablesOf } from '../class/cel.js';
import type { MemcachedClass, SizingPolicy } from '../class/schema.js';
import type { Dimension, InstanceSpec } from '../instance.js';
import { isError, itemSizeGrid, serverFaults } from '../server.js';
import { forbiddenSettings, withClassSettings } from '../stages/index.js';
import { allowsFraction, allowsMemory, countOn, type Grid, gridOf, memoryGrid, valuesOn } from '../stages/sizing.js';
import { FULL_CORE, SLAB_SIZES, sizeOf } from '../values.js';
import type { Sizes } from './given.js';

/** Of an open field with more values than this, only the ends and round values are tried. */
const MAX_TRIED_VALUES = 128n;
const STEPS_PER_TRY = 2;

export type Value = InstanceSpec[Dimension];

/** The ends of a grid, and its step times 1, 2, 3, 4, 6, 8, 12 and so on. */
export function roundValuesOn({ first, last, step }: Grid): bigint[] {
  const values = [first];
  for (let power = 1n; power * step < last; power *= 2n) values.push(power * step, ((3n * power) / 2n) * step);
  return [...new Set([...values.filter((value) => value >= first && value < last), last])];
}

/** The numbers that a field can have under a policy. Undefined when there are none. */
export function gridFor(dimension: 'cores' | 'memory' | 'maxItemSize', policy: SizingPolicy): Grid | undefined {
  if (dimension === 'cores') return gridOf(BigInt(policy.cores.min), BigInt(policy.cores.max), 1n);
  return dimension === 'memory' ? memoryGrid(policy) : itemSizeGrid(policy);
}

export function valuesFor(dimension: Dimension, policy: SizingPolicy): Value[] {
  if (dimension === 'coreFraction') return policy.coreFraction ?? Array.from({ length: FULL_CORE }, (_, at) => at + 1);
  if (dimension === 'slabMinSize') return [...SLAB_SIZES];
  if (dimension === 'lockMemory') return [false, true];
  if (dimension === 'threads' || dimension === 'maxConnections') return [];
  const grid = gridFor(dimension, policy);
  const numbers = !grid ? [] : countOn(grid) <= MAX_TRIED_VALUES ? valuesOn(grid) : roundValuesOn(grid);
  return numbers.map((number) => (dimension === 'cores' ? Number(number) : sizeOf(number)));
}

function fitsPolicy(policy: SizingPolicy, { cores, memory, coreFraction }: Sizes): boolean {
  const fitsCores = cores === undefined || (cores >= policy.cores.min && cores <= policy.cores.max);
  return fitsCores && (!memory || allowsMemory(policy, memory)) && allowsFraction(policy, coreFraction);
}

export class Search {
  private readonly values = new Map<SizingPolicy, Map<Dimension, Value[]>>();

  constructor(
    readonly found: MemcachedClass,
    private readonly meter: Meter,
  ) {}

  /** A deployable instance with these values. It overrides a setting only where the class's own value will not do. */
  complete(given: Sizes): InstanceSpec | undefined {
    const { policies, overridable } = this.found;
    const fields: Dimension[] = ['cores', 'memory', 'coreFraction', ...overridable];
    const open = fields.filter((dimension) => given[dimension] === undefined);
    for (const policy of policies) {
      this.meter.charge(1);
      const start = fitsPolicy(policy, given) && this.smallestIn(policy, given);
      if (!start || forbiddenSettings(start, this.found).length > 0) continue;
      const spec = this.repair(start, open, policy);
      if (spec) return spec;
    }
    return undefined;
  }

  private smallestIn(policy: SizingPolicy, given: Sizes): InstanceSpec | undefined {
    const memory = given.memory ?? this.valuesOf('memory', policy)[0];
    if (typeof memory !== 'object') return undefined;
    const { cores = policy.cores.min, coreFraction = policy.coreFraction?.[0] ?? FULL_CORE } = given;
    return { ...given, cores, coreFraction, memory, group: undefined };
  }

  /** Only a field that a failed check reads can mend it, so no other is changed. */
  private repair(spec: InstanceSpec, open: readonly Dimension[], policy: SizingPolicy): InstanceSpec | undefined {
    const ways = this.failures(spec).map((reads) => open.filter((dimension) => reads.includes(dimension)));
    if (ways.length === 0) return spec;
    const [dimension] = ways.reduce((fewest, each) => (each.length < fewest.length ? each : fewest));
    if (!dimension) return undefined;
    const stillOpen = open.filter((each) => each !== dimension);
    for (const value of new Set([spec[dimension], ...this.valuesOf(dimension, policy)])) {
      const repaired = this.repair({ ...spec, [dimension]: value }, stillOpen, policy);
      if (repaired) return repaired;
    }
    return undefined;
  }

  /** For each check that fails, the fields that it reads. */
  private failures(spec: InstanceSpec): (readonly Dimension[])[] {
    this.meter.charge(STEPS_PER_TRY);
    const running = withClassSettings(spec, this.found);
    const refusals = serverFaults(running).filter(isError);
    if (refusals.length > 0) return refusals.map(({ reads }) => reads);
    const variables = variablesOf(running);
    const broken = this.found.rules.filter(({ program }) => program?.evaluate(variables, this.meter) !== true);
    return broken.map(({ reads }) => reads);
  }

  private valuesOf(dimension: Dimension, policy: SizingPolicy): Value[] {
    const ofPolicy = this.values.get(policy) ?? new Map<Dimension, Value[]>();
    if (!ofPolicy.has(dimension)) {
      const values = valuesFor(dimension, policy);
      this.meter.charge(values.length);
      this.values.set(policy, ofPolicy.set(dimension, values));
    }
    return ofPolicy.get(dimension) ?? [];
  }
}
