import type { Run } from './scope.js';
import {
  CelMap,
  CelQuantity,
  Duration,
  keyedLists,
  Opaque,
  Optional,
  Struct,
  Timestamp,
  TypeValue,
  Uint,
  type Value,
} from './values.js';

const STEPS_PER_KEY = 3;

type Numeric = bigint | number;

function numberOf(value: Value): Numeric | undefined {
  if (typeof value === 'bigint' || typeof value === 'number') return value;
  return value instanceof Uint ? value.value : undefined;
}

/** Beside a double, an integer is rounded to a double first. NaN has no order. */
export function orderOfNumbers(left: Numeric, right: Numeric): number | undefined {
  if (typeof left !== typeof right) return orderOfNumbers(Number(left), Number(right));
  if (left === right) return 0;
  if (left < right) return -1;
  return left > right ? 1 : undefined;
}

/** By code point, as Go compares UTF-8. JavaScript's `<` would put an emoji before U+FFFD. */
function orderOfStrings(run: Run, left: string, right: string): number {
  run.chargeText(Math.min(left.length, right.length));
  let index = 0;
  while (index < left.length && left[index] === right[index]) index += 1;
  return Math.sign((left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1));
}

function orderOfBytes(run: Run, left: Uint8Array, right: Uint8Array): number {
  run.chargeText(Math.min(left.length, right.length));
  let index = 0;
  while (index < left.length && left[index] === right[index]) index += 1;
  return Math.sign((left[index] ?? -1) - (right[index] ?? -1));
}

/** -1, 0 or 1, or undefined for values that have no order. */
export function orderOf(run: Run, left: Value, right: Value): number | undefined {
  const leftNumber = numberOf(left);
  const rightNumber = numberOf(right);
  if (leftNumber !== undefined && rightNumber !== undefined) return orderOfNumbers(leftNumber, rightNumber);
  if (typeof left === 'string' && typeof right === 'string') return orderOfStrings(run, left, right);
  if (typeof left === 'boolean' && typeof right === 'boolean') return Number(left) - Number(right);
  if (left instanceof Uint8Array && right instanceof Uint8Array) return orderOfBytes(run, left, right);
  if (left instanceof Duration && right instanceof Duration) return orderOfNumbers(left.nanos, right.nanos);
  if (left instanceof Timestamp && right instanceof Timestamp) return orderOfNumbers(left.nanos, right.nanos);
  return undefined;
}

function equalIfPresent(run: Run, left: Value | undefined, right: Value | undefined): boolean {
  run.charge(1);
  return left === undefined || right === undefined ? left === right : equal(run, left, right);
}

function equalLists(run: Run, left: Value[], right: Value[]): boolean {
  if (left.length !== right.length) return false;
  const keyOf = keyedLists.get(left);
  if (!keyOf) return left.every((item, index) => equalIfPresent(run, item, right[index]));
  const byKey = itemsByKey(run, left, keyOf);
  return right.every((item) => equalIfPresent(run, byKey.get(keyOf(item)), item));
}

/** Of the items with one key, the last takes the place of the first. */
export function itemsByKey(run: Run, items: Value[], keyOf: (item: Value) => string): Map<string, Value> {
  const byKey = new Map<string, Value>();
  for (const item of items) {
    const key = keyOf(item);
    run.charge(STEPS_PER_KEY);
    chargeKey(run, key);
    byKey.set(key, item);
  }
  return byKey;
}

function equalOpaques(run: Run, left: Opaque, right: Opaque): boolean {
  return left.kind === right.kind && orderOfStrings(run, left.identity, right.identity) === 0;
}

function equalMaps(run: Run, left: CelMap, right: CelMap): boolean {
  if (left instanceof Struct && left.equals) return left.equals(right, (one, other) => equalIfPresent(run, one, other));
  if (left.entries.size !== right.entries.size) return false;
  for (const [key, value] of left.entries.values()) {
    chargeKey(run, key);
    if (!equalIfPresent(run, value, right.get(key))) return false;
  }
  return true;
}

export function equal(run: Run, left: Value, right: Value): boolean {
  if (left === null || right === null) return left === right;
  if (Array.isArray(left)) return Array.isArray(right) && equalLists(run, left, right);
  if (typeof left !== 'object') return orderOf(run, left, right) === 0;
  if (left instanceof Opaque) return right instanceof Opaque && equalOpaques(run, left, right);
  if (left instanceof CelMap) return right instanceof CelMap && equalMaps(run, left, right);
  if (left instanceof Optional) return right instanceof Optional && equalIfPresent(run, left.value, right.value);
  if (left instanceof TypeValue) return right instanceof TypeValue && left.name === right.name;
  if (left instanceof CelQuantity) return right instanceof CelQuantity && !right.isSum && left.nanos === right.nanos;
  return orderOf(run, left, right) === 0;
}

/** A test for `find` and its like, which charges each item that it is given. */
export function isEqualTo(run: Run, wanted: Value): (item: Value) => boolean {
  return (item) => equalIfPresent(run, wanted, item);
}

/** Looking a key up reads all of it. */
export function chargeKey(run: Run, key: Value): void {
  if (typeof key === 'string') run.chargeText(key.length);
}
