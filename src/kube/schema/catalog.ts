// Which schema holds for an object: a CRD's, then a cluster's OpenAPI document's, then the built-in one.
import type { FieldError } from '../field-errors.js';
import { childOf, type Json, type JsonObject, valueAt } from '../json.js';
import { splitApiVersion } from '../kinds.js';
import type { Meter } from '../meter.js';
import { builtInSchema, isBuiltIn } from './built-in.js';
import { explainUnknownKind, versionNotServed } from './not-served.js';
import { kindKey, PublishedSchemas } from './open-api.js';
import { readCustomSchema } from './read.js';
import type { KindSchema } from './schema.js';

/** A schema; or the error for an API that is certainly not served; or, in a sentence, why nothing can be said. */
export interface Lookup {
  readonly found?: KindSchema;
  readonly error?: FieldError;
  readonly reason?: string;
}

/** The same, before any schema is read. Two with the same `source` give the same schema. */
export interface Located extends Omit<Lookup, 'found'> {
  readonly source?: object;
  read?(meter: Meter): KindSchema | undefined;
}

/** By the JSON that they were read from, so that those of the site context are read once for all requests. */
const crdVersions = new WeakMap<JsonObject, KindSchema>();
const openApiDocuments = new WeakMap<JsonObject, PublishedSchemas>();

function versionsOf(crd: JsonObject): Json[] {
  const versions = valueAt(crd, ['spec', 'versions']);
  return Array.isArray(versions) ? versions : [];
}

/** The group and kind that a CRD defines. One that a cluster would not know what to do with defines none. */
function definedBy(document: JsonObject): string | undefined {
  if (document.kind !== 'CustomResourceDefinition' || document.apiVersion !== 'apiextensions.k8s.io/v1')
    return undefined;
  const group = valueAt(document, ['spec', 'group']);
  const kind = valueAt(document, ['spec', 'names', 'kind']);
  const isComplete = typeof group === 'string' && typeof kind === 'string' && versionsOf(document).length > 0;
  return isComplete && group.includes('.') ? kindKey(group, kind) : undefined;
}

function readCrdVersion(crd: JsonObject, version: JsonObject, meter: Meter): KindSchema {
  const replicasPath = valueAt(version, ['subresources', 'scale', 'specReplicasPath']);
  const read = crdVersions.get(version) ?? {
    schema: readCustomSchema(valueAt(version, ['schema', 'openAPIV3Schema']), meter),
    isCustom: true,
    namespaced: valueAt(crd, ['spec', 'scope']) !== 'Cluster',
    hasStatus: !!valueAt(version, ['subresources', 'status']),
    replicasPath: typeof replicasPath === 'string' ? replicasPath.split('.', 100).slice(1) : undefined,
  };
  crdVersions.set(version, read);
  return read;
}

function findInCrd(crd: JsonObject, apiVersion: string, kind: string, meter: Meter): Located {
  const { group, version: wanted } = splitApiVersion(apiVersion);
  meter.charge(versionsOf(crd).length);
  const served = versionsOf(crd).filter((each) => childOf(each, 'served') === true) as JsonObject[];
  const version = served.find(({ name }) => name === wanted);
  if (!version) {
    const names = served.flatMap(({ name }) => (typeof name === 'string' ? [`${group}/${name}`] : []));
    return { source: crd, error: versionNotServed(apiVersion, kind, names) };
  }
  if (!valueAt(version, ['schema', 'openAPIV3Schema'])) return { reason: 'Its CRD has no schema for this version.' };
  return { source: version, read: (readMeter) => readCrdVersion(crd, version, readMeter) };
}

export class SchemaCatalog {
  private readonly crds = new Map<string, JsonObject>();
  private readonly openApi: JsonObject[] = [];
  private readonly located = new Map<string, Located>();

  /**
   * Takes CRDs and OpenAPI documents from `documents`, and passes over the rest. Of two sources of one sort, the later
   * wins, and those of `outer` count as earlier. A catalog serves one request.
   */
  constructor(
    documents: Iterable<JsonObject> = [],
    private readonly outer?: SchemaCatalog,
  ) {
    for (const document of documents) {
      const key = definedBy(document);
      if (key !== undefined) this.crds.set(key, document);
      else if (typeof document.openapi === 'string') this.openApi.push(document);
    }
  }

  find(apiVersion: string, kind: string, meter: Meter): Lookup {
    const { read, error, reason } = this.locate(apiVersion, kind, meter);
    return { found: read?.(meter), error, reason };
  }

  locate(apiVersion: string, kind: string, meter: Meter): Located {
    const key = kindKey(apiVersion, kind);
    const located = this.located.get(key) ?? this.search(apiVersion, kind, meter);
    this.located.set(key, located);
    return located;
  }

  private search(apiVersion: string, kind: string, meter: Meter): Located {
    const crd = this.crdFor(kindKey(splitApiVersion(apiVersion).group, kind));
    if (crd) return findInCrd(crd, apiVersion, kind, meter);
    const key = kindKey(apiVersion, kind);
    const source = this.publisherOf(key, meter);
    if (source) return { source, read: (readMeter) => source.find(key, readMeter) };
    return isBuiltIn(key) ? { read: () => builtInSchema(key) } : explainUnknownKind(apiVersion, kind, meter);
  }

  private crdFor(key: string): JsonObject | undefined {
    return this.crds.get(key) ?? this.outer?.crdFor(key);
  }

  private publisherOf(key: string, meter: Meter): PublishedSchemas | undefined {
    meter.charge(this.openApi.length);
    for (const document of this.openApi.toReversed()) {
      const schemas = openApiDocuments.get(document) ?? PublishedSchemas.of(document, meter);
      openApiDocuments.set(document, schemas);
      if (schemas.kinds.has(key)) return schemas;
    }
    return this.outer?.publisherOf(key, meter);
  }
}
