// The placement rules that apply to an instance's pods, and those that no cluster can meet, whatever its nodes are.
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { listOf, quote } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import { spreadKey } from '../../kube/placement/join.js';
import {
  crossProduct,
  impossibleLabel,
  type LabelRequirement,
  type NodeTerm,
  type Placement,
  requiredTerms,
} from '../../kube/placement/terms.js';
import type { MemcachedClass } from '../class/schema.js';
import type { Instance } from '../instance.js';
import { memcachedRules } from '../rules.js';
import { topologyOf } from '../stages/topology.js';
import { PLACEMENT_FIELDS } from './schema.js';

const ZONE_LABEL = 'topology.kubernetes.io/zone';
const INSTANCE_LABEL = 'app.kubernetes.io/instance';
const MAX_LABEL_LENGTH = 63;

function usedFields(placement: Placement): (keyof Placement)[] {
  return PLACEMENT_FIELDS.filter((name) => placement[name] && Object.keys(placement[name]).length > 0);
}

/** Only the instance's own word drops its rules. A class's default of Ignored does not. */
function dropsOwnPlacement({ asked }: Instance): boolean {
  return asked.group?.topology === 'Ignored';
}

function zoneRule({ asked, name }: Instance, found: MemcachedClass): Placement {
  const topology = topologyOf(asked, found);
  if (topology === undefined || topology === 'Ignored' || found.zones.length === 0) return {};
  const inZones: NodeTerm = { matchExpressions: [{ key: ZONE_LABEL, operator: 'In', values: found.zones }] };
  const nodeAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [inZones] } };
  if (topology === 'Zonal') return { affinity: { nodeAffinity } };
  const label = name.slice(0, MAX_LABEL_LENGTH).replace(/[-.]+$/, '');
  const apart = { topologyKey: ZONE_LABEL, labelSelector: { matchLabels: { [INSTANCE_LABEL]: label } } };
  return { affinity: { nodeAffinity, podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [apart] } } };
}

/** The sets of rules that all apply to an instance's pods: the class's, its own, and its topology's. */
export function placementLayers(instance: Instance, found: MemcachedClass): Placement[] {
  const own = dropsOwnPlacement(instance) ? {} : instance.placement;
  return [found.placement, own, zoneRule(instance, found)].filter(
    (layer) => layer.nodeSelector ?? layer.affinity ?? layer.tolerations ?? layer.topologySpreadConstraints,
  );
}

const STEPS_PER_LABEL = 4;

interface Clash {
  message: string;
  at: Field;
}

function* nodeClashes(layers: readonly Placement[], spec: Field, meter: Meter): Generator<Clash> {
  const labels = new Map<string, string>();
  for (const [key, value] of layers.flatMap(({ nodeSelector = {} }) => Object.entries(nodeSelector))) {
    meter.charge(STEPS_PER_LABEL);
    const earlier = labels.get(key) ?? value;
    labels.set(key, earlier);
    if (earlier === value) continue;
    const message = `The class needs the node label ${key} to be ${quote(earlier)}, and the instance ${quote(value)}.`;
    yield { message, at: spec.at('nodeSelector', key) };
  }

  const lists = requiredTerms(layers);
  if (lists.length === 0) return;
  const selected = [...labels].map(([key, value]): LabelRequirement => ({ key, operator: 'In', values: [value] }));
  let label: string | undefined;
  for (const { matchExpressions = [] } of crossProduct(lists, meter)) {
    label = impossibleLabel([...selected, ...matchExpressions], meter);
    if (label === undefined) return;
  }
  const cause = label === undefined ? 'an empty term matches nothing' : `they disagree on the label ${label}`;
  const at = spec.at(spec.at('affinity').value ? 'affinity' : 'nodeSelector');
  yield { message: `No node can meet the rules of the class, the instance and its topology: ${cause}.`, at };
}

function* spreadClashes(layers: readonly Placement[], spec: Field, meter: Meter): Generator<Clash> {
  const seen = new Set<string>();
  for (const key of layers.flatMap(({ topologySpreadConstraints = [] }) => topologySpreadConstraints.map(spreadKey))) {
    meter.charge(1 + (key.length >> 6));
    if (seen.has(key)) {
      const message = `Two spread constraints are for ${quote(key)}, and the API server refuses a Pod that has both.`;
      yield { message, at: spec.at('topologySpreadConstraints') };
    }
    seen.add(key);
  }
}

export function checkPlacement(instance: Instance, found: MemcachedClass, spec: Field, state: RequestState): void {
  const { findings, budget } = state;
  const dropped = dropsOwnPlacement(instance) ? usedFields(instance.placement) : [];
  if (dropped.length > 0) {
    findings.add(memcachedRules['memcached-placement-dropped'], {
      message: `With the topology Ignored only the class's placement applies, not the instance's ${listOf(dropped)}.`,
      at: spec.at('group', 'topology'),
    });
  }
  const layers = placementLayers(instance, found);
  if (layers.length === 0) return;
  for (const clash of [...nodeClashes(layers, spec, budget), ...spreadClashes(layers, spec, budget)]) {
    findings.add(memcachedRules['memcached-unschedulable'], clash);
  }
}
