import yaml from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { apiWith, ask, findingsOf, lineOf, post } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import * as c from './cluster-builders.js';

const { bundle, entry, LESS_CPU, operator, requesting, wanted } = c;
const [PATCH, POLICY, DRIFT, CHECK] = ['/v1/csv/patch', '/v1/csv/policy', '/v1/csv/drift', '/v1/check'];
const [demo, other] = [operator('demo'), operator('other')];
const fixed = entry('demo', { manager: requesting('400m') });
const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule);
const siteWith = (...manifests) =>
  apiWith({ env: { LOTSE_PUBLIC: 'true' }, context: [{ name: 'site.yaml', content: yamlOf(...manifests) }] });

describe('which operator gets it', () => {
  const far = operator('demo', undefined, { namespace: 'far' });

  test.each([
    ['by name', [demo, other, wanted('demo')], ['ops/demo.v1.0.0']],
    ['by name and version', [demo, bundle('demo'), wanted('demo.v2.0.0')], ['ops/demo.v2.0.0']],
    ['by a pattern', [demo, other, wanted('*')], ['ops/demo.v1.0.0', 'ops/other.v1.0.0']],
    ['in its namespace', [demo, far, wanted('demo')], ['ops/demo.v1.0.0']],
    [
      'anywhere, with no namespace',
      [demo, far, wanted('demo', LESS_CPU, {}, { namespace: undefined })],
      ['ops/demo.v1.0.0', 'far/demo.v1.0.0'],
    ],
    [
      'a bundle, in each namespace',
      [bundle('demo'), wanted('demo'), wanted('demo', LESS_CPU, {}, { namespace: 'far' })],
      ['ops/demo.v2.0.0', 'far/demo.v2.0.0'],
    ],
    [
      'a bundle, beside its installed version',
      [demo, bundle('demo'), wanted('demo', LESS_CPU, {}, { namespace: undefined })],
      ['ops/demo.v1.0.0', 'ops/demo.v2.0.0'],
    ],
    ["despite another operator's faults", [demo, operator('other', [null]), wanted('demo')], ['ops/demo.v1.0.0']],
  ])('%s', async (_, manifests, names) => {
    const report = await ask(PATCH, manifests);
    expect([
      errorsOf(report),
      report.results.map(({ namespace, resource }) => `${namespace}/${resource.name}`),
    ]).toEqual([[], names]);
  });

  test.each([PATCH, `${POLICY}?engine=native`, DRIFT])('%s is not ok when it names none', async (path) => {
    expect(errorsOf(await ask(path, [demo, wanted('dmeo')]))).toEqual(['csv-not-found']);
  });

  test('overrides among the options win', async () => {
    const { results } = await ask(`${PATCH}?container=manager&requests=cpu=1m`, [demo, other, wanted('demo')]);
    expect(results.map(({ changes }) => changes[0].to)).toEqual(['1m', '1m']);
  });

  test('either side may lie in the site context', async () => {
    const changed = [{ resource: { name: 'demo.v1.0.0' }, changed: true }];
    const site = siteWith(demo, other, wanted('demo'), wanted('other'));
    for (const body of [demo, wanted('demo')]) expect((await site.ask(PATCH, body)).results).toMatchObject(changed);
    expect((await site.ask(`${PATCH}?csv=demo`, '')).results).toMatchObject(changed);
    expect((await site.ask(DRIFT, c.deploymentOf(entry('demo')))).results).toMatchObject([
      { resource: { kind: 'Deployment' }, cause: 'csv-not-patched' },
    ]);
    expect((await site.post(PATCH, operator('third'))).body.code).toBe('invalid-option');
  });
});

describe.each([PATCH, `${POLICY}?engine=native`, DRIFT, CHECK])('a malformed one in %s', (path) => {
  const [manager] = LESS_CPU;

  test.each([
    ['cpu: lots', [{ ...manager, requests: { cpu: 'lots' } }]],
    ['deploymnet', [{ ...manager, deploymnet: 'demo' }]],
    ['container: proxy', [{ container: 'proxy' }]],
    ['container: a;b', [{ ...manager, container: 'a;b' }]],
    ['cpu: 401m', [{ ...manager, requests: { cpu: '401m' }, limits: { cpu: '1m' } }]],
    ['overrides', [manager, { container: '*', limits: { cpu: '1m' } }]],
    ['overrides', []],
    ['overrides', 'all'],
    ['engine', LESS_CPU, { engine: 'argo' }],
  ])('is an error at "%s", and costs only its operator', async (line, overrides, spec = {}) => {
    const text = yamlOf(wanted('demo', overrides, spec), demo, other, wanted('other'));
    const report = await ask(path, text);
    expect(findingsOf(report, 'invalid-field')).toMatchObject([{ location: { line: lineOf(text, line) } }]);
    const judged = path === CHECK ? findingsOf(report, 'csv-drift') : report.results;
    expect(judged.map(({ operator, resource }) => operator ?? resource.name)).toEqual([
      expect.stringMatching(/^other/),
    ]);
  });
});

test.each([
  [[demo, wanted('demo'), wanted('d*')]],
  [[demo, wanted('demo'), wanted('demo', [{ container: 'manager', requests: { cpu: '800m' } }])]],
  [[wanted('demo'), wanted('demo', LESS_CPU, {}, { name: 'second' })]],
])('two for one operator are an error', async (manifests) => {
  expect(errorsOf(await ask(CHECK, manifests))).toEqual(['operator-resources-conflict']);
});

test.each([
  ['the same one twice', [wanted('demo'), wanted('demo')]],
  ['one with a mistyped group', [{ ...wanted('demo'), apiVersion: 'lotse.io/v1' }]],
])('%s counts as one', async (_, manifests) => {
  expect(errorsOf(await ask(CHECK, [demo, ...manifests]))).toEqual(['csv-drift']);
});

test('drift names the way out while a pod is unready', async () => {
  const failed = operator('demo', [fixed], { status: { phase: 'Failed' } });
  const report = await ask(DRIFT, [failed, c.deploymentOf(entry('demo')), wanted('demo')]);
  expect(findingsOf(report, 'csv-drift')).toMatchObject([{ hint: expect.stringMatching(/delete the Deployment/) }]);
});

test.each([
  ['csv=demo', 'invalid-field'],
  ['csv=dmeo', 'csv-not-found'],
])('with %s, what is wrong with a name in the site context is told', async (query, rule) => {
  const site = siteWith(operator('demo', [entry('demo', { manager: requesting('lots') })]), wanted('demo'));
  expect(errorsOf(await site.ask(`${PATCH}?${query}`, ''))).toContain(rule);
});

describe('policy', () => {
  const manifests = [
    demo,
    other,
    wanted('demo', LESS_CPU, { engine: 'kyverno' }),
    wanted('other', LESS_CPU, { engine: 'kyverno-cel' }),
  ];

  test.each([
    ['', ['ClusterPolicy', 'MutatingPolicy']],
    ['&engine=webhook', ['OperatorResources', 'OperatorResources']],
  ])('raw%s is one stream for all', async (query, kinds) => {
    const { text } = await post(`${POLICY}?format=raw${query}`, manifests);
    expect(yaml.loadAll(text).map(({ kind }) => kind)).toEqual(kinds);
  });

  test('with no engine anywhere, it says which suits when', async () => {
    expect((await post(POLICY, [demo, wanted('demo')])).body.detail).toMatch(/engine is required\. Choose/);
  });

  test("the webhook's manifest keeps what the Subscription gave, for when that is gone", async () => {
    const found = operator('demo', [entry('demo', undefined, { init: { migrate: {} } })]);
    const subscription = c.subscriptionOf('demo', { limits: { memory: '2Gi' } });
    const overrides = [{ container: 'm*', requests: { cpu: '400m' } }];
    const [{ manifests, steps }] = (
      await ask(POLICY, { manifests: [found, subscription], overrides, engine: 'webhook' })
    ).results;
    const [direct] = (await ask(PATCH, { manifests: [found, subscription], overrides })).results;
    expect(direct.changes).toHaveLength(3);
    expect((await ask(PATCH, [found, ...manifests])).results[0].changes).toEqual(direct.changes);
    expect(JSON.stringify(steps)).not.toContain(' apply -f');
  });

  test.each(['1.34', '1.36'])('native on %s tells what its feature gate does on OpenShift', async (version) => {
    const report = await ask(`${POLICY}?engine=native&kubernetesVersion=${version}`, [demo, wanted('demo')]);
    expect(JSON.stringify(findingsOf(report, 'csv-engine-requirement'))).toMatch(/OpenShift.*blocks upgrades/);
  });
});

describe('check', () => {
  const renamed = bundle('demo', [entry('demo', { main: {} })]);

  test.each([
    ['what runs is right', [operator('demo', [fixed]), c.deploymentOf(fixed), c.podOf(fixed)], undefined, []],
    ['an old pod', [operator('demo', [fixed]), c.podOf(entry('demo'))], undefined, ['csv-drift']],
    [
      'a Subscription that wins',
      [operator('demo', [fixed]), c.subscriptionOf('demo', requesting('1'))],
      undefined,
      ['csv-drift'],
    ],
    [
      'a Subscription that is the fix',
      [bundle('demo'), c.subscriptionOf('demo', requesting('400m'))],
      'subscription',
      [],
    ],
    ['a bundle with no policy', [bundle('demo')], 'native', ['csv-drift']],
    ...['webhook', 'cronjob', 'runbook'].flatMap((engine) => [
      [`a bundle under ${engine}`, [bundle('demo'), c.deploymentOf(fixed)], engine, []],
      [`a renamed container under ${engine}`, [renamed], engine, ['csv-container-not-found']],
      [`what runs under ${engine}`, [demo], engine, ['csv-drift']],
    ]),
  ])('%s', async (_, manifests, engine, errors) => {
    const report = await ask(CHECK, [...manifests, wanted('demo', LESS_CPU, { engine })]);
    expect([errorsOf(report), findingsOf(report, 'csv-deployment-edited')]).toEqual([errors, []]);
  });

  test.each(['native', 'kyverno-cel', 'kyverno'])(
    'a bundle passes only with a %s policy that gives the value',
    async (engine) => {
      const policyFor = async (resources) =>
        (await ask(`${POLICY}?engine=${engine}`, [demo, resources])).results[0].manifests;
      const [right, outdated] = [
        await policyFor(wanted('demo')),
        await policyFor(wanted('demo', [{ container: 'manager', requests: { cpu: 1 } }])),
      ];
      expect(errorsOf(await ask(CHECK, [bundle('demo'), wanted('demo'), ...right]))).toEqual([]);
      expect(errorsOf(await ask(CHECK, [bundle('demo'), wanted('demo'), ...outdated]))).toEqual(['csv-drift']);
      const site = siteWith(bundle('demo'), wanted('demo'), ...right);
      expect(errorsOf(await site.ask(CHECK, { manifests: [], previous: right }))).toEqual(['csv-drift']);
    },
  );

  test('alone, it is valid, with a note', async () => {
    expect(await ask(CHECK, wanted('demo'))).toMatchObject({
      findings: [{ rule: 'operator-resources-unused' }],
      results: [{ verdict: 'valid' }],
    });
  });

  test('a request answers for what it changes in the site context, and results for all of it', async () => {
    const site = siteWith(
      demo,
      wanted('demo'),
      operator('other', [entry('other', { manager: requesting('400m') })]),
      wanted('other'),
    );
    const drifted = (report) => findingsOf(report, 'csv-drift').map(({ resource }) => resource.name);
    expect(drifted((await site.get('/v1/results')).body)).toEqual(['demo.v1.0.0']);
    expect(drifted(await site.ask(CHECK, wanted('other')))).toEqual([]);
    expect(drifted(await site.ask(CHECK, bundle('other')))).toEqual(['other.v2.0.0']);
    expect(drifted(await site.ask(CHECK, c.subscriptionOf('other', requesting('1'))))).toEqual(['other.v1.0.0']);
    expect(drifted(await site.ask(CHECK, wanted('other', [{ container: '*', requests: { cpu: 1 } }])))).toEqual([
      'other.v1.0.0',
    ]);
  });
});

// People keep such files in Git. Never edit this text: every later release must read it the same way.
test('a manifest of the first release still means the same', async () => {
  const stored = `apiVersion: lotse/v1
kind: OperatorResources
metadata:
  name: sizes
  namespace: ops
  labels: {team: platform}
  annotations: {config.kubernetes.io/local-config: "true"}
spec:
  csv: de*
  engine: cronjob
  overrides:
    - {container: "*", deployment: null, requests: {cpu: 0.2, memory: null}, limits: null}
    - {container: manager, deployment: demo, limits: {cpu: 1}}
`;
  const report = await ask(PATCH, { manifests: [stored, demo] });
  expect([report.findings, report.results[0].totals.after.requests]).toEqual([[], { cpu: '400m' }]);
  expect((await ask(POLICY, { manifests: [stored, demo] })).results[0].engine).toBe('cronjob');
});
