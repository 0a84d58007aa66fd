import { listOf } from '../../core/words.js';
import type { MemcachedClass } from '../class/schema.js';
import type { InstanceSpec } from '../instance.js';
import { memcachedRules } from '../rules.js';
import type { Topology } from '../values.js';
import type { Fault } from './fault.js';

export const ZONES_NEEDED: Record<Topology, string> = {
  Zonal: 'exactly one zone',
  TransZonal: 'two zones or more',
  Ignored: 'no zone',
};

/** How many pods a group can have. Zero when the zones rule the topology out. */
export function largestGroup(topology: Topology, zones: readonly string[]): number {
  if (topology === 'TransZonal') return zones.length >= 2 ? zones.length : 0;
  return topology === 'Ignored' || zones.length === 1 ? Number.POSITIVE_INFINITY : 0;
}

export function usableTopologies({ topologies, zones }: MemcachedClass): Topology[] {
  return topologies.filter((topology) => largestGroup(topology, zones) > 0);
}

/** Undefined for a standalone instance. */
export function topologyOf({ group }: InstanceSpec, { defaultTopology }: MemcachedClass): Topology | undefined {
  return group && (group.topology ?? defaultTopology);
}

function topologyHint(size: number, found: MemcachedClass): string {
  const usable = usableTopologies(found);
  const roomy = usable.filter((topology) => largestGroup(topology, found.zones) >= size);
  if (roomy.length > 0) return `Set group.topology to ${listOf(roomy, 'or')}, or use another class.`;
  if (usable.length > 0) {
    return `Set group.topology to TransZonal and group.size to ${found.zones.length} or less, or use another class.`;
  }
  return 'The zones of this class suit none of its topologies. Use Standalone, or another class.';
}

function faultOf(message: string, field: 'topology' | 'size', hint: () => string): Fault[] {
  return [{ rule: memcachedRules['memcached-topology'], message, reads: [], path: ['group', field], hint }];
}

export function topologyFaults(asked: InstanceSpec, found: MemcachedClass): Fault[] {
  const { name, topologies, zones } = found;
  const topology = topologyOf(asked, found);
  if (!asked.group || !topology) return [];
  const { size } = asked.group;
  const useAnother = (message: string): Fault[] => faultOf(message, 'topology', () => topologyHint(size, found));
  if (!topologies.includes(topology)) return useAnother(`topology ${topology} not allowed by class ${name}`);

  const largest = largestGroup(topology, zones);
  if (size <= largest) return [];
  if (topology === 'Zonal') {
    return useAnother(
      `Zonal topology needs exactly 1 allowed zone in memcached class ${name}, which has ${zones.length}`,
    );
  }
  if (largest === 0) {
    return useAnother("TransZonal Topology can't be used with less than 2 AllowedZones in selected memcachedClass");
  }
  return faultOf(
    `You need to have at least ${size} allowed zones in memcached class ${name}. You have only ${zones.length}`,
    'size',
    () => `TransZonal puts each pod in a zone of its own. Set group.size to ${largest} or less.`,
  );
}
