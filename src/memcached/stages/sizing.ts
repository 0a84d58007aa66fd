import { listOf } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import type { MemcachedClass, SizingPolicy } from '../class/schema.js';
import type { Dimension, InstanceSpec } from '../instance.js';
import { memcachedRules } from '../rules.js';
import { MIB, type Size, sizeOf } from '../values.js';
import { decimalSuffixHint, type Fault } from './fault.js';

const POLICIES_PER_STEP = 8;

export function coresText({ cores: { min, max } }: Pick<SizingPolicy, 'cores'>): string {
  return min === max ? `${min}` : `${min} to ${max}`;
}

export function fractionsText({ coreFraction = [] }: SizingPolicy): string {
  const percentages = coreFraction.map((fraction) => `${fraction}%`);
  return listOf(percentages, 'or');
}

/** The sizes worth offering: whole MiB where the step is finer, since the server takes no finer size. */
export function memoryGrid({ memory: { min, max, step } }: SizingPolicy): Grid | undefined {
  const bytes = step?.bytes ?? 1n;
  return (MIB % bytes === 0n && gridOf(min.bytes, max.bytes, MIB)) || gridOf(min.bytes, max.bytes, bytes);
}

export function allowsMemory({ memory: { min, max, step } }: SizingPolicy, { bytes }: Size): boolean {
  return bytes >= min.bytes && bytes <= max.bytes && (!step || bytes % step.bytes === 0n);
}

export function allowsFraction({ coreFraction }: SizingPolicy, fraction: number | undefined): boolean {
  return fraction === undefined || !coreFraction || coreFraction.includes(fraction);
}

/** Cores pick the policy, since those of a class do not overlap. */
export function policyFor(
  { cores }: InstanceSpec,
  { policies }: MemcachedClass,
  meter: Meter,
): SizingPolicy | undefined {
  meter.charge(1 + Math.floor(policies.length / POLICIES_PER_STEP));
  return policies.find((policy) => cores >= policy.cores.min && cores <= policy.cores.max);
}

function memoryHint(memory: Size, policy: SizingPolicy): string {
  const { min, max, step } = policy.memory;
  const allowed = `With ${coresText(policy)} cores, memory is ${min.text} to ${max.text}`;
  const steps = step ? ` in multiples of ${step.text}` : '';
  if (memory.bytes < min.bytes) return `${allowed}${steps}: ${memory.text} is below the minimum.`;
  if (memory.bytes > max.bytes) return `${allowed}${steps}: ${memory.text} is above the maximum.`;
  const grid = memoryGrid(policy);
  const nearest = grid ? ` The nearest is ${sizeOf(nearestOn(grid, memory.bytes)).text}.` : '';
  return `${allowed}${steps}: ${memory.text} is no such multiple.${nearest}${decimalSuffixHint(memory)}`;
}

function sizingHint(asked: InstanceSpec, policy: SizingPolicy | undefined, { policies }: MemcachedClass): string {
  if (!policy) return `The class allows ${listOf(policies.map(coresText), 'or')} cores, not ${asked.cores}.`;
  const hints = allowsMemory(policy, asked.memory) ? [] : [memoryHint(asked.memory, policy)];
  if (!allowsFraction(policy, asked.coreFraction)) {
    hints.push(
      `With ${coresText(policy)} cores, coreFraction is ${fractionsText(policy)}, not ${asked.coreFraction}%.`,
    );
  }
  return hints.join(' ');
}

function misfit(asked: InstanceSpec, policy: SizingPolicy | undefined): Dimension | undefined {
  if (!policy) return 'cores';
  if (!allowsMemory(policy, asked.memory)) return 'memory';
  return allowsFraction(policy, asked.coreFraction) ? undefined : 'coreFraction';
}

export function sizingFaults(asked: InstanceSpec, found: MemcachedClass, meter: Meter): Fault[] {
  const policy = policyFor(asked, found, meter);
  const dimension = misfit(asked, policy);
  if (!dimension) return [];
  return [
    {
      rule: memcachedRules['memcached-sizing'],
      message: `haven't found matching size policy in class ${found.name}`,
      reads: [dimension],
      hint: () => sizingHint(asked, policy, found),
    },
  ];
}

/** The multiples of `step` from `first` to `last`, which are both multiples too. */
export interface Grid {
  readonly first: bigint;
  readonly last: bigint;
  readonly step: bigint;
}

/** Undefined when no multiple lies within the bounds, which must not be negative. */
export function gridOf(min: bigint, max: bigint, step: bigint): Grid | undefined {
  const first = ((min + step - 1n) / step) * step;
  const last = (max / step) * step;
  return first <= last ? { first, last, step } : undefined;
}

/** Of two that are equally near, the larger. */
export function nearestOn({ first, last, step }: Grid, wanted: bigint): bigint {
  if (wanted <= first) return first;
  if (wanted >= last) return last;
  return ((wanted + step / 2n) / step) * step;
}

export function countOn({ first, last, step }: Grid): bigint {
  return (last - first) / step + 1n;
}

/** Only for a grid that is known to be small. */
export function valuesOn(grid: Grid): bigint[] {
  return Array.from({ length: Number(countOn(grid)) }, (_, index) => grid.first + BigInt(index) * grid.step);
}
