import type { MemcachedClass } from '../class/model.js';
import type { InstanceSpec } from '../instance.js';
import { memcachedRules } from '../rules.js';
import { OVERRIDABLE_SETTINGS, SETTINGS, type Setting } from '../values.js';
import type { Fault } from './fault.js';

export function forbiddenSettings(demand: InstanceSpec, { overridable }: MemcachedClass): Setting[] {
  return SETTINGS.filter((setting) => demand[setting] !== undefined && !overridable.includes(setting));
}

function overrideHint(setting: Setting): string {
  return OVERRIDABLE_SETTINGS.some((each) => each === setting)
    ? 'Remove it, or use a class that lists it in overridableConfiguration.'
    : 'Remove it. Only a class can set it.';
}

export function overrideFaults(demand: InstanceSpec, found: MemcachedClass): Fault[] {
  return forbiddenSettings(demand, found).map((setting) => ({
    rule: memcachedRules['memcached-override'],
    message: `configuration field [${setting}] is not allowed to be overridden by user`,
    reads: [setting],
    hint: () => overrideHint(setting),
  }));
}

/** The demand with the class's configuration, overlaid with those overrides that the class permits. */
export function settle(demand: InstanceSpec, { defaults, overridable }: MemcachedClass): InstanceSpec {
  const permits = (setting: Setting): boolean => demand[setting] !== undefined && overridable.includes(setting);
  return {
    cores: demand.cores,
    coreFraction: demand.coreFraction,
    memory: demand.memory,
    threads: defaults.threads,
    maxConnections: defaults.maxConnections,
    maxItemSize: permits('maxItemSize') ? demand.maxItemSize : defaults.maxItemSize,
    slabMinSize: permits('slabMinSize') ? demand.slabMinSize : defaults.slabMinSize,
    lockMemory: permits('lockMemory') ? demand.lockMemory : defaults.lockMemory,
    group: demand.group,
  };
}
