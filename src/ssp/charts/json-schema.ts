// Holds values against a caller's JSON Schema. Nothing is fetched.
import { dereference, format, type OutputUnit, type Schema, type SchemaDraft, validate } from '@cfworker/json-schema';
import type { Budget } from '../../core/budget.js';
import { Problem } from '../../core/problem.js';
import { childOf, isObject, type Json, type JsonObject } from '../../kube/json.js';
import { parsePointer } from '../../kube/pointer.js';
import { copyOf } from './coalesce.js';
import { metered, PatternFault, SchemaGuard } from './schema-guard.js';

export interface Breach {
  readonly path: readonly string[];
  readonly keyword: string;
  /** The part of the schema that has the keyword, as it was written. */
  readonly schema: JsonObject;
}

type Part = Schema | boolean | undefined;

/** These only say that something below them failed. */
const CONTAINERS =
  /^(?:\$ref|\$recursiveRef|allOf|if|dependentSchemas|(?:|pattern|additional|unevaluated)properties|(?:|prefix|additional|unevaluated)items)$/i;
/** Why each of their parts failed would only confuse. */
const ALTERNATIVES = ['anyOf', 'oneOf', 'contains', 'propertyNames'];

function draftOf({ $schema }: JsonObject): SchemaDraft {
  if (String($schema).includes('draft-04')) return '4';
  return /draft-0[67]/.test(String($schema)) ? '7' : '2020-12';
}

function keysOf(location: string): string[] {
  return parsePointer(decodeURIComponent(location.slice(1))) ?? [];
}

/** The part of the schema that a keyword stands in. */
function holderOf(keywordLocation: string, root: Schema, lookup: Record<string, Part>): Part {
  let part: Part = root;
  for (const key of keysOf(keywordLocation).slice(0, -1)) {
    if (typeof part !== 'object') return undefined;
    if (key === '$ref' && part.__absolute_ref__) part = lookup[part.__absolute_ref__];
    else part = childOf(part as Json, Array.isArray(part) ? Number(key) : key) as Part;
  }
  return part;
}

/** Each failure that says what is wrong, with the place of its keyword. */
function* causesAmong(errors: readonly OutputUnit[], budget: Budget): Generator<OutputUnit> {
  let skipped: string | undefined;
  for (const [index, error] of errors.entries()) {
    const { keyword, instanceLocation } = error;
    // A schema that is `false` has no place of its own.
    const { keywordLocation } = (keyword === 'false' ? errors[index - 1] : undefined) ?? error;
    budget.charge(1 + ((keywordLocation.length + instanceLocation.length) >> 3));
    if (skipped !== undefined && (keyword === 'false' || keywordLocation.startsWith(`${skipped}/`))) continue;
    skipped = ALTERNATIVES.includes(keyword) ? keywordLocation : undefined;
    if (!CONTAINERS.test(keyword)) yield { ...error, keywordLocation };
  }
}

/** Gives text, a lower-case phrase, when the schema cannot be run. */
export function breachesOf(written: Json, values: JsonObject, budget: Budget): Breach[] | string {
  if (!isObject(written)) return 'it is no JSON object';
  const [schema, draft] = [copyOf(written, budget), draftOf(written)];
  // Helm checks formats up to draft 7.
  const guard = new SchemaGuard(values, draft !== '2020-12', budget);
  try {
    guard.guard(schema);
    Object.assign(format, guard.formats);
    const lookup = dereference(schema);
    const { errors } = validate(metered(values, budget), schema, draft, lookup, false);
    return Array.from(causesAmong(errors, budget), ({ keyword, keywordLocation, instanceLocation }) => ({
      path: keysOf(instanceLocation),
      keyword,
      schema: guard.written.get(holderOf(keywordLocation, schema, lookup)) ?? {},
    }));
  } catch (error) {
    if (error instanceof Problem || !(error instanceof Error)) throw error;
    if (error instanceof PatternFault) return error.message;
    if (error.message.startsWith('Unresolved $ref'))
      return 'it has a $ref to something outside it, which is not fetched';
    return 'it is no valid JSON Schema, or refers to itself without end';
  } finally {
    for (const name of Object.keys(guard.formats)) delete format[name];
  }
}
