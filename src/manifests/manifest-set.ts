import type { Kind, Manifest, ManifestSet } from '../core/manifest.js';
import { cached } from '../kube/cached.js';

/** A manifest with no apiVersion is taken by its kind, so that it gets an error instead of being passed over. */
export function isOfKind(manifest: Manifest, kind: Kind): boolean {
  if (manifest.kind !== kind.kind) return false;
  return manifest.group === kind.group || manifest.resource.apiVersion === '' || kind.anyGroup === true;
}

function namespaceOf(manifest: Manifest, kind: Kind): string | undefined {
  return kind.namespaced ? (manifest.namespace ?? kind.defaultNamespace) : undefined;
}

/** Equal for two manifests of one resource. Undefined for one with no name, and for a sample. */
export function identityOf(manifest: Manifest, kind: Kind): string | undefined {
  return manifest.name === '' || kind.repeats ? undefined : `${namespaceOf(manifest, kind) ?? ''}/${manifest.name}`;
}

function lastOfEach(manifests: readonly Manifest[], kind: Kind): Manifest[] {
  const last = new Map<string | Manifest, Manifest>();
  for (const manifest of manifests) last.set(identityOf(manifest, kind) ?? manifest, manifest);
  return [...last.values()];
}

function cachedByKind(select: (kind: Kind) => readonly Manifest[]): (kind: Kind) => readonly Manifest[] {
  const cache = new Map<Kind, readonly Manifest[]>();
  return (kind) => {
    return cached(cache, kind, () => select(kind));
  };
}

function manifestSetFrom(ofKinds: ManifestSet['ofKinds']): ManifestSet {
  const ofKind = cachedByKind((kind) => ofKinds([kind]));
  return { ofKind, ofKinds, latest: cachedByKind((kind) => lastOfEach(ofKind(kind), kind)) };
}

export function manifestSetOf(manifests: readonly Manifest[]): ManifestSet {
  return manifestSetFrom((kinds) => manifests.filter((manifest) => kinds.some((kind) => isOfKind(manifest, kind))));
}

/** Tells whether a manifest names one of `others`. Namespaces count only where both give one. */
function namedBy(others: readonly Manifest[], kind: Kind): (manifest: Manifest) => boolean {
  const namespacesByName = new Map<string, Set<string | undefined>>();
  for (const other of others) {
    const namespaces = namespacesByName.get(other.name) ?? new Set();
    namespacesByName.set(other.name, namespaces.add(namespaceOf(other, kind)));
  }
  return (manifest) => {
    const namespaces = namespacesByName.get(manifest.name);
    const namespace = namespaceOf(manifest, kind);
    return !!namespaces && (namespace === undefined || namespaces.has(undefined) || namespaces.has(namespace));
  };
}

/** The context, then the request. What the request has, or had in `previous`, is gone from the context. */
export function withContext(context: ManifestSet, request: ManifestSet, previous?: ManifestSet): ManifestSet {
  function supersededOf(kind: Kind): Manifest[] {
    const candidates = context.ofKind(kind);
    if (candidates.length === 0 || kind.repeats) return [];
    return candidates.filter(namedBy([...request.ofKind(kind), ...(previous?.ofKind(kind) ?? [])], kind));
  }

  return manifestSetFrom((kinds) => {
    const superseded = new Set(kinds.flatMap(supersededOf));
    return [...context.ofKinds(kinds).filter((manifest) => !superseded.has(manifest)), ...request.ofKinds(kinds)];
  });
}
