import fc from 'fast-check';
import jsonPatch from 'fast-json-patch';
import { describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { Budget } from '../../src/core/budget.js';
import { applyPatch } from '../../src/kube/json-patch.js';
import { toPointer } from '../../src/kube/pointer.js';
import { editYaml, manifestsIn, parseSource, readEmbedded, toYaml } from '../../src/manifests/index.js';
import { SEEDED } from '../support/property.js';

const documentsOf = (content) => parseSource({ content }, new Budget()).documents;
const edit = (text, patch, pick = (documents) => documents.at(-1), options = {}) =>
  editYaml(text, [{ at: pick(documentsOf(text)), patch: [patch].flat() }], new Budget(), options);
const embedded = (field) => readEmbedded(field, new Budget()).documents[0];

const replace = (path, value) => ({ op: 'replace', path, value });
const add = (path, value) => ({ op: 'add', path, value });
const remove = (path) => ({ op: 'remove', path });
const move = (from, path) => ({ op: 'move', from, path });

const SAVED = [(text) => text, (text) => text.replaceAll('\n', '\r\n'), (text) => text.trimEnd()];

// A semicolon stands for a line break.
test.each([
  ['keeps a comment', 'a: 1 # why;b: 2', replace('/a', 3), 'a: 3 # why;b: 2'],
  ['keeps the quotes', 'a: \'x\';b: "x"', [replace('/a', "it's"), replace('/b', 'y')], "a: 'it''s';b: \"y\""],
  ['quotes what kubectl would not read as text', 'a: x', replace('/a', 'yes'), 'a: "yes"'],
  ['fills an empty value', 'a: # none;b:;-;- 1', [replace('/a', 1), replace('/b/0', 2)], 'a: 1 # none;b:;- 2;- 1'],
  ['indents as the file does', 'a:;    b: 1', add('/a/c', { d: [1] }), 'a:;    b: 1;    c:;        d:;            - 1'],
  ['keeps lists unindented', 'a:;- 1', add('/b', [{ c: 1, d: 2 }]), 'a:;- 1;b:;- c: 1;  d: 2'],
  ['removes lines', 'a: 1;b: 2 # b;# c;c: 3;d: 4', [remove('/a'), remove('/b'), remove('/d')], '# c;c: 3'],
  ['removes the key after a dash', '- a: 1;  b: 2', remove('/0/a'), '- b: 2'],
  ['leaves an empty map, not a null', 'a: # why;  b: 1;c: 2', remove('/a/b'), 'a: {} # why;c: 2'],
  ['removes the right one of equal items', '- a # 1;- a # 2', remove('/0'), '- a # 2'],
  ['inserts items', '- b # 1;- d', [add('/0', 'a'), add('/2', 'c'), add('/-', 'e')], '- a;- b # 1;- c;- d;- e'],
  ['renames a key in its place', 'A:  # why;  b: 1;c: 2', move('/A', '/a'), 'a:  # why;  b: 1;c: 2'],
  ['moves comments along', 'a:;  b: 1 # why;c: 2', [add('/d', {}), move('/a', '/d/a')], 'c: 2;d:;  a:;    b: 1 # why'],
  ['copies', 'a: {b: 1};c: 2', { op: 'copy', from: '/a/b', path: '/c' }, 'a: {b: 1};c: 1'],
  ['replaces only what differs', 'a: 1 # a;b: [1, 2] # b', replace('', { a: 1, b: [2] }), 'a: 1 # a;b: [2] # b'],
  [
    'stays in flow style',
    'a: { b: x };c: [d]',
    [add('/a/e', 'f,g'), add('/c/0', 1)],
    'a: { b: x, e: "f,g" };c: [1, d]',
  ],
  ['keeps a comment in brackets', 'a: [;  b, # why;  c;]', remove('/a/1'), 'a: [;  b, # why;  ;]'],
  ['keeps JSON as JSON', '{;  "a": [1];}', [add('/a/-', 'x'), add('/b', 'y')], '{;  "a": [1, "x"],;  "b": "y";}'],
  ['changes one document', 'a: 1;---;{;---;a: 1', replace('/a', 2), 'a: 1;---;{;---;a: 2'],
  ['takes the last of two equal keys', 'a: 1;a: 2', replace('/a', 3), 'a: 1;a: 3'],
  ['treats __proto__ as a key', '__proto__:;  a: 1', replace('/__proto__/a', 2), '__proto__:;  a: 2'],
  ['stays inside a fence', '```yaml;a: 1;```', add('/b', 2), '```yaml;a: 1;b: 2;```'],
  ['replaces an alias', 'a: &x 1;b: *x', replace('/b', 2), 'a: &x 1;b: 2'],
  ['changes an anchor for all', 'a: &x {k: 1};b: *x', [replace('/a/k', 2), replace('/b/k', 2)], 'a: &x {k: 2};b: *x'],
  ['overrides a merged key', 'a: &x {k: 1};b:;  <<: *x', replace('/b/k', 2), 'a: &x {k: 1};b:;  <<: *x;  k: 2'],
  ['changes lines of a block', 'a: | # why;  b;  ;  c;d: 1', replace('/a', 'x\n\ny\n'), 'a: | # why;  x;  ;  y;d: 1'],
])('%s', (_, before, patch, after) => {
  for (const saved of before.includes(';') ? SAVED : SAVED.slice(0, 2)) {
    const [text, expected] = [before, after].map((lines) => saved(`${lines.replaceAll(';', '\n')}\n`));
    expect(edit(text, patch)).toMatchObject({ text: expected });
  }
});

test('reaches a manifest in a List', () => {
  const lastItem = (documents) => manifestsIn(documents, new Budget()).manifests[1].root;
  const { text } = edit('kind: PodList\nitems:\n- a: 1\n- a: 1\n', replace('/a', 2), lastItem);
  expect(text).toBe('kind: PodList\nitems:\n- a: 1\n- a: 2\n');
});

test.each([
  ['a block', 'a: |\r\n  b: 1 # why\r\n  c: 2\r\n', 'a: |\r\n  b: "1" # why\r\n  c: 2\r\n'],
  ['quotes', 'a: "b: 1 # why\\n"\n', 'a: "b: \\"1\\" # why\\n"\n'],
])('reaches YAML in %s', (_, before, after) => {
  expect(edit(before, replace('/b', '1'), ([root]) => embedded(root.at('a'))).text).toBe(after);
});

test('reaches YAML inside embedded YAML', () => {
  const { text } = edit('a: |\n  b: |-\n    c: 1\n', add('/d', 2), ([root]) =>
    embedded(embedded(root.at('a')).at('b')),
  );
  expect(text).toBe('a: |\n  b: |-\n    c: 1\n    d: 2\n');
});

test.each([
  ['a failed test', 'a: 1\n', [{ op: 'test', path: '/a', value: 2 }, replace('/a', 3)], /operation 1 .* failed/],
  ['a missing parent', 'a: 1\n', replace('/b/c', 3), /does not exist/],
  ['a shared anchor', 'a: &x {k: 1}\nb: *x\n', replace('/a/k', 2), /anchor/],
  ['a value behind an alias', 'a: &x {k: 1}\nb: *x\n', replace('/b/k', 2), /anchor/],
  ['a key that is written twice', 'a: 1\na: 2\nb: 3\n', remove('/a'), /written twice/],
])('refuses %s', (_, text, patch, reason) => {
  expect(edit(text, patch)).toEqual({ refusal: expect.stringMatching(reason) });
});

test('refuses YAML in base64', () => {
  const decoded = ([root]) => readEmbedded(root.at('a'), new Budget(), { text: 'b: 1' }).documents[0];
  expect(edit(`a: ${btoa('b: 1')}\n`, replace('/b', 2), decoded).refusal).toMatch(/encoded/);
});

test.each([
  ['a: &x {k: 1}\nb: *x\n', replace('/a/k', 2), 'a: &x {k: 2}\nb:\n  k: 1\n'],
  ['a: &x {k: 1}\nb: *x\n', replace('/b/k', 2), 'a: &x {k: 1}\nb:\n  k: 2\n'],
  ['a: &x {k: 1, m: 2}\nb:\n  <<: *x\n', remove('/b/k'), 'a: &x {k: 1, m: 2}\nb:\n  m: 2\n'],
])('writes out aliases when asked to: %j', (before, patch, after) => {
  expect(edit(before, patch, undefined, { writeOutAliases: true }).text).toBe(after);
});

test('takes thousands of edits on one line', () => {
  const items = Array.from({ length: 5000 }, (_, index) => ({ a: index }));
  const patch = items.flatMap((_, index) => [move(`/m/k${index}/a`, `/m/k${index}/b`)]);
  const written = (key) => JSON.stringify({ m: Object.fromEntries(items.map(({ a }) => [`k${a}`, { [key]: a }])) });
  expect(edit(written('a'), patch).text === written('b')).toBe(true);
});

const key = fc.constantFrom('a', 'b', 'c', 'd/e', '1', 'no', 'x: y');
const { map, value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, true, null, '', '400m', 'on', '1', 'a: b', '- [#]', 'two\nlines', 'three\n\nlines\n'),
    tie('map'),
    fc.array(tie('value'), { maxLength: 3 }),
  ),
  map: fc.dictionary(key, tie('value'), { maxKeys: 4, noNullPrototype: true }),
}));

function pathsIn(parent, path = []) {
  const children = typeof parent === 'object' && parent !== null ? Object.entries(parent) : [];
  return [path, ...children.flatMap(([name, child]) => pathsIn(child, [...path, name]))];
}

/** Operations of every kind, without those that do not fit. */
function patchFrom(document, choices) {
  let patched = document;
  const patch = choices.flatMap(([op, from, to, last, value]) => {
    const paths = pathsIn(patched.spec, ['spec']);
    const target = [...paths[to % paths.length], ...(last === null ? [] : [last])];
    const step = { op, path: toPointer(target), value };
    if (op === 'move' || op === 'copy') step.from = toPointer(paths[from % paths.length]);
    const result = applyPatch(patched, [step]);
    patched = result.document ?? patched;
    return result.fault ? [] : [step];
  });
  return { patch, patched };
}

const ops = fc.constantFrom('add', 'remove', 'replace', 'move', 'copy');
const lastKey = fc.option(fc.oneof(key, fc.constantFrom('0', '-')), { freq: 2 });
const choices = fc.array(fc.tuple(ops, fc.nat(), fc.nat(), lastKey, value), { minLength: 3, maxLength: 8 });
const V11 = { version: '1.1' };
const commented = (text) => text.replace(/^.*: (?:1|true|400m)$/gm, '$& # why');

describe.each([
  ['block YAML', (document) => commented(toYaml(document))],
  ['unindented lists', (document) => stringify(document, { ...V11, indentSeq: false }).replace(/: null$/gm, ':')],
  ['wide indentation and CRLF', (document) => stringify(document, { ...V11, indent: 4 }).replaceAll('\n', '\r\n')],
  ['flow style', (document) => stringify(document, { ...V11, collectionStyle: 'flow', lineWidth: 40 })],
  ['JSON', (document) => JSON.stringify(document, null, 2)],
])('%s', (style, write) => {
  const read = style === 'JSON' ? JSON.parse : (text) => parse(text, V11);

  test('any patch reads back as the patched value', () => {
    const property = fc.property(map, choices, (spec, chosen) => {
      const { patch, patched } = patchFrom({ spec }, chosen);
      expect(read(edit(write({ spec }), patch).text ?? 'refused')).toEqual(patched);
    });
    fc.assert(property, SEEDED);
  });

  test('no byte outside the patched entry changes', () => {
    const property = fc.property(map, map, map, map, (first, before, after, last) => {
      const text = write({ first, spec: before, last });
      const patch = jsonPatch.compare({ spec: before }, { spec: after });
      const edited = edit(text, patch).text;
      expect(edited.startsWith(text.slice(0, text.indexOf('spec') + 'spec'.length))).toBe(true);
      expect(edited.endsWith(text.slice(text.indexOf('last')))).toBe(true);
      expect(/(?<!\r)\n/.test(edited)).toBe(/(?<!\r)\n/.test(text));
      expect(edit(text, replace('/spec', before)).text).toBe(text);
    });
    fc.assert(property, SEEDED);
  });
});
