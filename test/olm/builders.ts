import { manifest } from '../support/manifests.js';

const OLM = 'operators.coreos.com/v1alpha1';

const WANT = 'container=manager&requests=cpu=400m';
export const PATCH = `/v1/csv/patch?${WANT}`;
export const DRIFT = `/v1/csv/drift?${WANT}`;
export const INSPECT = '/v1/csv/inspect';

export const cpu = (request, limit?) => ({
  ...(request && { requests: { cpu: request } }),
  ...(limit && { limits: { cpu: limit } }),
});

export const container = (name, resources?, rest = {}) => ({
  name,
  image: 'example.com/ledger:1',
  ...(resources !== undefined && { resources }),
  ...rest,
});

export const deployment = (name, containers, pod = {}, spec = {}) => ({
  name,
  spec: {
    selector: { matchLabels: { app: name } },
    ...spec,
    template: { metadata: { labels: { app: name } }, spec: { containers, ...pod } },
  },
});

/** From a cluster, unless `metadata` takes the uid away. */
export const csv = (deployments, metadata = {}) =>
  manifest(
    OLM,
    'ClusterServiceVersion',
    { name: 'ledger.v1.0.0', namespace: 'ops', uid: 'a1', ...metadata },
    { spec: { displayName: 'Ledger', install: { strategy: 'deployment', spec: { deployments } } } },
  );

export const BUNDLE = { uid: undefined, namespace: 'placeholder' };

export const managerCsv = (resources?, metadata = {}) =>
  csv([deployment('ledger', [container('manager', resources)])], metadata);

export const sidecarCsv = (metadata = {}, manager = cpu('800m')) =>
  csv([deployment('ledger', [container('proxy', cpu('10m')), container('manager', manager)])], metadata);

export const subscription = (config?, { metadata = {}, spec = {}, ...rest } = {}) =>
  manifest(
    OLM,
    'Subscription',
    { name: 'ledger', namespace: 'ops', ...metadata },
    { spec: { name: 'ledger', source: 'catalog', sourceNamespace: 'olm', config, ...spec }, ...rest },
  );

export const withSpec = (found, spec) => ({ ...found, spec: { ...found.spec, ...spec } });

export const operatorGroup = (spec, name = 'ops') =>
  manifest('operators.coreos.com/v1', 'OperatorGroup', { name, namespace: 'ops' }, { spec });

export const limitRange = (limit, namespace = 'ops') =>
  manifest('v1', 'LimitRange', { name: 'bounds', namespace }, { spec: { limits: [{ type: 'Container', ...limit }] } });

export const runningDeployment = (resources, metadata = {}) =>
  manifest(
    'apps/v1',
    'Deployment',
    { name: 'ledger', namespace: 'ops', ...metadata },
    { spec: { template: { spec: { containers: [container('manager', resources)] } } } },
  );

export const pod = (resources, owner = 'ledger', sidecars = []) =>
  manifest(
    'v1',
    'Pod',
    { name: `${owner}-5d8f-abcde`, namespace: 'ops', ownerReferences: [{ kind: 'ReplicaSet', name: `${owner}-5d8f` }] },
    { spec: { containers: [container('manager', resources), ...sidecars] } },
  );

export const podSpecOf = (found, index = 0) => found.spec.install.spec.deployments[index].spec.template.spec;
