import * as c from '../olm/cluster-builders.js';

const demo = c.operator('demo');
const idle = c.sample('demo', { manager: ['5m'] });
const tight = c.operator('demo', [c.entry('demo', { manager: { limits: { memory: '16Mi' } } })]);

export default {
  'operator-resources-conflict': { path: '/v1/check', body: [demo, c.wanted('demo'), c.wanted('de*')] },
  'operator-resources-unused': { path: '/v1/check', body: [c.wanted('demo')] },
  'csv-engine-missing': {
    path: '/v1/csv/policy',
    body: [demo, c.wanted('demo'), c.operator('other'), c.wanted('other', c.LESS_CPU, { engine: 'native' })],
  },
  'csv-few-samples': { path: c.INVENTORY, body: [demo, idle] },
  'csv-suggestion-withheld': { path: c.INVENTORY, body: [tight, c.subscriptionOf('demo', c.requesting('1')), idle] },
  'csv-oom-killed': { path: c.INVENTORY, body: [demo, c.podOf(c.entry('demo'), c.KILLED)] },
  'extension-not-patched': {
    path: '/v1/csv/patch',
    body: [c.extension('demo'), c.operator('other'), c.wanted('other')],
  },
  'extension-deployments-missing': { path: c.INVENTORY, body: [c.extension('demo')] },
};
