import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CANARY, leaks, publicSite } from '../masking/support.js';
import { apiWith, ask, post, rulesOf } from '../support/api.js';
import { SEEDED } from '../support/property.js';
import {
  chartFiles,
  config,
  layersArbitrary,
  merge,
  patch,
  patchesOf,
  SET,
  systemPatch,
  valuesArbitrary,
} from './support.js';

async function set(manifests, options) {
  const report = await ask(SET, { manifests, ...options });
  return { ...report, ...report.results[0], spec: report.results[0]?.manifests[0]?.spec };
}

test('the patch holds only what differs, and beats the patches that set it', async () => {
  const site = [config({ a: 1, b: 1 }), patch('rival', 20_000, { a: 2 }), patch('other', 30_000, { c: 1 })];
  expect(await set(site, { set: 'a=3,b=1' })).toMatchObject({
    findings: [],
    manifests: [{ metadata: { name: 'web-settings' } }],
    changes: [{ pointer: '/a', from: 2, to: 3 }],
  });
  expect((await set(site, { set: 'a=3,b=1' })).spec).toEqual({
    shturvalServiceConfigName: 'web',
    patchOrder: 20_001,
    customvalues: { a: 3 },
  });
  expect((await set(site, { set: 'b=1' })).manifests).toEqual([]);
});

test('set may be repeated, beats values, and edits a list as a whole', async () => {
  const body = { manifests: [config({ list: [{ a: 1 }, { b: 2 }] })], values: { c: 1, d: { 'e.f': '1' } } };
  const { results } = await ask(`${SET}?set=list[0].a=5&set=c=x\\, y`, body);
  expect(results[0].manifests[0].spec.customvalues).toEqual({
    c: 'x, y',
    d: { 'e.f': '1' },
    list: [{ a: 5 }, { b: 2 }],
  });
});

test('a patch of that name is updated, with its comments and without what the cluster added', async () => {
  const old = patch('web-settings', 10_005, '# Why.\na: 1\n', { mode: 'auto' }, { uid: '1', labels: { team: 'shop' } });
  const { manifests } = await set([config({}), old], { set: 'b=2' });
  expect(manifests).toEqual([
    patch('web-settings', 10_005, '# Why.\na: 1\nb: 2\n', { mode: 'auto' }, { labels: { team: 'shop' } }),
  ]);
  expect((await set([config({}), ...manifests], { set: 'b=2' })).manifests).toEqual(manifests);
});

test.each([
  ['ssp-cannot-delete', [], { set: 'a=null' }],
  ['ssp-name-taken', [systemPatch({})], { set: 'a=2', name: 'system' }],
  [
    'ssp-name-taken',
    [patch('p', 1, {}, { shturvalServiceConfigName: 'db' })],
    { set: 'a=2', name: 'p', service: 'web' },
  ],
  ['ssp-name-not-found', [], { set: 'a=2', service: 'wbe' }],
  ['ssp-plaintext-credential', [], { set: 'password=hunter2' }],
  [
    'ssp-chart-schema',
    [],
    { set: 'a=x', charts: { web: chartFiles({ 'values.schema.json': { properties: { a: { type: 'integer' } } } }) } },
  ],
])('%s is reported', async (rule, patches, options) => {
  expect(rulesOf(await set([config({ a: 1 }), ...patches], options))).toEqual([rule]);
});

test.each(['', 'set=a', 'set=a[x]=1', 'set=a={1', 'set==1', 'set=a=9007199254740993'])(
  '%j is a wrong option',
  async (query) => {
    expect((await post(`${SET}?${query}`, [config({})])).body).toMatchObject({
      status: 400,
      detail: expect.stringContaining('set'),
    });
  },
);

test("a public context's credential is neither copied into a patch nor confirmed", async () => {
  const site = apiWith(publicSite(config({ password: CANARY, env: [{ name: 'TOKEN', value: CANARY }] })));
  const send = (query) => site.post(`${SET}?service=web&${query}`, '');
  const { text, body } = await send('set=env[1].name=A');
  expect([leaks(text), rulesOf(body)]).toEqual([false, expect.arrayContaining(['values-masked'])]);
  expect((await send('set=env[1].name=A&format=raw')).status).toBe(422);
  expect((await send('set=port=1&format=raw')).status).toBe(200);
  expect((await send(`set=password=${CANARY}`)).text).toBe((await send('set=password=wrong')).text);
});

test('with its patch the wanted values hold, and asking again changes nothing', () => {
  const wanted = valuesArbitrary({ withNulls: false }).filter(
    (values) => values.a !== undefined && !JSON.stringify(values).includes('{}'),
  );
  const property = fc.asyncProperty(valuesArbitrary(), layersArbitrary(), wanted, async (base, layers, values) => {
    const site = [config(base), ...patchesOf(layers)];
    const first = await set(site, { values });
    const { result } = await merge([...site, ...first.manifests], { previous: site });
    expect(result.values).toMatchObject(values);
    expect(result.changes).toEqual(first.changes);
    expect(await set([...site, ...first.manifests], { values })).toMatchObject({
      manifests: first.manifests,
      changes: [],
    });
  });
  return fc.assert(property, SEEDED);
});
