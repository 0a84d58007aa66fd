import jsonPatch from 'fast-json-patch';
import yaml from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { createApp } from '../../src/index.js';
import { container, cpu, csv, deployment, managerCsv, podSpecOf, sidecarCsv } from '../olm/builders.js';
import { hookPath, reviewOf, SECRET } from '../support/admission.js';
import { apiWith, post } from '../support/api.js';
import * as t from '../support/texts.js';

const WANTED = `apiVersion: lotse/v1
kind: OperatorResources
metadata: {name: ledger, namespace: ops}
spec:
  csv: ledger
  overrides: [{container: manager, requests: {cpu: 400m}}]
`;

const context = t.filesOf({
  'site.yaml': t.stream(
    t.classText('site', 2),
    t.cacheText({ className: 'site', name: 'running' }),
    t.configText('password: hunter2'),
    t.patchText('theirs', 70, 'password: hunter3'),
    t.patchText('broken', 'soon', 'a: 1'),
    t.secretText('not: a manifest\n'),
    WANTED,
  ),
});

function webhook(env, moreFiles = {}) {
  const api = apiWith({
    context: [...context, ...t.filesOf(moreFiles)],
    env: { LOTSE_API_TOKENS: 'api', LOTSE_ADMISSION_SECRET: SECRET, ...env },
  });
  const send = (hook) => async (object, oldObject?, more?) =>
    (await api.ask(hookPath(hook), reviewOf(object, oldObject, more))).response;
  return { ...api, validate: send('validate'), mutate: send('mutate') };
}

const warning = webhook({});
const enforcing = webhook({ LOTSE_ADMISSION_MODE: 'enforce' });

const withMetadata = (object, more) => ({ ...object, metadata: { ...object.metadata, ...more } });
const cache = (cores) => yaml.load(t.cacheText({ className: 'site', cores }));
const siteClass = (maxCores) => yaml.load(t.classText('site', maxCores));
const patch = (values) => yaml.load(t.patchText('mine', 60, values));
const systemPatch = (values) => withMetadata(patch(values), { labels: { 'generated-by': 'cluster-manager' } });
const ignoring = (object, rule) => withMetadata(object, { annotations: { 'lotse/ignore': rule } });

test('no setting is a 404, a wrong secret a 401, and neither is logged', async () => {
  expect((await post(hookPath('validate'), reviewOf(cache(1)))).status).toBe(404);
  const lines = [];
  const app = createApp({ env: { LOTSE_ADMISSION_SECRET: SECRET }, log: (line) => lines.push(line) });
  const statusOf = async (path) => (await app.request(path, { method: 'POST', body: '{}' })).status;
  expect(await statusOf(`/v1/admission/${SECRET}x/mutate`)).toBe(401);
  expect(await statusOf(`/v1/admission/${SECRET}/mutates`)).toBe(404);
  expect(lines).toHaveLength(2);
  expect(lines.join()).not.toContain(SECRET);
});

test('a mistyped mode stops the start', () => {
  expect(() => createApp({ env: { LOTSE_ADMISSION_MODE: 'deny' } })).toThrow(/LOTSE_ADMISSION_MODE/);
});

test.each([
  ['', /one AdmissionReview/],
  ['{"request": ', /one AdmissionReview/],
  [{ ...reviewOf(cache(1)), apiVersion: 'admission.k8s.io/v1beta1' }, /apiVersion/],
  [reviewOf(cache(1), null, { uid: undefined }), /request\.uid/],
  [reviewOf(cache(1), null, { object: null }), /request\.object/],
  [reviewOf([cache(1)]), /request\.object/],
])('malformed review %# is a 400', async (body, cause) => {
  const reply = await warning.post(hookPath('validate'), body);
  expect(reply).toMatchObject({ status: 400, body: { detail: expect.stringMatching(cause) } });
});

describe('validate', () => {
  test('by default an error is one short warning', async () => {
    expect(await warning.validate(cache(3))).toEqual({
      uid: 'u1',
      allowed: true,
      warnings: ["lotse: haven't found matching size policy in class site [memcached-sizing]"],
    });
  });

  test('warnings are short, few and free of credentials', async () => {
    const { warnings } = await warning.validate(patch('password: mine'));
    expect(warnings.join()).toMatch(/theirs/);
    expect(warnings.join()).not.toMatch(/hunter/);

    const keys = Array.from({ length: 40 }, (_, index) => [`${index}\n${'x'.repeat(400)}`, 1]);
    const many = (await warning.validate({ ...cache(1), ...Object.fromEntries(keys) })).warnings;
    expect(many).toHaveLength(13);
    expect(many.filter((each) => each.length > 256 || each.includes('\n'))).toEqual([]);
  });

  test.each([
    ['a new error', cache(3), undefined, /size policy.*1 to 2 cores/],
    ['an update that brings one', cache(3), cache(1), /size policy/],
    ['an annotation that ignores it', ignoring(cache(3), 'memcached-sizing'), undefined, /size policy/],
    ['a changed class', siteClass(4), siteClass(2), /class-immutable/],
    ['deleting a class in use', undefined, siteClass(2), /Memcached running: .*class-in-use/],
    ["a person's edit of a system patch", systemPatch('a: 2'), systemPatch('a: 1'), /ssp-system-patch-edited/],
    ['a profile that picks a broken Secret', yaml.load(t.profileText()), undefined, /Secret extras/],
  ])('enforce denies %s', async (_, object, oldObject, message) => {
    const status = { code: 422, message: expect.stringMatching(message) };
    expect(await enforcing.validate(object, oldObject)).toMatchObject({ allowed: false, status });
  });

  const controller = { userInfo: { username: 'system:serviceaccount:kube-system:manager' } };

  test.each([
    ["a finalizer's removal", cache(3), withMetadata(cache(3), { finalizers: ['example.com/keep'] })],
    ['deleting a wrong object', undefined, cache(3)],
    ['a subresource', cache(3), cache(1), { subResource: 'status' }],
    ["a controller's edit of a system patch", systemPatch('a: 2'), systemPatch('a: 1'), controller],
    ["a patch beside another's broken one", patch('b: 1'), undefined],
    ['a CSV that misses what is wanted', managerCsv(cpu('800m')), undefined],
    ['a CSV that lost the wanted container', csv([deployment('ledger', [container('renamed')])]), undefined],
    ['a copied CSV', managerCsv(cpu('2', '1'), { labels: { 'olm.copiedFrom': 'far' } }), undefined],
    ['a field that only a newer OLM knows', { ...managerCsv(cpu('400m')), newer: true }, undefined],
  ])('enforce allows %s', async (_, object, oldObject, more = {}) => {
    const { allowed, warnings = [] } = await enforcing.validate(object, oldObject, more);
    expect([allowed, warnings.filter((each) => each.includes('unseen.'))]).toEqual([true, []]);
  });

  const many = (textOf) => ({
    'many.yaml': t.stream(...Array.from({ length: 1001 }, (_, index) => textOf(`n${index}`))),
  });

  test.each([
    ['very many of another rule', many((name) => t.cacheText({ className: 'site', cores: 3, name }))],
    ['very many of the same rule', many((name) => t.cacheText({ className: 'site', cores: 'two', name }))],
    ['a .lotse.yaml that ignores it', { '.lotse.yaml': 'ignore: [invalid-field]' }],
  ])("another manifest's error denies nothing, with %s", async (_, files) => {
    const crowded = webhook({ LOTSE_ADMISSION_MODE: 'enforce' }, files);
    const warnings = expect.arrayContaining([expect.stringMatching(/ShturvalServicePatch broken: .*invalid-field/)]);
    expect(await crowded.validate(patch('b: 1'))).toMatchObject({ allowed: true, warnings });
    expect((await crowded.validate(undefined, siteClass(2))).status.message).toContain('[class-in-use]');
  });

  test('what is wanted of a CSV still warns', async () => {
    expect((await enforcing.validate(managerCsv(cpu('800m')))).warnings.join()).toContain('[csv-drift]');
  });

  test('a failure inside Lotse allows the object, and says so', async () => {
    const lost = webhook({ LOTSE_ADMISSION_MODE: 'enforce', LOTSE_ADMISSION_SCOPE: 'gone' });
    const warnings = [expect.stringMatching(/let through unseen.*no scope "gone"/)];
    expect(await lost.validate(cache(3))).toMatchObject({ allowed: true, warnings });
  });
});

describe('mutate', () => {
  const applied = (object, { patch }) => jsonPatch.applyPatch(object, JSON.parse(atob(patch)), true, false).newDocument;

  test('it patches as csv/patch does, and only once', async () => {
    const created = sidecarCsv({ uid: undefined });
    const patched = applied(created, await warning.mutate(created));
    const { results } = (
      await post('/v1/csv/patch?include=patchedManifest&namespace=ops', [created, yaml.load(WANTED)])
    ).body;
    expect(podSpecOf(patched)).toEqual(podSpecOf(results[0].patchedManifest));
    expect(podSpecOf(patched).containers.map(({ resources }) => resources)).toEqual([cpu('10m'), cpu('400m')]);
    expect(await warning.mutate(patched, created)).toEqual({ uid: 'u1', allowed: true });
  });

  test("an object with no namespace lies in the request's", async () => {
    const object = sidecarCsv({ namespace: undefined });
    expect(await warning.mutate(object, null, { namespace: 'ops' })).toHaveProperty('patch');
    expect(await warning.mutate(object, null, { namespace: 'far' })).not.toHaveProperty('patch');
  });

  test('other kinds and deletions pass unchanged', async () => {
    expect(await warning.mutate(cache(3))).toEqual({ uid: 'u1', allowed: true });
    expect(await warning.mutate(null, sidecarCsv())).toEqual({ uid: 'u1', allowed: true });
  });
});
