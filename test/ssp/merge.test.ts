import { expect, test } from 'vitest';
import { ask, lineOf, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { MERGE } from '../support/texts.js';
import { complaintsOf, config, merge, patch, patchesOf } from './support.js';

const [LIST, DELETE] = ['ssp-list-replaced', 'ssp-cannot-delete'];

test.each([
  ['any patch beats the config', { a: 1 }, [[-5, { a: 2 }]], { a: 2 }, []],
  [
    'orders are numbers',
    {},
    [
      [10, { a: 1 }],
      [9, { a: 2 }],
    ],
    { a: 1 },
    [],
  ],
  [
    'maps merge',
    { m: { a: 1 } },
    [
      [1, { m: { b: 2 } }],
      [2, { m: {} }],
    ],
    { m: { a: 1, b: 2 } },
    ['ssp-empty-map'],
  ],
  [
    'a scalar ends a map',
    { m: { a: 1 } },
    [
      [1, { m: 5 }],
      [2, { m: { b: 2 } }],
    ],
    { m: { b: 2 } },
    [],
  ],
  ['a list replaces', { l: [1, 2] }, [[1, { l: [2] }]], { l: [2] }, [LIST]],
  ['a scalar replaces a list', { l: [1] }, [[1, { l: 'x' }]], { l: 'x' }, [LIST]],
  [
    'a list that only grows',
    { l: [{ a: 1, b: 2 }] },
    [[1, { l: [3, { b: 2, a: 1 }] }]],
    { l: [3, { a: 1, b: 2 }] },
    [],
  ],
  [
    'entries that come back',
    { l: [1] },
    [
      [1, { l: [2] }],
      [2, { l: [1, 2] }],
    ],
    { l: [1, 2] },
    [],
  ],
  [
    'a null keeps the value so far',
    { a: 1 },
    [
      [1, { a: 2 }],
      [2, { a: null }],
    ],
    { a: 2 },
    [DELETE],
  ],
  ['a null keeps a map', { m: { a: 1 } }, [[1, { m: null }]], { m: { a: 1 } }, [DELETE]],
  ['a null over false', { a: false }, [[1, { a: null }]], { a: false }, [DELETE]],
  [
    'other nulls go on',
    { m: {} },
    [
      [1, { m: { a: 1 } }],
      [2, { m: { a: null } }],
    ],
    { m: { a: null } },
    [],
  ],
  ["the config's own null", { a: null }, [[1, { a: null }]], { a: null }, []],
  [
    'values as text, or none',
    'a: yes',
    [
      [1, '# nothing'],
      [2, null],
      [3, '{"b": 1}'],
    ],
    { a: true, b: 1 },
    [],
  ],
])('%s', async (_, base, layers, values, rules) => {
  const report = await merge([config(base), ...patchesOf(layers)]);
  expect(report.result.values).toEqual(values);
  expect(complaintsOf(report).map(({ rule }) => rule)).toEqual(rules);
});

test('provenance names the layer, the line and what was overridden, also inside text', async () => {
  const text = yamlOf(
    config({ m: { a: 'base', l: [1], e: {} } }),
    ...patchesOf([
      [2, 'm:\n  a: high\n'],
      [1, { m: { a: 'low' } }],
    ]),
  );
  const [{ provenance, patches }] = (await ask(MERGE, text)).results;
  expect(patches.map(({ name }) => name)).toEqual(['b', 'a']);
  expect(provenance).toMatchObject([
    {
      pointer: '/m/a',
      source: { kind: 'ShturvalServicePatch', name: 'a' },
      location: { line: lineOf(text, 'a: high'), column: 7 },
      overrides: [
        { source: { name: 'web' }, value: 'base' },
        { source: { name: 'b' }, value: 'low' },
      ],
    },
    { pointer: '/m/l', source: { kind: 'ShturvalServiceConfig' }, overrides: [] },
    { pointer: '/m/e' },
  ]);
});

test('services come in order of first appearance, and a missing one gets a suggestion', async () => {
  const report = await merge([
    patch('p', 1, {}, { shturvalServiceConfigName: 'wep' }),
    config({}),
    config({}, {}, 'db'),
  ]);
  expect(report.results.map(({ service }) => service)).toEqual(['wep', 'web', 'db']);
  expect(report.result.resource).toBeNull();
  expect(complaintsOf(report)).toMatchObject([{ rule: 'ssp-service-not-found', hint: 'Did you mean "web"?' }]);
});

test.each([
  [undefined, undefined, true],
  ['manual', undefined, false],
  ['manual', 'auto', true],
  ['auto', 'manual', true],
])('config mode %s and patch mode %s', async (mode, patchMode, applied) => {
  const report = await merge([config({}, { mode }), patch('p', 1, { a: 1 }, { mode: patchMode })]);
  expect(report.result).toMatchObject({ applied, patched: applied, values: { a: 1 } });
  expect(rulesOf(report).includes('ssp-manual-mode')).toBe(!applied);
});

test.each([
  [[1], 'drops the only entry from the config "web"'],
  [[1, 2, 9], 'drops 2 of the 3 entries from the config "web"'],
])('replacing the list %j says what is lost', async (list, words) => {
  const report = await merge([config({ list }), patch('p', 10_001, { list: [9] })]);
  expect(report.findings).toMatchObject([{ message: expect.stringContaining(words) }]);
});
