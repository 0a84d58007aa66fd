import { childOf, compareText, isObject, type Json, type JsonObject } from '../../../kube/json.js';
import { fail, giveUp } from '../../fault.js';
import {
  areEqual,
  chargeSearch,
  chargeText,
  orderedLike,
  requireOrder,
  shuffled,
  sortedEntries,
  toText,
  typeOf,
} from '../values.js';
import { builtin, type CallContext, type Reference } from './signature.js';
import { charactersOf } from './texts.js';

const itself: Reference = (item) => item;

function compareKeys(left: Json, right: Json): number {
  return typeof left === 'string' ? compareText(left, String(right)) : Number(left) - Number(right);
}

function sortBy({ meter }: CallContext, list: Json[], keyOf: Reference, direction = 1): Json[] {
  if (list.length < 2) return list;
  const keyed = list.map((item) => ({ item, key: keyOf(item) }));
  const type = typeof keyed[0]?.key;
  if ((type !== 'string' && type !== 'number') || keyed.some(({ key }) => typeof key !== type)) {
    fail('the keys to sort by must be all strings or all numbers');
  }
  keyed.sort((left, right) => {
    chargeText(String(left.key).length, meter);
    const order = compareKeys(left.key, right.key);
    if (order === 0 && left.item !== right.item) requireOrder(list);
    return direction * order;
  });
  return keyed.map(({ item }) => item);
}

function contains({ meter }: CallContext, whole: Json[] | string, part: Json): boolean {
  if (typeof whole === 'string') {
    if (typeof part !== 'string') return false;
    chargeSearch(whole, part, meter);
    return whole.includes(part);
  }
  if (typeof part === 'object' && part !== null) giveUp('contains() with a map or a list can crash Kyverno');
  return whole.some((item) => areEqual(item, part, meter));
}

function lengthOf(context: CallContext, value: string | Json[] | JsonObject): number {
  if (typeof value === 'string') return charactersOf(context, value).length;
  return Array.isArray(value) ? value.length : Object.keys(value).length;
}

function reverse(context: CallContext, value: string | Json[]): Json {
  if (typeof value === 'string') return charactersOf(context, value).reverse().join('');
  return orderedLike(value, [...value].reverse());
}

function lookup(_: CallContext, collection: JsonObject | Json[], key: string | number): Json {
  if (isObject(collection) ? typeof key !== 'string' : !Number.isInteger(key)) {
    fail('lookup() takes a map with a string, or a list with a whole number');
  }
  requireOrder(collection);
  return childOf(collection, key) ?? null;
}

function itemsOf({ meter }: CallContext, collection: JsonObject | Json[], keyName: string, valueName: string): Json {
  requireOrder(collection);
  const entries: [Json, Json][] = isObject(collection) ? sortedEntries(collection) : [...collection.entries()];
  meter.charge(4 * entries.length);
  return entries.map(([key, value]) => ({ [keyName]: key, [valueName]: value }));
}

function objectFromLists({ meter }: CallContext, keys: Json[], values: Json[]): Json {
  requireOrder(keys);
  requireOrder(values);
  if (keys.some((key) => typeof key !== 'string')) giveUp('object_from_lists() has keys that are no strings');
  meter.charge(2 * keys.length);
  return Object.fromEntries(keys.map((key, index) => [key, values[index] ?? null]));
}

function labelsMatch({ meter }: CallContext, wanted: JsonObject, labels: JsonObject): boolean {
  return Object.entries(wanted).every(([key, value]) => {
    const label = childOf(labels, key);
    return label !== undefined && areEqual(value, label, meter);
  });
}

export const COLLECTIONS = {
  contains: builtin('array|string, any', contains),
  items: builtin('object|array, string, string', itemsOf),
  keys: builtin('object', (_, map: JsonObject) => shuffled(Object.keys(map))),
  label_match: builtin('object, object', labelsMatch),
  length: builtin('string|array|object', lengthOf),
  lookup: builtin('object|array, string|number', lookup),
  map: builtin('&, array', (_, each: Reference, list: Json[]) => orderedLike(list, list.map(each))),
  max: builtin('numbers|strings', (context, list: Json[]) => sortBy(context, list, itself, -1)[0] ?? null),
  max_by: builtin('array, &', (context, list: Json[], key: Reference) => sortBy(context, list, key, -1)[0] ?? null),
  merge: builtin('object...', (_, ...maps: JsonObject[]) => Object.fromEntries(maps.flatMap(Object.entries))),
  min: builtin('numbers|strings', (context, list: Json[]) => sortBy(context, list, itself)[0] ?? null),
  min_by: builtin('array, &', (context, list: Json[], key: Reference) => sortBy(context, list, key)[0] ?? null),
  not_null: builtin('any...', (_, ...values: Json[]) => values.find((value) => value !== null) ?? null),
  object_from_lists: builtin('array, array', objectFromLists),
  reverse: builtin('array|string', reverse),
  sort: builtin('numbers|strings', (context, list: Json[]) => sortBy(context, list, itself)),
  sort_by: builtin('array, &', (context, list: Json[], key: Reference) => sortBy(context, list, key)),
  to_array: builtin('any', (_, value: Json) => (Array.isArray(value) ? value : [value])),
  to_string: builtin('any', ({ meter }, value: Json) => toText(value, meter)),
  type: builtin('any', (_, value: Json) => typeOf(value)),
  values: builtin('object', (_, map: JsonObject) => shuffled(Object.values(map))),
};
