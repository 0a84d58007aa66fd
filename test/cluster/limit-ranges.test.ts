// For a CSV under a LimitRange, Lotse must give the pod that the API server stores, or refuse it as the server does.
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { container, csv, deployment, INSPECT, limitRange } from '../olm/builders.js';
import { ask } from '../support/api.js';
import { type Cluster, startCluster } from './support/cluster.js';
import { store } from './support/dry-runs.js';

let cluster: Cluster;

beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster?.stop());

const cpu = (amount) => ({ cpu: amount });
const RANGES = [
  { default: cpu('400m') },
  { defaultRequest: cpu('200m') },
  { default: cpu('400m'), defaultRequest: cpu('100m') },
  { min: cpu('200m') },
  { max: cpu('400m') },
  { min: cpu('200m'), max: cpu('800m'), maxLimitRequestRatio: cpu('2') },
  { maxLimitRequestRatio: cpu('1500m') },
  { type: 'Pod', max: cpu('800m') },
  { type: 'Pod', min: cpu('400m') },
  { type: 'Pod', maxLimitRequestRatio: cpu('2') },
];

const amounts = fc.constantFrom('100m', '200m', '400m', '800m').map(cpu);
const block = fc.record({ requests: amounts, limits: amounts }, { requiredKeys: [] });
const pods = fc.sample(fc.tuple(fc.array(block, { minLength: 1, maxLength: 2 }), fc.array(block, { maxLength: 1 })), {
  seed: 1,
  numRuns: 30,
});

/** The server sets a missing request to its limit. */
const asStored = ({ requests, limits }) => [requests?.cpu ?? limits?.cpu, limits?.cpu];

test.each(RANGES.map((limit, index) => [limit, `range-${index}`]))('%j', async (limit, namespace) => {
  const range = limitRange(limit, namespace);
  await store(cluster, { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
  await store(cluster, range);
  const verdicts = new Set();
  for (const [blocks, initBlocks] of pods) {
    const containers = blocks.map((each, n) => container(`c${n}`, each));
    const initContainers = initBlocks.map((each) => container('init', each));
    const pod = { metadata: { name: 'probe' }, spec: { containers, initContainers } };
    const { status, body } = await cluster.request('POST', `/api/v1/namespaces/${namespace}/pods?dryRun=All`, pod);
    const real =
      status === 201 &&
      [...body.spec.containers, ...(body.spec.initContainers ?? [])].map(({ resources }) => asStored(resources));
    const { ok, results } = await ask(INSPECT, [
      csv([deployment('ledger', containers, { initContainers })], { namespace }),
      range,
    ]);
    expect(ok && results[0].containers.map(({ effective }) => asStored(effective)), JSON.stringify(pod.spec)).toEqual(
      real,
    );
    verdicts.add(ok);
  }
  expect(verdicts.size).toBe(2);
});

test("an empty text, which Kasten's chart can render, is no quantity", async () => {
  const pod = { metadata: { name: 'probe' }, spec: { containers: [container('a', { limits: { memory: '' } })] } };
  const { body } = await cluster.request('POST', '/api/v1/namespaces/default/pods?dryRun=All', pod);
  expect(body.message).toContain('quantities must match');
});
