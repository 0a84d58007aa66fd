// What the page itself reads in the editor's text. It uses the API's own reader, so both see the same manifests.
import { Budget } from '../../core/budget.js';
import type { Manifest } from '../../core/manifest.js';
import { Problem } from '../../core/problem.js';
import type { Json } from '../../kube/json.js';
import { manifestsIn } from '../../manifests/manifest.js';
import { parseSource } from '../../manifests/parse.js';

interface Explainer {
  path: string;
  /** The option that names a manifest of the site context by its bare name. Without one, `manifest` does. */
  selector?: string;
}

/** The operation that explains each kind. */
export const EXPLAINERS = new Map<string, Explainer>([
  ['ClusterServiceVersion', { path: '/v1/csv/inspect', selector: 'csv' }],
  ['ClusterExtension', { path: '/v1/csv/inspect', selector: 'csv' }],
  ['K10', { path: '/v1/kasten/resources' }],
  ['ShturvalServiceConfig', { path: '/v1/ssp/merge', selector: 'service' }],
  ['ShturvalServicePatch', { path: '/v1/ssp/merge' }],
  ['Memcached', { path: '/v1/memcached/validate' }],
  ['MemcachedClass', { path: '/v1/memcached/options', selector: 'class' }],
  ['ClusterProfile', { path: '/v1/cluster-profiles/check', selector: 'profile' }],
]);

/** Throws when the text is neither YAML nor JSON. */
export function parseValue(content: string): Json | undefined {
  const { documents, faults } = parseSource({ content }, new Budget());
  if (faults[0]) throw new Error(faults[0].message.replace(/\.$/, ''));
  if (documents.length > 1) throw new Error('It holds several documents');
  return documents[0]?.value;
}

/** None for a text that is over the limits. */
export function manifestsInText(content: string): Manifest[] {
  const budget = new Budget();
  try {
    return manifestsIn(parseSource({ content }, budget).documents, budget).manifests;
  } catch (error) {
    if (error instanceof Problem) return [];
    throw error;
  }
}

/** Where to go with manifests that were pasted under the wrong operation. */
export function pathsSuiting(texts: readonly string[]): Set<string | undefined> {
  return new Set(texts.flatMap(manifestsInText).map(({ kind }) => EXPLAINERS.get(kind)?.path));
}
