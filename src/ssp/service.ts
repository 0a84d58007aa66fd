import { groupBy } from '../core/grouping.js';
import type { Manifest, ManifestSet } from '../core/manifest.js';
import { CONFIG, PATCH } from './kinds.js';
import { comparePatches, type Layer, serviceNameOf } from './layer.js';

export interface Service {
  readonly name: string;
  readonly config: Layer | undefined;
  /** Those that could be read, lowest priority first. */
  readonly patches: readonly Layer[];
}

/** The manifests that a cluster would keep. */
export function currentManifests(bundle: ManifestSet): Manifest[] {
  return [...bundle.latest(CONFIG), ...bundle.latest(PATCH)];
}

export function groupByService(manifests: readonly Manifest[]): ReadonlyMap<string, readonly Manifest[]> {
  return groupBy(manifests, (manifest) => [serviceNameOf(manifest) || undefined]);
}

export function serviceOf(name: string, layers: readonly Layer[]): Service {
  return {
    name,
    config: layers.findLast(({ isPatch }) => !isPatch),
    patches: layers.filter(({ isPatch, isReadable }) => isPatch && isReadable).sort(comparePatches),
  };
}

/** Lowest priority first. */
export function layersOf({ config, patches }: Service): readonly Layer[] {
  return config ? [config, ...patches] : patches;
}

/** Tells whether the platform promises to apply the patches. */
export function isApplied({ config, patches }: Service): boolean {
  return (config?.mode ?? 'auto') === 'auto' || patches.some(({ mode }) => mode === 'auto');
}
