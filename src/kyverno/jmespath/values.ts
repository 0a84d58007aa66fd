// What all parts of the evaluator do with values. Values share their parts, so a small one can stand for a huge one:
// whatever walks a value pays for it first, with `measure`.
import { compareText, equalJson, isObject, type Json } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { fail, giveUp } from '../fault.js';

const MAX_DEPTH = 200;
/** With 3 million steps, a request can build 24 million characters. */
const CHARACTERS_PER_STEP = 8;
const COMPARISONS_PER_STEP = 512;

/** Go walks a map in random order. Lotse uses lists made from one only where their order cannot matter. */
const shuffledLists = new WeakSet<Json[]>();

export function shuffled(list: Json[]): Json[] {
  if (list.length > 1) shuffledLists.add(list);
  return list;
}

function isShuffled(value: Json): boolean {
  return Array.isArray(value) && shuffledLists.has(value);
}

/** For a list that was made from `source` item by item. */
export function orderedLike(source: Json[], list: Json[]): Json[] {
  return isShuffled(source) ? shuffled(list) : list;
}

export function requireOrder(value: Json): void {
  if (isShuffled(value)) giveUp("it depends on the order of a map's entries, which is random in Kyverno; use sort()");
}

export function chargeText(length: number, meter: Meter): void {
  meter.charge(1 + Math.floor(length / CHARACTERS_PER_STEP));
}

/** At worst, a search compares the whole part at every place of the text. */
export function chargeSearch(text: string, part: string, meter: Meter): void {
  meter.charge(Math.floor((text.length * part.length) / COMPARISONS_PER_STEP));
}

function measure(value: Json, meter: Meter, depth = 0): void {
  if (depth > MAX_DEPTH) giveUp(`a value is nested more than ${MAX_DEPTH} levels deep`);
  chargeText(typeof value === 'string' ? value.length : 0, meter);
  requireOrder(value);
  if (Array.isArray(value)) {
    for (const item of value) measure(item, meter, depth + 1);
  } else if (isObject(value)) {
    for (const [key, child] of Object.entries(value)) {
      chargeText(key.length, meter);
      measure(child, meter, depth + 1);
    }
  }
}

export function areEqual(left: Json, right: Json, meter: Meter): boolean {
  if (typeOf(left) !== typeOf(right)) return false;
  measure(left, meter);
  measure(right, meter);
  return equalJson(left, right);
}

export function typeOf(value: Json): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

export function isTruthy(value: Json, meter: Meter): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (!isObject(value)) return value !== null && value !== false && value !== '';
  const { length } = Object.keys(value);
  meter.charge(length);
  return length > 0;
}

export function sortedEntries(map: Record<string, Json>): [string, Json][] {
  return Object.entries(map).sort(([left], [right]) => compareText(left, right));
}

function write(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(write).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = sortedEntries(value).map(([key, child]) => `${JSON.stringify(key)}:${write(child)}`);
  return `{${members.join(',')}}`;
}

/** Text as it is, and anything else as Go writes JSON: with sorted keys and escapes for HTML. */
export function toText(value: Json, meter: Meter): string {
  if (typeof value === 'string') return value;
  // An escape takes six characters for one.
  measure(value, { charge: (steps) => meter.charge(6 * steps) });
  return write(value).replace(/[<>&\u2028\u2029]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

interface Bounds {
  readonly start: number | null;
  readonly stop: number | null;
  readonly step: number | null;
}

export function slice(list: Json[], bounds: Bounds, meter: Meter): Json[] {
  const step = bounds.step ?? 1;
  if (step === 0) fail('the step of a slice cannot be 0');
  requireOrder(list);
  const [lowest, highest] = step > 0 ? [0, list.length] : [-1, list.length - 1];
  const clamp = (index: number): number => Math.min(highest, Math.max(lowest, index < 0 ? index + list.length : index));
  const [first, last] = step > 0 ? [lowest, highest] : [highest, lowest];
  const start = bounds.start === null ? first : clamp(bounds.start);
  const stop = bounds.stop === null ? last : clamp(bounds.stop);
  const length = Math.max(0, Math.ceil((stop - start) / step));
  meter.charge(length);
  return Array.from({ length }, (_, iteration) => list[start + iteration * step] ?? null);
}

export function flatten(list: Json, meter: Meter): Json {
  if (!Array.isArray(list)) return null;
  for (const item of list) meter.charge(Array.isArray(item) ? 1 + item.length : 1);
  const flat = list.flat();
  return isShuffled(list) || list.some(isShuffled) ? shuffled(flat) : flat;
}
