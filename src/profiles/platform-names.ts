// The kinds, labels and names that Shturval fixes.
import type { Kind } from '../core/manifest.js';
import type { PolicyRule } from '../kube/rbac.js';

export const SYSTEM_NAMESPACE = 'kube-system';
export const DEFAULT_PROFILE = 'default-client-cluster-profile';
export const KNOWN_PHASE = 'postsscdeploy';

export const MANIFEST_LABEL = 'cluster.shturval.tech/manifest';
export const PROFILE_LABEL = 'cluster.shturval.tech/profile';
export const AGGREGATION_LABEL = 'rbac.shturval.tech/shturval-cluster-manager-aggregated-role';

export const MANAGER_SERVICE = 'shturval-cluster-manager';
export const MANAGER_ROLE = 'shturval-cluster-manager-role';

/** The new cluster, and the management cluster. */
export const SIDES = ['client', 'platform'] as const;
export type Side = (typeof SIDES)[number];

export const PROFILE: Kind = {
  group: 'cluster.shturval.tech',
  kind: 'ClusterProfile',
  versions: ['v1beta1'],
  namespaced: true,
  defaultNamespace: SYSTEM_NAMESPACE,
  failuresIn: (status) =>
    status
      .at('extraManifestsStatus', 'manifestsStatus')
      .items()
      .flatMap((entry) => SIDES.flatMap((side) => entry.at(`${side}ManifestsStatus`).items()))
      .filter((secret) => secret.at('status').value === 'incorrect'),
};

export const SECRET: Kind = {
  group: '',
  kind: 'Secret',
  versions: ['v1'],
  namespaced: true,
  defaultNamespace: SYSTEM_NAMESPACE,
};

export const CLUSTER_ROLE: Kind = {
  group: 'rbac.authorization.k8s.io',
  kind: 'ClusterRole',
  versions: ['v1'],
  namespaced: false,
};

/** The API groups that the platform side takes, with the resources that the cluster manager may create as shipped. */
export const ALLOWED_GROUPS: ReadonlyMap<string, readonly string[]> = new Map([
  ['', ['configmaps', 'events', 'namespaces', 'secrets']],
  ['apps', ['deployments']],
  ['authorization.k8s.io', ['selfsubjectaccessreviews']],
  ['coordination.k8s.io', ['leases']],
  ['cluster.x-k8s.io', ['*']],
  ['bootstrap.cluster.x-k8s.io', ['kubeadmconfigs']],
  ['controlplane.cluster.x-k8s.io', ['kubeadmcontrolplanes']],
  [
    'infrastructure.cluster.x-k8s.io',
    ['ipaddresses', 'ippools', 'ovirtproviders', 'shturvalproviders', 'vcdclusters', 'vsphereclusteridentities'],
  ],
  ['auth.shturval.tech', ['authoidcclients']],
  ['cluster.shturval.tech', ['clusterconfigs', 'clusterinfoes', 'clusterprofiles']],
  ['node.shturval.tech', ['nodeconfigitems']],
  ['ops.shturval.tech', ['shturvalserviceconfigs']],
  ['permissions.shturval.tech', ['grouproles', 'tenants']],
  ['update.shturval.tech', ['shturvalupdates']],
  ['observability.kaasops.io', ['vectorpipelines']],
  [
    'operator.victoriametrics.com',
    ['vlsingles', 'vmagents', 'vmalertmanagerconfigs', 'vmalerts', 'vmrules', 'vmusers'],
  ],
]);

export const BUILT_IN_PERMISSIONS: readonly PolicyRule[] = Array.from(ALLOWED_GROUPS, ([group, resources]) => ({
  apiGroups: [group],
  resources,
  verbs: ['create'],
}));
