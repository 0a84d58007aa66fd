// The least valid object of each kind, with room for the fields that a case is about.
import { manifest } from '../../support/manifests.js';

export const named = (apiVersion, kind, rest, metadata = {}) =>
  manifest(apiVersion, kind, { name: 'edge', ...metadata }, rest);
const podSpec = (container = {}, spec = {}) => ({ containers: [{ name: 'app', image: 'web', ...container }], ...spec });
export const pod = (container, spec?, metadata?) => named('v1', 'Pod', { spec: podSpec(container, spec) }, metadata);
export const volume = (source) => pod({}, { volumes: [{ name: 'data', ...source }] });
export const resources = (requests, limits) => pod({ resources: { requests, limits } });
export const workload = (kind, spec, inPod?) =>
  named('apps/v1', kind, {
    spec: {
      selector: { matchLabels: { app: 'web' } },
      template: { metadata: { labels: { app: 'web' } }, spec: podSpec({}, inPod) },
      ...spec,
    },
  });
const jobSpec = (spec = {}) => ({ template: { spec: podSpec({}, { restartPolicy: 'Never' }) }, ...spec });
export const job = (spec, metadata?) => named('batch/v1', 'Job', { spec: jobSpec(spec) }, metadata);
export const cron = (spec) =>
  named('batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: jobSpec() }, ...spec } });
export const service = (spec, metadata?) =>
  named('v1', 'Service', { spec: { ports: [{ port: 80 }], ...spec } }, metadata);
export const withTopologyModes = (mode, hints) =>
  service(
    {},
    {
      annotations: { 'service.kubernetes.io/topology-mode': mode, 'service.kubernetes.io/topology-aware-hints': hints },
    },
  );
export const hinted = (hints) =>
  named('discovery.k8s.io/v1', 'EndpointSlice', {
    addressType: 'IPv4',
    endpoints: [{ addresses: ['10.0.0.1'], hints }],
  });
export const attributes = (rest) => named('storage.k8s.io/v1', 'VolumeAttributesClass', rest);
export const secret = (type, rest) => named('v1', 'Secret', { type: `kubernetes.io/${type}`, ...rest });
export const quota = (spec) => named('v1', 'ResourceQuota', { spec });
export const limit = (rest) => named('v1', 'LimitRange', { spec: { limits: [{ type: 'Container', ...rest }] } });
export const webhook = (rest) =>
  named('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', {
    webhooks: [
      {
        name: 'a.b.c',
        sideEffects: 'None',
        admissionReviewVersions: ['v1'],
        clientConfig: { url: 'https://127.0.0.1' },
        ...rest,
      },
    ],
  });
export const watching = (...resources) =>
  webhook({ rules: [{ apiGroups: ['a.b'], apiVersions: ['v1'], operations: ['*'], resources }] });
export const policy = (expression, rest = {}) =>
  named('admissionregistration.k8s.io/v1', 'ValidatingAdmissionPolicy', {
    spec: {
      matchConstraints: { resourceRules: watching('pods').webhooks[0].rules },
      variables: [{ name: 'size', expression: '1' }],
      validations: [{ expression }],
      ...rest,
    },
  });
export const definition = (root, version = {}) =>
  manifest(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    { name: 'edges.example.com' },
    {
      spec: {
        group: 'example.com',
        scope: 'Cluster',
        names: { kind: 'Edge', plural: 'edges' },
        versions: [
          {
            name: 'v1',
            served: true,
            storage: true,
            schema: { openAPIV3Schema: { type: 'object', ...root } },
            ...version,
          },
        ],
      },
    },
  );
export const property = (spec) => definition({ properties: { spec } });
export const ruled = (rule, rest = {}) => ({ type: 'integer', 'x-kubernetes-validations': [{ rule, ...rest }] });
export const TEXT = { type: 'string' };
export const PRESERVE = { 'x-kubernetes-preserve-unknown-fields': true };
export const spread = (rest) => ({ maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule', ...rest });
export const BY_APP = { labelSelector: { matchLabels: { app: 'web' } }, matchLabelKeys: ['app'] };
export const apart = (term) => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'zone', ...term }] } },
});
export const LABELLED = { labels: { app: 'web' } };
