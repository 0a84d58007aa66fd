import { expect, test } from 'vitest';
import { ask, findingsOf, rulesOf } from '../support/api.js';
import * as c from './cluster-builders.js';

const { deploymentOf, entry, extension, ownedBy, requesting } = c;
const WANT = 'container=manager&requests=cpu=400m';
const CONFIG = requesting('700m');
const owned = (blocks?, metadata?) => deploymentOf(entry('demo', blocks), ownedBy('demo', metadata));
const foreign = [
  deploymentOf(entry('web')),
  deploymentOf(entry('rival'), ownedBy('rival')),
  owned(undefined, { namespace: 'far' }),
];

test.each([
  ['the config reaches every container of a Deployment that was never stored', {}, '1400m'],
  ['a stored Deployment has been through the config and any policy', { uid: '1' }, '810m'],
])('inspect: %s', async (_, metadata, cpu) => {
  const { results } = await ask('/v1/csv/inspect?include=deployments', [
    extension('demo', CONFIG),
    owned(undefined, metadata),
    ...foreign,
  ]);
  expect(results).toMatchObject([
    {
      resource: { kind: 'ClusterExtension' },
      namespace: 'ops',
      subscription: null,
      totals: { effective: { requests: { cpu } } },
    },
  ]);
  const [{ metadata: header, spec }] = results[0].deployments;
  expect(header).toEqual(owned(undefined, metadata).metadata);
  expect(spec.template.spec.containers).toEqual(
    entry('demo', cpu === '810m' ? undefined : { proxy: CONFIG, manager: CONFIG }).spec.template.spec.containers,
  );
});

test.each(['demo', 'demo-package', 'd*'])('csv=%s picks it', async (name) => {
  const report = await ask(`/v1/csv/inspect?csv=${name}`, [extension('demo'), owned(), c.operator('other')]);
  expect([rulesOf(report), report.results.map(({ resource }) => resource.name)]).toEqual([[], ['demo']]);
});

test("its inventory's suggestion gives a policy for its Deployments", async () => {
  const manifests = [extension('demo'), owned(), c.sample('demo', { manager: ['5m'] }), ...foreign];
  const [{ suggestion, reclaimable }] = (await ask(c.INVENTORY, manifests)).results;
  expect(reclaimable.cpuMillis).toBe(790);
  const [{ manifests: policy }] = (await ask('/v1/csv/policy?engine=kyverno-cel', [...manifests, suggestion])).results;
  expect(policy).toMatchObject([{ spec: { matchConstraints: { resourceRules: [{ resources: ['deployments'] }] } } }]);
});

test.each([
  ['a policy has beaten the config', CONFIG, { manager: requesting('400m') }, [true, null]],
  ['the config shows', CONFIG, { manager: CONFIG }, [false, 'subscription-override']],
  ['nothing sets it', undefined, undefined, [false, null]],
])('drift and check: %s', async (_, config, blocks, state) => {
  const manifests = [extension('demo', config), owned(blocks, { uid: '1' }), ...foreign];
  for (const [query, more] of [
    [WANT, []],
    ['', [c.wanted('demo')]],
  ]) {
    const { results } = await ask(`/v1/csv/drift?${query}`, [...manifests, ...more]);
    expect(results.map(({ inSync, cause }) => [inSync, cause])).toEqual([state]);
  }
  expect((await ask('/v1/check', [...manifests, c.wanted('demo')])).ok).toBe(state[0]);
});

test.each(['subscription', 'kyverno', 'cronjob', 'runbook'])('the engine %s does not suit it', async (engine) => {
  const report = await ask(`/v1/csv/policy?${WANT}&engine=${engine}`, [extension('demo'), owned()]);
  expect([rulesOf(report), report.results]).toEqual([['csv-engine-unsuitable'], []]);
});

test.each([`/v1/csv/drift?${WANT}`, `/v1/csv/policy?${WANT}&engine=native`])(
  'without its Deployments, %s is not ok',
  async (path) => {
    expect(rulesOf(await ask(path, extension('demo')))).toEqual([
      'csv-container-not-found',
      'extension-deployments-missing',
    ]);
  },
);

test.each([
  ['/spec/namespace', extension('demo', undefined, 'a"b')],
  ['/metadata/name', extension('d'.repeat(64))],
  ['/spec/config/inline/deploymentConfig/resources/requests/cpu', extension('demo', requesting('lots'))],
])('a fault at %s never reaches a policy', async (pointer, found) => {
  const report = await ask(`/v1/csv/policy?${WANT}&engine=native`, [found, owned()]);
  expect([findingsOf(report, 'invalid-field'), report.results]).toMatchObject([[{ pointer }], []]);
});

test('check finds a deploymentConfig that would break the Deployments', async () => {
  const found = extension('demo', requesting('1'));
  expect((await ask('/v1/check', found)).findings).toEqual([]);
  found.spec.config.inline.deploymentConfig.nodeSelector = { 'no label': 'x' };
  expect((await ask('/v1/check', found)).findings).toMatchObject([
    { rule: 'invalid-field', pointer: expect.stringContaining('/deploymentConfig/nodeSelector') },
  ]);
});
