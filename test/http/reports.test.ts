import yaml from 'js-yaml';
import { expect, test } from 'vitest';
import { ask, post, rulesOf } from '../support/api.js';
import { cacheText, configText, MERGE, stream, VALIDATE } from '../support/texts.js';

const bad = cacheText({ cores: 99 });
const odd = cacheText().replace('spec:', 'spec:\n  colour: red');

test.each([
  [undefined, 'application/json'],
  ['application/yaml', 'application/yaml'],
  ['text/markdown', 'text/markdown'],
  ['application/sarif+json', 'application/sarif+json'],
  ['text/plain;q=0.5, application/yaml;q=0.9', 'application/yaml'],
  ['application/yaml;q=0, text/plain', 'text/plain'],
  ['application/json, text/plain, */*', 'application/json'],
  ['text/html,application/xml;q=0.9,*/*;q=0.8', 'application/json'],
])('Accept: %s gives %s', async (accept, mediaType) => {
  const { headers } = await post(VALIDATE, bad, accept ? { accept } : {});
  expect(headers.get('content-type').split(';')[0]).toBe(mediaType);
});

test('format beats Accept, and YAML holds the same report', async () => {
  const { text } = await post(`${VALIDATE}?format=yaml`, bad, { accept: 'text/plain' });
  expect(yaml.load(text)).toEqual(await ask(VALIDATE, bad));
});

test.each([
  ['error', bad, 422],
  ['error', odd, 200],
  ['warning', odd, 422],
  ['warning', cacheText(), 200],
])('failOn=%s changes only the status', async (failOn, body, status) => {
  expect(await post(`${VALIDATE}?failOn=${failOn}`, body)).toMatchObject({ status, body: await ask(VALIDATE, body) });
});

test('ignore drops findings before ok is decided, and leaves verdicts', async () => {
  const report = await ask(`${VALIDATE}?ignore=duplicate-key,memcached-sizing&ignore=unknown-field`, bad);
  expect(report).toMatchObject({ ok: true, summary: { error: 0 }, results: [{ verdict: 'invalid' }] });
  expect(rulesOf(report)).not.toContain('memcached-sizing');
});

test('the annotation ignores rules for its own manifest only', async () => {
  const annotated = cacheText({ cores: 99, name: 'known' }).replace(
    'metadata:',
    'metadata:\n  annotations: {lotse/ignore: "unknown-field, memcached-sizing"}',
  );
  const { findings } = await ask(VALIDATE, stream(annotated, bad));
  expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([{ resource: { name: 'cache' } }]);
});

test('past 1,000 findings, errors come first and the summary still counts all', async () => {
  const unknownFields = Array.from({ length: 1200 }, (_, index) => `  extra${index}: 1\n`).join('');
  const report = await ask(VALIDATE, stream(cacheText({ name: 'odd' }) + unknownFields, bad));
  expect(report).toMatchObject({ truncated: true, summary: { error: 1, warning: 1200 } });
  expect([report.findings.length, report.findings[0].severity]).toEqual([1000, 'error']);
});

test('raw quotes what kubectl and Helm would misread', async () => {
  const { text } = await post(
    `${MERGE}?format=raw`,
    configText('v: ["yes", "on", "0755", "1e3", "1_000", "0o7", word]'),
  );
  expect(text).toBe('v:\n  - "yes"\n  - "on"\n  - "0755"\n  - "1e3"\n  - "1_000"\n  - "0o7"\n  - word\n');
});

test('the same request gives the same bytes', async () => {
  const [first, second] = [await post(VALIDATE, bad), await post(VALIDATE, bad)];
  expect([first.status, first.text]).toEqual([200, second.text]);
});
