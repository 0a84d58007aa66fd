// Placement rules that no cluster can meet, whatever its nodes are.
import { groupBy } from '../../core/grouping.js';
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { listOf, quote } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import type { MemcachedClass } from '../class/model.js';
import type { Instance } from '../instance.js';
import { memcachedRules } from '../rules.js';
import type { LabelRequirement } from './affinity-schema.js';
import { spreadKey } from './join.js';
import { dropsOwnPlacement, placementLayers, requiredTerms, usedFields } from './layers.js';
import type { Placement } from './schema.js';
import { crossProduct } from './terms.js';

const STEPS_PER_LABEL = 4;

interface Clash {
  message: string;
  at: Field;
}

/** Gt and Lt count only as a demand that the label exists, so a clash between numbers is not found. */
function canHold(requirements: readonly LabelRequirement[]): boolean {
  const having = (operator: string): LabelRequirement[] => requirements.filter((each) => each.operator === operator);
  const [lists, exclusions, absences] = [having('In'), having('NotIn'), having('DoesNotExist')];
  if (absences.length > 0) return absences.length + exclusions.length === requirements.length;
  if (lists.length === 0) return true;
  const counts = new Map<string, number>();
  for (const value of lists.flatMap(({ values }) => [...new Set(values)]))
    counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const value of exclusions.flatMap(({ values = [] }) => values)) counts.delete(value);
  return [...counts.values()].includes(lists.length);
}

function impossibleLabel(requirements: readonly LabelRequirement[], meter: Meter): string | undefined {
  for (const { values } of requirements) meter.charge(2 + (values?.length ?? 0));
  const byKey = groupBy(requirements, ({ key }) => [key]);
  return [...byKey].find(([, each]) => each.length > 1 && !canHold(each))?.[0];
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

  const lists = layers.map(requiredTerms).filter((terms) => terms !== undefined);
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
