import { expect, test } from 'vitest';
import { config, merge, patch } from '../ssp/support.js';
import { apiWith, findingsOf, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { MERGE } from '../support/texts.js';
import { CANARY, CSV, csvWith, leaks, privateSite, publicSite, subscriptionWith, TOKEN } from './support.js';

const INSPECT = '/v1/csv/inspect?csv=demo&include=deployments';
const POLICY = '/v1/csv/policy?csv=demo&container=manager&requests=cpu=400m&engine=subscription';

test.each([
  ['format=json', true],
  ['format=yaml', true],
  ['format=json&redact=true', false],
  ['format=text', false],
  ['format=markdown', false],
  ['format=text&redact=false', true],
])('with %s, a private context shows its credentials: %s', async (query, isShown) => {
  const { text } = await apiWith(privateSite(CSV)).post(`${INSPECT}&${query}`, '', TOKEN);
  expect([leaks(text), text.includes('[redacted]'), text.includes('values-masked')]).toEqual([
    isShown,
    !isShown,
    !isShown,
  ]);
});

test("a caller's own text comes back as sent, also when it equals a credential of the context", async () => {
  const { post } = apiWith(publicSite(CSV));
  const replyTo = async (value) =>
    (await post(`${POLICY}&format=raw`, subscriptionWith({ env: [{ name: 'DB_PASSWORD', value }] }))).text;
  expect(await replyTo('a-wrong-guess')).toContain('a-wrong-guess');
  expect(await replyTo(CANARY)).toBe((await replyTo('a-wrong-guess')).replace('a-wrong-guess', CANARY));
});

test('raw is refused only when the product itself would hold a mask', async () => {
  const statusWith = async (subscription) =>
    (await apiWith(publicSite(CSV, subscriptionWith(subscription))).post(`${POLICY}&format=raw`, '')).status;
  expect(await statusWith({ env: [{ name: 'DB_PASSWORD', value: CANARY }] })).toBe(422);
  expect(await statusWith({ env: [{ name: 'LOG_LEVEL', value: 'debug' }] })).toBe(200);
});

test('what only refers to a credential is not masked', async () => {
  const volumes = [
    { name: 'tls', secret: { secretName: 'tls', defaultMode: 420, items: [{ key: 'tls.key', path: 'key' }] } },
    { name: 'api', projected: { sources: [{ serviceAccountToken: { path: 'token', expirationSeconds: 600 } }] } },
  ];
  const env = [
    { name: 'PASSWORD', valueFrom: { secretKeyRef: { name: 'db', key: 'password' } } },
    { name: 'DB_PASSWORD', value: '$(PASSWORD)' },
  ];
  const csv = csvWith({ env }, { volumes, nodeSelector: { 'example.com/secret': 'yes' } });
  const { text } = await apiWith(publicSite(csv)).post(INSPECT, '');
  expect([text.includes('defaultMode'), text.includes('redacted')]).toEqual([true, false]);
});

test('a credential between two variables is masked', async () => {
  const csv = csvWith({ args: [`{{ .first }} password=${CANARY} {{ .second }}`] });
  const { text } = await apiWith(publicSite(csv)).post(INSPECT, '');
  expect([leaks(text), text.includes('[redacted]')]).toEqual([false, true]);
});

test('/v1/results does not show the start of a credential that a message cuts short', async () => {
  const manual = config({});
  manual.spec.mode = `https://${'u'.repeat(82)}:${CANARY}@example.com`;
  const site = [manual, patch('site', 1, { a: 1 })];
  const start = CANARY.slice(0, 6);
  expect((await apiWith(privateSite(...site)).get('/v1/results', TOKEN)).text).toContain(start);
  expect((await apiWith(publicSite(...site)).get('/v1/results')).text).not.toContain(start);
});

test('a credential that two layers make together stays masked, whatever the request does to them', async () => {
  const named = config({ login: { name: 'DB_PASSWORD' } });
  const { post } = apiWith(publicSite(named, patch('site', 1, yamlOf({ login: { value: CANARY } }))));
  for (const body of [[config({})], [patch('p', 2, { login: { name: 'x' } })], { previous: [named], service: 'web' }]) {
    const { text } = await post(MERGE, body);
    expect([leaks(text), text.includes('[redacted]')]).toEqual([false, true]);
  }
});

test('masked values are compared as the real ones are, and keep their lines', async () => {
  const values = (password) => ({ password, env: [{ name: 'TOKEN', value: password }] });
  const site = [config({}), patch('site', null, `# a comment\n${yamlOf(values(CANARY))}`)];
  const { ask } = apiWith(publicSite(...site));
  for (const [password, warnings] of [
    [CANARY, 0],
    ['another', 2],
  ]) {
    const mine = patch('a', null, values(password));
    const report = await ask(MERGE, [mine]);
    expect(findingsOf(report, 'ssp-unpredictable-conflict')).toHaveLength(warnings);
    expect(rulesOf(report).sort()).toEqual(rulesOf(await merge([...site, mine])).sort());
    const { location } = report.results[0].provenance.find(({ pointer }) => pointer === '/password');
    expect(publicSite(...site).context[0].content.split('\n')[location.line - 1]).toContain('password');
  }
});
