import type { Meter } from '../meter.js';
import {
  crossProduct,
  type NodeTerm,
  type Placement,
  PREFERRED,
  REQUIRED,
  requiredTerms,
  type SpreadConstraint,
} from './terms.js';

/** A cross product can outgrow its input, so each term is reserved as it is made. */
type ReplyMeter = Meter & { reserveJson(value: unknown): void };

/** A Pod may have only one constraint for each of these. */
export function spreadKey({ topologyKey, whenUnsatisfiable }: SpreadConstraint): string {
  return `${topologyKey} (${whenUnsatisfiable})`;
}

function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const first = new Map<string, Item>();
  for (const item of items) if (!first.has(keyOf(item))) first.set(keyOf(item), item);
  return [...first.values()];
}

function withoutEmpty<Parts extends Record<string, object>>(parts: Parts): Partial<Parts> {
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0)) as Partial<Parts>;
}

function joinTerms(lists: readonly NodeTerm[][], meter: ReplyMeter): NodeTerm[] {
  const terms: NodeTerm[] = [];
  for (const term of crossProduct(lists, meter)) {
    meter.reserveJson(term);
    terms.push(term);
  }
  return terms.length > 0 ? terms : [{}];
}

function joinNodeAffinity(layers: readonly Placement[], meter: ReplyMeter): object {
  const lists = requiredTerms(layers);
  return withoutEmpty({
    [REQUIRED]: lists.length > 0 ? { nodeSelectorTerms: joinTerms(lists, meter) } : {},
    [PREFERRED]: layers.flatMap(({ affinity }) => affinity?.nodeAffinity?.[PREFERRED] ?? []),
  });
}

function joinPodAffinity(layers: readonly Placement[], name: 'podAffinity' | 'podAntiAffinity'): object {
  return withoutEmpty({
    [REQUIRED]: layers.flatMap(({ affinity }) => affinity?.[name]?.[REQUIRED] ?? []),
    [PREFERRED]: layers.flatMap(({ affinity }) => affinity?.[name]?.[PREFERRED] ?? []),
  });
}

/** The placement fields of a Pod under all layers. Where a Pod can hold only one of two rules, the earlier stands. */
export function joinPlacement(layers: readonly Placement[], meter: ReplyMeter): Record<string, unknown> {
  if (layers.length === 0) return {};
  const labels = layers.flatMap(({ nodeSelector = {} }) => Object.entries(nodeSelector));
  const constraints = layers.flatMap(({ topologySpreadConstraints = [] }) => topologySpreadConstraints);
  return withoutEmpty({
    nodeSelector: Object.fromEntries(firstOfEach(labels, ([key]) => key)),
    affinity: withoutEmpty({
      nodeAffinity: joinNodeAffinity(layers, meter),
      podAffinity: joinPodAffinity(layers, 'podAffinity'),
      podAntiAffinity: joinPodAffinity(layers, 'podAntiAffinity'),
    }),
    tolerations: layers.flatMap(({ tolerations = [] }) => tolerations),
    topologySpreadConstraints: firstOfEach(constraints, spreadKey),
  });
}
