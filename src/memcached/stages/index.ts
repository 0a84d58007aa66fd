import type { Meter } from '../../kube/meter.js';
import type { MemcachedClass } from '../class/schema.js';
import type { InstanceSpec } from '../instance.js';
import { memcachedRules } from '../rules.js';
import { OVERRIDABLE_SETTINGS, SETTINGS, type Setting } from '../values.js';
import type { Fault } from './fault.js';
import { sizingFaults } from './sizing.js';
import { topologyFaults } from './topology.js';
import { validationFaults } from './validations.js';

type Stage = (asked: InstanceSpec, found: MemcachedClass, meter: Meter) => readonly Fault[];

/** In the operator's order. */
const STAGES: readonly Stage[] = [
  sizingFaults,
  overrideFaults,
  topologyFaults,
  (asked, found, meter) => validationFaults(withClassSettings(asked, found), found, meter),
];

export function classFaults(asked: InstanceSpec, found: MemcachedClass, meter: Meter): Fault[] {
  const faults: Fault[] = [];
  for (const stage of STAGES) for (const fault of stage(asked, found, meter)) faults.push(fault);
  return faults;
}

export function accepts(asked: InstanceSpec, found: MemcachedClass, meter: Meter): boolean {
  return STAGES.every((stage) => stage(asked, found, meter).length === 0);
}

export function forbiddenSettings(asked: InstanceSpec, { overridable }: MemcachedClass): Setting[] {
  return SETTINGS.filter((setting) => asked[setting] !== undefined && !overridable.includes(setting));
}

function overrideHint(setting: Setting): string {
  return OVERRIDABLE_SETTINGS.some((each) => each === setting)
    ? 'Remove it, or use a class that lists it in overridableConfiguration.'
    : 'Remove it. Only a class can set it.';
}

function overrideFaults(asked: InstanceSpec, found: MemcachedClass): Fault[] {
  return forbiddenSettings(asked, found).map((setting) => ({
    rule: memcachedRules['memcached-override'],
    message: `configuration field [${setting}] is not allowed to be overridden by user`,
    reads: [setting],
    hint: () => overrideHint(setting),
  }));
}

/** The spec with the class's configuration, overlaid with those overrides that the class permits. */
export function withClassSettings(asked: InstanceSpec, { defaults, overridable }: MemcachedClass): InstanceSpec {
  const permits = (setting: Setting): boolean => asked[setting] !== undefined && overridable.includes(setting);
  return {
    cores: asked.cores,
    coreFraction: asked.coreFraction,
    memory: asked.memory,
    threads: defaults.threads,
    maxConnections: defaults.maxConnections,
    maxItemSize: permits('maxItemSize') ? asked.maxItemSize : defaults.maxItemSize,
    slabMinSize: permits('slabMinSize') ? asked.slabMinSize : defaults.slabMinSize,
    lockMemory: permits('lockMemory') ? asked.lockMemory : defaults.lockMemory,
    group: asked.group,
  };
}
