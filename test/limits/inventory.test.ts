// Small dumps of a cluster that ask for much work. Each ends with the limit or the rule that is named beside it.
import { expect, test } from 'vitest';
import * as c from '../olm/cluster-builders.js';
import { many, numberedMap } from '../support/bulk.js';
import { useSmallServer } from './support.js';

const post = useSmallServer();
const WORK = 'steps of work';
const crowd = (count) =>
  c.entry(
    'demo',
    numberedMap(count, () => c.requesting('1'), 'c'),
  );
const idle = (count) => numberedMap(count, () => ['1m'], 'c');
const spread = (count, make) =>
  many(count, make).map((each, n) => ({ ...each, metadata: { ...each.metadata, namespace: `n${n}` } }));

test.each([
  [
    'operators by patterns',
    WORK,
    '/v1/check',
    () => many(2000, (n) => [c.operator(`a${n}`, []), c.wanted(`*b${n}`)]).flat(),
  ],
  [
    'bundles by namespaces',
    WORK,
    '/v1/csv/drift',
    () => [...many(1500, (n) => c.bundle(`a${n}`, [])), ...spread(3000, () => c.wanted('a*'))],
  ],
  [
    'containers by overrides',
    WORK,
    '/v1/check',
    () => [
      c.operator('demo', [crowd(3000)]),
      c.wanted(
        'demo',
        many(3000, () => ({ container: '*', requests: { cpu: 1 } })),
      ),
    ],
  ],
  [
    'containers by suggestions',
    WORK,
    c.INVENTORY,
    () => [c.operator('demo', [crowd(4000)]), c.sample('demo', idle(4000))],
  ],
  [
    'containers by samples',
    'csv-few-samples',
    c.INVENTORY,
    () => [c.operator('demo', [crowd(4000)]), ...many(8000, () => c.sample('demo', idle(1)))],
  ],
  [
    'namespaces by samples',
    'csv-few-samples',
    c.INVENTORY,
    () => [
      ...spread(2000, () => c.operator('demo')),
      ...many(6000, (n) => c.sample('demo', { manager: ['1m'] }, { namespace: `n${n % 2000}` })),
    ],
  ],
  [
    'extensions by Deployments',
    'extension-deployments-missing',
    c.INVENTORY,
    () => [
      ...many(4000, (n) => c.extension(`e${n}`)),
      ...spread(3000, () => c.deploymentOf(crowd(1), c.ownedBy('e1'))),
    ],
  ],
  [
    'a huge sample',
    'invalid-field',
    c.INVENTORY,
    () => [c.operator('demo'), c.sample('demo', { manager: ['1e100000000'] })],
  ],
])('%s ends with: %s', async (_, ending, path, make) => {
  const { status, body } = await post(path, make());
  expect(status === 413 ? body.detail : body.findings.map(({ rule }) => rule)).toContain(ending);
});

test('a thousand operators each get a suggestion', async () => {
  const manifests = many(1000, (n) => [
    c.operator(`a${n}`),
    c.podOf(c.entry(`a${n}`)),
    c.sample(`a${n}`, { manager: ['1m'] }),
  ]);
  expect((await post(c.INVENTORY, manifests.flat())).body.results.filter(({ suggestion }) => suggestion)).toHaveLength(
    1000,
  );
});
