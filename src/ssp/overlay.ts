// Lays a service's layers over each other, in one walk that visits each written value once.
import type { Budget } from '../core/budget.js';
import type { Field } from '../core/manifest.js';
import { isObject, type Json, type JsonObject, setKey } from '../kube/json.js';
import type { Layer } from './layer.js';

/** What one layer says at one path. */
export interface Write {
  readonly layer: Layer;
  readonly field: Field;
  /** False when a higher layer replaced a map that this lies in. */
  readonly isLive: boolean;
}

/** One path, with all that the layers say of it. The walk does not go below a path that only one layer writes. */
export interface MergedPath {
  /** The walk goes on to change this array, so copy it to keep it. */
  readonly path: readonly string[];
  /** Lowest layer first. */
  readonly writes: readonly Write[];
  /** Nulls that were passed over, since the config sets this path. They are not in `writes`. */
  readonly ignoredNulls: readonly Write[];
  /** The merged value. Undefined when no write is live. */
  readonly value: Json | undefined;
  /** The highest `patchOrder` with which a patch replaces this path or one around it as a whole. */
  readonly replacingOrder: number;
}

export type Visitor = (merged: MergedPath) => void;

interface Walk {
  readonly path: string[];
  readonly budget: Budget;
  readonly visit: Visitor | undefined;
}

const STEPS_PER_WRITE = 2;
const NONE: readonly Write[] = [];

export function isMapWrite({ field }: Write): boolean {
  return isObject(field.value);
}

function isPatchNull({ layer, field }: Write): boolean {
  return layer.isPatch && field.value === null;
}

function isSetByConfig([lowest]: readonly Write[]): boolean {
  return lowest !== undefined && !lowest.layer.isPatch && lowest.field.value !== null;
}

function groupByKey(maps: readonly Write[], budget: Budget): Map<string, Write[]> {
  const holders = new Map<string, Write[]>();
  for (const map of maps) {
    const keys = Object.keys(map.field.value ?? {});
    budget.charge(STEPS_PER_WRITE * keys.length);
    for (const key of keys) {
      const earlier = holders.get(key);
      if (earlier) earlier.push(map);
      else holders.set(key, [map]);
    }
  }
  return holders;
}

function mergeMaps(maps: readonly Write[], replacingOrder: number, walk: Walk): JsonObject {
  const merged: JsonObject = {};
  for (const [key, holders] of groupByKey(maps, walk.budget)) {
    const writes = holders.map(({ layer, field, isLive }) => ({ layer, field: field.at(key), isLive }));
    walk.path.push(key);
    const value = mergePath(writes, replacingOrder, walk);
    walk.path.pop();
    if (value !== undefined) setKey(merged, key, value);
  }
  return merged;
}

/** The maps among some writes. Whatever is not a map ends the life of those below it. */
function mapsAmong(writes: readonly Write[]): Write[] {
  const cut = writes.findLastIndex((write) => !isMapWrite(write));
  return writes.map((write, index) => (index < cut ? { ...write, isLive: false } : write)).filter(isMapWrite);
}

function mergePath(all: readonly Write[], orderAround: number, walk: Walk): Json | undefined {
  const ignoredNulls = all.length > 1 && isSetByConfig(all) ? all.filter(isPatchNull) : NONE;
  const writes = ignoredNulls.length === 0 ? all : all.filter((write) => !isPatchNull(write));
  const replacer = writes.findLast((write) => write.layer.order !== null && !isMapWrite(write));
  const replacingOrder = Math.max(orderAround, replacer?.layer.order ?? Number.NEGATIVE_INFINITY);

  const top = writes.at(-1);
  let value = top?.isLive ? top.field.value : undefined;
  if (writes.length > 1 && writes.some(isMapWrite)) {
    // Maps that were replaced are walked too: patches with no order may conflict inside them.
    const merged = mergeMaps(mapsAmong(writes), replacingOrder, walk);
    if (isObject(value)) value = merged;
  }
  walk.visit?.({ path: walk.path, writes, ignoredNulls, value, replacingOrder });
  return value;
}

/** Takes the layers lowest first. The result shares its parts with them. */
export function overlay(layers: readonly Layer[], budget: Budget, visit?: Visitor): JsonObject {
  budget.charge(layers.length);
  const maps = layers.flatMap((layer) => (layer.values ? [{ layer, field: layer.values, isLive: true }] : []));
  return mergeMaps(maps, Number.NEGATIVE_INFINITY, { path: [], budget, visit });
}
