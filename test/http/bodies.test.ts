import { describe, expect, test } from 'vitest';
import { ask, findingsOf, lineOf, post, rulesOf } from '../support/api.js';
import { cacheText, configText, MERGE, patchText, podText, stream, VALIDATE } from '../support/texts.js';

const text = stream(configText('title: Штурвал'), patchText('port', 10_001, 'port: 80'));
const apiVersion = 'ops.shturval.tech/v1beta2';
const objects = [
  {
    apiVersion,
    kind: 'ShturvalServiceConfig',
    metadata: { name: 'web' },
    spec: { customvalues: { title: 'Штурвал' } },
  },
  {
    apiVersion,
    kind: 'ShturvalServicePatch',
    metadata: { name: 'port' },
    spec: { shturvalServiceConfigName: 'web', patchOrder: 10_001, customvalues: { port: 80 } },
  },
];

function formOf(...parts) {
  const form = new FormData();
  for (const [name, content, file] of parts) {
    if (file) form.append(name, new Blob([content]), file);
    else form.append(name, content);
  }
  return form;
}

function utf16(source, isLittleEndian) {
  const view = new DataView(new ArrayBuffer(2 * source.length));
  for (let index = 0; index < source.length; index += 1)
    view.setUint16(2 * index, source.charCodeAt(index), isLittleEndian);
  return new Uint8Array(view.buffer);
}

test.each([
  ['a YAML stream', text],
  ['a JSON array', objects],
  ['JSON values in a row', objects.map((each) => JSON.stringify(each, null, '\t')).join('')],
  ['JSON documents in a YAML stream', stream(...objects.map((each) => `${JSON.stringify(each)}\n`))],
  ['a List', { apiVersion: 'v1', kind: 'List', items: objects }],
  ['typed lists', objects.map(({ apiVersion, kind, ...item }) => ({ apiVersion, kind: `${kind}List`, items: [item] }))],
  ['an envelope with text', { manifests: text }],
  ['an envelope with both', { manifests: [objects[0], patchText('port', 10_001, 'port: 80')] }],
  ['an envelope with files', { files: [{ name: 'a.yaml', content: text }] }],
  ['a YAML envelope', `service: web\nmanifests: |\n${text.replace(/^/gm, '  ')}`],
  ['a form', formOf(['file', text, 'web.yaml'], ['service', 'web'])],
  ['a form with text as its files', formOf(['files', text])],
  ['a form with text', formOf(['manifests', text])],
  ['a BOM and CRLF', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['files with BOMs, joined', `\uFEFF${text.replace('---\n', '---\n\uFEFF')}`],
  ['a BOM before a separator', `\uFEFF${text.replace('---\n', '\uFEFF---\n')}`],
  ['UTF-16LE', utf16(`\uFEFF${text}`, true)],
  ['UTF-16BE', utf16(`\uFEFF${text}`, false)],
  ['empty documents', `---\n# nothing\n---\n${text}...\n--- # end\n`],
  ['trailing blanks', text.replaceAll('\n', ' \t\n')],
  ['no final newline', text.trimEnd()],
  ['an indented paste', text.replace(/^/gm, '    ')],
  ['a paste indented with a tab', text.replace(/^/gm, '\t')],
  ['a fence', `\n\`\`\`yaml\n${text}\`\`\`\n`],
  ['a fence with no line breaks', `\`\`\`${text.trimEnd()}\`\`\``],
  ['an indented fence', `\`\`\`\n${text}\`\`\``.replace(/^/gm, '  ')],
  ['manifests of other routes', stream(podText, text, cacheText({ cores: 99 }))],
])('%s gives the same values', async (_, body) => {
  const report = await ask(MERGE, body);
  expect(report.results).toMatchObject([{ values: { title: 'Штурвал', port: 80 } }]);
  expect(report.summary).toMatchObject({ error: 0, warning: 0 });
});

describe('locations', () => {
  const bad = cacheText({ cores: 'many' });

  test.each([
    ['a plain body', VALIDATE, bad, undefined],
    ['filename', `${VALIDATE}?filename=apps/cache.yaml`, bad, 'apps/cache.yaml'],
    ['filename in an envelope', VALIDATE, { manifests: bad, filename: 'cache.yaml' }, 'cache.yaml'],
    ['files', VALIDATE, { files: [{ name: 'a/b.yaml', content: bad }] }, 'a/b.yaml'],
    ['a form', VALIDATE, formOf(['any', bad, 'apps/кэш.yaml']), 'apps/кэш.yaml'],
  ])('%s', async (_, path, body, file) => {
    const [{ location, pointer }] = findingsOf(await ask(path, body), 'invalid-field');
    expect(pointer).toBe('/spec/instance/cpu/cores');
    expect(location).toEqual({ file, line: 10, column: 7, endLine: 10, endColumn: 18 });
  });

  test('an object in a JSON envelope is located in the body', async () => {
    const body = JSON.stringify({ manifests: [objects[0], { ...objects[1], sepc: 1 }] }, null, 2);
    expect(findingsOf(await ask(MERGE, body), 'unknown-field')).toMatchObject([
      { pointer: '/sepc', hint: expect.stringContaining('"spec"'), location: { line: lineOf(body, 'sepc') } },
    ]);
  });
});

test('keys of Object.prototype are ordinary keys', async () => {
  const { text: reply } = await post(MERGE, configText('__proto__: {polluted: 1}\nconstructor: {toString: 2}'));
  expect(reply).toContain('"values":{"__proto__":{"polluted":1},"constructor":{"toString":2}}');
  expect({}.polluted).toBeUndefined();
});

test('warnings are reported once, and only in manifests that the route reads', async () => {
  const body = stream(configText('a: 1\na: 2\nbig: 9007199254740993'), `${podText}spec: {}\nspec: {}\n`);
  expect((await ask(MERGE, body)).findings).toMatchObject([
    { rule: 'duplicate-key', pointer: '/spec/customvalues/a', location: { line: 9 } },
    { rule: 'imprecise-integer', pointer: '/spec/customvalues/big', location: { line: 10 } },
    { rule: 'ssp-large-number' },
  ]);
});

test.each([
  ['a misspelt kind', cacheText().replace('Memcached\n', 'MemCached\n'), ['unknown-kind']],
  ['a misspelt group', cacheText().replace('managed-services', 'managed-service'), ['unknown-kind']],
  ['another version', cacheText().replace('v1alpha2', 'v1'), ['unknown-kind']],
  ["another project's kind", cacheText().replace('managed-services.deckhouse.io', 'cache.example.com'), []],
  ['no apiVersion', cacheText().replace(/^.*\n/, ''), ['invalid-field']],
  ['a name that the cluster refuses', cacheText({ name: 'My_Cache' }), ['invalid-field']],
  ['a label that is no text', cacheText().replace('metadata:', 'metadata:\n  labels: {tier: 1}'), ['invalid-field']],
  ['a lost kind', 'spec: {}\n', ['not-a-manifest']],
])('%s', async (_, document, rules) => {
  const report = await ask(VALIDATE, stream(cacheText({ name: 'good' }), document));
  expect(rulesOf({ findings: report.findings.filter(({ severity }) => severity !== 'note') })).toEqual(rules);
  expect(report.results[0].verdict).toBe('valid');
});

test('file parts fill file options, and keep their names', async () => {
  const form = formOf(
    ['file', configText('a: 2'), 'new.yaml'],
    ['previous', configText('a: 1'), 'old.yaml'],
    ['chartDefaults.web', 'b: 3', 'values.yaml'],
  );
  const [result] = (await ask(MERGE, form)).results;
  expect(result).toMatchObject({ changes: [{ pointer: '/a', from: 1, to: 2 }], helmValues: { a: 2, b: 3 } });
});

test('the envelope beats the query', async () => {
  const manifests = stream(configText('a: 1', 'one'), configText('a: 2', 'two'));
  expect((await ask(`${MERGE}?service=one`, { manifests, service: 'two' })).results).toMatchObject([
    { service: 'two' },
  ]);
});

test.each(['кэш.yaml', 'apps/my cache; v2.yaml', 'apps\\cache.yaml', '100%25.yaml'])(
  'a form keeps the file name %s',
  async (name) => {
    const form = new FormData();
    form.append('file', new Blob(['a: [']), name);
    expect((await post(MERGE, form)).body.errors).toMatchObject([{ location: { file: name } }]);
  },
);
