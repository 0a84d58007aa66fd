// Between JSON and CEL, where no schema gives types.
import { cached } from '../cached.js';
import { childOf, isObject, type Json, type JsonObject, setKey } from '../json.js';
import type { Meter } from '../meter.js';
import { cannotEvaluate, fail } from './errors.js';
import { writeDuration, writeTimestamp } from './library/time-text.js';
import { CelMap, Duration, kindOf, Optional, Struct, Timestamp, Uint, type Value } from './values.js';

const MAX_DEPTH = 200;
const CHARACTERS_PER_STEP = 8;

/** An object whose fields are converted once each. */
export class JsonStruct extends Struct {
  private converted: Map<string, Value> | undefined;

  constructor(
    readonly json: JsonObject,
    protected readonly meter: Meter,
  ) {
    super();
  }

  protected convert(child: Json, _name: string): Value {
    return fromJson(child, this.meter);
  }

  protected names(): string[] {
    const names = Object.keys(this.json);
    this.meter.charge(names.length);
    return names;
  }

  protected read(name: string): Value | undefined {
    const child = childOf(this.json, name);
    if (child === undefined) return undefined;
    if (typeof child !== 'object') return this.convert(child, name);
    this.converted ??= new Map();
    return cached(this.converted, name, () => this.convert(child, name));
  }
}

export function fromJson(json: Json, meter: Meter): Value {
  if (typeof json === 'number') return Number.isInteger(json) && Math.abs(json) < 2 ** 63 ? BigInt(json) : json;
  if (!Array.isArray(json)) return isObject(json) ? new JsonStruct(json, meter) : json;
  meter.charge(2 * json.length);
  return json.map((item) => fromJson(item, meter));
}

function scalarToJson(value: Value): Json {
  if (value === null || typeof value === 'boolean' || typeof value === 'string') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : fail('NaN and infinity are not JSON');
  if (value instanceof Uint) return scalarToJson(value.value);
  // Protobuf writes an integer as text where a double could not hold it.
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Duration) return writeDuration(value);
  if (value instanceof Timestamp) return writeTimestamp(value);
  if (value instanceof Uint8Array) return btoa(Array.from(value, (byte) => String.fromCharCode(byte)).join(''));
  return fail(`a value of type ${kindOf(value)} cannot be written as JSON`);
}

/** Values share their parts, so a small one can stand for a huge one: every part is paid for. */
export function toJson(value: Value, meter: Meter, depth = 0): Json {
  if (depth > MAX_DEPTH) cannotEvaluate(`a value is nested more than ${MAX_DEPTH} levels deep`);
  const isText = typeof value === 'string' || value instanceof Uint8Array;
  meter.charge(3 + (isText ? Math.floor(value.length / CHARACTERS_PER_STEP) : 0));
  if (Array.isArray(value)) return value.map((item) => toJson(item, meter, depth + 1));
  if (value instanceof Optional) {
    return value.value === undefined ? fail('the optional has no value') : toJson(value.value, meter, depth + 1);
  }
  if (!(value instanceof CelMap)) return scalarToJson(value);
  const object: JsonObject = {};
  for (const [key, child] of value.entries.values()) {
    if (typeof key !== 'string') fail(`a key of type ${kindOf(key)} cannot be written as JSON`);
    meter.charge(Math.floor(key.length / CHARACTERS_PER_STEP));
    setKey(object, key, toJson(child, meter, depth + 1));
  }
  return object;
}
