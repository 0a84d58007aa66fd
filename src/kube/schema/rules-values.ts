// `self` and `oldSelf`: the CEL type that a schema gives, and a value as that type.
import { cannotEvaluate, excerpt, fail } from '../cel/errors.js';
import { fromJson, JsonStruct } from '../cel/json-values.js';
import { readLenientDuration, readTimestamp } from '../cel/library/time-text.js';
import { DYN, objectType, STRING, type Type, typeOf } from '../cel/types.js';
import { type CelMap, keyedLists, type Value } from '../cel/values.js';
import { childOf, countValues, equalJson, isObject, type Json, type JsonObject } from '../json.js';
import type { Meter } from '../meter.js';
import type { Schema } from './schema.js';

/** Lists and maps within each other, with no object between. A schema that contains itself has no end. */
const MAX_TYPE_DEPTH = 30;

const TEXT: Schema = { type: 'string' };
const METADATA: Schema = { type: 'object', properties: new Map(Object.entries({ name: TEXT, generateName: TEXT })) };
const RESOURCE_FIELDS = new Map(Object.entries({ apiVersion: TEXT, kind: TEXT, metadata: METADATA }));

const SCALAR_TYPES = new Map(Object.entries({ integer: 'int', number: 'double', boolean: 'bool' }));
const FORMAT_TYPES = new Map(
  Object.entries({ byte: 'bytes', duration: 'duration', date: 'timestamp', 'date-time': 'timestamp' }),
);

const ESCAPES: Record<string, string> = { underscores: '__', dot: '.', dash: '-', slash: '/' };
const ESCAPED_WORD =
  /^__(true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)__$/;

/** A rule writes `a__dash__b` for the property `a-b`, and `__if__` for `if`. */
function propertyNamed(identifier: string): string {
  if (!identifier.includes('__')) return identifier;
  const word = ESCAPED_WORD.exec(identifier)?.[1];
  return word ?? identifier.replace(/__(underscores|dot|dash|slash)__/g, (_, name: string) => ESCAPES[name] ?? '');
}

function isMap({ additionalProperties, properties, embeddedResource }: Schema): boolean {
  return additionalProperties !== undefined && !properties?.size && !embeddedResource;
}

/** Of a resource's metadata, a rule sees only the name, unless the schema spells the metadata out. */
function fieldSchema(schema: Schema, name: string): Schema | undefined {
  if (isMap(schema)) return schema.additionalProperties;
  const declared = schema.properties?.get(name);
  if (!schema.embeddedResource || declared?.properties?.has('generateName')) return declared;
  return RESOURCE_FIELDS.get(name) ?? declared;
}

export function typeOfSchema(schema: Schema, path: string, depth = 0): Type {
  const { type, format = '', items, additionalProperties = {} } = schema;
  if (!type || schema.intOrString || depth > MAX_TYPE_DEPTH) return DYN;
  if (type === 'string') return typeOf(FORMAT_TYPES.get(format) ?? 'string');
  if (type === 'array') return typeOf('list', typeOfSchema(items ?? {}, `${path}[]`, depth + 1));
  if (type !== 'object') return typeOf(SCALAR_TYPES.get(type) ?? 'dyn');
  if (isMap(schema)) return typeOf('map', STRING, typeOfSchema(additionalProperties, `${path}[]`, depth + 1));
  return objectType(path, (identifier) => {
    const name = propertyNamed(identifier);
    const field = fieldSchema(schema, name);
    return field && typeOfSchema(field, `${path}.${name}`);
  });
}

class SchemaStruct extends JsonStruct {
  constructor(
    json: JsonObject,
    private readonly schema: Schema,
    meter: Meter,
  ) {
    super(json, meter);
  }

  protected override convert(child: Json, name: string): Value {
    return valueOfSchema(child, fieldSchema(this.schema, name) ?? {}, this.meter);
  }

  /** In an object, unlike a map, a null counts as absent. */
  override get(key: Value): Value | undefined {
    if (typeof key !== 'string' || isMap(this.schema)) return super.get(key);
    const name = propertyNamed(key);
    return fieldSchema(this.schema, name) && (this.read(name) ?? undefined);
  }

  /** The server compares a field that the schema lacks only when both sides have it. */
  override equals(other: CelMap, areEqual: (left: Value, right: Value | undefined) => boolean): boolean {
    const names = this.names();
    const json = other instanceof JsonStruct ? other.json : undefined;
    if (names.length !== (json ? Object.keys(json).length : other.entries.size)) return false;
    return names.every((name) => {
      const theirs = childOf(json, name);
      if (fieldSchema(this.schema, name)) {
        return areEqual(this.read(name) ?? null, theirs === null ? null : other.get(name));
      }
      this.meter.charge(countValues(theirs));
      return theirs === undefined || equalJson(childOf(this.json, name), theirs);
    });
  }
}

function readFormatted(text: string, format: string | undefined): Value {
  switch (format) {
    case 'duration':
      return readLenientDuration(text);
    case 'date':
      return readTimestamp(`${text}T00:00:00Z`);
    case 'date-time':
      return readTimestamp(text);
    default:
      // The server checks the format with one alphabet of base64, and reads it here with the other.
      if (!/^[\w-]*={0,2}$/.test(text) || text.length % 4 !== 0) fail(`${excerpt(text)} is not base64 for URLs`);
      return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
  }
}

function scalarKey(item: Value): string {
  if (typeof item === 'string' || typeof item === 'bigint' || typeof item === 'boolean')
    return `${typeof item} ${item}`;
  return cannotEvaluate('it compares or joins sets of something other than strings, integers and booleans');
}

function listOf(json: Json[], { items = {}, listType, listMapKeys = [] }: Schema, meter: Meter): Value[] {
  meter.charge(2 * json.length);
  const list = json.map((item) => valueOfSchema(item, items, meter));
  if (listType === 'set') keyedLists.set(list, scalarKey);
  if (listType === 'map') {
    keyedLists.set(list, (item) => {
      if (!(item instanceof JsonStruct)) cannotEvaluate('it mixes a map list with other values');
      meter.charge(listMapKeys.length);
      return JSON.stringify(listMapKeys.map((key) => childOf(item.json, key)));
    });
  }
  return list;
}

/** Throws a Failure for a text that its format does not fit. */
export function valueOfSchema(json: Json, schema: Schema, meter: Meter): Value {
  if (typeof json === 'number' && schema.type === 'number') return json;
  if (typeof json === 'string' && schema.type === 'string' && FORMAT_TYPES.has(schema.format ?? '')) {
    meter.charge(json.length);
    return readFormatted(json, schema.format);
  }
  if (Array.isArray(json)) return listOf(json, schema, meter);
  return isObject(json) && schema.type === 'object' ? new SchemaStruct(json, schema, meter) : fromJson(json, meter);
}
