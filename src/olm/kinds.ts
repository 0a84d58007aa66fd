import type { Kind } from '../core/manifest.js';

const group = 'operators.coreos.com';

/** Some published bundles name a wrong group, and OLM installs them all the same. */
export const CSV: Kind = {
  group,
  kind: 'ClusterServiceVersion',
  versions: ['v1alpha1'],
  namespaced: true,
  anyGroup: true,
  failuresIn: (status) => (status.at('phase').value === 'Failed' ? [status] : []),
};
export const SUBSCRIPTION: Kind = { group, kind: 'Subscription', versions: ['v1alpha1'], namespaced: true };
export const OPERATOR_GROUP: Kind = { group, kind: 'OperatorGroup', versions: ['v1', 'v1alpha2'], namespaced: true };
export const CATALOG_SOURCE: Kind = { group, kind: 'CatalogSource', versions: ['v1alpha1'], namespaced: true };
export const LIMIT_RANGE: Kind = { group: '', kind: 'LimitRange', versions: ['v1'], namespaced: true };
export const DEPLOYMENT: Kind = { group: 'apps', kind: 'Deployment', versions: ['v1'], namespaced: true };
export const POD: Kind = { group: '', kind: 'Pod', versions: ['v1'], namespaced: true };
export const POD_METRICS: Kind = {
  group: 'metrics.k8s.io',
  kind: 'PodMetrics',
  versions: ['v1beta1'],
  namespaced: true,
  repeats: true,
};
export const CLUSTER_EXTENSION: Kind = {
  group: 'olm.operatorframework.io',
  kind: 'ClusterExtension',
  versions: ['v1'],
  namespaced: false,
};
/** With a mistyped group it must not be passed over, since then nothing would be held to it. */
export const OPERATOR_RESOURCES: Kind = {
  group: 'lotse',
  kind: 'OperatorResources',
  versions: ['v1'],
  namespaced: true,
  anyGroup: true,
  duplicatesConflict: true,
};
