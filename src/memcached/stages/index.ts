import type { Meter } from '../../kube/meter.js';
import type { MemcachedClass } from '../class/model.js';
import type { InstanceSpec } from '../instance.js';
import type { Fault } from './fault.js';
import { overrideFaults, settle } from './overrides.js';
import { sizingFaults } from './sizing.js';
import { topologyFaults } from './topology.js';
import { validationFaults } from './validations.js';

type Stage = (demand: InstanceSpec, found: MemcachedClass, meter: Meter) => readonly Fault[];

/** In the operator's order. */
const STAGES: readonly Stage[] = [
  sizingFaults,
  overrideFaults,
  topologyFaults,
  (demand, found, meter) => validationFaults(settle(demand, found), found, meter),
];

export function classFaults(demand: InstanceSpec, found: MemcachedClass, meter: Meter): Fault[] {
  const faults: Fault[] = [];
  for (const stage of STAGES) for (const fault of stage(demand, found, meter)) faults.push(fault);
  return faults;
}

export function accepts(demand: InstanceSpec, found: MemcachedClass, meter: Meter): boolean {
  return STAGES.every((stage) => stage(demand, found, meter).length === 0);
}
