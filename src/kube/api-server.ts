// What the API server would say about one object, short of admission.
import type { FieldError } from './field-errors.js';
import type { JsonObject } from './json.js';
import type { SchemaCatalog } from './schema/catalog.js';
import { checkCustomResource } from './schema/custom-resource.js';
import { decode } from './schema/decode.js';
import { checkRules } from './schema/rules.js';
import type { KindSchema } from './schema/schema.js';
import { Walk, type WalkOptions } from './schema/walk.js';

export interface VerdictOptions extends WalkOptions {
  readonly schemas: SchemaCatalog;
  /** The object as it was, for an update. */
  readonly old?: JsonObject;
}

export interface ApiServerVerdict {
  readonly errors: readonly FieldError[];
  /** Without unknown fields and nulls, and with a CRD's defaults. */
  readonly object: JsonObject;
  /** In a sentence, why the object was not judged. */
  readonly reason?: string;
}

function judgeCustomResource(kind: KindSchema, written: JsonObject, options: VerdictOptions): ApiServerVerdict {
  const { errors, object, old, runsRules } = checkCustomResource(kind, written, options.old, options);
  if (!runsRules || options.partial) return { errors, object };
  return { errors: errors.concat(checkRules(kind.schema, object, old, options.meter)), object };
}

function judgeBuiltIn({ schema }: KindSchema, written: JsonObject, options: VerdictOptions): ApiServerVerdict {
  const walk = new Walk(schema, written, options);
  const object = decode(schema, written, walk) as JsonObject;
  return { errors: walk.errors, object };
}

export function apiServerVerdict(object: JsonObject, options: VerdictOptions): ApiServerVerdict {
  const apiVersion = typeof object.apiVersion === 'string' ? object.apiVersion : '';
  const { found, error, reason } = options.schemas.find(apiVersion, String(object.kind), options.meter);
  if (!found) return { errors: error ? [error] : [], object, reason };
  // Two versions of a kind may differ in any way, and only the server can convert them.
  const sameVersion = !options.old || options.old.apiVersion === apiVersion ? options : { ...options, old: undefined };
  return (found.isCustom ? judgeCustomResource : judgeBuiltIn)(found, object, sameVersion);
}
