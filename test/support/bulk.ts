// Manifests in any number and size, for the benchmark and the tests of limits.
import { manifest, yamlOf } from './manifests.js';
import { cacheText } from './texts.js';

export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const numberedMap = (count, make = (index) => index, prefix = 'key') =>
  Object.fromEntries(many(count, (index) => [`${prefix}${index}`, make(index)]));

export const container = (name, envCount = 0) => ({
  name,
  image: 'registry.example.com/operator:1.0.0',
  env: many(envCount, (index) => ({ name: `SETTING_${index}`, value: `value of setting ${index}` })),
  resources: { requests: { cpu: '100m', memory: '64Mi' } },
});

export const deployment = (name, containers) => ({ name, spec: { template: { spec: { containers } } } });

export const csv = (name, deployments) =>
  manifest(
    'operators.coreos.com/v1alpha1',
    'ClusterServiceVersion',
    { name: `${name}.v1.0.0`, namespace: 'ops', uid: '1' },
    { spec: { install: { strategy: 'deployment', spec: { deployments } } } },
  );

export const subscription = (name, config) =>
  manifest(
    'operators.coreos.com/v1alpha1',
    'Subscription',
    { name, namespace: 'ops' },
    { spec: { name, source: 'catalog', sourceNamespace: 'olm', config } },
  );

const shturval = (kind, name, spec) => manifest('ops.shturval.tech/v1beta2', kind, { name }, { spec });

export const serviceConfig = (name, customvalues) => shturval('ShturvalServiceConfig', name, { customvalues });

export const servicePatch = (name, service, patchOrder, customvalues) =>
  shturval('ShturvalServicePatch', name, { shturvalServiceConfigName: service, patchOrder, customvalues });

const deckhouse = (kind, name, spec) => manifest('managed-services.deckhouse.io/v1alpha2', kind, { name }, { spec });

export const cacheClass = (name, spec = {}) =>
  deckhouse('MemcachedClass', name, {
    sizingPolicies: [{ cores: { min: 1, max: 4 }, memory: { min: '256Mi', max: '64Gi' } }],
    topology: { allowedTopologies: ['Ignored'], defaultTopology: 'Ignored' },
    configuration: { threads: 4, maxConnections: 1024, maxItemSize: '1Mi' },
    ...spec,
  });

export const cache = (name, memcachedClassName, cores = 2, size = '1Gi', spec = {}) =>
  deckhouse('Memcached', name, { memcachedClassName, instance: { cpu: { cores }, memory: { size } }, ...spec });

/** Of the built-in class, in many sizes. Every fifth is too large. */
export const cachesText = (count) =>
  many(count, (index) =>
    cacheText({ name: `cache-${index}`, cores: index % 5 === 0 ? 99 : index % 5 }).replace(
      '512Mi',
      `${256 * (1 + (index % 4))}Mi`,
    ),
  ).join('---\n');

export const profile = (name, team) =>
  manifest(
    'cluster.shturval.tech/v1beta1',
    'ClusterProfile',
    { name, namespace: 'kube-system' },
    {
      spec: { customManifests: [{ deployPhase: 'postsscdeploy', clientManifestsSelector: { matchLabels: { team } } }] },
    },
  );

export const secret = (name, team, text) =>
  manifest(
    'v1',
    'Secret',
    { name, namespace: 'kube-system', labels: { 'cluster.shturval.tech/manifest': 'profile', team } },
    { type: 'Opaque', stringData: { 'all.yaml': text } },
  );

export const configMapText = (name, keyCount = 1) =>
  yamlOf(
    manifest('v1', 'ConfigMap', { name }, { data: numberedMap(keyCount, (index) => `value of setting ${index}`) }),
  );

const workloadText = (name) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  namespace: default
  labels:
    app: ${name}
    team: retail
spec:
  replicas: 2
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      containers:
        - name: app
          image: registry.example.com/${name}:1.4.2
          ports:
            - name: http
              containerPort: 8080
          env:
            - name: LOG_LEVEL
              value: info
            - name: REGION
              value: eu
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
            limits:
              memory: 256Mi
          readinessProbe:
            httpGet:
              path: /ready
              port: http
`;

/** Deployments as people write them. */
export const workloadsText = (count) => many(count, (index) => workloadText(`web-${index}`)).join('---\n');
