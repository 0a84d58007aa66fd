// The JSON Schema library counts no work, and would hand a caller's patterns to JavaScript's RegExp. So it gets a schema
// that holds none of them, and both the schema and the values charge the budget as it reads them.
import type { Budget } from '../../core/budget.js';
import { isObject, type Json, type JsonObject, setKey } from '../../kube/json.js';
import { matchesFormat } from '../../kube/schema/formats.js';
import { Patterns } from '../../kube/schema/patterns.js';

const SCHEMA_MAPS = ['properties', 'patternProperties', 'definitions', '$defs', 'dependencies', 'dependentSchemas'];
const NOT_SCHEMAS = ['const', 'enum', 'default'];
/** The library goes through these at each visit. */
const LISTS = ['const', 'enum', 'type', 'required', 'dependentRequired', 'dependencies'];
const FORMATS = ['date', 'date-time', 'email', 'hostname', 'ipv4', 'ipv6', 'uri', 'uuid'];
/** Failures are kept in memory, also those in branches that do not count. */
const STEPS_PER_VISIT = 8;

export class PatternFault extends Error {}

export function metered(value: Json, budget: Budget): Json {
  if (typeof value !== 'object' || value === null) return value;
  return new Proxy(value, {
    get(target, key) {
      budget.charge(STEPS_PER_VISIT + (String(key).length >> 3));
      const child = Reflect.get(target, key);
      return Object.hasOwn(target, key) ? metered(child, budget) : child;
    },
    ownKeys(target) {
      const keys = Reflect.ownKeys(target);
      budget.charge(STEPS_PER_VISIT * keys.length);
      return keys;
    },
  });
}

function keysIn(value: Json, keys = new Set<string>()): Set<string> {
  if (isObject(value)) for (const key of Object.keys(value)) keys.add(key);
  if (typeof value === 'object' && value !== null) for (const child of Object.values(value)) keysIn(child, keys);
  return keys;
}

export class SchemaGuard {
  /** Our tests of text take the place of formats, which the library looks up by name. */
  readonly formats: Record<string, (text: string) => boolean> = {};
  /** Each part of the schema, as it was before `guard`. */
  readonly written = new Map<unknown, JsonObject>();

  private readonly patterns = new Patterns();
  private readonly keys: string[];

  constructor(
    values: JsonObject,
    private readonly checksFormats: boolean,
    private readonly budget: Budget,
  ) {
    this.keys = [...keysIn(values)];
  }

  /** Changes a schema in place, with all that lies below it. The library spells out the path of each part. */
  guard(schema: Json | undefined, pathLength = 0): void {
    this.budget.charge(1 + (pathLength >> 5));
    if (Array.isArray(schema)) for (const each of schema) this.guard(each, pathLength);
    if (!isObject(schema)) return;
    this.written.set(schema, { ...schema });
    this.replaceTextRules(schema, `lotse-${this.written.size}`);
    for (const [key, child] of Object.entries(schema).filter(([each]) => !NOT_SCHEMAS.includes(each))) {
      const parts = Object.entries(SCHEMA_MAPS.includes(key) ? (child ?? {}) : { '': child });
      for (const [name, part] of parts) this.guard(part, pathLength + key.length + name.length);
    }
    if (schema.patternProperties !== undefined)
      schema.patternProperties = this.withLiteralKeys(schema.patternProperties);
    this.chargeVisits(schema);
  }

  private matches(pattern: Json, text: string): boolean {
    const found = this.patterns.test(String(pattern), text, this.budget);
    if (typeof found === 'string') throw new PatternFault(found);
    return found;
  }

  private replaceTextRules(schema: JsonObject, name: string): void {
    const { pattern, format, minLength, maxLength } = schema;
    const known = FORMATS.find((each) => this.checksFormats && each === format);
    delete schema.pattern;
    delete schema.format;
    if ([pattern, known, minLength, maxLength].every((rule) => rule === undefined)) return;
    schema.format = name;
    this.formats[name] = (text) => {
      this.budget.charge(text.length >> 5);
      return (pattern === undefined || this.matches(pattern, text)) && (!known || matchesFormat(known, text));
    };
  }

  /** Each pattern gives way to the list of those keys in the values that it matches. */
  private withLiteralKeys(patternProperties: Json): JsonObject {
    const literal: JsonObject = {};
    for (const [index, [pattern, schema]] of Object.entries(patternProperties ?? {}).entries()) {
      const keys = this.keys.filter((key) => this.matches(pattern, key));
      const choices = keys.map((key) => key.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')).join('|');
      this.budget.charge(choices.length);
      // The group's name keeps two patterns with the same keys apart.
      if (keys.length > 0) setKey(literal, `^(?<n${index}>${choices})$`, schema);
    }
    return literal;
  }

  /** The library reads `$ref` at each visit. */
  private chargeVisits(schema: JsonObject): void {
    const { $ref } = schema;
    const keys = SCHEMA_MAPS.flatMap((keyword) => (/^\$?def/.test(keyword) ? [] : Object.keys(schema[keyword] ?? {})));
    const branches = [schema.allOf, schema.anyOf, schema.oneOf].flat().length;
    const size = JSON.stringify([keys, LISTS.map((keyword) => schema[keyword])]).length;
    const get = (): Json | undefined => {
      this.budget.charge(STEPS_PER_VISIT + 2 * branches + (size >> 4));
      return $ref;
    };
    Object.defineProperty(schema, '$ref', { get, enumerable: false });
  }
}
