import fc from 'fast-check';
import { gzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import answers from '../answers/helm-charts.json?raw';
import { CANARY, leaks, publicSite } from '../masking/support.js';
import { apiWith, ask, findingsOf, lineOf, post, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { SEEDED } from '../support/property.js';
import { CHECK, MERGE } from '../support/texts.js';
import { archiveOf, chartFiles, complaintsOf, config, formWith, merge, patch, tarOf } from './support.js';

const withChart = (values, files) =>
  merge([config({}), patch('p', 10_001, values)], { charts: { web: chartFiles(files) } });
const withSchema = (values, schema) => withChart(values, { 'values.schema.json': schema });
const messagesOf = (report) =>
  complaintsOf(report).map(({ message }) => message.replace('Helm would refuse the values: ', ''));

describe.each([4, 3])('Helm %i', (helm) => {
  test.each(JSON.parse(answers).cases)('$name', async ({ chart, values, [`helm${helm}`]: expected }) => {
    const report = await merge([config(values)], { helm, charts: { web: chartFiles(chart) } });
    const errors = report.findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule);
    if (expected.values) expect([errors, report.result.helmValues]).toEqual([[], expected.values]);
    else
      expect(errors).toEqual([
        expected.error.includes('missing in charts/') ? 'ssp-chart-unreadable' : 'ssp-chart-schema',
      ]);
  });
});

describe('values.schema.json', () => {
  const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
  const a = (schema) => ({ properties: { a: schema } });

  test.each([
    [a({ type: ['integer', 'boolean'] }), 'x', 'a must be a whole number or true or false, not text.'],
    [a({ items: { minimum: 2 } }), [2, 1], 'a[1] breaks the rule minimum: 2.'],
    [a({ enum: ['x', 1] }), 'y', 'a must be "x" or 1.'],
    [a({ pattern: '^(a+)+$' }), `${'a'.repeat(60)}!`, 'a must match the pattern "^(a+)+$".'],
    [a({ required: ['b', 'constructor'] }), { b: 1 }, 'a.constructor is required.'],
    [a({ anyOf: [false, { type: 'string' }] }), 1, 'a must have one of the allowed forms.'],
    [
      a({ patternProperties: { '^(x+)+\\.$': true }, additionalProperties: false }),
      { 'x.': 1, [`${'x'.repeat(60)}`]: 1 },
      `a.${'x'.repeat(60)} is not allowed.`,
    ],
    [{ $schema: DRAFT_7, ...a({ format: 'ipv4' }) }, 'x', 'a breaks the rule format: "ipv4".'],
    [{ $defs: { n: { type: 'number' } }, ...a({ $ref: '#/$defs/n' }) }, [], 'a must be a number, not a list.'],
  ])('%j refuses %j', async (schema, value, message) => {
    expect(messagesOf(await withSchema({ a: value }, schema))).toEqual([message]);
  });

  test.each([
    [a({ $ref: 'https://example.com/a.json' }), /not fetched/],
    [a({ pattern: '(?=a)' }), /not valid RE2/],
    [{ $ref: '#' }, /without end/],
    ['{', /no JSON object/],
  ])('%j is said to be unchecked', async (schema, words) => {
    const report = await withSchema({ a: 'a' }, schema);
    expect([rulesOf(report), report.findings[0].message]).toEqual([
      ['ssp-chart-schema-not-checked'],
      expect.stringMatching(words),
    ]);
  });

  test('a breach is shown in the patch that wins, without its value', async () => {
    const text = yamlOf(config({ a: 1 }), patch('high', 10_002, 'b: 1\na: hunter2\n'), patch('low', 10_001, { a: 2 }));
    const report = await merge(text, { charts: { web: chartFiles({ 'values.schema.json': a({ type: 'integer' }) }) } });
    expect(report.findings).toMatchObject([
      { resource: { name: 'high' }, location: { line: lineOf(text, 'hunter2') } },
    ]);
    expect(JSON.stringify(report.findings)).not.toContain('hunter2');
  });

  test("a request's credential is judged when masked, and a public context's cannot be probed", async () => {
    const charts = (pattern) => ({
      web: chartFiles({ 'values.schema.json': { properties: { password: { pattern } } } }),
    });
    const own = async (pattern) =>
      (await merge([config({ password: 'a' })], { redact: true, charts: charts(pattern) })).ok;
    expect([await own('^a'), await own('^b')]).toEqual([true, false]);
    const site = apiWith(publicSite(config({ password: CANARY })));
    const probe = (pattern) => site.ask(MERGE, { service: 'web', charts: charts(pattern) });
    expect(await probe('^c')).toEqual(await probe('^d'));
    expect((await probe('^d')).ok).toBe(true);
  });
});

describe('values that do nothing', () => {
  const CHART = {
    'Chart.yaml': { name: 'web', dependencies: [{ name: 'db', version: '1.x', alias: 'main' }] },
    'values.yaml': { image: { tag: 'a' }, podLabels: { a: { b: 1 } }, hosts: [], extra: null, config: {} },
    'values.schema.json': { properties: { images: {} } },
    'charts/db/Chart.yaml': { name: 'db', version: '1.0.0' },
    'charts/db/values.yaml': { retention: '7d', nameOverride: '' },
  };

  test.each([
    [{ 'image.tag': 'b' }, 'ssp-unknown-chart-key', /a map "image"/],
    [{ retention: '1d' }, 'ssp-unknown-chart-key', /subchart "main"/],
    [{ db: { retention: '1d' } }, 'ssp-unknown-chart-key', /alias "main"/],
    [{ main: { retension: '1d' } }, 'ssp-unknown-chart-key', /"retention"/],
    [{ web: { image: { tag: 'b' } } }, 'ssp-unknown-chart-key', /at the top/],
    [{ image: 'web:2' }, 'ssp-type-differs', /has a map/],
    [{ hosts: { a: 1 } }, 'ssp-type-differs', /has a list/],
    [{ image: {} }, 'ssp-empty-map', /clears nothing/],
    [{ sizes: [-1_000_000] }, 'ssp-large-number', /sizes\[0]/],
  ])('%j gets %s', async (values, rule, words) => {
    expect(complaintsOf(await withChart(values, CHART))).toMatchObject([
      { rule, message: expect.stringMatching(words) },
    ]);
  });

  test.each([
    { config: { 'log.level': 'info' }, podLabels: { 'a.b': 'c' }, 'example.com/key': 1 },
    { nameOverride: 'a', images: [], extra: { a: 1 }, hosts: {}, image: null, other: {} },
    { small: 999_999, quoted: '1000000', podSecurityContext: { runAsUser: 1_000_660_000 } },
  ])('%j gets nothing', async (values) => {
    expect(complaintsOf(await withChart(values, CHART))).toEqual([]);
  });
});

describe('finding the chart', () => {
  const FILES = {
    'values.yaml': { password: CANARY },
    'values.schema.json': { required: ['host'] },
    'templates/a.yaml': 'a: {{ .Values.a }}',
  };
  const service = (spec) => ({ name: 'service.yaml', content: yamlOf(config({}, spec)) });

  test.each([
    [{ chart: 'web' }, 1],
    [{ chart: 'web', version: 'v1.0.0' }, 1],
    [{ chart: 'web', version: '2.0.0' }, 0],
    [{ chart: 'other' }, 0],
  ])('among the files, for %j', async (spec, count) => {
    for (const path of [CHECK, MERGE]) {
      const report = await ask(path, { files: [service(spec), ...chartFiles(FILES, 'charts/web/')] });
      expect(findingsOf(report, 'ssp-chart-schema')).toHaveLength(count);
    }
  });

  test.each([
    ['a folder', chartFiles(FILES, 'web/')],
    ['an archive', [{ name: 'web-1.0.0.tgz', content: archiveOf(FILES) }]],
  ])('as %s in the site context, whose credentials stay masked', async (_, context) => {
    const { text, body } = await apiWith({ env: { LOTSE_PUBLIC: 'true' }, context }).post(MERGE, {
      files: [service({ chart: 'web' })],
    });
    expect([rulesOf(body), body.results[0].helmValues, leaks(text)]).toEqual([
      ['ssp-chart-schema'],
      { password: '[redacted]' },
      false,
    ]);
  });
});

describe('an archive', () => {
  const good = archiveOf({ 'values.yaml': { a: 1 }, 'charts/db-1.0.0.tgz': archiveOf({ 'values.yaml': { b: 2 } }) });
  const send = (archive) => ask(MERGE, formWith([config({})], archive));

  test('is read with the archives inside it', async () => {
    expect((await send(good)).results[0].helmValues).toEqual({ a: 1, web: { b: 2, global: {} } });
  });

  test.each([
    ['that is empty', new Uint8Array(), /damaged/],
    ['that is a web page', '<html>Not found</html>', /not gzip/],
    ['cut short', good.slice(0, -20), /cut short/],
    ['of no tar', gzipSync(Buffer.from('text'.repeat(500))), /no intact tar/],
    ['of a tar cut short', gzipSync(tarOf(chartFiles({}, 'web/')).subarray(0, 520)), /cut short/],
    ['with no chart', gzipSync(tarOf([{ name: 'web/a', content: 'a' }])), /no Chart.yaml/],
    ['with broken values', archiveOf({ 'values.yaml': 'a: 1\nb: [' }), /values.yaml", line 2, does not parse/],
    ['of 17 MiB', gzipSync(new Uint8Array(17 << 20)), /more than 16 MiB/],
  ])('%s is an error that says so', async (_, archive, words) => {
    expect((await send(archive)).findings).toMatchObject([
      { rule: 'ssp-chart-unreadable', message: expect.stringMatching(words) },
    ]);
  });

  test('with a changed byte is refused, or gives the same values', async () => {
    const expected = (await send(good)).results[0].helmValues;
    const property = fc.asyncProperty(fc.nat(good.length - 1), fc.nat(255), async (offset, byte) => {
      const { body } = await post(MERGE, formWith([config({})], good.with(offset, byte)));
      if (body.ok) expect(body.results[0].helmValues).toEqual(expected);
      else expect(rulesOf(body)).toEqual(['ssp-chart-unreadable']);
    });
    await fc.assert(property, SEEDED);
  });
});
