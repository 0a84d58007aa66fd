// An answer that needed a scope says so, and a cluster's own failure is passed on.
import { expect, test } from 'vitest';
import { apiWith, ask, findingsOf, rulesOf } from '../support/api.js';
import * as t from '../support/texts.js';

const siteOf = (files) =>
  apiWith({ env: { LOTSE_PUBLIC: 'true', LOTSE_CONTEXT_SCOPES: '*/*' }, context: t.filesOf(files) });

const api = siteOf({
  'site.yaml': t.stream(t.classText('site', 2), t.configText('replicas: 1')),
  'eu/prod/all.yaml': t.stream(t.patchText('size', 70, 'replicas: 6'), t.classText('large', 8), t.profileText()),
  'eu/stage/all.yaml': t.stream(t.classText('tiny', 1), t.cacheText()),
  'us/prod/all.yaml': t.cacheText(),
});

test.each([
  [`${t.MERGE}?service=web`, ''],
  [t.VALIDATE, t.cacheText({ className: 'large' })],
  [t.CHECK, t.patchText('mine', 70, 'replicas: 2')],
])('%s names the one scope that would change its answer', async (path, body) => {
  const [{ message }] = findingsOf(await api.ask(path, body), 'scope-not-chosen');
  expect(message.match(/\w+\/\w+/g)).toEqual(['eu/prod']);
  expect((await api.post(path, body, { accept: 'text/plain' })).text).toMatch(/^Depends on the scope/m);
});

test.each([
  [t.VALIDATE, t.cacheText({ className: 'site' })],
  [`${t.MERGE}?service=web&scope=eu/stage`, ''],
  [`${t.VALIDATE}?context=false`, t.cacheText({ className: 'large' })],
])('%s does not depend on a scope', async (path, body) => {
  expect(rulesOf(await api.ask(path, body))).not.toContain('scope-not-chosen');
});

test('a name that only a scope has is refused with that scope', async () => {
  const { status, body } = await api.post('/v1/cluster-profiles/check?profile=edge', '');
  expect([status, body.detail]).toEqual([422, expect.stringContaining('in eu/prod:')]);
});

test('a scope goes by its last part, unless two end so', async () => {
  expect((await api.get('/v1/results?scope=stage')).body.results.map(({ scope }) => scope)).toContain('eu/stage');
  expect((await api.get('/v1/results?scope=prod')).body.detail).toMatch(/eu\/prod or us\/prod/);
});

test('with too many scopes to try, the rest are not passed over in silence', async () => {
  const scopes = Array.from({ length: 60 }, (_, index) => [`eu/c${index}/a.yaml`, t.classText(`own-${index}`, 1)]);
  const fleet = Array.from({ length: 1500 }, (_, index) => t.cacheText({ name: `cache-${index}` }));
  const report = await siteOf(Object.fromEntries(scopes)).ask(t.VALIDATE, t.stream(...fleet));
  expect(findingsOf(report, 'scope-not-chosen')).toMatchObject([{ message: expect.stringMatching(/too much work/) }]);
});

const failedSecret = '{status: incorrect, message: "see https://ops:hunter2@example.org"}';

test.each([
  [
    t.CHECK,
    `${t.profileText()}status: {extraManifestsStatus: {manifestsStatus: [{clientManifestsStatus: [${failedSecret}]}]}}`,
  ],
  [
    t.VALIDATE,
    `${t.cacheText()}status: {conditions: [{type: ConfigurationValid, status: "False", message: "see https://ops:hunter2@example.org"}]}`,
  ],
])("%s passes on the cluster's message, masked", async (path, body) => {
  const found = findingsOf(await ask(path, body), 'status-failed');
  expect(found).toMatchObject([{ message: expect.stringContaining('see https://ops:[redacted]@example.org') }]);
});
