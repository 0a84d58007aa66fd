import { createRequire } from 'node:module';
import { parseXml } from '@rgrove/parse-xml';
import yaml from 'js-yaml';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { exampleEnvelope, OPERATIONS } from '../../src/pipeline/index.js';
import { post } from '../support/api.js';
import * as t from '../support/texts.js';

const AWKWARD = 'a"b\'<i>&]]>|\\|`x``@all [l](u)\u001b[31m\n::error::\u0000\u202e\ud800';
const AWKWARD_FILE = `./my dir/ü#?%:${AWKWARD}.yaml`;
const awkwardRule = `  validations: [{rule: "false", message: ${JSON.stringify(AWKWARD)}}]\n`;
const files = t.filesOf({
  [AWKWARD_FILE]: t.stream(
    t.cacheText({ name: JSON.stringify(AWKWARD) }),
    t.cacheText({ className: 'odd', name: 'ruled' }),
  ),
  'class.yaml': t.classText('odd', 4) + awkwardRule,
  'broken.yaml': 'a: [\n',
  'pod.yaml': t.podText,
});

const render = async (format, body = { files }, path = t.CHECK) => (await post(`${path}?format=${format}`, body)).text;

function sarifValidator() {
  const fromPackage = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
  const Ajv = fromPackage('ajv');
  const ajv = new Ajv({ schemaId: 'auto', format: 'full' }).addMetaSchema(
    fromPackage('ajv/lib/refs/json-schema-draft-04.json'),
  );
  return ajv.compile(fromPackage('./schemas/sarif-2.1.0-rtm.5.json'));
}

describe('sarif', () => {
  const validate = sarifValidator();

  test('is valid, with awkward names and messages', async () => {
    const log = JSON.parse(await render('sarif'));
    expect([validate(log), validate.errors]).toEqual([true, null]);
    const [{ tool, results }] = log.runs;
    expect(results.map(({ ruleId }) => ruleId)).toEqual(expect.arrayContaining(['memcached-rule', 'yaml-syntax']));
    for (const { ruleId, ruleIndex, locations } of results) {
      expect(tool.driver.rules[ruleIndex]).toMatchObject({ id: ruleId, help: { text: expect.any(String) } });
      expect(locations[0].physicalLocation.artifactLocation.uri).toMatch(/^\w[\w%./'()~!*-]+$/);
    }
    expect(validate({ ...log, runs: [{}] })).toBe(false);
  });

  test('names an unnamed text, with an exclusive end', async () => {
    const [result] = JSON.parse(await render('sarif', t.cacheText({ cores: 'x' }), t.VALIDATE)).runs[0].results;
    expect(result.locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'input.yaml' },
      region: { startLine: 10, startColumn: 7, endLine: 10, endColumn: 15 },
    });
  });
});

test('gitlab fingerprints survive a move, and differ for findings that differ only in their line', async () => {
  const twice = t.stream(t.cacheText({ cores: 99 }), t.cacheText({ cores: 99 }));
  const [issues, moved] = [
    JSON.parse(await render('gitlab', twice)),
    JSON.parse(await render('gitlab', `\n\n${twice}`)),
  ];
  expect(issues.filter(({ check_name }) => check_name === 'memcached-sizing')).toHaveLength(2);
  const fingerprints = issues.map(({ fingerprint }) => fingerprint);
  expect(moved.map(({ fingerprint }) => fingerprint)).toEqual(fingerprints);
  expect(new Set(fingerprints).size).toBe(issues.length);
  expect(moved[0]).toMatchObject({ severity: 'major', location: { path: 'input.yaml', lines: { begin: 12 } } });
});

describe('junit', () => {
  const elementsOf = (node) => node.children.filter(({ type }) => type === 'element');
  const suiteOf = (xml) => elementsOf(parseXml(xml).root)[0];
  const outcomesOf = (suite) =>
    elementsOf(suite).map((each) => elementsOf(each).find(({ name }) => name !== 'system-out')?.name ?? 'pass');

  test('has a case per manifest and per unreadable file, and is read back', async () => {
    const suite = suiteOf(await render('junit'));
    expect(suite.attributes).toMatchObject({ tests: '5', failures: '3', skipped: '1' });
    expect(outcomesOf(suite)).toEqual(['failure', 'failure', 'pass', 'skipped', 'failure']);
    expect(elementsOf(elementsOf(suite)[1])[0].attributes.message).toContain('a"b\'<i>&]]>');
  });

  test('tells two copies of one resource apart', async () => {
    const xml = await render('junit', t.stream(t.cacheText({ cores: 99 }), t.cacheText()), t.VALIDATE);
    expect(outcomesOf(suiteOf(xml))).toEqual(['failure', 'pass']);
  });

  test('fails no case for an ignored error', async () => {
    const xml = await render('junit', { manifests: t.cacheText({ cores: 99 }), ignore: ['memcached-sizing'] });
    expect(outcomesOf(suiteOf(xml))).toEqual(['pass']);
  });
});

test('openreports sums up its results', async () => {
  const { kind, summary, results } = yaml.load(await render('openreports'));
  expect([kind, summary.fail, summary.skip]).toEqual(['ClusterReport', 3, 1]);
  expect(Object.values(summary).reduce((sum, count) => sum + count)).toBe(results.length);
  expect(results).toContainEqual(
    expect.objectContaining({
      rule: 'memcached-rule',
      result: 'fail',
      resources: [expect.objectContaining({ name: 'ruled' })],
    }),
  );
});

test('openreports gives each result an id of its own, and comes in parts that etcd takes', async () => {
  const copies = t.stream(...Array.from({ length: 1001 }, () => t.podText));
  const reports = yaml.loadAll(await render('openreports', copies));
  expect(reports.map(({ metadata, results }) => [metadata.name, results.length])).toEqual([
    ['lotse', 1000],
    ['lotse-2', expect.any(Number)],
  ]);
  const ids = reports.flatMap(({ results }) => results.map(({ properties }) => properties.resultID));
  expect(new Set(ids).size).toBe(ids.length);
});

test('sarif leaves the hash of the line to GitHub', async () => {
  const [{ partialFingerprints }] = JSON.parse(await render('sarif')).runs[0].results;
  expect(Object.keys(partialFingerprints)).toEqual(['lotse/v1']);
});

test('openreports does not count a file that was passed over as a pass', async () => {
  const { text } = await post('/v1/check?format=openreports', 'replicas: 1');
  expect(yaml.load(text).summary).toMatchObject({ pass: 0, skip: 1 });
});

test("text has no control character and no line of the caller's", async () => {
  const text = await render('text');
  expect(text).toContain('\\u001b[31m\\n::error::');
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(text).not.toMatch(/^\s*::error::/m);
});

test("markdown keeps callers' text in code", async () => {
  const html = marked.parse(await render('markdown'));
  expect(html).toContain('<table>');
  expect(html.replace(/<code[^>]*>[\s\S]*?<\/code>/g, '')).not.toMatch(/@all|<i>|<a |error::/);
});

const junitCases = async (path, body) => {
  const { text } = await post(`${path}format=junit`, body);
  const [suite] = parseXml(text).root.children.filter(({ name }) => name);
  return suite.children.filter(({ name }) => name).map((each) => [each.attributes.name, each.children[0]?.name]);
};

test('junit passes no manifest that the route did not look at, and none that waits', async () => {
  const otherService = t.configText('a: 1', 'other').replace('mode: auto', 'mode: [broken]');
  expect(await junitCases(`${t.MERGE}?service=web&`, t.stream(t.configText('a: 1'), otherService))).toEqual([
    ['ShturvalServiceConfig web', undefined],
    ['ShturvalServiceConfig other', 'skipped'],
  ]);
  expect(await junitCases(`${t.VALIDATE}?`, t.cacheText({ className: 'absent' }))).toEqual([
    ['Memcached shop/cache', 'skipped'],
  ]);
});

test.each(OPERATIONS.filter(({ loads }) => !loads))('junit skips nothing that $path judges', async (operation) => {
  const cases = await junitCases(`${operation.path}?`, exampleEnvelope(operation));
  expect(cases).not.toEqual([]);
  const waiting = operation.id === 'clusterProfilesCheck' ? ['ClusterProfile kube-system/edge'] : [];
  expect(cases.flatMap(([name, outcome]) => (outcome === 'skipped' ? [name] : []))).toEqual(waiting);
});
