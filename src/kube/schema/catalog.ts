// Which schema holds for an object: a CRD's, then a cluster's OpenAPI document's, then the built-in one.
import type { FieldError } from '../field-errors.js';
import { childOf, type Json, type JsonObject, valueAt } from '../json.js';
import { splitApiVersion } from '../kinds.js';
import type { Meter } from '../meter.js';
import { builtInSchema } from './built-in.js';
import { explainUnknownKind, versionNotServed } from './not-served.js';
import { isOpenApiDocument, kindKey, PublishedSchemas } from './open-api.js';
import { readCustomSchema } from './read.js';
import type { KindSchema } from './schema.js';

/** A schema; or the error for an API that is certainly not served; or, in a sentence, why nothing can be said. */
export type Lookup =
  | { found: KindSchema; error?: undefined; reason?: undefined }
  | { error: FieldError; found?: undefined; reason?: undefined }
  | { reason: string; found?: undefined; error?: undefined };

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

function readCrdVersion(crd: JsonObject, version: Json, meter: Meter): KindSchema {
  const replicasPath = valueAt(version, ['subresources', 'scale', 'specReplicasPath']);
  return {
    schema: readCustomSchema(valueAt(version, ['schema', 'openAPIV3Schema']), meter),
    isCustom: true,
    namespaced: valueAt(crd, ['spec', 'scope']) !== 'Cluster',
    hasStatus: !!valueAt(version, ['subresources', 'status']),
    replicasPath: typeof replicasPath === 'string' ? replicasPath.split('.', 100).slice(1) : undefined,
  };
}

function findInCrd(crd: JsonObject, apiVersion: string, kind: string, meter: Meter): Lookup {
  const { group, version: wanted } = splitApiVersion(apiVersion);
  meter.charge(versionsOf(crd).length);
  const served = versionsOf(crd).filter((each) => childOf(each, 'served') === true) as JsonObject[];
  const version = served.find(({ name }) => name === wanted);
  if (!version) {
    const names = served.flatMap(({ name }) => (typeof name === 'string' ? [`${group}/${name}`] : []));
    return { error: versionNotServed(apiVersion, kind, names) };
  }
  if (!valueAt(version, ['schema', 'openAPIV3Schema'])) return { reason: 'Its CRD has no schema for this version.' };
  const found = crdVersions.get(version) ?? readCrdVersion(crd, version, meter);
  crdVersions.set(version, found);
  return { found };
}

export class SchemaCatalog {
  private readonly crds = new Map<string, JsonObject>();
  private readonly openApi: JsonObject[] = [];
  private readonly lookups = new Map<string, Lookup>();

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
      else if (isOpenApiDocument(document)) this.openApi.push(document);
    }
  }

  find(apiVersion: string, kind: string, meter: Meter): Lookup {
    const key = kindKey(apiVersion, kind);
    const lookup = this.lookups.get(key) ?? this.search(apiVersion, kind, meter);
    this.lookups.set(key, lookup);
    return lookup;
  }

  private search(apiVersion: string, kind: string, meter: Meter): Lookup {
    const crd = this.crdFor(kindKey(splitApiVersion(apiVersion).group, kind));
    if (crd) return findInCrd(crd, apiVersion, kind, meter);
    const found = this.published(kindKey(apiVersion, kind), meter) ?? builtInSchema(apiVersion, kind);
    return found ? { found } : explainUnknownKind(apiVersion, kind, meter);
  }

  private crdFor(key: string): JsonObject | undefined {
    return this.crds.get(key) ?? this.outer?.crdFor(key);
  }

  private published(key: string, meter: Meter): KindSchema | undefined {
    meter.charge(this.openApi.length);
    for (const document of this.openApi.toReversed()) {
      const schemas = openApiDocuments.get(document) ?? PublishedSchemas.of(document, meter);
      openApiDocuments.set(document, schemas);
      const found = schemas.find(key, meter);
      if (found) return found;
    }
    return this.outer?.published(key, meter);
  }
}
