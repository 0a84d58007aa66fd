import { describe, expect, test } from 'vitest';
import { ask, findingsOf, lineOf, post, rulesOf } from '../support/api.js';
import * as t from '../support/texts.js';

const check = (contents, options = {}) => ask(t.CHECK, { files: t.filesOf(contents), ...options });
const verdictsOf = ({ results }) => results.map(({ resource, verdict, scope }) => [resource.name, verdict, scope]);
const bad = t.cacheText({ cores: 99, name: 'bad' });

test('a syntax error costs only its own document', async () => {
  const report = await check({ 'a.yaml': t.stream('a: [\n', t.cacheText()), 'b.yaml': t.podText });
  expect(findingsOf(report, 'yaml-syntax')).toMatchObject([{ location: { file: 'a.yaml', line: 1 } }]);
  expect(report).toMatchObject({ ok: false, results: [{ verdict: 'valid' }, { verdict: 'skipped' }] });
});

test('an ok that says nothing comes with a warning', async () => {
  expect(rulesOf(await check({ 'pod.yaml': t.podText }))).toEqual(['nothing-checked']);
});

test.each([
  ['a template', { 'x.yaml': 'kind: Pod\n{{- if .Values.on }}\n' }, 'file-skipped'],
  ['a template of one of our kinds', { 'x.yaml': t.cacheText({ cores: '{{ .Values.cores }}' }) }, 'file-not-rendered'],
  [
    "a chart's template that parses",
    { 'c/Chart.yaml': t.podText, 'c/templates/x.yaml': t.cacheText({ cores: '"{{ .n }}"' }) },
    'file-not-rendered',
  ],
  [
    "another tool's placeholder",
    { 'x.yaml': 'kind: Secret\nmetadata:\n  name: {{ .ClusterName }}-a\n' },
    'yaml-syntax',
  ],
  [
    "a chart's template with no word of Helm's",
    { 'c/Chart.yaml': t.podText, 'c/templates/x.yaml': '{{ . }}: {{ $a }}b' },
    'file-skipped',
  ],
  ['braces in a string of a broken file', { 'x.yaml': 'a: "{{ .x }}"\nb: [\n' }, 'yaml-syntax'],
  ['a values file', { 'x.yaml': 'kind: DaemonSet\nreplicas: 1\n' }, 'file-skipped'],
  ['a values file that names one of our kinds', { 'x.yaml': 'kind: Memcached\nreplicas: 1\n' }, 'file-skipped'],
  ['a schema', { 'x.json': '{"apiVersion": {"type": "string"}, "metadata": {"type": "object"}}' }, 'file-skipped'],
  [
    'a template that includes its apiVersion',
    { 'x.yaml': '{{ include "head" . }}\nkind: Memcached\n' },
    'file-not-rendered',
  ],
  [
    "a template of another project's kind",
    { 'x.yaml': 'apiVersion: a.io/v1\nkind: Memcached\n{{ .Values.x }}\n' },
    'file-skipped',
  ],
  ['a JSON Patch', { 'x.json': '[{"op": "remove", "path": "/a"}]' }, 'file-skipped'],
  ['a manifest that lost its kind', { 'x.yaml': t.podText.replace('kind', 'knid') }, 'not-a-manifest'],
  ['SOPS', { 'x.yaml': `${t.cacheText({ cores: 'ENC[AES256_GCM,data:AA==]' })}sops: {version: 3}\n` }, 'file-skipped'],
  [
    'a patch',
    { 'a/kustomization.yml': `${t.podText}patchesStrategicMerge: [../b/./x.yaml]`, 'b/x.yaml': bad },
    'file-skipped',
  ],
  [
    'a patch that is also a resource',
    { Kustomization: `${t.podText}resources: [x.yaml]\npatches: [{path: x.yaml}]`, 'x.yaml': bad },
    'memcached-sizing',
  ],
])('%s', async (_, contents, rule) => {
  const report = await check({ ...contents, 'good.yaml': t.configText('a: 1') });
  expect(report.findings[0]).toMatchObject({ rule, location: { file: expect.stringMatching(/x\.(yaml|json)$/) } });
});

test.each([
  ['old', false],
  ['apps/old/', false],
  ['*.yaml', false],
  ['apps/**/ca*.yaml', false],
  ['./apps/*/cache.yaml', false],
  ['apps/*.yaml', true],
  ['/old', true],
  ['ol', true],
  ['apps/**', false],
  ['{new,old}', false],
  ['{apps/old,docs}/*.{yml,yaml}', false],
  ['apps/{new,older}', true],
  ['apps/old/cache.yaml/**/*', true],
  ['[o]ld', true],
  ['(old)', true],
  ['!new', true],
])('with exclude=%s, apps/old/cache.yaml is read: %s', async (glob, isRead) => {
  expect((await check({ 'apps/old/cache.yaml': bad }, { exclude: [glob] })).results.length > 0).toBe(isRead);
});

test('a comma within braces does not end a glob in the query, and other symbols are literal', async () => {
  const files = t.filesOf({ 'a/x.yaml': bad, 'b/x.yaml': bad, '[c] (1)+/x.yaml': bad, 'd/x.yaml': bad });
  const { results } = await ask(`/v1/check?exclude=${encodeURIComponent('{a,b}, [c] (1)+')}`, { files });
  expect(results.map(({ location }) => location.file)).toEqual(['d/x.yaml']);
});

test('a glob that would make a RegExp backtrack gets its answer', async () => {
  const { results } = await check({ [`${'a'.repeat(200)}/x.yaml`]: bad }, { exclude: [`${'*a'.repeat(40)}b`] });
  expect(results).toHaveLength(1);
});

test.each([
  ['{a,b', 400, 'brace'],
  ['a'.repeat(1025), 413, 'characters in a glob'],
])('the glob number %# is refused', async (glob, status, cause) => {
  const reply = await post('/v1/check', { files: t.filesOf({ 'x.yaml': bad }), exclude: [glob] });
  expect(reply).toMatchObject({ status, body: { detail: expect.stringContaining(cause) } });
});

describe('scopes', () => {
  const scopes = ['clusters/*'];

  test('a shared manifest is judged in every cluster, and reported once', async () => {
    const report = await check(
      {
        'base/all.yaml': t.stream(bad, t.cacheText({ className: 'local', cores: 3 })),
        'clusters/prod/class.yaml': t.classText('local', 4),
        'clusters/stage/deep/class.yaml': t.classText('local', 2),
        'clusters/pod.yaml': t.podText,
      },
      { scopes },
    );
    expect(verdictsOf(report)).toEqual([
      ['bad', 'invalid', undefined],
      ['cache', 'invalid', undefined],
      ['local', 'valid', 'clusters/prod'],
      ['local', 'valid', 'clusters/stage'],
      ['web', 'skipped', undefined],
    ]);
    const sizing = findingsOf(report, 'memcached-sizing').map(({ resource, scope }) => [resource.name, scope]);
    expect(sizing).toEqual([
      ['bad', undefined],
      ['cache', 'clusters/stage'],
    ]);
  });

  test('previous is compared cluster by cluster', async () => {
    const state = (stageCores) => ({
      'clusters/prod/class.yaml': t.classText('local', 4),
      'clusters/stage/class.yaml': t.classText('local', stageCores),
    });
    const report = await check(state(3), { scopes, previous: t.filesOf(state(2)) });
    expect(findingsOf(report, 'class-immutable')).toMatchObject([{ scope: 'clusters/stage' }]);
  });
});

describe("a profile's Secrets", () => {
  test('hold a cluster of their own, whose errors make the Secret invalid', async () => {
    const inner = t.stream(t.cacheText({ className: 'outer', name: 'waits' }), bad);
    const text = t.stream(t.classText('outer', 4), t.profileText(), t.secretText(inner));
    const report = await check({ 'all.yaml': text });
    expect(verdictsOf(report).map(([, verdict]) => verdict)).toEqual([
      'valid',
      'valid',
      'invalid',
      'pending',
      'invalid',
    ]);
    expect(findingsOf(report, 'memcached-sizing')).toMatchObject([{ location: { line: lineOf(text, 'cores: 99') } }]);
  });

  test('are reported once, however many clusters and profiles see them', async () => {
    const profiles = (name) => t.stream(t.profileText(name), t.profileText('edge'));
    const contents = { 'secret.yaml': t.secretText(bad), 'a/p.yaml': profiles('a'), 'b/p.yaml': profiles('b') };
    const report = await check(contents, { scopes: ['*'] });
    expect(findingsOf(report, 'memcached-sizing')).toHaveLength(1);
    expect(report.results.filter(({ resource }) => resource.name === 'bad')).toHaveLength(1);
  });

  test("of a shared profile are in no one cluster's scope", async () => {
    const shared = t.stream(t.profileText('edge'), t.secretText(bad));
    const report = await check({ 'all.yaml': shared, 'a/p.yaml': t.podText, 'b/p.yaml': t.podText }, { scopes: ['*'] });
    expect(verdictsOf(report)).toContainEqual(['bad', 'invalid', 'profile/edge/client']);
  });

  test('other Secrets are none of our business', async () => {
    const secret = 'apiVersion: v1\nkind: Secret\nmetadata: {name: tls}\ndata: {a: 1, a: 2}\n';
    expect((await check({ 'a.yaml': t.stream(secret, secret, t.configText('a: 1')) })).findings).toEqual([]);
  });
});

describe('filters', () => {
  const contents = {
    'a.yaml': t.stream(bad, `${t.cacheText({ name: 'odd', namespace: 'lab' })}  colour: red\n`, t.podText),
    'b.yaml': 'a: [\n',
  };

  test.each([
    [{ kinds: ['pod'] }, ['web'], []],
    [{ namespaces: ['l*'] }, ['odd'], ['unknown-field']],
    [{ names: ['bad', 'web'] }, ['bad', 'web'], ['memcached-sizing']],
    [{ verdicts: ['invalid'] }, ['bad'], ['yaml-syntax', 'memcached-sizing']],
    [{ severities: ['warning'] }, ['odd'], ['unknown-field']],
  ])('%j narrows results and findings, and not the summary', async (filters, names, rules) => {
    const report = await check(contents, filters);
    expect(report.results.map(({ resource }) => resource.name)).toEqual(names);
    expect(rulesOf({ findings: report.findings.filter(({ severity }) => severity !== 'note') })).toEqual(rules);
    expect(report).toMatchObject({ ok: false, summary: { error: 2, warning: 1 } });
  });

  test('come before the cut at 1,000 findings', async () => {
    const many = Array.from({ length: 1100 }, (_, n) => t.cacheText({ cores: 99, name: `cache-${n}` }));
    const report = await check({ 'a.yaml': t.stream(...many) }, { names: ['cache-1099'], severities: ['error'] });
    expect(report.findings).toMatchObject([{ resource: { name: 'cache-1099' } }]);
    expect(report).not.toHaveProperty('truncated');
  });
});
