// Charts and values that are small to send and costly to work out.
import { expect, test } from 'vitest';
import { archiveOf, chartFiles, config, formWith, patch, SET } from '../ssp/support.js';
import { many, numberedMap } from '../support/bulk.js';
import { CHECK, MERGE } from '../support/texts.js';
import { useSmallServer } from './support.js';

const post = useSmallServer();

const endingOf = ({ status, body }) => (status === 200 ? body.findings.map(({ rule }) => rule).join() : body.detail);
const withChart = (files, values = { a: 1 }) => ({ manifests: [config(values)], charts: { web: chartFiles(files) } });
const withSchema = (schema, values) => withChart({ 'values.schema.json': schema }, values);

const aliases = (name) => ({
  name,
  version: '1.0.0',
  dependencies: many(30, (n) => ({ name: 'a', version: '*', alias: `a${n}` })),
});
const nestedAliases = Object.fromEntries(
  many(7, (depth) => [
    `${'charts/a/'.repeat(depth)}Chart.yaml`,
    depth < 6 ? aliases('a') : { name: 'a', version: '1.0.0' },
  ]),
);
const doubling = Object.fromEntries(many(40, (n) => [n, { allOf: many(2, () => ({ $ref: `#/$defs/${n + 1}` })) }]));
const deep = (inner) => many(80, String).reduce((value) => ({ a: value }), inner);

test.each([
  ['aliases of aliases', 'steps of work', MERGE, () => withChart(nestedAliases)],
  [
    'globals by subcharts',
    'steps of work',
    MERGE,
    () => withChart({ ...nestedAliases, 'values.yaml': { global: numberedMap(50_000) } }),
  ],
  [
    'a schema that doubles',
    'ssp-chart-schema-not-checked',
    MERGE,
    () => withSchema({ $defs: { ...doubling, 40: false }, $ref: '#/$defs/0' }),
  ],
  [
    'patterns by keys',
    'ssp-chart-schema-not-checked',
    MERGE,
    () => withSchema({ patternProperties: Object.fromEntries(many(3000, (n) => [`a${n}`, true])) }, numberedMap(3000)),
  ],
  [
    'unique items',
    'ssp-chart-schema-not-checked',
    MERGE,
    () => withSchema({ properties: { a: { uniqueItems: true } } }, { a: many(100_000, Number) }),
  ],
  [
    'schemas by keys',
    'ssp-chart-schema-not-checked',
    MERGE,
    () => withSchema({ allOf: many(20_000, () => ({ maxProperties: 1e6 })) }, numberedMap(50_000)),
  ],
  [
    'schemas by a long text',
    'ssp-chart-schema-not-checked',
    MERGE,
    () => withSchema({ properties: { a: { allOf: many(20_000, () => ({ minLength: 1 })) } } }, { a: 'x'.repeat(2e6) }),
  ],
  [
    'a long choice, often missed',
    'ssp-chart-schema-not-checked',
    MERGE,
    () => withSchema({ additionalProperties: { const: 'x'.repeat(1e6) } }, numberedMap(5000)),
  ],
  [
    'breaches below a long key',
    'ssp-chart-schema-not-checked',
    MERGE,
    () => withSchema({ additionalProperties: { items: false } }, { ['k'.repeat(500_000)]: many(50_000, Number) }),
  ],
  [
    'many high indexes',
    'steps of work',
    SET,
    () => ({ manifests: [config({})], set: many(5000, (n) => `a${n}[65536]=1`) }),
  ],
  [
    'values by patches',
    'steps of work',
    SET,
    () => ({ manifests: many(2000, (n) => patch(`p${n}`, n, {})), values: numberedMap(20_000) }),
  ],
  [
    'deep changes by clusters',
    /steps of work|bytes in a reply/,
    CHECK,
    () => ({
      scopes: ['*'],
      previous: [],
      files: [
        { name: 'base.json', content: JSON.stringify(config(deep(numberedMap(5000)))) },
        ...many(300, (n) => ({ name: `c${n}/a.json`, content: JSON.stringify(patch('p', 10_001, { n })) })),
      ],
    }),
  ],
  [
    'a long chain of dependencies',
    'steps of work',
    CHECK,
    () => many(5000, (n) => config({}, { dependency: [`s${n + 1}`] }, `s${n}`)),
  ],
])('%s ends with %s', async (_, ending, path, body) => {
  expect(endingOf(await post(path, body()))).toMatch(ending);
});

test('archives inside an archive share the budget', async () => {
  const inner = archiveOf({ 'big.bin': new Uint8Array(15 << 20) });
  const form = new Response(
    formWith([config({})], archiveOf(Object.fromEntries(many(100, (n) => [`charts/a${n}.tgz`, inner])))),
  );
  expect(endingOf(await post(MERGE, new Uint8Array(await form.arrayBuffer()), form.headers))).toMatch('steps of work');
});
