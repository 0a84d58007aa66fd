import { childOf, isObject, type Json, type Key } from './json.js';
import type { PatchOperation } from './json-patch.js';
import type { Meter } from './meter.js';
import { toPointer } from './pointer.js';

const STEPS_PER_KEY = 4;

/** The keys of both sides, or undefined when they differ in type. Surplus items come last first, to be removed so. */
function keysToCompare(before: Json, after: Json): Key[] | undefined {
  if (isObject(before) && isObject(after)) {
    return Object.keys(before).concat(Object.keys(after).filter((key) => !Object.hasOwn(before, key)));
  }
  if (!Array.isArray(before) || !Array.isArray(after)) return undefined;
  return [...after.keys(), ...[...before.keys()].slice(after.length).reverse()];
}

/**
 * A strict JSON Patch from one value to the other. Parts that they share cost nothing, which sets it apart from
 * fast-json-patch's `compare`, as does reading `__proto__` like any key.
 */
export function diffJson(before: Json, after: Json, meter: Meter): PatchOperation[] {
  const patch: PatchOperation[] = [];
  function compare(from: Json | undefined, to: Json | undefined, path: Key[]): void {
    const keys = from === undefined || to === undefined ? undefined : keysToCompare(from, to);
    meter.charge(path.length + STEPS_PER_KEY * (keys?.length ?? 0));
    for (const key of keys ? [] : path) meter.charge(String(key).length >> 3);
    if (to === undefined) patch.push({ op: 'remove', path: toPointer(path) });
    else if (!keys) patch.push({ op: isAddition(from, path) ? 'add' : 'replace', path: toPointer(path), value: to });
    for (const key of keys ?? []) {
      const [left, right] = [childOf(from, key), childOf(to, key)];
      if (left !== right) compare(left, right, [...path, key]);
    }
  }
  if (before !== after) compare(before, after, []);
  return patch;
}

/** The API server drops a null from a map, and `add` works whether or not it is there. */
function isAddition(from: Json | undefined, path: readonly Key[]): boolean {
  return from === undefined || (from === null && typeof path.at(-1) === 'string');
}
