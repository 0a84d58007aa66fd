// Generated charts, their archives and `--set`, against Helm itself.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { config, formWith, merge, SET } from '../ssp/support.js';
import { ask, post } from '../support/api.js';
import { SEEDED } from '../support/property.js';
import { MERGE } from '../support/texts.js';
import { outputOf, runTool } from './support/tools.js';

const root = mkdtempSync(join(tmpdir(), 'lotse-charts-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

const RUNS = { ...SEEDED, numRuns: 60 };

function write(files, values = {}) {
  const cwd = mkdtempSync(join(root, 'case-'));
  const echo = { name: 'templates/echo.yaml', content: 'values: {{ toJson .Values | b64enc }}\n' };
  for (const { name, content } of [...files, echo]) {
    mkdirSync(dirname(join(cwd, 'chart', name)), { recursive: true });
    writeFileSync(join(cwd, 'chart', name), content);
  }
  writeFileSync(join(cwd, 'values.json'), JSON.stringify(values));
  return cwd;
}

/** What the top chart's templates see. Undefined when Helm refuses. */
async function seenBy(command, files, values, flags = []) {
  const cwd = write(files, values);
  const { stdout } = await runTool(command, ['template', 'r', 'chart', '-f', 'values.json', ...flags], { cwd });
  const [, echoed] = /^values: (.*)$/m.exec(stdout) ?? [];
  return echoed && JSON.parse(Buffer.from(echoed, 'base64').toString());
}

const sometimes = (arbitrary, freq = 2) => fc.option(arbitrary, { nil: undefined, freq });
const mapOf = (keys, value) =>
  fc.array(fc.tuple(fc.constantFrom(...keys), value), { maxLength: 3 }).map(Object.fromEntries);
const leaf = fc.constantFrom(1, 2, 'text', true, false, null, [1]);
const tree = (depth) => mapOf(['a', 'b'], depth === 0 ? leaf : fc.oneof(leaf, tree(depth - 1), tree(depth - 1)));

/** Values for a chart whose subcharts may have these sections. */
function valuesFor([sections, ...deeper]) {
  const own = fc.record({
    a: sometimes(fc.oneof(leaf, tree(1), tree(1))),
    on: sometimes(fc.constantFrom(true, true, false, 'no')),
    global: sometimes(tree(2)),
    tags: sometimes(mapOf(['red', 'blue'], fc.boolean())),
    exports: sometimes(fc.record({ data: tree(1) })),
    ...Object.fromEntries((sections ?? []).map((name) => [name, sometimes(valuesFor(deeper))])),
  });
  return own.map((values) => JSON.parse(JSON.stringify(values)));
}

const SECTIONS = [
  ['db', 'main', 'cache'],
  ['disk', 'ssd'],
];
const SUBCHARTS = [{ db: 'main', cache: undefined }, { disk: 'ssd' }];

const SCHEMAS = [
  { properties: { a: { type: ['object', 'integer', 'boolean', 'array', 'null'] } } },
  { properties: { global: { patternProperties: { '^a': { not: { const: 2 } } } } } },
  {
    definitions: { word: { pattern: '^t' } },
    properties: { a: { additionalProperties: { $ref: '#/definitions/word' } } },
  },
];

const dependencyOn = (name, alias) =>
  fc.record({
    name: fc.constant(name),
    version: fc.constantFrom('1.2.3', '1.2.3', '^1.0.0', '1.x', '>=1.0.0, <2.0.0', '~1.2', '2.0.0', undefined),
    alias: fc.constant(alias),
    condition: sometimes(fc.constantFrom(`${alias ?? name}.on`, `global.a,${alias ?? name}.on`, 'on')),
    tags: sometimes(fc.subarray(['red', 'blue'])),
    'import-values': sometimes(fc.subarray(['data', { child: 'a', parent: 'a.b' }, { child: 'global', parent: 'b' }])),
  });

function chartOf(name, level) {
  const subcharts = Object.entries(SUBCHARTS[level] ?? {});
  const listed = subcharts.flatMap(([sub, alias]) => [dependencyOn(sub), ...(alias ? [dependencyOn(sub, alias)] : [])]);
  return fc
    .tuple(
      fc.tuple(...listed.map((each) => sometimes(each, 4))),
      valuesFor(SECTIONS.slice(level)),
      fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, fc.constantFrom(...SCHEMAS)),
      fc.tuple(...subcharts.map(([sub]) => chartOf(sub, level + 1))),
    )
    .map(([some, values, schema, children]) => {
      const dependencies = some.some(Boolean) ? some.filter(Boolean) : undefined;
      const own = {
        'Chart.yaml': { apiVersion: 'v2', name, version: '1.2.3', dependencies },
        'values.yaml': values,
        ...(schema && { 'values.schema.json': schema }),
      };
      const inner = children.flatMap((files, index) =>
        files.map((file) => ({ ...file, name: `charts/${subcharts[index][0]}/${file.name}` })),
      );
      return [
        ...Object.entries(own).map(([path, content]) => ({ name: path, content: JSON.stringify(content) })),
        ...inner,
      ];
    });
}

const PLAIN = [{ name: 'Chart.yaml', content: 'apiVersion: v2\nname: web\nversion: 1.0.0\n' }];
const BASE = { list: [{ name: 'a', port: 1 }, { name: 'b' }], map: { kept: 1 } };

describe.each([
  ['helm', 4],
  ['helm3', 3],
])('%s', (command, helm) => {
  test('generated charts give the same values, or the same refusal', async () => {
    const outcomes = new Set();
    for (const [files, values] of fc.sample(fc.tuple(chartOf('web', 0), valuesFor(SECTIONS)), RUNS)) {
      const expected = await seenBy(command, files, values);
      const { ok, result } = await merge([config(values)], { helm, charts: { web: files } });
      expect(ok ? result.helmValues : undefined, JSON.stringify({ files, values })).toEqual(expected);
      outcomes.add(ok);
    }
    expect(outcomes.size).toBe(2);
  });

  test('what it packs is read, with long paths and a packed subchart', async () => {
    const long = `charts/${'long-'.repeat(24)}name`;
    const cwd = write([
      ...PLAIN,
      { name: `${long}/Chart.yaml`, content: `apiVersion: v2\nname: ${long.slice(7)}\nversion: 1.0.0\n` },
      { name: `${long}/values.yaml`, content: 'deep: 1\n' },
    ]);
    rmSync(join(cwd, 'chart/templates'), { recursive: true });
    outputOf(await runTool(command, ['package', 'chart'], { cwd }));
    const archive = readFileSync(join(cwd, 'web-1.0.0.tgz'));
    const outer = [
      { name: 'Chart.yaml', content: 'apiVersion: v2\nname: outer\nversion: 1.0.0\n' },
      { name: 'charts/web-1.0.0.tgz', content: archive },
    ];
    const report = await ask(`${MERGE}?helm=${helm}`, formWith([config({})], archive));
    expect({ web: report.results[0].helmValues }).toMatchObject({ web: { [long.slice(7)]: { deep: 1 } } });
    const form = formWith([config({})], archive);
    form.delete('chart.web');
    for (const { name, content } of outer) form.append('chart.web', new Blob([content]), name);
    expect((await ask(`${MERGE}?helm=${helm}`, form)).results[0].helmValues).toEqual(await seenBy(command, outer, {}));
  });

  test.each([
    ['a=1,b=0,c=-5,d=+7,e=007,f=1.5,g=1e3,h=0x10,i=-0,j=99999999999999999999,k=-012'],
    ['a=true,b=FALSE,c=Null,d=yes,e=,f=~,g= x ,h=a=b,i="x",j=[1],k=ü'],
    ['a.b.c=1,a.d=2,map.new=3,'],
    ['a\\.b=1,c=x\\,y,d=x\\\\,e\\=f=1,g=\\{x}'],
    ['a={1,x,true,null},b={},c={x\\,y,},d={a}e=1'],
    ['a[0]=1,a[2]=x,b[1].c=1,b[1].d[0]=2,e[0][1]=x,f[0]={1,2}'],
    ['list[0].port=2,list[3].name=d'],
    ['list={x}', 'map=1', 'a=1', 'a=2'],
    ['a='],
    ['__proto__.a=1,constructor=2'],
    ['a'],
    ['a,b=1'],
    ['a[x]=1'],
    ['a[-1]=1'],
    ['a[70000]=1'],
    ['a[0]b=1'],
    ['a={1,2'],
    ['a.=1'],
  ])('set reads %s as --set does', async (...set) => {
    const expected = await seenBy(
      command,
      PLAIN,
      BASE,
      set.flatMap((each) => ['--set', each]),
    );
    const { status, body } = await post(SET, { manifests: [config(BASE)], set });
    const patched = status === 200 && (await merge([config(BASE), ...body.results[0].manifests]));
    expect(patched ? patched.result.values : undefined).toEqual(expected);
  });
});
