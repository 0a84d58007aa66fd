import { expect, test } from 'vitest';
import { createApp } from '../../src/index.js';
import { snapshotHeader } from '../../src/pipeline/index.js';
import { apiWith, findingsOf, get } from '../support/api.js';
import * as t from '../support/texts.js';

const snapshot = (minutesAgo) => snapshotHeader(new Date(Date.now() - minutesAgo * 60_000)) + t.cacheText();
const env = { LOTSE_PUBLIC: 'true', LOTSE_CONTEXT_SCOPES: 'clusters/*', LOTSE_CONTEXT_MAX_AGE: '10m' };
const context = t.filesOf({
  'class.yaml': t.classText('site', 2),
  'clusters/fresh/lotse-snapshot.yaml': snapshot(1),
  'clusters/old/lotse-snapshot.yaml': snapshot(11),
  'clusters/old/profile.yaml': t.stream(t.profileText(), t.secretText(t.podText)),
});
const api = apiWith({ env, context });

test("a scope's counts are of its own manifests, and of those inside them", async () => {
  const { body } = await api.get('/v1/context');
  expect(body).toMatchObject({
    revision: (await api.get('/v1/results')).body.contextRevision,
    reloadError: null,
    counts: { valid: 4, invalid: 2, pending: 0, skipped: 0 },
    scopes: [
      { name: 'clusters/fresh', counts: { valid: 1, invalid: 0 } },
      { name: 'clusters/old', counts: { valid: 2, invalid: 2 } },
    ],
    snapshots: [{ scope: 'clusters/fresh' }, { scope: 'clusters/old' }],
  });
  expect((await get('/v1/context')).status).toBe(404);
});

test('an old snapshot makes only the answers stale that rest on it', async () => {
  const staleIn = (report) => findingsOf(report, 'context-stale').length;
  const validate = (query) => api.ask(t.VALIDATE + query, t.cacheText());
  const reports = [await validate('?scope=old'), await validate('?scope=fresh'), await validate('')];
  expect([...reports, (await api.get('/v1/results')).body].map(staleIn)).toEqual([1, 0, 0, 1]);
});

test('an age that is no duration stops the start', () => {
  expect(() => createApp({ env: { LOTSE_CONTEXT_MAX_AGE: 'soon' } })).toThrow(/LOTSE_CONTEXT_MAX_AGE/);
});

test('it lists the kinds and rules that there are to filter by', async () => {
  const [{ body: state }, { body: report }] = [await api.get('/v1/context'), await api.get('/v1/results?scope=old')];
  expect(state.kinds).toEqual([...new Set(report.results.map(({ resource }) => resource.kind))].sort());
  expect(state.rules.length).toBeGreaterThan(0);
  for (const rule of state.rules) {
    expect(findingsOf((await api.get(`/v1/results?rules=${rule}`)).body, rule)).not.toEqual([]);
  }
});

test('the option manifest answers for one manifest of the context, as if it had been sent', async () => {
  const { resource } = (await api.ask(t.VALIDATE, t.cacheText())).results[0];
  const path = `${t.VALIDATE}?manifest=Memcached/${resource.namespace}/${resource.name}`;
  const sent = await api.ask(`${t.VALIDATE}?scope=fresh`, t.cacheText());
  expect((await api.ask(`${path}&scope=fresh`, '')).results).toEqual(sent.results);
  expect((await api.post(path, '')).body.detail).toContain('set the option scope');
  expect((await api.post(`${path}x&scope=fresh`, '')).body.detail).toContain('Did you mean');
  expect((await api.post(`${path}&context=false`, '')).body.detail).toContain('needs a site context');
});

test('the option manifest needs a namespace only where several have that name', async () => {
  const k10In = (namespace) => ({
    name: `${namespace}.yaml`,
    content: `{apiVersion: apik10.kasten.io/v1alpha1, kind: K10, metadata: {name: k10, namespace: ${namespace}}}`,
  });
  const replyWith = async (...context) =>
    (await apiWith({ env: { LOTSE_PUBLIC: 'true' }, context }).post('/v1/kasten/resources?manifest=K10/k10', '')).body;
  expect((await replyWith(k10In('a'))).results[0].resource.namespace).toBe('a');
  expect((await replyWith(k10In('a'), k10In('b'))).detail).toContain('Name K10/a/k10 or K10/b/k10.');
});
