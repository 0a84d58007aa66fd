// Whether a value has the type that its schema names, and the words for when it has not.
import { type FieldError, invalid } from '../field-errors.js';
import { isObject, type Json, type Key } from '../json.js';
import { quantityFault } from '../quantity-fault.js';
import { isKnownFormat } from './formats.js';
import type { Schema, SchemaType } from './schema.js';

const TYPE_NAMES: Record<SchemaType, string> = {
  object: 'a map',
  array: 'a list',
  string: 'text',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
};

export function hasType({ type, intOrString }: Schema, value: Json): boolean {
  if (intOrString) return typeof value === 'string' || Number.isInteger(value);
  switch (type) {
    case undefined:
      return true;
    case 'object':
      return isObject(value);
    case 'array':
      return Array.isArray(value);
    case 'integer':
      return Number.isInteger(value);
    default:
      return typeof value === type;
  }
}

/** In a custom resource, the server also takes a list where text of a known format belongs. Published CSVs rely on it. */
export function hasCustomType(schema: Schema, value: Json): boolean {
  if (hasType(schema, value)) return true;
  if (value === null) return schema.nullable === true;
  return Array.isArray(value) && schema.type === 'string' && isKnownFormat(schema.format ?? '');
}

function nameOf(value: Json, wanted: Schema): string {
  if (value === null) return 'null';
  if (typeof value === 'boolean') return 'a boolean';
  if (typeof value === 'number') return wanted.type === 'integer' || wanted.intOrString ? 'a fraction' : 'a number';
  return TYPE_NAMES[Array.isArray(value) ? 'array' : (typeof value as SchemaType)];
}

/** What the value would be with quotes added or taken away, if that has the right type. */
function requoted(schema: Schema, value: Json): Json | undefined {
  if (typeof value === 'object') return undefined;
  if (typeof value !== 'string') return hasType(schema, '') ? String(value) : undefined;
  const bare: Json = /^(?:true|false|-?(?:0|[1-9]\d{0,14})(?:\.\d{1,15})?)$/.test(value) ? JSON.parse(value) : value;
  return hasType(schema, bare) ? bare : undefined;
}

export function wrongType(schema: Schema, value: Json, path: readonly Key[]): FieldError {
  const wanted = schema.type && !schema.intOrString ? TYPE_NAMES[schema.type] : 'a whole number or text';
  const detail = `must be ${wanted}, not ${nameOf(value, schema)}`;
  const mended = requoted(schema, value);
  if (mended === undefined) return { rule: 'invalid-field', path, detail };
  return {
    rule: 'invalid-field',
    path,
    detail: `${detail}: ${typeof mended === 'string' ? 'put it in quotes' : 'remove the quotes'}`,
    remedy: typeof mended === 'string' ? 'quote' : 'unquote',
  };
}

/** Says what an integer must be when it does not fit into that many bits. */
export function rangeFault(value: number, bits: 32 | 64): string | undefined {
  const limit = 2 ** (bits - 1);
  // The largest 64-bit integer is rounded up to the limit when it is read.
  const fits = value >= -limit && (bits === 64 ? value <= limit : value < limit);
  return fits ? undefined : `must fit into a ${bits}-bit integer`;
}

/** Spares the exact arithmetic, or a pattern, for the spellings that nearly everyone uses. */
export function isPlainQuantity(value: Json): boolean {
  return typeof value === 'string' && /^\d{1,15}(?:m|[KMG]i)?$/.test(value);
}

export function wrongQuantity(value: Json, path: readonly Key[]): FieldError | undefined {
  // The spelling that the fault offers would give the value away, so that goes into the hint.
  const [detail, spelling] = quantityFault(value)?.split(': write ') ?? [];
  if (detail === undefined) return undefined;
  return invalid(path, typeof value === 'object' ? undefined : value, detail, spelling && `Write ${spelling}.`);
}
