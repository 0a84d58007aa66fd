// What the API server does to a custom resource before it validates it: unknown fields and nulls go, defaults come.
import { type Json, type JsonObject, setKey } from '../json.js';
import { objectMetaSchema } from './built-in.js';
import { decode } from './decode.js';
import type { Schema } from './schema.js';
import { reportUnknownField } from './unknown-fields.js';
import { hasCustomType } from './value-types.js';
import type { Walk } from './walk.js';

/** Defaults within defaults multiply, so what they take of the heap is charged too. */
const STEPS_PER_COPY = 10;
const NO_FIELDS: Schema = {};
const TEXT: Schema = { type: 'string' };

/** Shares all that stays as it is. `preserves` is inherited by the items of a list, and by nothing else. */
export function pruneAndDefault(schema: Schema, value: Json, walk: Walk, preserves = false): Json {
  walk.meter.charge(1);
  if (typeof value !== 'object' || value === null) return value;
  // A value of the wrong type gets one error later, and none for each of its fields. A status may be dropped before that.
  if (!hasCustomType(schema, value) && walk.path[0] !== 'status') return value;
  const keepsUnknown = preserves || schema.preserveUnknownFields === true;
  if (Array.isArray(value)) return pruneList(schema, value, walk, keepsUnknown);
  return pruneMap(schema, value, walk, keepsUnknown);
}

/** The value to go on with, or undefined for a field that ends up unset. */
function orDefault(schema: Schema, value: Json | undefined, walk: Walk): Json | undefined {
  if (value !== undefined && (value !== null || schema.nullable)) return value;
  return walk.partial ? undefined : schema.default;
}

function pruneList({ items }: Schema, list: Json[], walk: Walk, keepsUnknown: boolean): Json[] {
  if (!items && keepsUnknown) return list;
  const itemSchema = items ?? NO_FIELDS;
  let result = list;
  for (const [index, item] of list.entries()) {
    walk.path.push(index);
    const pruned = pruneAndDefault(itemSchema, orDefault(itemSchema, item, walk) ?? null, walk, keepsUnknown);
    walk.path.pop();
    if (pruned === item) continue;
    if (result === list) result = [...list];
    result[index] = pruned;
  }
  return result;
}

function pruneField(
  parent: Schema,
  key: string,
  value: Json | undefined,
  walk: Walk,
  keepsUnknown: boolean,
): Json | undefined {
  const isHeader = parent.embeddedResource && (key === 'metadata' || key === 'apiVersion' || key === 'kind');
  const schema = parent.properties?.get(key) ?? parent.additionalProperties;
  if (!schema && !isHeader) {
    if (keepsUnknown || walk.isTemplate(key)) return value;
    reportUnknownField(parent, key, value ?? null, walk);
    return undefined;
  }
  const given = orDefault(schema ?? NO_FIELDS, value, walk);
  if (given === undefined) return undefined;
  walk.path.push(key);
  const pruned = isHeader
    ? decode(key === 'metadata' ? objectMetaSchema() : TEXT, given, walk)
    : pruneAndDefault(schema ?? NO_FIELDS, given, walk);
  walk.path.pop();
  return pruned;
}

function pruneMap(schema: Schema, map: JsonObject, walk: Walk, keepsUnknown: boolean): JsonObject {
  const keys = Object.keys(map);
  walk.meter.charge((keys.length + (schema.properties?.size ?? 0)) >> 2);
  for (const [key, property] of schema.properties ?? []) {
    if (property.default !== undefined && !Object.hasOwn(map, key)) keys.push(key);
  }
  let result = map;
  for (const key of keys) {
    const value = Object.hasOwn(map, key) ? map[key] : undefined;
    const pruned = pruneField(schema, key, value, walk, keepsUnknown);
    if (pruned === value) continue;
    walk.meter.charge(STEPS_PER_COPY);
    if (result === map) result = { ...map };
    if (pruned === undefined) delete result[key];
    else setKey(result, key, pruned);
  }
  return result;
}
