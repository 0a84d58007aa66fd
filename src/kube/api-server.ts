// What the API server would say about one object, short of admission.
import type { FieldError } from './field-errors.js';
import { type JsonObject, valueAt } from './json.js';
import { splitApiVersion } from './kinds.js';
import { toPointer } from './pointer.js';
import type { SchemaCatalog } from './schema/catalog.js';
import { checkCustomResource } from './schema/custom-resource.js';
import { decode } from './schema/decode.js';
import { checkRules } from './schema/rules.js';
import type { KindSchema, Schema } from './schema/schema.js';
import { Walk, type WalkOptions } from './schema/walk.js';
import { hasOwnRules, type ObjectType, validateEmbeddedMetadata, validateObject } from './validation/index.js';

export interface VerdictOptions extends WalkOptions {
  readonly schemas: SchemaCatalog;
  /** The object as it was, for an update. */
  readonly old?: JsonObject;
  /** The object is certain to be applied, so its metadata is judged even if its kind has no schema. */
  readonly isApplied?: boolean;
}

export interface ApiServerVerdict {
  readonly errors: readonly FieldError[];
  /** Without unknown fields and nulls, and with a CRD's defaults. */
  readonly object: JsonObject;
  /** What it was judged by. */
  readonly schema?: Schema;
  /** In a sentence, why it was not judged. */
  readonly reason?: string;
}

const STEPS_PER_OBJECT = 30;

/** All that is known of a kind with no schema. */
const ANY_KIND: KindSchema = {
  schema: { type: 'object', embeddedResource: true, preserveUnknownFields: true },
  isCustom: true,
  namespaced: false,
  hasStatus: false,
};

/** Adds those of `later` that are about other fields. */
function joined(errors: readonly FieldError[], later: readonly FieldError[]): readonly FieldError[] {
  if (errors.length === 0 || later.length === 0) return errors.length === 0 ? later : errors;
  const refused = new Set(errors.filter(({ rule }) => rule === 'invalid-field').map(({ path }) => toPointer(path)));
  return errors.concat(later.filter(({ path }) => !refused.has(toPointer(path))));
}

function judgeCustomResource(
  kind: KindSchema,
  written: JsonObject,
  type: ObjectType,
  options: WalkOptions,
): ApiServerVerdict {
  const { meter, partial } = options;
  const { schema } = kind;
  const { errors, object, old, embedded, runsRules } = checkCustomResource(kind, written, type.old, options);
  if (partial) return { errors, object, schema };
  const inCode = validateObject(written, type, meter).concat(
    embedded.flatMap((path) =>
      validateEmbeddedMetadata(valueAt(object, [...path, 'metadata']), [...path, 'metadata'], meter),
    ),
  );
  const byRules = runsRules ? checkRules(schema, object, old, meter) : [];
  return { errors: joined(errors, inCode).concat(byRules), object, schema };
}

function judgeBuiltIn(
  { schema }: KindSchema,
  written: JsonObject,
  type: ObjectType,
  options: WalkOptions,
): ApiServerVerdict {
  const { meter, partial } = options;
  const walk = new Walk(schema, written, options);
  const object = decode(schema, written, walk, partial || !hasOwnRules(type.group, type.kind)) as JsonObject;
  return { errors: partial ? walk.errors : joined(walk.errors, validateObject(written, type, meter)), object, schema };
}

/** What a name may be depends on the kind, so that is left out. */
function metadataErrors(object: JsonObject, options: WalkOptions): FieldError[] {
  const { errors } = judgeCustomResource(ANY_KIND, object, { group: '', kind: '', namespaced: false }, options);
  return errors.filter(({ path }) => path[1] !== 'name' && path[1] !== 'generateName');
}

export function apiServerVerdict(object: JsonObject, options: VerdictOptions): ApiServerVerdict {
  const apiVersion = typeof object.apiVersion === 'string' ? object.apiVersion : '';
  const kind = typeof object.kind === 'string' ? object.kind : '';
  const { found, error, reason } = options.schemas.find(apiVersion, kind, options.meter);
  options.meter.charge(STEPS_PER_OBJECT);
  if (error) return { errors: [error], object };
  if (!found) return { errors: options.isApplied ? metadataErrors(object, options) : [], object, reason };
  // Two versions of a kind may differ in any way, and only the server can convert them.
  const old = options.old?.apiVersion === apiVersion ? options.old : undefined;
  const type = { group: splitApiVersion(apiVersion).group, kind, namespaced: found.namespaced, old };
  return (found.isCustom ? judgeCustomResource : judgeBuiltIn)(found, object, type, options);
}
