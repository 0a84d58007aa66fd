// Makes schemas/built-in.json: the structure of every stable kind that a server with OLM's CRDs takes.
import { Budget } from '../../src/core/budget.js';
import { compareText } from '../../src/kube/json.js';
import { publishedKinds } from '../../src/kube/schema/open-api.js';
import type { Cluster } from './support/cluster.js';

export const OLM_CRDS = [
  'olm.operatorframework.io_clusterextensions.yaml',
  'operators.coreos.com_catalogsources.yaml',
  'operators.coreos.com_clusterserviceversions.yaml',
  'operators.coreos.com_operatorgroups.yaml',
  'operators.coreos.com_subscriptions.yaml',
];
const OLM_APIS = [
  'olm.operatorframework.io/v1',
  ...['v1', 'v1alpha1', 'v1alpha2'].map((v) => `operators.coreos.com/${v}`),
];

/** The server enforces no more than these of a Go type's schema, if we count the enums that its code checks. */
const GO_KEYWORDS = ['$ref', 'type', 'format', 'enum', 'properties', 'additionalProperties', 'items'];
const UNUSED_KEYWORDS = ['description', 'x-kubernetes-group-version-kind', 'x-kubernetes-map-type'];

async function getJson(cluster: Cluster, path: string) {
  const { status, body } = await cluster.request('GET', path);
  if (status !== 200) throw new Error(`${path} answered ${status}`);
  return typeof body === 'string' ? JSON.parse(body) : body;
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** Calls `follow` with the name of each definition that the schema refers to. */
function structureOf(schema, isCustom: boolean, follow: (name: string) => void) {
  if (typeof schema !== 'object') return schema;
  const reference = (schema.$ref ?? schema.allOf?.[0].$ref)?.split('/').at(-1);
  if (reference) {
    follow(reference);
    return { $ref: reference };
  }
  const isKept = (keyword) => (isCustom ? !UNUSED_KEYWORDS.includes(keyword) : GO_KEYWORDS.includes(keyword));
  const below = (child) => structureOf(child, isCustom, follow);
  return mapValues(
    Object.fromEntries(Object.entries(schema).filter(([keyword]) => isKept(keyword))),
    (value, keyword) => {
      if (keyword === 'properties') return mapValues(value, below);
      return keyword === 'items' || keyword === 'additionalProperties' ? below(value) : value;
    },
  );
}

/** One entry a line, so that a diff shows which types a new release changed. */
function lines(entries: Map<string, unknown>): string {
  const sorted = [...entries].sort(([left], [right]) => compareText(left, right));
  return `{\n${sorted.map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`).join(',\n')}\n}`;
}

async function documentsOf(cluster: Cluster) {
  let documents = [];
  await cluster.waitFor("the schemas of OLM's kinds to be published", async () => {
    const { paths } = await getJson(cluster, '/openapi/v3');
    const stable = Object.keys(paths).filter((path) => /^apis?\/(?:.*\/)?v\d+$/.test(path));
    const wanted = new Set([...stable, ...OLM_APIS.map((api) => `apis/${api}`)]);
    documents = await Promise.all([...wanted].map((path) => getJson(cluster, `/openapi/v3/${path}`)));
    const names = documents.flatMap(({ components }) => Object.keys(components.schemas));
    const kinds = ['CatalogSource', 'ClusterServiceVersion', 'Subscription'];
    return kinds.every((kind) => names.includes(`com.coreos.operators.v1alpha1.${kind}`));
  });
  return documents;
}

export async function builtInSchemas(cluster: Cluster): Promise<string> {
  const kinds = new Map();
  const definitions = new Map();
  for (const document of await documentsOf(cluster)) {
    const add = (name: string, isCustom = false): void => {
      if (definitions.has(name)) return;
      definitions.set(name, undefined);
      definitions.set(name, structureOf(document.components.schemas[name], isCustom, add));
    };
    for (const [key, kind] of publishedKinds(document, new Budget())) {
      // Lists, options and the like have a schema, but no URL where one can be created.
      if (kind.namespaced === undefined) continue;
      kinds.set(key, kind);
      add(kind.definition, kind.isCustom);
    }
  }
  const { major, minor } = await getJson(cluster, '/version');
  return `{\n"kubernetes": "${major}.${minor}",\n"kinds": ${lines(kinds)},\n"definitions": ${lines(definitions)}\n}\n`;
}
