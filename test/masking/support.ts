import { manifest, yamlOf } from '../support/manifests.js';

export const CANARY = 'canary-in-the-mine';

/** Base64 spells a text in three ways, by where it starts. */
const inBase64 = (text) => ['', 'x', 'xx'].map((lead) => btoa(lead + text).slice(4, 16));
const SPELLINGS = [CANARY.slice(0, 9), ...inBase64(CANARY)].map((each) => each.toLowerCase());

export const leaks = (text) => SPELLINGS.some((spelling) => text.toLowerCase().includes(spelling));

const OLM = 'operators.coreos.com/v1alpha1';

export function csvWith(container, pod = {}, metadata = {}) {
  const containers = [{ name: 'manager', image: 'example.com/manager:1', ...container }];
  const labels = { app: 'demo' };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers, ...pod } } };
  const install = { strategy: 'deployment', spec: { deployments: [{ name: 'demo', spec }] } };
  return manifest(
    OLM,
    'ClusterServiceVersion',
    { name: 'demo.v1.0.0', namespace: 'ops', ...metadata },
    { spec: { install } },
  );
}

export const subscriptionWith = (config) =>
  manifest(
    OLM,
    'Subscription',
    { name: 'demo', namespace: 'ops' },
    { spec: { name: 'demo', source: 'catalog', sourceNamespace: 'olm', config } },
  );

export const CSV = csvWith({ env: [{ name: 'API_TOKEN', value: CANARY }] });

const contextOf = (manifests) => [
  {
    name: 'site.yaml',
    content: manifests.map((each) => (typeof each === 'string' ? each : yamlOf(each))).join('---\n'),
  },
];

export const publicSite = (...manifests) => ({ env: { LOTSE_PUBLIC: 'true' }, context: contextOf(manifests) });

/** Its callers send `TOKEN`, and may turn masking off. */
export const privateSite = (...manifests) => ({ env: { LOTSE_API_TOKENS: 'secret' }, context: contextOf(manifests) });
export const TOKEN = { authorization: 'Bearer secret' };
