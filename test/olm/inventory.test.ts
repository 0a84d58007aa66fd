import fc from 'fast-check';
import yaml from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { apiWith, ask, findingsOf, lineOf, post, rulesOf } from '../support/api.js';
import { manifest, yamlOf } from '../support/manifests.js';
import { SEEDED } from '../support/property.js';
import * as c from './cluster-builders.js';
import { patched } from './strict-patch.js';

const { entry, INVENTORY, operator, requesting, sample } = c;
const MIB = 1024 ** 2;
const demo = operator('demo');
const idle = sample('demo', { manager: ['5m'] });
const only = async (manifests, query = '') => (await ask(INVENTORY + query, manifests)).results[0];
const withManager = (resources, more?) => operator('demo', [entry('demo', { manager: resources }, more)]);

test('operators are ranked by what can be had back, then by what they reserve', async () => {
  const sized = (name, cpu) => operator(name, [entry(name, { manager: requesting(cpu) })]);
  const manifests = [sized('small', '100m'), sized('busy', '2'), sized('idle', '500m'), sized('blind', '1')];
  const samples = [sample('busy', { manager: ['1500m'] }), sample('idle', { manager: ['1m'] })];
  const { results } = await ask(INVENTORY, [...manifests, ...samples]);
  expect(results.map(({ resource, reclaimable }) => [resource.name, reclaimable?.cpuMillis])).toEqual([
    ['idle.v1.0.0', 490],
    ['busy.v1.0.0', 0],
    ['blind.v1.0.0', undefined],
    ['small.v1.0.0', undefined],
  ]);
  const { text } = await post(`${INVENTORY}?format=text`, [...manifests, ...samples]);
  expect(text).toMatch(/Total +3600m +1501m +490m +256Mi +40Mi +0Mi/);
});

test('the peak of any pod counts, times replicas, without a sidecar that was injected', async () => {
  const samples = [
    sample('demo', { manager: ['10m', '50Mi'], mesh: ['900m'] }),
    sample('demo', { manager: ['30400000n', '10Mi'] }),
    sample('demo', { manager: ['20m', '70Mi'] }, { suffix: 'other' }),
    sample('demo', { manager: ['999m'] }, { namespace: 'far' }),
    sample('demo-ui', { manager: ['999m'] }),
  ];
  const report = await ask(INVENTORY, [withManager(requesting('1', '1Gi'), { replicas: 3 }), ...samples]);
  expect(report.results).toMatchObject([
    {
      reserved: { cpuMillis: 3000, memoryBytes: 3072 * MIB },
      used: { cpuMillis: 93, memoryBytes: 210 * MIB },
      reclaimable: { cpuMillis: 2790, memoryBytes: 3 * 880 * MIB },
      containers: [{ used: { cpuMillis: 31, memoryBytes: 70 * MIB } }],
      suggestion: { spec: { csv: 'demo', overrides: [{ container: 'manager', ...requesting('70m', '144Mi') }] } },
    },
  ]);
  expect(report.findings).toMatchObject([{ rule: 'csv-few-samples', message: expect.stringContaining('3 samples') }]);
});

test.each([
  [requesting('100m'), ['25m'], '', { cpu: '50m' }],
  [requesting('99m'), ['25m'], '', undefined],
  [requesting('100m'), ['25000001n'], '', undefined],
  [requesting('100m'), ['0'], '', { cpu: '10m' }],
  [requesting('1'), ['100m'], '?headroom=1.1', { cpu: '110m' }],
  [requesting('10m', '128Mi'), ['5m', '32Mi'], '', { memory: '64Mi' }],
  [requesting('10m', '127Mi'), ['5m', '32Mi'], '', undefined],
  [{ limits: { cpu: '4' } }, ['500m'], '', { cpu: '1' }],
  [{}, ['500m'], '', undefined],
])('%j at a use of %j%s is lowered to %j', async (resources, usage, query, requests) => {
  const { suggestion } = await only([withManager(resources), sample('demo', { manager: usage })], query);
  expect(suggestion?.spec.overrides).toEqual(requests && [{ container: 'manager', requests }]);
});

test.each([36, 47, 48, 52, 57, 58, 63])('samples find a deployment whose name has %i letters', async (length) => {
  const name = 'controller-manager-'
    .repeat(4)
    .slice(0, length - 1)
    .concat('x');
  expect((await only([operator('demo', [entry(name)]), sample(name, { manager: ['5m'] })])).used?.cpuMillis).toBe(5);
});

test("a Job's pod with a like name is not the operator's", async () => {
  const job = c.podOf(entry('demo'), {}, { kind: 'Job', name: 'demo-6d5f7c9b8' });
  expect((await only([demo, job, idle])).used).toBeNull();
});

test('an operator counts once during an upgrade, and its copies not at all', async () => {
  const old = operator('demo', undefined, { status: { phase: 'Replacing' } });
  const next = operator('demo', undefined, { version: '2.0.0', status: { phase: 'Installing' } });
  const copy = operator('demo', undefined, { namespace: 'team', labels: { 'olm.copiedFrom': 'ops' } });
  const deployment = c.deploymentOf(entry('demo'), { labels: { 'olm.owner': 'demo.v1.0.0' } });
  expect((await ask(INVENTORY, [old, next, copy, deployment, idle])).results).toMatchObject([
    { resource: { name: 'demo.v2.0.0' }, used: { cpuMillis: 5 } },
  ]);
});

test.each([[{ cpu: 'lots', memory: '1Mi' }], [{ cpu: '-1', memory: '1Mi' }], [{ memory: '1Mi' }], ['much']])(
  'the usage %j is an error at its line, and costs only its operator the metrics',
  async (usage) => {
    const text = yamlOf(
      demo,
      operator('other'),
      idle,
      { ...idle, containers: [{ name: 'manager', usage }] },
      sample('other', { manager: ['5m'] }),
    );
    const report = await ask(INVENTORY, text);
    const [{ location, resource }, ...others] = findingsOf(report, 'invalid-field');
    expect([resource.kind, others]).toEqual(['PodMetrics', []]);
    expect(location.line).toBeLessThan(lineOf(text, 'name: other-6d5f'));
    expect(report.results).toMatchObject([
      { suggestion: { spec: { csv: 'other' } } },
      { used: null, suggestion: null },
    ]);
  },
);

test('a container that was killed keeps its memory, and drift and check warn of it too', async () => {
  const blocks = { manager: requesting('400m', '1Gi') };
  const manifests = [
    withManager(blocks.manager),
    c.podOf(entry('demo', blocks), c.KILLED),
    c.podOf(entry('web'), c.KILLED),
    idle,
  ];
  const { suggestion, containers } = await only(manifests);
  expect([suggestion.spec.overrides[0].requests, containers[0].oomKilled]).toEqual([{ cpu: '10m' }, true]);
  for (const path of [INVENTORY, '/v1/check', '/v1/csv/drift?container=manager&requests=cpu=400m']) {
    expect(findingsOf(await ask(path, manifests), 'csv-oom-killed'), path).toMatchObject([
      {
        resource: { name: 'demo-6d5f7c9b8-x2k4q' },
        pointer: '/status/containerStatuses/0/lastState/terminated/reason',
      },
    ]);
  }
});

describe('a suggestion', () => {
  test('keeps to the minimum of a LimitRange, and is withheld where its ratio would refuse it', async () => {
    const range = (limit) =>
      manifest(
        'v1',
        'LimitRange',
        { name: 'all', namespace: 'ops' },
        { spec: { limits: [{ type: 'Container', ...limit }] } },
      );
    const found = withManager({ limits: { cpu: '1' } });
    expect((await only([found, idle, range({ min: { cpu: '95m' } })])).suggestion.spec.overrides[0].requests).toEqual({
      cpu: '100m',
    });
    const report = await ask(INVENTORY, [found, idle, range({ maxLimitRequestRatio: { cpu: 2 } })]);
    expect([rulesOf(report), report.results[0].suggestion]).toEqual([['csv-suggestion-withheld'], null]);
  });

  test.each([
    ['2Gi', 'csv-limit-falls', true],
    ['600Mi', 'csv-suggestion-withheld', false],
    ['32Mi', 'csv-suggestion-withheld', false],
  ])('under an override that hides a limit of %s comes with %s', async (memory, rule, isGiven) => {
    const manifests = [withManager({ limits: { memory } }), c.subscriptionOf('demo', requesting('1'))];
    const report = await ask(INVENTORY, [...manifests, sample('demo', { manager: ['5m', '400Mi'] })]);
    expect([rulesOf(report)[0], report.results[0].suggestion !== null]).toEqual([rule, isGiven]);
  });

  test('names a deployment only where it must, and then without the version', async () => {
    const found = operator('demo', [entry('demo-v1.0.0'), entry('hooks')]);
    expect((await only([found, sample('demo-v1.0.0', { manager: ['5m'] })])).suggestion.spec.overrides).toEqual([
      { container: 'manager', deployment: 'demo-v*', requests: { cpu: '10m' } },
    ]);
  });

  test("extends the operator's own OperatorResources", async () => {
    const own = c.wanted(
      'demo',
      [...c.LESS_CPU, { container: 'proxy', requests: { cpu: '5m' } }],
      { engine: 'native' },
      { name: 'mine' },
    );
    expect((await only([demo, idle, own])).suggestion).toMatchObject({
      metadata: { name: 'mine' },
      spec: { engine: 'native', overrides: [{ container: 'proxy' }, { container: 'manager' }] },
    });
  });

  test('applied by patch, frees what was promised, changes no limit, and leaves nothing to suggest', async () => {
    const block = fc.record({
      requests: fc.constantFrom({}, { cpu: '30m' }, { cpu: '0.5', memory: '1G' }),
      limits: fc.constantFrom({}, { cpu: 2, memory: '2Gi' }),
    });
    const usage = fc.tuple(fc.constantFrom('0', '1234567n', '400m'), fc.constantFrom('9Mi', '700Mi'));
    const override = fc.option(fc.constant({ ...requesting('700m', '1Gi'), limits: { cpu: '3', memory: '3Gi' } }));
    let suggested = 0;
    const check = async (proxy, manager, setup, usages, resources, replicas) => {
      const found = operator('demo', [entry('demo', { proxy, manager }, { replicas, init: { setup } })]);
      const manifests = [found, c.subscriptionOf('demo', resources), sample('demo', usages)];
      const before = await only(manifests);
      const stream = yaml.loadAll((await post(`${INVENTORY}?format=raw`, manifests)).text);
      expect(stream).toEqual(before.suggestion ? [before.suggestion] : []);
      if (stream.length === 0) return;
      suggested += 1;
      const [{ patch, subscriptionPatch }] = (await ask('/v1/csv/patch', [...manifests, ...stream])).results;
      const after = await only([patched(found, patch), patched(manifests[1], subscriptionPatch), manifests[2]]);
      for (const key of ['cpuMillis', 'memoryBytes'])
        expect(before.reserved[key] - after.reserved[key]).toBe(before.reclaimable[key]);
      const limitsOf = ({ containers }) => containers.map(({ effective }) => effective.limits ?? {});
      expect([limitsOf(after), after.suggestion]).toEqual([limitsOf(before), null]);
    };
    const usages = fc.record({ proxy: usage, manager: usage });
    await fc.assert(
      fc.asyncProperty(block, block, block, usages, override, fc.integer({ min: 1, max: 3 }), check),
      SEEDED,
    );
    expect(suggested).toBeGreaterThan(30);
  });
});

test('the site context stands in for a body', async () => {
  const site = apiWith({
    env: { LOTSE_PUBLIC: 'true' },
    context: [{ name: 'site.yaml', content: yamlOf(demo, idle) }],
  });
  expect((await site.ask(`${INVENTORY}?csv=*`, '')).results).toMatchObject([{ used: { cpuMillis: 5 } }]);
});

test('a dump that is too large is told the selector and the command', async () => {
  const { body } = await apiWith({ env: { LOTSE_MAX_BODY_BYTES: '100' } }).post(INVENTORY, [demo]);
  expect(body).toMatchObject({ status: 413, detail: expect.stringMatching(/!olm\.copiedFrom.*lotse csv inventory -/) });
});

test('what an init container keeps reserved is not worth a change', async () => {
  const found = withManager(requesting('800m', '1Gi'), { init: { migrate: requesting('790m') } });
  expect(await only([found, idle])).toMatchObject({
    reclaimable: { cpuMillis: 0, memoryBytes: 960 * MIB },
    suggestion: { spec: { overrides: [{ container: 'manager', requests: { memory: '48Mi' } }] } },
  });
});

test('no suggestion contradicts the OperatorResources that it would extend', async () => {
  const own = c.wanted('demo', [{ container: 'manager', limits: { cpu: '100m' } }]);
  const report = await ask(INVENTORY, [demo, own, sample('demo', { manager: ['100m'] })]);
  expect([rulesOf(report), report.results[0].suggestion]).toEqual([['csv-suggestion-withheld'], null]);
});

test('a sample without containers is malformed, and of a repeated container the peak counts', async () => {
  expect(rulesOf(await ask(INVENTORY, [demo, { ...idle, containers: undefined }]))).toEqual(['invalid-field']);
  const containers = [...sample('demo', { manager: ['700m'] }).containers, ...idle.containers];
  expect(await only([demo, { ...idle, containers }])).toMatchObject({ used: { cpuMillis: 700 }, suggestion: null });
});

test('a pod that ended for lack of memory counts too', async () => {
  const containerStatuses = [{ name: 'manager', state: { terminated: { reason: 'OOMKilled' } } }];
  const ended = c.podOf(entry('demo'), { phase: 'Failed', containerStatuses });
  const manifests = [
    withManager(requesting('10m', '1Gi')),
    ended,
    sample('demo', { manager: ['5m'] }, { suffix: 'other' }),
  ];
  expect(await only(manifests)).toMatchObject({ suggestion: null, containers: [{ oomKilled: true }] });
  for (const path of ['/v1/check', '/v1/csv/drift?container=manager&requests=cpu=10m']) {
    expect(findingsOf(await ask(path, manifests), 'csv-oom-killed')).toHaveLength(1);
  }
});
