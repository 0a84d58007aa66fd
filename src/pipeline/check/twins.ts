// Folders that hold the same objects are most likely clusters, and nobody has said so with `scopes`.
import { groupBy } from '../../core/grouping.js';
import { quote } from '../../core/words.js';
import { pathsOf } from '../load/layout.js';
import type { Repository } from '../load/repository.js';
import type { FindingRecord } from './finding-log.js';

/** Each pair of folders in which two copies of an object part ways, with the folder above them. */
function forks({ files }: Repository): { parent: string; names: string[] }[] {
  const firstFolders = new Map<string, string[]>();
  return files.flatMap(({ source, manifests }) => {
    const folders = (source && pathsOf(source)[0]?.slice(0, -1)) ?? [];
    return manifests.flatMap(({ resource }) => {
      const key = JSON.stringify(resource);
      const other = firstFolders.get(key) ?? folders;
      firstFolders.set(key, other);
      const at = folders.findIndex((name, index) => name !== other[index]);
      const [left, right] = [other[at], folders[at]];
      return left && right ? [{ parent: folders.slice(0, at).join('/'), names: [left, right] }] : [];
    });
  });
}

function globFor(repository: Repository): string | undefined {
  const byParent = groupBy(forks(repository), ({ parent }) => [parent]);
  const [[parent, found] = []] = [...byParent].sort(([, left], [, right]) => right.length - left.length);
  if (!found) return undefined;
  // At the root, `*` would also take the folders that the clusters share.
  return parent === '' ? `{${[...new Set(found.flatMap(({ names }) => names))].join(',')}}` : `${parent}/*`;
}

/** Gives the first finding of a duplicate a hint that names the glob. */
export function withScopesHint(records: readonly FindingRecord[], repository: Repository): readonly FindingRecord[] {
  const index = records.findIndex(({ rule, scopes }) => rule.id === 'duplicate-resource' && scopes.has(undefined));
  const first = records[index];
  const glob = first && globFor(repository);
  if (!first || glob === undefined) return records;
  const hint = `Several folders hold the same objects. If each is a cluster of its own, set scopes to ${quote(glob)}.`;
  return records.with(index, { ...first, observation: { ...first.observation, hint } });
}
