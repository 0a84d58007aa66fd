// Runs a caller's JSON Schema through the library. The library counts no work and would hand patterns to JavaScript's
// RegExp, so it gets a copy of the schema that charges the budget and holds none of the caller's patterns.
import { dereference, format, type OutputUnit, type Schema, type SchemaDraft, validate } from '@cfworker/json-schema';
import type { Budget } from '../../core/budget.js';
import { Problem } from '../../core/problem.js';
import { childOf, countValues, isObject, type Json, type JsonObject, setKey } from '../../kube/json.js';
import { parsePointer } from '../../kube/pointer.js';
import { matchesFormat } from '../../kube/schema/formats.js';
import { Patterns } from '../../kube/schema/patterns.js';
import { parseSource } from '../../manifests/index.js';
import { copyOf } from './coalesce.js';

export interface Breach {
  readonly path: readonly string[];
  readonly keyword: string;
  /** The part of the schema that has the keyword, as it was written. */
  readonly schema: JsonObject;
}

const SCHEMA_MAPS = ['properties', 'patternProperties', 'definitions', '$defs', 'dependencies', 'dependentSchemas'];
const NOT_SCHEMAS = ['const', 'enum', 'default'];
/** Helm checks formats up to draft 7. */
const FORMATS = ['date', 'date-time', 'email', 'hostname', 'ipv4', 'ipv6', 'uri', 'uuid'];
/** These only say that something below them failed. */
const CONTAINERS =
  /^(?:\$ref|\$recursiveRef|allOf|if|properties|patternProperties|dependentSchemas|items|prefixItems)$/;
const OPEN_ENDED = /^(?:additional|unevaluated)(?:Properties|Items)$/;
/** Failures are kept in memory, also those in branches that do not count. */
const STEPS_PER_VISIT = 12;
const TEXT_TEST = 'lotse-';

function draftOf({ $schema }: JsonObject): SchemaDraft {
  if (String($schema).includes('draft-04')) return '4';
  return /draft-0[67]/.test(String($schema)) ? '7' : '2020-12';
}

function keysIn(value: Json, keys = new Set<string>()): Set<string> {
  if (isObject(value)) for (const key of Object.keys(value)) keys.add(key);
  if (typeof value === 'object' && value !== null) for (const child of Object.values(value)) keysIn(child, keys);
  return keys;
}

class Validation {
  /** Our tests of text take the place of formats, which the library looks up by name. */
  readonly textTests: Record<string, (text: string) => boolean> = {};
  private readonly written = new Map<unknown, JsonObject>();
  private readonly patterns = new Patterns();
  private readonly keys: string[];
  private readonly valueCount: number;

  constructor(
    values: JsonObject,
    private readonly draft: SchemaDraft,
    private readonly budget: Budget,
  ) {
    this.keys = [...keysIn(values)];
    this.valueCount = countValues(values);
  }

  private matches(pattern: Json, text: string): boolean {
    const found = this.patterns.test(String(pattern), text, this.budget);
    if (typeof found === 'string') throw new Error(found);
    return found;
  }

  /** Changes a schema in place, with all that lies below it. */
  guard(schema: Json | undefined): void {
    if (Array.isArray(schema)) for (const each of schema) this.guard(each);
    if (!isObject(schema)) return;
    const { pattern, patternProperties, format: name } = schema;
    this.written.set(schema, { ...schema });
    for (const [key, child] of Object.entries(schema)) {
      if (!NOT_SCHEMAS.includes(key)) this.guard(SCHEMA_MAPS.includes(key) ? Object.values(child ?? {}) : child);
    }

    const isChecked = this.draft !== '2020-12' && typeof name === 'string' && FORMATS.includes(name);
    delete schema.pattern;
    schema.format = `${TEXT_TEST}${this.written.size}-${Object.keys(this.textTests).length}`;
    if (pattern !== undefined || isChecked) {
      this.textTests[schema.format] = (text) =>
        (pattern === undefined || this.matches(pattern, text)) && (!isChecked || matchesFormat(name, text));
    }
    if (patternProperties !== undefined) schema.patternProperties = this.withLiteralKeys(patternProperties);
    this.chargeVisits(schema);
  }

  /** Each pattern gives way to the list of those keys in the values that it matches. */
  private withLiteralKeys(patternProperties: Json): JsonObject {
    const literal: JsonObject = {};
    for (const [index, [pattern, schema]] of Object.entries(patternProperties ?? {}).entries()) {
      const keys = this.keys.filter((key) => this.matches(pattern, key));
      const choices = keys.map((key) => key.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')).join('|');
      this.budget.charge(choices.length);
      if (keys.length > 0) setKey(literal, `^(?<n${index}>${choices})$`, schema);
    }
    return literal;
  }

  /** The library reads `$ref` first, at each visit. */
  private chargeVisits(schema: JsonObject): void {
    const { $ref } = schema;
    const lists = [
      schema.enum,
      schema.const,
      schema.required,
      schema.type,
      schema.dependentRequired,
      schema.dependencies,
    ];
    const width = countValues(lists) + Object.keys(schema.properties ?? {}).length;
    const patternSize = Object.keys(schema.patternProperties ?? {}).join('').length >> 3;
    const steps = STEPS_PER_VISIT + width + patternSize + (schema.uniqueItems ? this.valueCount >> 2 : 0);
    const get = (): Json | undefined => {
      this.budget.charge(steps);
      return $ref;
    };
    Object.defineProperty(schema, '$ref', { get, enumerable: false });
  }

  breachesIn(errors: readonly OutputUnit[], root: Schema, lookup: Record<string, Schema | boolean>): Breach[] {
    const breaches: Breach[] = [];
    let alternatives: OutputUnit | undefined;
    for (const [index, error] of errors.entries()) {
      const { keyword, keywordLocation, instanceLocation } = error;
      // Why each alternative failed would only confuse.
      if (alternatives && (keyword === 'false' || keywordLocation.startsWith(`${alternatives.keywordLocation}/`)))
        continue;
      alternatives = /^(?:anyOf|oneOf|contains|propertyNames)$/.test(keyword) ? error : undefined;
      if (CONTAINERS.test(keyword) || OPEN_ENDED.test(keyword)) continue;
      // A schema that is `false` has no place of its own.
      const cause = keyword === 'false' ? errors[index - 1] : error;
      const holder = keysOf(cause?.keywordLocation ?? '')
        .slice(0, -1)
        .reduce<Schema | boolean | undefined>((node, key) => stepInto(node, key, lookup), root);
      breaches.push({ path: keysOf(instanceLocation), keyword, schema: this.written.get(holder) ?? {} });
    }
    return breaches;
  }
}

function keysOf(location: string): string[] {
  return parsePointer(decodeURIComponent(location.slice(1))) ?? [];
}

function stepInto(
  node: Schema | boolean | undefined,
  key: string,
  lookup: Record<string, Schema | boolean>,
): Schema | boolean | undefined {
  if (typeof node !== 'object') return undefined;
  if (key === '$ref' && node.__absolute_ref__) return lookup[node.__absolute_ref__];
  return childOf(node as Json, Array.isArray(node) ? Number(key) : key) as Schema | undefined;
}

/** Undefined for text that is no JSON or YAML map. */
export function parseSchema(text: string, budget: Budget): JsonObject | undefined {
  const parsed = budget.once(parseSchema, () => new Map<string, Json | undefined>());
  if (!parsed.has(text)) parsed.set(text, parseSource({ content: text }, budget).documents[0]?.value);
  const schema = parsed.get(text);
  return isObject(schema) ? schema : undefined;
}

/** Gives text, a lower-case phrase, when the schema cannot be run. */
export function breachesOf(written: JsonObject, values: JsonObject, budget: Budget): Breach[] | string {
  const [schema, draft] = [copyOf(written, budget), draftOf(written)];
  const validation = new Validation(values, draft, budget);
  try {
    validation.guard(schema);
    Object.assign(format, validation.textTests);
    const lookup = dereference(schema);
    return validation.breachesIn(validate(values, schema, draft, lookup, false).errors, schema, lookup);
  } catch (error) {
    if (error instanceof Problem || !(error instanceof Error)) throw error;
    if (error.message.startsWith('Unresolved $ref'))
      return 'it has a $ref to something outside it, which is not fetched';
    return /^(?:a|the) pattern /.test(error.message)
      ? error.message
      : 'it is no valid JSON Schema, or refers to itself without end';
  } finally {
    for (const name of Object.keys(validation.textTests)) delete format[name];
  }
}
