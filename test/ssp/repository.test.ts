// What `/v1/check` says of services as a whole.
import { expect, test } from 'vitest';
import { ask, findingsOf, post } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { CHECK } from '../support/texts.js';
import { config, patch } from './support.js';

const filesOf = (base, prod) => [
  { name: 'base.yaml', content: yamlOf(config(base)) },
  { name: 'clusters/prod/a.yaml', content: yamlOf(patch('p', 10_001, prod)) },
  { name: 'clusters/stage/a.yaml', content: yamlOf(patch('p', 10_001, {})) },
];
const change = (before, after) => ({ scopes: ['clusters/*'], previous: filesOf(...before), files: filesOf(...after) });

test.each([
  ['nothing', [{ a: 1 }, {}], []],
  ['the base', [{ a: 2 }, {}], [{ service: 'web', changes: [{ pointer: '/a', from: 1, to: 2 }] }]],
  [
    'one cluster',
    [{ a: 1 }, { b: 1 }],
    [{ service: 'web', scope: 'clusters/prod', changes: [{ pointer: '/b', to: 1 }] }],
  ],
])('valueChanges, when %s changed', async (_, after, expected) => {
  expect((await ask(CHECK, change([{ a: 1 }, {}], after))).valueChanges).toEqual(expected);
});

test('without previous there are no valueChanges', async () => {
  expect(await ask(CHECK, [config({ a: 1 })])).not.toHaveProperty('valueChanges');
});

test('the changes are masked in every format, and read as a diff', async () => {
  const body = change(
    [{}, { password: 'hunter1', hosts: ['a', 'b', 'c'], gone: 1 }],
    [{}, { password: 'hunter2', hosts: ['a', 'x', 'c'] }],
  );
  for (const format of ['json', 'yaml', 'text'])
    expect((await post(`${CHECK}?format=${format}`, body)).text).not.toContain('hunter');
  expect((await post(`${CHECK}?redact=false`, body)).text).toContain('hunter2');
  expect((await post(`${CHECK}?format=markdown`, body)).text).toContain(
    [
      '```diff',
      '- password: "[redacted]"',
      '+ password: "[redacted]"',
      '  hosts:',
      '-   - b',
      '+   - x',
      '- gone: 1',
      '```',
    ].join('\n'),
  );
});

test.each([
  [
    { a: ['b'], b: ['c', 'x'], c: ['a'], d: ['a'] },
    ['The service "a" waits for "b", which waits for "c", which waits for "a".'],
  ],
  [{ a: ['b', 'c'], b: ['c'], c: [] }, []],
])('the cycles in %j', async (graph, messages) => {
  const report = await ask(
    CHECK,
    Object.entries(graph).map(([name, dependency]) => config({}, { dependency }, name)),
  );
  expect(findingsOf(report, 'ssc-dependency-cycle').map(({ message }) => message)).toEqual(messages);
});
