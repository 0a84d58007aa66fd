import { manifest } from '../support/manifests.js';

export const CHECK = '/v1/cluster-profiles/check';
export const BUILD = '/v1/cluster-profiles/build';
export const MARKER = 'cluster.shturval.tech/manifest';
export const AGGREGATED = { 'rbac.shturval.tech/shturval-cluster-manager-aggregated-role': 'true' };
export const MANAGER_ROLE = 'shturval-cluster-manager-role';
export const TEAM = { matchLabels: { team: 'a' } };

export const profileWith = (spec, name = 'edge') =>
  manifest('cluster.shturval.tech/v1beta1', 'ClusterProfile', { name, namespace: 'kube-system' }, { spec });

export const entry = (side, selector = TEAM) => ({
  deployPhase: 'postsscdeploy',
  [`${side}ManifestsSelector`]: selector,
});

export const profile = (side, selector = TEAM, name = 'edge') =>
  profileWith({ customManifests: [entry(side, selector)] }, name);

export const defaultProfile = (spec) => profileWith(spec, 'default-client-cluster-profile');

export const secret = (stringData, metadata = {}) =>
  manifest(
    'v1',
    'Secret',
    { name: 'extras', namespace: 'kube-system', labels: { [MARKER]: '', team: 'a' }, ...metadata },
    { type: 'Opaque', stringData },
  );

const POD_SPEC = '{containers: [{name: app, image: app}]}';
const WORKLOAD_SPEC = `{selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: ${POD_SPEC}}}`;

/** The least that the API server takes of the kinds that need a spec. */
const SPECS = {
  Pod: POD_SPEC,
  Deployment: WORKLOAD_SPEC,
  DaemonSet: WORKLOAD_SPEC,
  Job: '{template: {spec: {restartPolicy: Never, containers: [{name: app, image: app}]}}}',
  Service: '{ports: [{port: 80}]}',
  PersistentVolume: '{capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}',
};

export const object = (apiVersion, kind, name = 'one', namespace = '') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${namespace && `  namespace: ${namespace}\n`}` +
  (Object.hasOwn(SPECS, kind) ? `spec: ${SPECS[kind]}\n` : '');

export const CONFIG_MAP = object('v1', 'ConfigMap');
export const POD = object('v1', 'Pod');

export const role = (name, labels, rest) =>
  manifest('rbac.authorization.k8s.io/v1', 'ClusterRole', { name, labels }, rest);

export const creates = (group, ...resources) => ({ rules: [{ apiGroups: [group], resources, verbs: ['create'] }] });

export const gathers = (...labelSets) => ({
  aggregationRule: { clusterRoleSelectors: labelSets.map((matchLabels) => ({ matchLabels })) },
});

export const managerPatch = (name, patchOrder, roleAggregateLabels) =>
  manifest(
    'ops.shturval.tech/v1beta2',
    'ShturvalServicePatch',
    { name },
    {
      spec: {
        shturvalServiceConfigName: 'shturval-cluster-manager',
        patchOrder,
        customvalues: { roleAggregateLabels },
      },
    },
  );

export const secretsOf = (report, side) =>
  report.results[0].status.extraManifestsStatus.manifestsStatus[0][`${side}ManifestsStatus`];

/** The rules of all findings but notes. */
export const complaints = (report) =>
  report.findings.filter(({ severity }) => severity !== 'note').map(({ rule }) => rule);
