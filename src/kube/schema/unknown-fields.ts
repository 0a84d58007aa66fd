// A field that its schema lacks, with a guess at what was meant.
import type { FieldError } from '../field-errors.js';
import { type Json, type Key, valueAt } from '../json.js';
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

/** The places below `path` for a field of that name which lie exactly `depth` maps further down. */
function* placesBelow(
  schema: Schema,
  path: Key[],
  name: string,
  depth: number,
  walk: Walk,
): Generator<[Key[], Schema]> {
  walk.meter.charge(3 + (depth > 0 ? (schema.properties?.size ?? 0) : 0));
  const field = schema.properties?.get(name);
  if (depth === 0 && field) yield [[...path, name], field];
  for (const key of depth > 0 ? fieldNames(schema) : []) {
    const child = key === 'status' || key === 'managedFields' ? undefined : schemaBelow(schema, key);
    const map = child?.items ?? child;
    if (map?.properties) yield* placesBelow(map, path.concat(key, child?.items ? ANY_ITEM : []), name, depth - 1, walk);
  }
}

/**
 * The nearest place for that field that is still free and takes the value. A common name is found in many branches, so
 * another branch counts only for metadata, or under the same key, as with a pod's and a container's `securityContext`.
 */
function rightPlace(name: string, value: Json, walk: Walk): Key[] | undefined {
  const levels: { schema: Schema; path: Key[] }[] = [];
  let schema: Schema | undefined = walk.rootSchema;
  for (let depth = 0; schema && depth <= walk.path.length; depth += 1) {
    if (schema.properties) levels.unshift({ schema, path: walk.path.slice(0, depth) });
    schema = schemaBelow(schema, walk.path[depth] ?? '');
  }
  for (let distance = 1; distance <= MAX_DISTANCE; distance += 1) {
    for (const [up, level] of levels.slice(0, distance + 1).entries()) {
      const isOtherBranch = up > 0 && up < distance;
      for (const [place, field] of placesBelow(level.schema, level.path, name, distance - up, walk)) {
        if (isOtherBranch && place.at(-2) !== 'metadata' && place.at(-2) !== walk.path.at(-1)) continue;
        if ((value === null || hasType(field, value)) && valueAt(walk.root, place) === undefined) return place;
      }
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
