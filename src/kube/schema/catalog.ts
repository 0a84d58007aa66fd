// Which schema holds for an object: a CRD's, then a cluster's OpenAPI document's, then the built-in one.
import { cached } from '../cached.js';
import type { FieldError } from '../field-errors.js';
import { childOf, type Json, type JsonObject, valueAt } from '../json.js';
import { builtInKind, splitApiVersion } from '../kinds.js';
import type { Meter } from '../meter.js';
import { MAX_NAME_LENGTH } from '../names.js';
import { builtInSchema, isBuiltIn, type ServedKind } from './built-in.js';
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

interface Definition {
  readonly crd: JsonObject;
  readonly group: string;
  readonly kind: string;
}

/** By the JSON that they were read from, so that those of the site context are read once for all requests. */
const crdVersions = new WeakMap<JsonObject, KindSchema>();
const openApiDocuments = new WeakMap<JsonObject, PublishedSchemas>();

function isName(value: Json | undefined): value is string {
  return typeof value === 'string' && value.length <= MAX_NAME_LENGTH;
}

function versionsOf(crd: JsonObject): Json[] {
  const versions = valueAt(crd, ['spec', 'versions']);
  return Array.isArray(versions) ? versions : [];
}

function servedVersionsOf(crd: JsonObject, meter: Meter): JsonObject[] {
  meter.charge(versionsOf(crd).length);
  return versionsOf(crd).filter((each) => childOf(each, 'served') === true) as JsonObject[];
}

function apiVersionsOf({ crd, group }: Definition, meter: Meter): string[] {
  return servedVersionsOf(crd, meter).flatMap(({ name }) => (isName(name) ? [`${group}/${name}`] : []));
}

/** A CRD that a cluster would not know what to do with defines nothing, and none replaces a kind of Kubernetes. */
function definitionIn(crd: JsonObject): Definition | undefined {
  if (crd.kind !== 'CustomResourceDefinition' || crd.apiVersion !== 'apiextensions.k8s.io/v1') return undefined;
  const group = valueAt(crd, ['spec', 'group']);
  const kind = valueAt(crd, ['spec', 'names', 'kind']);
  const isComplete = isName(group) && isName(kind) && versionsOf(crd).length > 0;
  return isComplete && group.includes('.') && !builtInKind(group, kind) ? { crd, group, kind } : undefined;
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

function findInCrd(definition: Definition, apiVersion: string, meter: Meter): Located {
  const { crd, kind } = definition;
  const wanted = splitApiVersion(apiVersion).version;
  const version = servedVersionsOf(crd, meter).find(({ name }) => name === wanted);
  if (!version) return { source: crd, error: versionNotServed(apiVersion, kind, apiVersionsOf(definition, meter)) };
  if (!valueAt(version, ['schema', 'openAPIV3Schema'])) return { reason: 'Its CRD has no schema for this version.' };
  return { source: version, read: (readMeter) => readCrdVersion(crd, version, readMeter) };
}

export class SchemaCatalog {
  /** By the kind in lower case. */
  private readonly definitions = new Map<string, Definition[]>();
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
      if (typeof document.openapi === 'string') this.openApi.push(document);
      const definition = definitionIn(document);
      if (!definition) continue;
      const namesakes = this.definitions.get(definition.kind.toLowerCase()) ?? [];
      namesakes.push(definition);
      this.definitions.set(definition.kind.toLowerCase(), namesakes);
    }
  }

  find(apiVersion: string, kind: string, meter: Meter): Lookup {
    const { read, error, reason } = this.locate(apiVersion, kind, meter);
    return { found: read?.(meter), error, reason };
  }

  locate(apiVersion: string, kind: string, meter: Meter): Located {
    const key = kindKey(apiVersion, kind);
    return cached(this.located, key, () => this.search(apiVersion, kind, meter));
  }

  private search(apiVersion: string, kind: string, meter: Meter): Located {
    const { group } = splitApiVersion(apiVersion);
    const namesakes = this.definitionsNamed(kind.toLowerCase());
    meter.charge(namesakes.length);
    const definition = namesakes.findLast((each) => each.group === group && each.kind === kind);
    if (definition) return findInCrd(definition, apiVersion, meter);
    const key = kindKey(apiVersion, kind);
    const source = this.publisherOf(key, meter);
    if (source) return { source, read: (readMeter) => source.find(key, readMeter) };
    if (isBuiltIn(key)) return { read: () => builtInSchema(key) };
    const defined = namesakes.flatMap((each): ServedKind[] =>
      apiVersionsOf(each, meter).map((served) => ({ apiVersion: served, kind: each.kind, isCustom: true })),
    );
    return { source: namesakes.at(-1)?.crd, ...explainUnknownKind(apiVersion, kind, meter, defined) };
  }

  private definitionsNamed(lowerCase: string): Definition[] {
    return (this.outer?.definitionsNamed(lowerCase) ?? []).concat(this.definitions.get(lowerCase) ?? []);
  }

  private publisherOf(key: string, meter: Meter): PublishedSchemas | undefined {
    meter.charge(this.openApi.length);
    for (const document of this.openApi.toReversed()) {
      const schemas = cached(openApiDocuments, document, () => PublishedSchemas.of(document, meter));
      if (schemas.kinds.has(key)) return schemas;
    }
    return this.outer?.publisherOf(key, meter);
  }
}
