// Lists that are sets or maps: what makes an item the same one, in one list or before and after an update.
import type { FieldError } from '../field-errors.js';
import { childOf, compareText, isObject, type Json, type Key } from '../json.js';
import type { Meter } from '../meter.js';
import type { Schema } from './schema.js';

const CHARACTERS_PER_STEP = 16;

/** JSON with sorted keys, which is equal for equal values. */
export function identityOf(value: Json, meter: Meter): string {
  meter.charge(1 + (typeof value === 'string' ? Math.floor(value.length / CHARACTERS_PER_STEP) : 0));
  if (Array.isArray(value)) return `[${value.map((item) => identityOf(item, meter)).join()}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const entries = Object.entries(value).sort(([left], [right]) => compareText(left, right));
  return `{${entries.map(([key, child]) => `${identityOf(key, meter)}:${identityOf(child, meter)}`).join()}}`;
}

/** For a message: the first few of a schema's field names, each cut short. */
export function namesOf(names: readonly string[]): string {
  return names
    .slice(0, 8)
    .map((name) => name.slice(0, 100))
    .join(' and ');
}

function keyOf({ listType, listMapKeys = [] }: Schema, item: Json, meter: Meter): string {
  return identityOf(listType === 'set' ? item : listMapKeys.map((key) => childOf(item, key) ?? null), meter);
}

/** Finds what an item was before an update. Only in a list of type `map` can the server tell. */
export function oldItemFinder(schema: Schema, old: Json | undefined, meter: Meter): (item: Json) => Json | undefined {
  if (schema.listType !== 'map' || !Array.isArray(old)) return () => undefined;
  const byKey = new Map(old.map((item) => [keyOf(schema, item, meter), item]));
  return (item) => byKey.get(keyOf(schema, item, meter));
}

export function* repeatedItems(
  schema: Schema,
  list: readonly Json[],
  path: readonly Key[],
  meter: Meter,
): Generator<FieldError> {
  const { listType, listMapKeys = [] } = schema;
  const firstIndexes = new Map<string, number>();
  for (const [index, item] of list.entries()) {
    meter.charge(listMapKeys.length);
    // An item that lacks its keys has an error of its own.
    if (listType === 'map' && !listMapKeys.some((key) => childOf(item, key) !== undefined)) continue;
    const key = keyOf(schema, item, meter);
    const first = firstIndexes.get(key);
    if (first === undefined) {
      firstIndexes.set(key, index);
      continue;
    }
    const sameness = listType === 'set' ? 'is the same' : `has the same ${namesOf(listMapKeys)}`;
    yield {
      rule: 'invalid-field',
      path: [...path, index],
      detail: `must be unique, but ${sameness} as entry ${first}`,
    };
  }
}
