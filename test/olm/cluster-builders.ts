// Several operators with what runs of them, and what is wanted of them.
import { manifest } from '../support/manifests.js';

export const INVENTORY = '/v1/csv/inventory';
export const LESS_CPU = [{ container: 'manager', requests: { cpu: '400m' } }];

export const requesting = (cpu, memory = '64Mi') => ({ requests: { cpu, memory } });

/** Takes `{ name: resources }`. */
const containersOf = (blocks) =>
  Object.entries(blocks).map(([name, resources]) => ({ name, image: 'example', resources }));
const USUAL = { proxy: requesting('10m', '16Mi'), manager: requesting('800m') };

export function entry(name, blocks = USUAL, { replicas = 1, init = undefined } = {}) {
  const labels = { app: 'demo' };
  const spec = { containers: containersOf(blocks), ...(init && { initContainers: containersOf(init) }) };
  return { name, spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } } };
}

export function operator(
  name,
  deployments = [entry(name)],
  { version = '1.0.0', status = { phase: 'Succeeded' }, ...metadata } = {},
) {
  const installModes = [{ type: 'AllNamespaces', supported: true }];
  const spec = { displayName: name, version, installModes, install: { strategy: 'deployment', spec: { deployments } } };
  const header = { name: `${name}.v${version}`, namespace: 'ops', ...metadata };
  return manifest('operators.coreos.com/v1alpha1', 'ClusterServiceVersion', header, {
    spec,
    ...(status && { status }),
  });
}

export const bundle = (name, deployments?) =>
  operator(name, deployments, { version: '2.0.0', namespace: 'placeholder', status: null });

export function subscriptionOf(name, resources, namespace = 'ops') {
  const spec = { name, source: 'catalog', sourceNamespace: 'olm', config: { resources } };
  return manifest('operators.coreos.com/v1alpha1', 'Subscription', { name, namespace }, { spec });
}

export const wanted = (csv, overrides = LESS_CPU, spec = {}, metadata = {}) =>
  manifest(
    'lotse/v1',
    'OperatorResources',
    { name: csv.replace('*', 'all'), namespace: 'ops', ...metadata },
    { spec: { csv, overrides, ...spec } },
  );

export const deploymentOf = ({ name, spec }, metadata = {}) =>
  manifest('apps/v1', 'Deployment', { name, namespace: 'ops', ...metadata }, { spec });

const podName = (deployment, suffix = 'x2k4q') => `${deployment}-6d5f7c9b8-`.slice(0, 58) + suffix;

export function podOf({ name, spec }, status = {}, owner = { kind: 'ReplicaSet', name: `${name}-6d5f7c9b8` }) {
  const metadata = {
    name: podName(name),
    namespace: 'ops',
    ownerReferences: [{ apiVersion: 'apps/v1', uid: '1', ...owner }],
  };
  return manifest('v1', 'Pod', metadata, { spec: spec.template.spec, status });
}

export const KILLED = { containerStatuses: [{ name: 'manager', lastState: { terminated: { reason: 'OOMKilled' } } }] };

/** Takes `{ container: [cpu, memory] }`. */
export function sample(deployment, usages, { suffix = undefined, namespace = 'ops' } = {}) {
  const containers = Object.entries(usages).map(([name, [cpu, memory = '20Mi']]) => ({ name, usage: { cpu, memory } }));
  return manifest(
    'metrics.k8s.io/v1beta1',
    'PodMetrics',
    { name: podName(deployment, suffix), namespace },
    { containers },
  );
}

export function extension(name, resources?, namespace = 'ops') {
  const source = { sourceType: 'Catalog', catalog: { packageName: `${name}-package` } };
  const config = resources && { configType: 'Inline', inline: { deploymentConfig: { resources } } };
  const spec = { namespace, serviceAccount: { name: 'installer' }, source, ...(config && { config }) };
  return manifest('olm.operatorframework.io/v1', 'ClusterExtension', { name }, { spec });
}

export const ownedBy = (name, metadata = {}) => ({
  labels: { 'olm.operatorframework.io/owner-kind': 'ClusterExtension', 'olm.operatorframework.io/owner-name': name },
  ...metadata,
});
