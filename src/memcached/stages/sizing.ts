import { listOf } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import type { MemcachedClass } from '../class/model.js';
import type { SizingPolicy } from '../class/schema.js';
import { type Grid, gridOf, nearestOn } from '../grid.js';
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

function sizingHint(demand: InstanceSpec, policy: SizingPolicy | undefined, { policies }: MemcachedClass): string {
  if (!policy) return `The class allows ${listOf(policies.map(coresText), 'or')} cores, not ${demand.cores}.`;
  const hints = allowsMemory(policy, demand.memory) ? [] : [memoryHint(demand.memory, policy)];
  if (!allowsFraction(policy, demand.coreFraction)) {
    hints.push(
      `With ${coresText(policy)} cores, coreFraction is ${fractionsText(policy)}, not ${demand.coreFraction}%.`,
    );
  }
  return hints.join(' ');
}

function misfit(demand: InstanceSpec, policy: SizingPolicy | undefined): Dimension | undefined {
  if (!policy) return 'cores';
  if (!allowsMemory(policy, demand.memory)) return 'memory';
  return allowsFraction(policy, demand.coreFraction) ? undefined : 'coreFraction';
}

export function sizingFaults(demand: InstanceSpec, found: MemcachedClass, meter: Meter): Fault[] {
  const policy = policyFor(demand, found, meter);
  const dimension = misfit(demand, policy);
  if (!dimension) return [];
  return [
    {
      rule: memcachedRules['memcached-sizing'],
      message: `haven't found matching size policy in class ${found.name}`,
      reads: [dimension],
      hint: () => sizingHint(demand, policy, found),
    },
  ];
}
