export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** One step into a JSON value: an object's key or an array's index. */
export type Key = string | number;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads own keys only, so that `constructor` and `__proto__` are keys like any other. */
export function childOf(parent: Json | undefined, key: Key): Json | undefined {
  if (typeof key === 'number') return Array.isArray(parent) ? parent[key] : undefined;
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

export function valueAt(root: Json | undefined, path: readonly Key[]): Json | undefined {
  return path.reduce<Json | undefined>(childOf, root);
}

/** Empty where there is no map. */
export function mapAt(root: Json | undefined, ...path: Key[]): JsonObject {
  const map = valueAt(root, path);
  return isObject(map) ? map : {};
}

/** Empty where there is no list. */
export function listAt(root: Json | undefined, ...path: Key[]): Json[] {
  const list = valueAt(root, path);
  return Array.isArray(list) ? list : [];
}

/** A plain assignment to `__proto__` would change the prototype instead of adding a key. */
export function setKey<Value>(target: Record<string, Value>, key: string, value: Value): void {
  if (key === '__proto__') {
    Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    target[key] = value;
  }
}

export function cloneJson<Value extends Json>(value: Value): Value {
  if (Array.isArray(value)) return value.map(cloneJson) as Value;
  if (!isObject(value)) return value;
  const copy: JsonObject = {};
  for (const [key, child] of Object.entries(value)) setKey(copy, key, cloneJson(child));
  return copy as Value;
}

export function equalJson(left: Json | undefined, right: Json | undefined): boolean {
  if (left === right) return true;
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => equalJson(item, right[index]));
  }
  if (!isObject(left) || !isObject(right)) return false;
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => equalJson(left[key], childOf(right, key)));
}

/** Orders by code unit: `localeCompare` would make replies depend on the host. */
export function compareText(left: string, right: string): number {
  if (left === right) return 0;
  return left < right ? -1 : 1;
}

/** The value itself, and all that lies below it. */
export function countValues(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((count: number, child) => count + countValues(child), 1);
}
