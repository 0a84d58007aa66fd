import type { Budget } from '../core/budget.js';
import type { Field, Kind, Manifest, Source } from '../core/manifest.js';
import { Problem } from '../core/problem.js';
import type { Resource } from '../core/wire.js';
import { clip } from '../core/words.js';
import { childOf, isObject, type Json, type JsonObject } from '../kube/json.js';
import { splitApiVersion } from '../kube/kinds.js';
import { MAX_NAME_LENGTH } from '../kube/names.js';
import { isOpenApiDocument } from '../kube/schema/open-api.js';
import { manifestField, maskedField, originOf } from './field.js';
import { parseSource } from './parse.js';
import type { SyntaxFault } from './syntax-fault.js';

/** A cluster's OpenAPI document has no kind. It gets this one, so that scopes and the site context can hold it. */
export const OPEN_API_DOCUMENT: Kind = { group: '', kind: 'OpenAPIDocument', versions: [], namespaced: false };

function textOf(value: Json | undefined): string {
  return typeof value === 'string' ? value : '';
}

class ReadManifest implements Manifest {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace: string | undefined;
  readonly resource: Resource;
  readonly root: Field;
  readonly file: string | undefined;
  readonly fromContext: boolean;
  readonly host: Manifest | undefined;

  constructor(
    readonly value: JsonObject,
    place: Field,
    isInside = false,
  ) {
    const apiVersion = clip(textOf(value.apiVersion), MAX_NAME_LENGTH);
    const { group, version } = splitApiVersion(apiVersion);
    this.group = group;
    this.version = version;
    this.kind = clip(textOf(value.kind), MAX_NAME_LENGTH);
    this.name = clip(textOf(childOf(value.metadata, 'name')), MAX_NAME_LENGTH);
    this.namespace = clip(textOf(childOf(value.metadata, 'namespace')), MAX_NAME_LENGTH) || undefined;
    const { kind, name, namespace } = this;
    this.resource = namespace === undefined ? { apiVersion, kind, name } : { apiVersion, kind, name, namespace };
    this.root = manifestField(place, value, this);
    const origin = originOf(place);
    this.file = origin.file;
    this.fromContext = origin.fromContext;
    this.host = isInside ? place.manifest : origin.host?.manifest;
  }
}

/** A copy with its credentials masked. */
export function maskedManifest(manifest: Manifest, value: JsonObject): Manifest {
  const copy = { ...manifest, value };
  copy.root = maskedField(manifest.root, value, copy);
  return copy;
}

export interface Contents {
  manifests: Manifest[];
  /** Documents and list items that are not maps with a kind. */
  nonManifests: Field[];
}

/** The kind and apiVersion that a typed list, such as `MemcachedList`, gives its items. */
function itemDefaults(list: JsonObject): JsonObject {
  const kind = textOf(list.kind).slice(0, -'List'.length);
  return kind === '' ? {} : { apiVersion: textOf(list.apiVersion), kind };
}

function isList(value: JsonObject): boolean {
  return textOf(value.kind).endsWith('List') && (Array.isArray(value.items) || value.items === null);
}

/** It is named after its first URL, such as `/apis/apps/v1/`. */
function asManifest(document: JsonObject): JsonObject {
  const [name = ''] = isObject(document.paths) ? Object.keys(document.paths) : [];
  return { ...document, kind: OPEN_API_DOCUMENT.kind, metadata: { name } };
}

function collect(field: Field, defaults: JsonObject, contents: Contents, budget: Budget): void {
  const { value } = field;
  if (Array.isArray(value)) {
    collectItems(field, defaults, contents, budget);
  } else if (isObject(value) && isList(value)) {
    collectItems(field.at('items'), itemDefaults(value), contents, budget);
  } else if (isObject(value) && textOf(value.kind ?? defaults.kind) !== '') {
    contents.manifests.push(new ReadManifest('kind' in defaults ? { ...defaults, ...value } : value, field));
  } else if (isObject(value) && isOpenApiDocument(value)) {
    contents.manifests.push(new ReadManifest(asManifest(value), field));
  } else if (value !== null) {
    contents.nonManifests.push(field);
  }
}

function collectItems(list: Field, defaults: JsonObject, contents: Contents, budget: Budget): void {
  const count = Array.isArray(list.value) ? list.value.length : 0;
  for (let index = 0; index < count; index += 1) {
    if (index > 0) budget.chargeDocument();
    collect(list.at(index), defaults, contents, budget);
  }
}

/** The manifests in some documents, with arrays and lists unpacked. */
export function manifestsIn(documents: readonly Field[], budget: Budget): Contents {
  const contents: Contents = { manifests: [], nonManifests: [] };
  for (const document of documents) collect(document, {}, contents, budget);
  return contents;
}

function describe({ message, location }: SyntaxFault): string {
  if (!location) return message;
  const position = `line ${location.line}, column ${location.column}`;
  return `${message} (${location.file === undefined ? position : `${location.file}, ${position}`})`;
}

/** Reads all sources, and refuses them all when one document does not parse. */
export function readSources(sources: readonly Source[], budget: Budget): Contents {
  const parsed = sources.map((source) => parseSource(source, budget));
  const faults = parsed.flatMap((each) => each.faults);
  if (faults[0]) {
    const causes = faults.map(({ message, location }) => ({ detail: message, location }));
    throw new Problem('unreadable-input', describe(faults[0]), causes);
  }
  const documents = parsed.flatMap((each) => each.documents);
  return manifestsIn(documents, budget);
}

/** The manifests that another one holds as maps, as a policy does. */
export function manifestsInside(places: readonly Field[], budget: Budget): Manifest[] {
  return places.flatMap((place) => {
    budget.chargeDocument();
    return isObject(place.value) && textOf(place.value.kind) !== '' ? [new ReadManifest(place.value, place, true)] : [];
  });
}
