// Where a pod may run, and whether any node can meet several sets of such rules at once.
import type { Meter } from '../meter.js';

export type LabelRequirement = { key: string; operator: string; values?: string[] };
export type NodeTerm = { matchExpressions?: LabelRequirement[]; matchFields?: LabelRequirement[] };
export type SpreadConstraint = { topologyKey: string; whenUnsatisfiable: string };

export const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
export const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

type Affinity<Required> = { [REQUIRED]?: Required; [PREFERRED]?: object[] };

/** The fields of a pod's spec that say where it runs. */
export interface Placement {
  nodeSelector?: Record<string, string>;
  affinity?: {
    nodeAffinity?: Affinity<{ nodeSelectorTerms: NodeTerm[] }>;
    podAffinity?: Affinity<object[]>;
    podAntiAffinity?: Affinity<object[]>;
  };
  tolerations?: object[];
  topologySpreadConstraints?: SpreadConstraint[];
}

/** A node must match one term of each of these lists. */
export function requiredTerms(layers: readonly Placement[]): NodeTerm[][] {
  return layers.map(({ affinity }) => affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms).filter((terms) => !!terms);
}

function lengthOf({ matchExpressions = [], matchFields = [] }: NodeTerm): number {
  return matchExpressions.length + matchFields.length;
}

function both(left: NodeTerm, right: NodeTerm): NodeTerm {
  const matchExpressions = [...(left.matchExpressions ?? []), ...(right.matchExpressions ?? [])];
  const matchFields = [...(left.matchFields ?? []), ...(right.matchFields ?? [])];
  return { ...(matchExpressions.length > 0 && { matchExpressions }), ...(matchFields.length > 0 && { matchFields }) };
}

/** An empty term matches no node, so it is left out: joined to another, it would start to match. */
export function* crossProduct(lists: readonly NodeTerm[][], meter: Meter, start: NodeTerm = {}): Generator<NodeTerm> {
  const [first, ...rest] = lists;
  if (!first) {
    yield start;
    return;
  }
  for (const term of first) {
    meter.charge(1 + lengthOf(start) + lengthOf(term));
    if (lengthOf(term) > 0) yield* crossProduct(rest, meter, both(start, term));
  }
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

/** A label whose requirements contradict each other. */
export function impossibleLabel(requirements: readonly LabelRequirement[], meter: Meter): string | undefined {
  const byKey = new Map<string, LabelRequirement[]>();
  for (const requirement of requirements) {
    meter.charge(2 + (requirement.values?.length ?? 0));
    const same = byKey.get(requirement.key) ?? [];
    same.push(requirement);
    byKey.set(requirement.key, same);
  }
  return [...byKey].find(([, each]) => each.length > 1 && !canHold(each))?.[0];
}
