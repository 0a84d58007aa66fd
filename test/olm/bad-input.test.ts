import { expect, test } from 'vitest';
import { ask, findingsOf, post, rulesOf } from '../support/api.js';
import { container, cpu, csv, deployment, INSPECT, managerCsv, PATCH, sidecarCsv, subscription } from './builders.js';

test.each([
  ['', /Say which resources/],
  ['requests=cpu=1', /container is missing/],
  ['container=manager', /sets nothing/],
  ['container=manager&requests=400m', /pairs such as/],
  ['container=manager&requests=cpu=', /requests.cpu must be a quantity/],
  ['container=manager&requests=memory=1GB', /write 1Gi or 1G/],
  ['container=manager&requests=cpu=-1', /must not be negative/],
  ['container=manager&requests=cpus=1', /Did you mean "cpu"/],
  ['container=manager&requests=__proto__=1', /is not a resource/],
  ['container=manager&requests=cpu=2&limits=cpu=1', /above its limit of 1/],
  ['container={{ element1.name }}&requests=cpu=1', /container must consist of/],
  ['container=manage%3F&requests=cpu=1', /container must consist of/],
  ['container=manager&deployment=a;b&requests=cpu=1', /deployment must consist of/],
  ['container=manager&namespace=*&requests=cpu=1', /namespace must consist of/],
])('the query "%s" is refused', async (query, detail) => {
  const { body } = await post(`/v1/csv/patch?${query}`, sidecarCsv());
  expect(body).toMatchObject({ code: 'invalid-option', detail: expect.stringMatching(detail) });
});

test.each([
  ['[]', /Say which resources/],
  ['[{container: manager, request: {cpu: 1}}]', /overrides\[0\] has no field request/],
  ['[{container: manager, requests: [1]}]', /must be a map of quantities/],
  ['[{container: manager, requests: {cpu: true}}]', /overrides\[0\].requests.cpu must be a quantity/],
  ['[{container: manager, requests: {cpu: 2}}, {container: "*", limits: {cpu: 1}}]', /"manager" a cpu request of 2/],
])('the overrides %s are refused', async (overrides, detail) => {
  const { body } = await post('/v1/csv/patch', `overrides: ${overrides}\nmanifests: [${JSON.stringify(sidecarCsv())}]`);
  expect(body).toMatchObject({ code: 'invalid-option', detail: expect.stringMatching(detail) });
});

test.each([
  ['memory=400m', 'Did you mean 400Mi?'],
  ['memory=512', 'Did you mean 512Mi?'],
  ['cpu=400', 'Did you mean 400m?'],
  ['cpu=16,memory=1.1Gi', undefined],
  ['cpu=0,memory=0', undefined],
])('the requests %s get the hint %s', async (requests, hint) => {
  const report = await ask(`/v1/csv/patch?container=manager&requests=${requests}`, sidecarCsv());
  expect(findingsOf(report, 'csv-suspicious-quantity')[0]?.hint).toBe(hint);
});

const named = { name: 'bad.v1' };

test.each([
  ['/name', sidecarCsv({ name: 'bad $(name)' })],
  ['/namespace', sidecarCsv({ ...named, namespace: 'a b' })],
  ['/spec', { ...sidecarCsv(named), spec: 7 }],
  ['/deployments', csv({}, named)],
  ['/deployments/0', csv([null], named)],
  ['/containers', csv([deployment('ledger', [])], named)],
  ['/replicas', csv([deployment('ledger', [container('manager')], {}, { replicas: '2' })], named)],
  ['/0/name', csv([deployment('ledger', [container('{{ x }}'), container('manager')])], named)],
  ['/0/name', csv([deployment('ledger', [container('manager'), container('manager')])], named)],
  ['/resources', managerCsv('small', named)],
  ['/requests/cpu', managerCsv(cpu('lots'), named)],
  ['/requests/__proto__', managerCsv(JSON.parse('{"requests": {"__proto__": {}}}'), named)],
])('a fault at %s costs only its own CSV', async (end, bad) => {
  const report = await ask(PATCH, [bad, sidecarCsv()]);
  expect(findingsOf(report, 'invalid-field').map(({ pointer }) => pointer.slice(-end.length))).toEqual([end]);
  expect(report.results.map(({ resource }) => resource.name)).toEqual(['ledger.v1.0.0']);
});

test('a Subscription that the cluster would refuse is not applied', async () => {
  const report = await ask(INSPECT, [sidecarCsv(), subscription({ resources: cpu('lots') })]);
  expect([rulesOf(report), report.results[0].subscription]).toEqual([['invalid-field'], null]);
});

test('an unknown container gets the names there are', async () => {
  const { findings, results } = await ask('/v1/csv/patch?container=manger&requests=cpu=1', sidecarCsv());
  expect(results).toEqual([]);
  expect(findings).toMatchObject([
    { message: expect.stringMatching(/proxy.*manager/), hint: 'Did you mean "manager"?' },
  ]);
});

const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const crowd = csv([
  deployment(
    'ledger',
    many(4000, (n) => container(`c${n}`)),
  ),
]);
const amounts = Object.fromEntries(many(64, (n) => [`example.com/r${n}`, '1']));

test.each([
  ['containers by overrides', '/v1/csv/patch', { overrides: many(4000, () => ({ container: '*', ...cpu('1') })) }],
  ['entries in one map', '/v1/csv/drift', { overrides: [{ container: '*', limits: { ...amounts, cpu: 1 } }] }],
  [
    "containers by a Subscription's values",
    INSPECT,
    { manifests: [crowd, subscription({ resources: { limits: amounts } })] },
  ],
  [
    'containers by variables',
    `${INSPECT}?include=deployments`,
    { manifests: [crowd, subscription({ env: many(4000, (n) => ({ name: `V${n}` })) })] },
  ],
])('%s stop at a limit', async (_, path, envelope) => {
  expect((await post(path, { manifests: [crowd], ...envelope })).body.code).toBe('limit-exceeded');
});

test('a Subscription without a name never reaches a command', async () => {
  const nameless = subscription({ resources: cpu('1') }, { metadata: { name: undefined, generateName: 'ledger-' } });
  const report = await ask(PATCH, [sidecarCsv(), nameless]);
  expect(report.findings).toMatchObject([{ rule: 'invalid-field', resource: { kind: 'Subscription' } }]);
  expect(report.results[0].commands.join()).not.toContain('subscriptions');
});

test.each([
  ['400', 'Did you mean 400m?'],
  ['1e2', 'Write memory as 400Mi and CPU as 400m.'],
])('the hint for a cpu of %s is a quantity', async (amount, hint) => {
  const report = await ask(`/v1/csv/patch?container=manager&requests=cpu=${amount}`, sidecarCsv());
  expect(report.findings).toMatchObject([{ rule: 'csv-suspicious-quantity', hint }]);
});
