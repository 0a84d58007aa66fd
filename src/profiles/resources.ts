// From a kind to the resource that roles name.
import type { Manifest, ManifestSet } from '../core/manifest.js';
import { valueAt } from '../kube/json.js';
import { builtInKind, guessResource } from '../kube/kinds.js';
import { dnsLabelFault } from '../kube/names.js';
import { CRD } from '../manifests/index.js';
import { ALLOWED_GROUPS } from './platform-names.js';

export interface ResourceInfo {
  readonly resource: string;
  /** Undefined when the scope is not known. */
  readonly namespaced?: boolean;
  readonly isGuessed?: true;
}

export type ResourceOf = (manifest: Manifest) => ResourceInfo;

/** The allowed groups that Kubernetes itself serves, so that all their kinds are known. */
export const KUBERNETES_GROUPS = ['', 'apps', 'authorization.k8s.io', 'coordination.k8s.io'];

/** Custom kinds that are known to be namespaced, by group or by kind. The vendor's table gives no scopes. */
const NAMESPACED = new Set([
  'cluster.x-k8s.io',
  'bootstrap.cluster.x-k8s.io',
  'controlplane.cluster.x-k8s.io',
  'operator.victoriametrics.com',
  'infrastructure.cluster.x-k8s.io/VCDCluster',
  'observability.kaasops.io/VectorPipeline',
  'cluster.shturval.tech/ClusterProfile',
  'ops.shturval.tech/ShturvalServicePatch',
]);

function definedResources(known: ManifestSet): Map<string, ResourceInfo> {
  const defined = new Map<string, ResourceInfo>();
  for (const { value } of known.latest(CRD)) {
    const [group, scope] = ['group', 'scope'].map((key) => valueAt(value, ['spec', key]));
    const [kind, resource] = ['kind', 'plural'].map((key) => valueAt(value, ['spec', 'names', key]));
    if (typeof group !== 'string' || typeof kind !== 'string' || typeof resource !== 'string') continue;
    if (!group.includes('.') || dnsLabelFault(resource)) continue;
    defined.set(`${group}/${kind}`, { resource, namespaced: scope !== 'Cluster' });
  }
  return defined;
}

/** The authors of CRDs write English plurals, where Kubernetes' own guess would be "patchs" and "gatewaies". */
function pluralOf(kind: string): string {
  const singular = kind.toLowerCase();
  if (/(?:[cs]h|x|info)$/.test(singular)) return `${singular}es`;
  return /[aeou]y$/.test(singular) ? `${singular}s` : guessResource(kind);
}

/** The vendor's table names resources only, so a kind's plural is a guess unless it stands there. */
function inferredResource({ group, kind }: Manifest): ResourceInfo {
  const resource = pluralOf(kind);
  const isListed = !KUBERNETES_GROUPS.includes(group) && ALLOWED_GROUPS.get(group)?.includes(resource);
  const isNamespaced = NAMESPACED.has(group) || NAMESPACED.has(`${group}/${kind}`);
  return { resource, ...(isNamespaced && { namespaced: true }), ...(!isListed && { isGuessed: true }) };
}

/** Asks the known CRDs, then the tables, and then guesses. */
export function resourceFinder(known: ManifestSet): ResourceOf {
  const defined = definedResources(known);
  return (manifest) =>
    defined.get(`${manifest.group}/${manifest.kind}`) ??
    builtInKind(manifest.group, manifest.kind) ??
    inferredResource(manifest);
}
