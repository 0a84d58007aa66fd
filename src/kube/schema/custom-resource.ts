// The API server's steps for a kind that a CRD defines, up to the CRD's rules.
import { cached } from '../cached.js';
import { type FieldError, invalid, required } from '../field-errors.js';
import { childOf, type Json, type JsonObject, type Key, valueAt } from '../json.js';
import { Patterns } from './patterns.js';
import { pruneAndDefault } from './prune.js';
import type { KindSchema, Schema } from './schema.js';
import { Validation } from './validate.js';
import { Walk, type WalkOptions } from './walk.js';

const MAX_REPLICAS = 2 ** 31 - 1;
const patternsBySchema = new WeakMap<Schema, Patterns>();

export interface CustomResourceCheck {
  readonly errors: FieldError[];
  /** As the server would store them. */
  readonly object: JsonObject;
  readonly old: JsonObject | undefined;
  /** Where whole objects lie inside `object`. */
  readonly embedded: readonly Key[][];
  /** False after an error of type, size or presence, which the rules could stumble over. */
  readonly runsRules: boolean;
}

function prune(schema: Schema, object: JsonObject, options: WalkOptions): { object: JsonObject; errors: FieldError[] } {
  const walk = new Walk(schema, object, options);
  return { object: pruneAndDefault(schema, object, walk) as JsonObject, errors: walk.errors };
}

function validate(schema: Schema, object: JsonObject, old: JsonObject | undefined, options: WalkOptions): Validation {
  const patterns = cached(patternsBySchema, schema, () => new Patterns());
  const validation = new Validation(schema, object, patterns, options);
  validation.visit(schema, object, old);
  return validation;
}

function withoutStatus({ status: _, ...object }: JsonObject): JsonObject {
  return object;
}

/** The server makes up the name before it validates, so a schema's limits on the name hold for that one. */
function withName(object: JsonObject): JsonObject {
  const prefix = childOf(object.metadata, 'generateName');
  if (typeof prefix !== 'string' || childOf(object.metadata, 'name')) return object;
  return { ...object, metadata: { ...(object.metadata as JsonObject), name: `${prefix.slice(0, 58)}xxxxx` } };
}

/** An embedded resource must say what it is. The server does not check it against that kind. */
function* typeMetaErrors(resource: Json | undefined, path: readonly Key[]): Generator<FieldError> {
  const [apiVersion = '', kind = ''] = [childOf(resource, 'apiVersion'), childOf(resource, 'kind')];
  if (apiVersion === '') yield required([...path, 'apiVersion']);
  else if (typeof apiVersion === 'string' && apiVersion.indexOf('/') !== apiVersion.lastIndexOf('/')) {
    yield invalid([...path, 'apiVersion'], apiVersion, 'must be a version, or a group and a version');
  }
  if (kind === '') yield required([...path, 'kind']);
  else if (typeof kind === 'string' && !/^[a-z](?:[a-z\d-]{0,61}[a-z\d])?$/i.test(kind)) {
    yield invalid([...path, 'kind'], kind, 'must be one word of letters and digits');
  }
}

function replicasErrors({ replicasPath }: KindSchema, object: JsonObject): FieldError[] {
  const replicas = replicasPath && valueAt(object, replicasPath);
  if (!replicasPath || typeof replicas !== 'number' || (replicas >= 0 && replicas <= MAX_REPLICAS)) return [];
  return [invalid(replicasPath, replicas, `must be between 0 and ${MAX_REPLICAS}`)];
}

export function checkCustomResource(
  kind: KindSchema,
  written: JsonObject,
  previous: JsonObject | undefined,
  options: WalkOptions,
): CustomResourceCheck {
  const { schema, hasStatus } = kind;
  const stored = (object: JsonObject): JsonObject => withName(hasStatus ? withoutStatus(object) : object);
  const pruned = prune(schema, written, options);
  const object = stored(pruned.object);
  const old = previous && stored(prune(schema, previous, options).object);

  const { errors, blocking, repeats, embedded } = validate(schema, object, old, options);
  // Repeated items are forgiven everywhere when the old object had some anywhere.
  const forgivesRepeats = repeats.length > 0 && old && validate(schema, old, undefined, options).repeats.length > 0;
  const typeMeta = options.partial ? [] : embedded.flatMap((path) => [...typeMetaErrors(valueAt(object, path), path)]);
  const isDecoded = pruned.errors.every(({ rule }) => rule === 'unknown-field');
  return {
    errors: pruned.errors.concat(errors, forgivesRepeats ? [] : repeats, typeMeta, replicasErrors(kind, object)),
    object,
    old,
    embedded,
    runsRules: isDecoded && !errors.some((error) => blocking.has(error)),
  };
}
