// Edges that a single change to a seed does not reach. Each row has the end of the path of the error, or OK.
// The cluster suite asks the real API server about every row.
import { manifest } from '../../support/manifests.js';

export const OK = '';

const named = (apiVersion, kind, rest, metadata = {}) =>
  manifest(apiVersion, kind, { name: 'edge', ...metadata }, rest);
const podSpec = (container = {}, spec = {}) => ({ containers: [{ name: 'app', image: 'web', ...container }], ...spec });
const pod = (container, spec?, metadata?) => named('v1', 'Pod', { spec: podSpec(container, spec) }, metadata);
const volume = (source) => pod({}, { volumes: [{ name: 'data', ...source }] });
const resources = (requests, limits) => pod({ resources: { requests, limits } });
const workload = (kind, spec, inPod?) =>
  named('apps/v1', kind, {
    spec: {
      selector: { matchLabels: { app: 'web' } },
      template: { metadata: { labels: { app: 'web' } }, spec: podSpec({}, inPod) },
      ...spec,
    },
  });
const jobSpec = (spec = {}) => ({ template: { spec: podSpec({}, { restartPolicy: 'Never' }) }, ...spec });
const job = (spec, metadata?) => named('batch/v1', 'Job', { spec: jobSpec(spec) }, metadata);
const cron = (spec) =>
  named('batch/v1', 'CronJob', { spec: { schedule: '@daily', jobTemplate: { spec: jobSpec() }, ...spec } });
const service = (spec, metadata?) => named('v1', 'Service', { spec: { ports: [{ port: 80 }], ...spec } }, metadata);
const secret = (type, rest) => named('v1', 'Secret', { type: `kubernetes.io/${type}`, ...rest });
const quota = (spec) => named('v1', 'ResourceQuota', { spec });
const limit = (rest) => named('v1', 'LimitRange', { spec: { limits: [{ type: 'Container', ...rest }] } });
const webhook = (rest) =>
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
const watching = (...resources) =>
  webhook({ rules: [{ apiGroups: ['a.b'], apiVersions: ['v1'], operations: ['*'], resources }] });
const definition = (root, version = {}) =>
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
const property = (spec) => definition({ properties: { spec } });
const ruled = (rule, rest = {}) => ({ type: 'integer', 'x-kubernetes-validations': [{ rule, ...rest }] });
const TEXT = { type: 'string' };
const PRESERVE = { 'x-kubernetes-preserve-unknown-fields': true };
const spread = (rest) => ({ maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule', ...rest });
const BY_APP = { labelSelector: { matchLabels: { app: 'web' } }, matchLabelKeys: ['app'] };
const apart = (term) => ({
  affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'zone', ...term }] } },
});
const LABELLED = { labels: { app: 'web' } };

const each = (values, make, expected) => values.map((value) => [JSON.stringify(value), make(value), expected]);

export const CASES = [
  ['a prefix that ends in a dash', pod({}, {}, { name: undefined, generateName: 'web-' }), OK],
  ['a prefix that ends in a dot', pod({}, {}, { name: undefined, generateName: 'web.' }), 'generateName'],
  [
    'annotations of 256 KiB in two-byte letters',
    pod({}, {}, { annotations: { a: 'é'.repeat(131_072) } }),
    'annotations',
  ],
  ['both ways to delete dependents', pod({}, {}, { finalizers: ['orphan', 'foregroundDeletion'] }), 'finalizers'],
  ['a StatefulSet with a dot', { ...workload('StatefulSet', {}), metadata: { name: 'a.b' } }, 'name'],
  ['a Lease with a plain finalizer', named('coordination.k8s.io/v1', 'Lease', {}, { finalizers: ['cleanup'] }), OK],
  ['a ConfigMap with one', named('v1', 'ConfigMap', {}, { finalizers: ['cleanup'] }), 'finalizers/0'],
  ['a LimitRange with no name', named('v1', 'LimitRange', {}, { name: undefined }), OK],
  ['a budget with capitals', named('policy/v1', 'PodDisruptionBudget', {}, { name: 'Web' }), OK],

  ['a request that rounds up to its limit', resources({ cpu: '0.0009' }, { cpu: '0.0001' }), OK],
  ['a device with a limit alone', resources({}, { 'example.com/gpu': 1 }), OK],
  ['a device with a request alone', resources({ 'example.com/gpu': 1 }, {}), 'example.com/gpu'],
  ['half a device', resources({}, { 'example.com/gpu': 0.5 }), 'example.com/gpu'],
  ['half a huge page', resources({ cpu: 1 }, { 'hugepages-2Mi': '3Mi' }), 'hugepages-2Mi'],
  ['huge pages alone', resources({}, { 'hugepages-2Mi': '2Mi' }), 'hugepages-2Mi'],
  [
    'a pod that requests less than its container',
    pod({ resources: { limits: { cpu: 2 } } }, { resources: { requests: { cpu: 1 } } }),
    'cpu',
  ],
  ['a sleep beyond the grace period', pod({ lifecycle: { preStop: { sleep: { seconds: 31 } } } }), 'seconds'],
  ['a sleep of 0', pod({ lifecycle: { preStop: { sleep: { seconds: 0 } } } }), OK],
  ['a negative grace period', workload('Deployment', {}, { terminationGracePeriodSeconds: -1 }), OK],
  [
    'a port twice on the host network',
    pod({ ports: [{ containerPort: 80 }, { containerPort: 80 }] }, { hostNetwork: true }),
    'hostPort',
  ],
  ['a port twice', pod({ ports: [{ containerPort: 80 }, { containerPort: 80 }] }), OK],
  ['the old name of serviceAccountName', pod({}, { serviceAccount: 'Web' }), 'serviceAccount'],
  ['a gate beside a node', pod({}, { nodeName: 'one', schedulingGates: [{ name: 'a' }] }), 'nodeName'],
  [
    'a debug container from the start',
    pod({}, { ephemeralContainers: [{ name: 'a', image: 'a' }] }),
    'ephemeralContainers',
  ],
  ['a mirror pod with no node', pod({}, {}, { annotations: { 'kubernetes.io/config.mirror': 'a' } }), 'nodeName'],
  [
    'SYS_ADMIN with no escalation',
    pod({ securityContext: { allowPrivilegeEscalation: false, capabilities: { add: ['SYS_ADMIN'] } } }),
    OK,
  ],
  [
    'two AppArmor profiles for a container',
    pod(
      { securityContext: { appArmorProfile: { type: 'Unconfined' } } },
      {},
      { annotations: { 'container.apparmor.security.beta.kubernetes.io/app': 'runtime/default' } },
    ),
    'type',
  ],
  [
    'a spread key that the selector has',
    pod({}, { topologySpreadConstraints: [spread(BY_APP)] }, LABELLED),
    'matchLabelKeys/0',
  ],
  ['the same in a template', workload('Deployment', {}, { topologySpreadConstraints: [spread(BY_APP)] }), OK],
  ['an affinity key that the selector has', pod({}, apart(BY_APP), LABELLED), 'matchLabelKeys/0'],
  ['the same in a template', workload('Deployment', {}, apart(BY_APP)), OK],
  [
    'a token for five minutes',
    volume({ projected: { sources: [{ serviceAccountToken: { path: 'a', expirationSeconds: 300 } }] } }),
    'expirationSeconds',
  ],
  ['a token with no path', volume({ projected: { sources: [{ serviceAccountToken: {} }] } }), 'path'],
  ['a repository with no address', volume({ gitRepo: {} }), 'repository'],
  ['a Flocker volume with no data set', volume({ flocker: {} }), 'flocker'],
  ['an Azure blob with no URL', volume({ azureDisk: { diskName: 'a', diskURI: '/subscriptions/a' } }), 'diskURI'],
  ['a managed Azure disk', volume({ azureDisk: { kind: 'Managed', diskName: 'a', diskURI: '/subscriptions/a' } }), OK],
  [
    'an option in the name of Kubernetes',
    volume({ flexVolume: { driver: 'a', options: { 'kubernetes.io/a': 'b' } } }),
    'kubernetes.io/a',
  ],
  ...each(['.', '_a._b.c', 'a_b.c.'], (search) => pod({}, { dnsConfig: { searches: [search] } }), OK),
  ...each(['a..b', 'a_.b', 'A.b'], (search) => pod({}, { dnsConfig: { searches: [search] } }), 'searches/0'),
  ...each(['010.1.1.1', '::ffff:1.2.3.4', '2001:DB8::1'], (ip) => pod({}, { hostAliases: [{ ip }] }), OK),
  ...each(['1.2.3', 'fe80::1%eth0', '1::2::3'], (ip) => pod({}, { hostAliases: [{ ip }] }), 'ip'),

  [
    'minReadySeconds at the default deadline',
    workload('Deployment', { minReadySeconds: 600 }),
    'progressDeadlineSeconds',
  ],
  [
    'a surge beside the default maxUnavailable',
    workload('DaemonSet', { updateStrategy: { rollingUpdate: { maxSurge: 1 } } }),
    'maxSurge',
  ],
  ['a StatefulSet with no Service', workload('StatefulSet', {}), OK],
  [
    'a claim template with no name',
    workload('StatefulSet', {
      volumeClaimTemplates: [{ spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: 1 } } } }],
    }),
    'name',
  ],
  ['a Job of 64 characters', job({}, { name: 'a'.repeat(64) }), 'name'],
  ['an indexed Job with no counts', job({ completionMode: 'Indexed' }), OK],
  ['an indexed Job with a dot', job({ completionMode: 'Indexed' }, { name: 'a.b' }), 'name'],
  ['a selector that the server does not make', job({ selector: { matchLabels: { app: 'web' } } }), 'selector'],
  ...each(
    ['@every 1.5h', '@every 0', ' 0  0 * * ? ', '0,,5 1/2 * * sun-sat', '*-5 * * * *', '+5 * * * *'],
    (schedule) => cron({ schedule }),
    OK,
  ),
  ...each(
    ['@reboot', '@every 1d', '@Daily', '*/0 * * * *', '5-1 * * * *', '0 0 L * *', '0 0 0 * *', '0 0 * * * *'],
    (schedule) => cron({ schedule }),
    'schedule',
  ),
  ...each(
    [
      'UTC',
      'Etc/GMT+3',
      'Asia/Kolkata',
      'Europe/Kyiv',
      'US/Pacific',
      'CET',
      'EST5EDT',
      'America/Argentina/Buenos_Aires',
    ],
    (timeZone) => cron({ timeZone }),
    OK,
  ),
  ...each(
    ['', 'Local', 'utc', 'Europe/berlin', 'EUROPE/BERLIN', 'PST', 'MSK', '+03:00', 'UTC+3', 'GMT+3'],
    (timeZone) => cron({ timeZone }),
    'timeZone',
  ),

  ['two families with no policy', service({ ipFamilies: ['IPv4', 'IPv6'] }), 'ipFamilyPolicy'],
  ['a loopback address from outside', service({ externalIPs: ['127.0.0.1'] }), 'externalIPs/0'],
  [
    'source ranges in an annotation',
    service(
      { type: 'LoadBalancer' },
      { annotations: { 'service.beta.kubernetes.io/load-balancer-source-ranges': '10.0.0.1' } },
    ),
    'service.beta.kubernetes.io/load-balancer-source-ranges',
  ],
  ['a headless Service whose ports differ', service({ clusterIP: 'None', ports: [{ port: 80, targetPort: 81 }] }), OK],
  ['a ConfigMap of 1 MiB', named('v1', 'ConfigMap', { data: { a: 'a'.repeat(2 ** 20) } }), OK],
  [
    'and one byte more',
    named('v1', 'ConfigMap', { data: { a: 'a'.repeat(2 ** 20) }, binaryData: { b: 'AA==' } }),
    'data',
  ],
  [
    'a pull secret that is not JSON',
    secret('dockerconfigjson', { data: { '.dockerconfigjson': btoa('{') } }),
    '.dockerconfigjson',
  ],
  ['an empty certificate', secret('tls', { data: { 'tls.crt': '', 'tls.key': '' } }), OK],
  ['memory for pods that request none', quota({ hard: { memory: 1 }, scopes: ['BestEffort'] }), 'scopes'],
  ['a device in a scope', quota({ hard: { 'requests.example.com/gpu': 1 }, scopes: ['Terminating'] }), OK],
  ['half a counted object', quota({ hard: { 'count/pods': '0.5' } }), 'count/pods'],
  ['limits.storage', quota({ hard: { 'limits.storage': 1 } }), 'limits.storage'],
  ['a default request above the maximum', limit({ defaultRequest: { cpu: 2 }, max: { cpu: 1 } }), 'cpu'],
  ['a ratio beyond the range', limit({ min: { cpu: 1 }, max: { cpu: 2 }, maxLimitRequestRatio: { cpu: 3 } }), 'cpu'],
  [
    "one of Kubernetes' own priorities",
    named('scheduling.k8s.io/v1', 'PriorityClass', { value: 2_000_001_000 }, { name: 'system-node-critical' }),
    OK,
  ],

  ...each(
    [
      ['*', 'pods/exec'],
      ['pods', '*'],
      ['pods/exec', 'pods/*'],
    ],
    (list) => watching(...list),
    OK,
  ),
  ...each(
    [
      ['*', 'pods'],
      ['*/*', 'pods'],
      ['pods/*', 'pods/exec'],
      ['*/scale', 'a/scale'],
    ],
    (list) => watching(...list),
    'resources',
  ),
  ...each(
    ['http://127.0.0.1', 'https://', 'https://a:b@127.0.0.1', 'https://127.0.0.1/?a', 'https://127.0.0.1:a'],
    (url) => webhook({ clientConfig: { url } }),
    'url',
  ),
  ['a condition that is not CEL', webhook({ matchConditions: [{ name: 'a', expression: 'a ==' }] }), 'expression'],
  [
    'a condition that asks the authorizer',
    webhook({
      matchConditions: [{ name: 'a', expression: "!authorizer.group('').resource('pods').check('get').allowed()" }],
    }),
    OK,
  ],

  ['a lookahead', property({ ...TEXT, pattern: '^(?!a)' }), 'pattern'],
  ['a default outside the enum', property({ ...TEXT, enum: ['a'], default: 'b' }), 'default'],
  ['a default with an unknown field', property({ type: 'object', default: { a: 1 } }), 'default/a'],
  [
    'an empty default that lacks a required field',
    property({ type: 'object', default: {}, required: ['a'], properties: { a: TEXT } }),
    'default/a',
  ],
  [
    'the same where that field has a default',
    property({ type: 'object', default: {}, required: ['a'], properties: { a: { ...TEXT, default: 'a' } } }),
    'default/a',
  ],
  ['a default that breaks a rule', property({ ...ruled('self > 1'), default: 1 }), 'default'],
  ['required as a flag, below items', property({ type: 'array', items: { ...TEXT, required: true } }), 'required'],
  ['a misspelt keyword below items', property({ type: 'array', items: { ...TEXT, maxLenght: 1 } }), OK],
  ['a rule on a field that is not there', property(ruled('self.size > 1')), 'rule'],
  ['a rule of two lines with no message', property(ruled('self > 1 &&\nself < 5')), 'message'],
  ['the same with a computed one', property(ruled('self > 1 &&\nself < 5', { messageExpression: "'a'" })), 'message'],
  ['a message that is a number', property(ruled('self > 1', { messageExpression: 'self' })), 'messageExpression'],
  ['a fieldPath that leads nowhere', property(ruled('self > 1', { fieldPath: '.a' })), 'fieldPath'],
  ['oldSelf in a plain list', property({ type: 'array', maxItems: 5, items: ruled('self == oldSelf') }), 'rule'],
  [
    'a closed object',
    property({ type: 'object', properties: { a: TEXT }, additionalProperties: false }),
    'additionalProperties',
  ],
  ['an open object', property({ type: 'object', properties: { a: TEXT }, additionalProperties: true }), OK],
  ['a map of nothing', property({ type: 'object', additionalProperties: false }), OK],
  ['unique items', property({ type: 'array', items: TEXT, uniqueItems: true }), 'uniqueItems'],
  ['a reference', property({ ...TEXT, $ref: '#/a' }), '$ref'],
  ['types as alternatives', property({ ...PRESERVE, oneOf: [TEXT] }), 'type'],
  ['a number or a text, without its extension', property({ ...PRESERVE, anyOf: [{ type: 'integer' }, TEXT] }), OK],
  [
    'a number or a text that keeps unknown fields',
    property({ ...PRESERVE, 'x-kubernetes-int-or-string': true }),
    'x-kubernetes-int-or-string',
  ],
  [
    'an alternative about an unknown field',
    property({ type: 'object', anyOf: [{ properties: { a: { minimum: 1 } } }] }),
    OK,
  ],
  ['the same at the root', definition({ anyOf: [{ properties: { a: { minimum: 1 } } }] }), 'a'],
  [
    'alternatives at the root beside a status',
    definition({ anyOf: [{ required: ['a'] }] }, { subresources: { status: {} } }),
    'anyOf',
  ],
  [
    'described metadata',
    definition({ properties: { metadata: { type: 'object', description: 'text' } } }),
    'description',
  ],
  [
    'open metadata',
    definition({ properties: { metadata: { type: 'object', ...PRESERVE } } }),
    'x-kubernetes-preserve-unknown-fields',
  ],
  ['a root with no type', definition({ type: undefined, ...PRESERVE }), OK],
  [
    'a set of objects',
    property({ type: 'array', 'x-kubernetes-list-type': 'set', items: { type: 'object' } }),
    'items',
  ],
  ['a version with no schema', definition({}, { schema: undefined }), 'openAPIV3Schema'],
];
