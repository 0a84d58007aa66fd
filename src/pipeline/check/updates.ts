// Which manifest of `previous` a manifest replaces.
import { groupBy } from '../../core/grouping.js';
import type { Manifest } from '../../core/manifest.js';

function identityOf({ group, kind, namespace = '', name }: Manifest): string {
  return `${group}/${kind}/${namespace}/${name}`;
}

/**
 * A repository without scopes may hold one name many times, for as many clusters. Comparing two of those would be a
 * false alarm, so a name that is not unique must also be in the same file.
 */
export function previousFinder(
  manifests: readonly Manifest[],
  previous: readonly Manifest[],
): (manifest: Manifest) => Manifest | undefined {
  const keysOf = (manifest: Manifest): string[] => [identityOf(manifest), `${identityOf(manifest)}\n${manifest.file}`];
  const index = (list: readonly Manifest[]) =>
    groupBy(
      list.filter(({ name }) => name !== ''),
      keysOf,
    );
  let indexes: ReadonlyMap<string, readonly Manifest[]>[] | undefined;
  return (manifest) => {
    if (previous.length === 0) return undefined;
    indexes ??= [index(manifests), index(previous)];
    const [now, before] = indexes;
    const key = keysOf(manifest).find((each) => now?.get(each)?.length === 1 && before?.get(each)?.length === 1);
    return key === undefined ? undefined : before?.get(key)?.[0];
  };
}
