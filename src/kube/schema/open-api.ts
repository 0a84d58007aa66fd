// A cluster's OpenAPI v3 documents, as `kubectl get --raw /openapi/v3/apis/apps/v1` prints one.
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../json.js';
import type { Meter } from '../meter.js';
import { readCustomSchema, readGoType } from './read.js';
import type { KindSchema, Schema } from './schema.js';

const KIND_EXTENSION = 'x-kubernetes-group-version-kind';
const STEPS_PER_ENTRY = 5;

/** What a document says of a kind, apart from its fields. */
export interface PublishedKind extends Omit<KindSchema, 'schema'> {
  /** Its name in `components.schemas`. */
  readonly definition: string;
}

/** "apps/v1 Deployment" */
export function kindKey(apiVersion: string, kind: string): string {
  return `${apiVersion} ${kind}`;
}

function keyOf(identity: Json | undefined): string {
  const [group, version, kind] = ['group', 'version', 'kind'].map((key) => {
    const part = childOf(identity, key);
    return typeof part === 'string' ? part : '';
  });
  return kindKey(group ? `${group}/${version}` : `${version}`, `${kind}`);
}

/** The server names a CRD's schema after its group, backwards: `com.example.shop.v1.Cache`. Go types have other names. */
function customName(key: string): string {
  const [group = '', ...rest] = key.split(/[/ ]/);
  return [...group.split('.').reverse(), ...rest].join('.');
}

function entriesAt(document: Json, ...path: string[]): [string, Json][] {
  const map = valueAt(document, path);
  return isObject(map) ? Object.entries(map) : [];
}

/** An application's own OpenAPI document is none: its schemas name no Kubernetes kind. */
export function isOpenApiDocument(document: JsonObject): boolean {
  if (typeof document.openapi !== 'string') return false;
  return entriesAt(document, 'components', 'schemas').some(([, schema]) => childOf(schema, KIND_EXTENSION));
}

/** The kinds that have a schema in the document, by `kindKey`. Their URLs tell their scope and subresources. */
export function publishedKinds(document: JsonObject, meter: Meter): Map<string, PublishedKind> {
  const namespaced = new Map<string, boolean>();
  const withStatus = new Set<string>();
  for (const [url, methods] of entriesAt(document, 'paths')) {
    meter.charge(STEPS_PER_ENTRY);
    const created = valueAt(methods, ['post', KIND_EXTENSION]);
    if (created && !url.includes('{name}')) namespaced.set(keyOf(created), url.includes('{namespace}'));
    if (url.endsWith('/status')) withStatus.add(keyOf(valueAt(methods, ['put', KIND_EXTENSION])));
  }
  const kinds = new Map<string, PublishedKind>();
  for (const [definition, schema] of entriesAt(document, 'components', 'schemas')) {
    meter.charge(STEPS_PER_ENTRY);
    const identity = valueAt(schema, [KIND_EXTENSION, 0]);
    if (!identity) continue;
    const key = keyOf(identity);
    const isCustom = definition === customName(key);
    kinds.set(key, { definition, isCustom, namespaced: namespaced.get(key), hasStatus: withStatus.has(key) });
  }
  return kinds;
}

/** The schemas of one document. Each is read when it is first needed. */
export class PublishedSchemas {
  private readonly goTypes = new Map<string, Schema>();
  private readonly read = new Map<PublishedKind, KindSchema>();

  constructor(
    readonly kinds: ReadonlyMap<string, PublishedKind>,
    private readonly definitionOf: (name: string) => Json | undefined,
  ) {}

  static of(document: JsonObject, meter: Meter): PublishedSchemas {
    return new PublishedSchemas(publishedKinds(document, meter), (name) =>
      valueAt(document, ['components', 'schemas', name]),
    );
  }

  find(key: string, meter: Meter): KindSchema | undefined {
    const kind = this.kinds.get(key);
    if (!kind) return undefined;
    const found = this.read.get(kind) ?? { ...kind, schema: this.schemaOf(kind, meter) };
    this.read.set(kind, found);
    return found;
  }

  goType(name: string, meter: Meter): Schema {
    return this.goTypes.get(name) ?? readGoType(name, this.definitionOf, this.goTypes, meter);
  }

  private schemaOf({ definition, isCustom }: PublishedKind, meter: Meter): Schema {
    return isCustom ? readCustomSchema(this.definitionOf(definition), meter) : this.goType(definition, meter);
  }
}
