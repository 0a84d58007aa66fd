// A built-in kind is decoded into Go types. That checks types and field names, and leaves all else to code.
import { invalid, notSupported } from '../field-errors.js';
import { type Json, type JsonObject, setKey } from '../json.js';
import { goFormatFault } from './formats.js';
import type { Schema } from './schema.js';
import { reportUnknownField } from './unknown-fields.js';
import { hasType, isPlainQuantity, rangeFault, wrongQuantity, wrongType } from './value-types.js';
import type { Walk } from './walk.js';

const CHARACTERS_PER_STEP = 64;

/**
 * Gives the value without its nulls and unknown fields, sharing all that stays as it is. With `checksEnums` it also
 * reports text outside a published enum, which stands in for the server's code where Lotse does not have that.
 */
export function decode(schema: Schema, value: Json, walk: Walk, checksEnums = false): Json {
  walk.meter.charge(1);
  if (value === null || walk.isTemplate(value)) return value;
  if (schema.quantity) checkQuantity(value, walk);
  else if (!hasType(schema, value)) walk.report(wrongType(schema, value, walk.here()));
  else if (typeof value === 'string') checkText(schema, value, walk, checksEnums);
  else if (typeof value === 'number') checkRange(schema, value, walk);
  else if (Array.isArray(value)) return decodeList(schema, value, walk, checksEnums);
  else if (typeof value === 'object') return decodeMap(schema, value, walk, checksEnums);
  return value;
}

function checkQuantity(value: Json, walk: Walk): void {
  if (isPlainQuantity(value)) return;
  walk.meter.charge(5);
  const error = wrongQuantity(value, walk.here());
  if (error) walk.report(error);
}

function checkText({ format, enum: choices }: Schema, value: string, walk: Walk, checksEnums: boolean): void {
  if (format !== undefined) {
    walk.meter.charge(Math.floor(value.length / CHARACTERS_PER_STEP));
    const fault = goFormatFault(format, value);
    // Bytes are often a key or a password.
    if (fault) walk.report(invalid(walk.here(), format === 'byte' ? undefined : value, fault));
  }
  // Empty text means "not set", and the status is dropped.
  if (!checksEnums || !choices || value === '' || walk.path[0] === 'status') return;
  walk.meter.charge(choices.length);
  if (!choices.includes(value)) walk.report(notSupported(walk.here(), value, choices));
}

function checkRange({ type, format, intOrString }: Schema, value: number, walk: Walk): void {
  if (type !== 'integer' && !intOrString) return;
  const fault = rangeFault(value, intOrString || format === 'int32' ? 32 : 64);
  if (fault) walk.report(invalid(walk.here(), value, fault));
}

function decodeList({ items }: Schema, list: Json[], walk: Walk, checksEnums: boolean): Json[] {
  if (!items) return list;
  let result = list;
  for (let index = 0; index < list.length; index += 1) {
    const item = list[index] as Json;
    walk.path.push(index);
    const decoded = decode(items, item, walk, checksEnums);
    walk.path.pop();
    if (decoded === item) continue;
    if (result === list) result = [...list];
    result[index] = decoded;
  }
  return result;
}

function decodeMap(schema: Schema, map: JsonObject, walk: Walk, checksEnums: boolean): JsonObject {
  const { properties, additionalProperties } = schema;
  if (!properties && !additionalProperties) return map;
  let result = map;
  for (const key in map) {
    const child = map[key] as Json;
    const childSchema = properties?.get(key) ?? additionalProperties;
    let decoded: Json = null;
    if (childSchema) {
      walk.path.push(key);
      decoded = decode(childSchema, child, walk, checksEnums);
      walk.path.pop();
    } else if (!walk.isTemplate(key)) {
      reportUnknownField(schema, key, child, walk);
    }
    if (decoded === child && child !== null) continue;
    if (result === map) result = { ...map };
    if (decoded === null) delete result[key];
    else setKey(result, key, decoded);
  }
  return result;
}
