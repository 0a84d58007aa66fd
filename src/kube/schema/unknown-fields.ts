// A field that its schema lacks, with a guess at what was meant.
import type { FieldError } from '../field-errors.js';
import type { Json, Key } from '../json.js';
import { findNearest } from '../nearest.js';
import { objectMetaSchema } from './built-in.js';
import type { Schema } from './schema.js';
import { hasType } from './value-types.js';
import type { Walk } from './walk.js';

/** How many levels, up and down together, a field may lie from its place. */
const MAX_DISTANCE = 4;
const MAX_LISTED_FIELDS = 12;
const MAX_SHOWN_LENGTH = 100;
/** Stands for an index in a path. */
const ANY_ITEM = -1;

type Guess = Pick<FieldError, 'hint' | 'remedy'>;

function schemaBelow(schema: Schema | undefined, key: Key): Schema | undefined {
  if (typeof key === 'number') return schema?.items;
  if (schema?.embeddedResource && key === 'metadata') return objectMetaSchema();
  return schema?.properties?.get(key) ?? schema?.additionalProperties;
}

/** Whether the schema names the field, rather than taking any key there. */
export function declaresField(root: Schema, path: readonly Key[]): boolean {
  const parent = path.slice(0, -1).reduce<Schema | undefined>(schemaBelow, root);
  return parent?.properties?.has(String(path.at(-1))) === true;
}

function fieldNames({ properties, embeddedResource }: Schema): string[] {
  return [...new Set([...(embeddedResource ? ['apiVersion', 'kind', 'metadata'] : []), ...(properties?.keys() ?? [])])];
}

/** The way from `schema` to a field of that name which lies exactly `depth` maps further down and could hold the value. */
function wayDown(schema: Schema, name: string, value: Json, depth: number, walk: Walk): Key[] | undefined {
  walk.meter.charge(1 + (schema.properties?.size ?? 0));
  if (depth === 0) {
    const field = schema.properties?.get(name);
    return field && (value === null || hasType(field, value)) ? [name] : undefined;
  }
  for (const key of fieldNames(schema)) {
    const child = key === 'status' || key === 'managedFields' ? undefined : schemaBelow(schema, key);
    const map = child?.items ?? child;
    const rest = map?.properties && wayDown(map, name, value, depth - 1, walk);
    if (rest) return child?.items ? [key, ANY_ITEM, ...rest] : [key, ...rest];
  }
  return undefined;
}

/** The nearest place where the schema has a field of that name. */
function rightPlace(name: string, value: Json, walk: Walk): Key[] | undefined {
  const levels: { schema: Schema; path: Key[] }[] = [];
  let schema: Schema | undefined = walk.rootSchema;
  for (let depth = 0; schema && depth <= walk.path.length; depth += 1) {
    if (schema.properties) levels.unshift({ schema, path: walk.path.slice(0, depth) });
    schema = schemaBelow(schema, walk.path[depth] ?? '');
  }
  for (let distance = 1; distance <= MAX_DISTANCE; distance += 1) {
    for (const [up, level] of levels.slice(0, distance + 1).entries()) {
      const way = wayDown(level.schema, name, value, distance - up, walk);
      if (way) return [...level.path, ...way];
    }
  }
  return undefined;
}

function shown(key: Key): string {
  if (typeof key === 'number') return key === ANY_ITEM ? '[]' : `[${key}]`;
  return `.${key.slice(0, MAX_SHOWN_LENGTH)}`;
}

function guess(parent: Schema, name: string, value: Json, walk: Walk): Guess {
  const names = fieldNames(parent);
  const nearest = findNearest(name, names, walk.meter);
  if (nearest !== undefined) {
    return { hint: `Did you mean ${JSON.stringify(nearest)}?`, remedy: { moveTo: walk.here(nearest) } };
  }
  const place = rightPlace(name, value, walk);
  if (place) {
    const level = place.slice(0, -1).map(shown).join('').slice(1);
    return {
      hint: `It belongs ${level ? `under ${level}` : 'at the top level'}.`,
      remedy: { moveTo: place },
    };
  }
  if (names.length === 0 || names.length > MAX_LISTED_FIELDS) return {};
  return { hint: `The fields here are: ${names.map((each) => each.slice(0, MAX_SHOWN_LENGTH)).join(', ')}.` };
}

/** `name` is a key of the map that the walk has reached. */
export function reportUnknownField(parent: Schema, name: string, value: Json, walk: Walk): void {
  const { meter } = walk;
  const work = (): Guess => guess(parent, name, value, walk);
  const guessed = meter.optional ? meter.optional(work) : work();
  walk.report({ rule: 'unknown-field', path: walk.here(name), detail: 'is not a known field', ...guessed });
}
