import { applyPatch as applyDiff } from 'diff';
import yaml from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { patched } from '../olm/strict-patch.js';
import { apiWith, ask, findingsOf, post, rulesOf } from '../support/api.js';
import { cacheText, classText, configText, filesOf, profileText, secretText, stream } from '../support/texts.js';
import { FIX, fix, podWith, withPort } from './support.js';

const inSecret = (text) => stream(profileText(), secretText(text));
const asItem = (text) =>
  `apiVersion: v1\nkind: List\nitems:\n- ${text.replace(/^#.*\n/, '').replace(/\n(?=.)/g, '\n  ')}`;

const FORMS = [
  ['a file', withPort],
  ['CRLF', (value) => withPort(value).replaceAll('\n', '\r\n')],
  ['a byte order mark', (value) => `\uFEFF${withPort(value)}`],
  ['no last line break', (value) => withPort(value).trimEnd()],
  ['a List', (value) => asItem(withPort(value))],
  ['a file with a broken document', (value) => stream('a: [\n', withPort(value))],
  ['JSON', (value) => JSON.stringify(yaml.load(withPort(value)), null, '\t')],
  ['a Secret', (value) => inSecret(withPort(value))],
  ['a Secret with a placeholder', (value) => inSecret(withPort(value, '{{ .ClusterName }}-web'))],
  [
    'an anchor and its alias',
    (value) => `${podWith(`env: &env [{name: A, value: ${value}}]`)}    - {name: b, image: b, env: *env}\n`,
  ],
];

test.each(FORMS)('only the fault changes in %s, and the diff says the same', async (_, text) => {
  const { files, results } = await fix({ 'a.yaml': text(8080), 'b.yaml': withPort('x', 'other') });
  expect(files['a.yaml']).toBe(text('"8080"'));
  expect(results).toMatchObject([
    { file: 'a.yaml', fixed: expect.arrayContaining([{ rule: 'invalid-field', title: 'Put the value in quotes' }]) },
  ]);
  const { text: diff } = await post(`${FIX}&format=raw`, { files: filesOf({ 'a.yaml': text(8080) }) });
  expect(applyDiff(text(8080), diff)).toBe(text('"8080"'));
});

test('a fix that brings up the next finding is followed by its fix', async () => {
  const { files, ok } = await fix({ a: podWith('Env:\n  - name: A\n    value: "1"\nports: [{containerport: 80}]') });
  expect([files.a, ok]).toEqual([podWith('env:\n  - name: A\n    value: "1"\nports: [{containerPort: 80}]'), true]);
});

test('the report has the findings that remain, at their new lines, and raw is given all the same', async () => {
  const contents = { a: stream(podWith('limits: {cpu: 1}'), podWith('ports: [{containerPort: 0}]', 'b')) };
  const { findings, files } = await fix(contents, 'unsafe=true');
  expect(findings).toMatchObject([{ resource: { name: 'b' } }]);
  expect(files.a.split('\n')[findings[0].location.line - 1]).toContain('containerPort');
  expect((await post(`${FIX}&unsafe=true&format=raw`, { files: filesOf(contents) })).text).toMatch(/^--- a\/a\n/);
  expect(await post(`${FIX}&format=raw`, withPort('x'))).toMatchObject({ status: 200, text: '' });
});

describe('a fix does not count', () => {
  test('when an error comes, though the others of its manifest do', async () => {
    const text = (value) => podWith(`imagepullPolicy: Sometimes\nports: [{containerPort: ${value}}]`);
    const typo = (key) => podWith(`${key}: /a\nimagepullPolicy: Sometimes`);
    expect((await fix({ a: typo('workingdir') })).files.a).toBe(typo('workingDir'));
    expect((await fix({ a: text('"80"') })).files.a).toBe(text(80));
  });

  test('when an error comes in another scope', async () => {
    const shared = { 'cache.yaml': cacheText({ cores: 9, className: 'c' }), 'on/a/class.yaml': classText('c', 2) };
    const other = { 'on/b/class.yaml': classText('c', 9).replace('min: 1', 'min: 5') };
    expect((await fix(shared, 'unsafe=true&scopes=on/*')).results).toHaveLength(1);
    expect((await fix({ ...shared, ...other }, 'unsafe=true&scopes=on/*')).results).toEqual([]);
  });

  test.each([
    [
      'an anchor shares the value with a right place',
      podWith('env: [{name: A, value: &a 80}]\nports: [{containerPort: *a}]'),
      '',
    ],
    ['its Secret is in base64', inSecret('').replace(/stringData:.*/s, `data: {a: ${btoa(withPort(1))}}\n`), ''],
    ['its finding is ignored', withPort(1), 'ignore=invalid-field'],
    ['a filter leaves its finding out', withPort(1), 'names=other'],
  ])('when %s', async (_, text, query) => {
    const report = await fix({ a: text }, query);
    expect(report.results).toEqual([]);
    expect(report.summary.error).toBe(query.startsWith('ignore') ? 0 : 1);
  });
});

test('a site context is never changed, and a text that looks like a mask stays as it is', async () => {
  const context = filesOf({
    'cache.yaml': cacheText({ cores: 9, className: 'c' }),
    'web.yaml': configText('password: hunter2-secret'),
  });
  const site = apiWith({ context, env: { LOTSE_PUBLIC: 'true' } });
  const text = (value) => `${withPort(value)}# [redacted-1]\n`;
  const report = await fix({ a: text(1), b: classText('c', 2) }, 'unsafe=true', site.ask);
  expect(rulesOf(report)).toContain('memcached-sizing');
  expect(report.results).toMatchObject([{ file: 'a', content: text('"1"') }]);
});

test('an object in an envelope comes back as a file', async () => {
  const { results } = await ask(FIX, { manifests: [yaml.load(withPort(1))] });
  expect([results[0].file, yaml.load(results[0].content)]).toEqual(['manifest-1.yaml', yaml.load(withPort('"1"'))]);
});

test('a diff of very many lines still applies', async () => {
  const text = (quote) =>
    podWith(`env:\n${Array.from({ length: 600 }, (_, n) => `  - {name: A${n}, value: ${quote}1${quote}}`).join('\n')}`);
  const { results } = await fix({ a: text('') });
  expect(applyDiff(text(''), results[0].diff) === text('"')).toBe(true);
});

describe('a finding of check', () => {
  const CHECK = '/v1/check?allKinds=true';
  const fixOf = async (body, rule = 'invalid-field') =>
    findingsOf(await ask(`${CHECK}&include=fixes`, body), rule)[0].fix;

  test('has a fix only on request', async () => {
    expect((await ask(CHECK, withPort(1))).findings[0].fix).toBeUndefined();
  });

  test.each([
    ['a file', withPort(1)],
    ['a List', asItem(withPort(1))],
    ['a Secret', inSecret(withPort(1))],
    ['an envelope', { manifests: [yaml.load(withPort(1))] }],
  ])('has a patch for its resource in %s', async (_, body) => {
    const { safe, patch } = await fixOf(body);
    expect([safe, patched(yaml.load(withPort(1)), patch)]).toEqual([true, yaml.load(withPort('"1"'))]);
  });

  test('has a patch that replaces the string, for YAML inside one', async () => {
    const config = (value) => configText(`a: ${value} # why`).replace('customvalues:', 'customvalues: |');
    const { patch } = await fixOf(config('9007199254740993'), 'imprecise-integer');
    expect(patched(yaml.load(config(1)), patch)).toEqual(yaml.load(config('"9007199254740993"')));
  });

  test('has no fix that a new check refutes', async () => {
    expect(await fixOf(podWith('imagepullPolicy: Sometimes'), 'unknown-field')).toBeUndefined();
  });

  test.each(FORMS.filter(([name]) => !/mark|alias/.test(name)))('has replacements in SARIF for %s', async (_, text) => {
    const { runs } = await ask(`${CHECK}&format=sarif`, text(8080));
    const [{ deletedRegion, insertedContent }] = runs[0].results.find(({ fixes }) => fixes).fixes[0].artifactChanges[0]
      .replacements;
    const lines = text(8080).split(/(?<=\n)/);
    const offset = (line, column) => lines.slice(0, line - 1).join('').length + column - 1;
    const { startLine, startColumn, endLine, endColumn } = deletedRegion;
    const [head, tail] = [
      text(8080).slice(0, offset(startLine, startColumn)),
      text(8080).slice(offset(endLine, endColumn)),
    ];
    expect(head + insertedContent.text + tail).toBe(text('"8080"'));
  });
});
