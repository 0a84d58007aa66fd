import { type OpenFile, textOf } from '../input/workspace.js';
import type { Operation } from '../spec.js';
import { manifestsInText } from '../yaml.js';

const PATH_BY_KIND = new Map<unknown, string>([
  ['ClusterServiceVersion', '/v1/csv/inspect'],
  ['K10', '/v1/kasten/resources'],
  ['ShturvalServiceConfig', '/v1/ssp/merge'],
  ['ShturvalServicePatch', '/v1/ssp/merge'],
  ['Memcached', '/v1/memcached/validate'],
  ['MemcachedClass', '/v1/memcached/validate'],
  ['ClusterProfile', '/v1/cluster-profiles/check'],
]);

/** Where to go with manifests that were pasted under the wrong operation. */
export function suitableOperations(files: readonly OpenFile[], operations: readonly Operation[]): Operation[] {
  const paths = new Set(
    files.flatMap((file) => manifestsInText(textOf(file)).map(({ kind }) => PATH_BY_KIND.get(kind))),
  );
  return operations.filter(({ path }) => paths.has(path));
}
