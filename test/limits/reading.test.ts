import { describe, expect, test } from 'vitest';
import { createApp } from '../../src/index.js';
import { exampleEnvelope, OPERATIONS } from '../../src/pipeline/index.js';
import { hookPath } from '../support/admission.js';
import { many } from '../support/bulk.js';
import { configText, MERGE } from '../support/texts.js';
import { useSmallServer } from './support.js';

const post = useSmallServer();

const lines = (count, make) => `${many(count, make).join('\n')}\n`;
const ALIAS_BOMB = `k0: &k0 [1]\n${lines(12, (level) => `k${level + 1}: &k${level + 1} [${many(9, () => ` *k${level} `)}]`)}`;

const COSTLY_TEXTS = [
  ['aliases that multiply', ALIAS_BOMB, '400,000 nodes'],
  [
    'a long string aliased many times',
    `s: &s ${'x'.repeat(100_000)}\na: [${'*s ,'.repeat(2000)}1]`,
    '8,388,608 characters',
  ],
  [
    'a long chain of <<',
    `k0: &k0 {a: 1}\n${lines(5000, (n) => `k${n + 1}: &k${n + 1} {<<: *k${n} , b${n}: 1}`)}`,
    '100 levels',
  ],
  [
    'many merges of a wide map',
    `w: &w {${many(1000, (n) => `k${n}: 1`)}}\na: [${'{<<: *w },'.repeat(1000)}]`,
    '400,000 nodes',
  ],
  ['many empty documents', '---\n'.repeat(300_000), '20,000 documents'],
  ['many documents that end with dots', 'a\n...\n'.repeat(100_000), '20,000 documents'],
  ['lines that end with U+0085', `a: "${'x\u0085'.repeat(500_000)}"`, '400,000 lines'],
  ['many JSON values', '{}'.repeat(300_000), '20,000 documents'],
  ['a million empty documents', '---\n'.repeat(1_000_000), '400,000 lines'],
  ['a scalar of two million lines', `a: "${'x\n'.repeat(2_000_000)}"`, '400,000 lines'],
  ['a long flat list', `a: [${'1,'.repeat(2_000_000)}1]`, '400,000 nodes'],
  ['deep YAML', `a: ${'['.repeat(100_000)}`, '100 levels'],
  ['deep JSON', '{"a":'.repeat(100_000), '100 levels'],
  ['a large body', 'x'.repeat(5 << 20), '4,194,304 bytes'],
];

const refusal = (limit) => ({ status: 413, body: { code: 'limit-exceeded', detail: expect.stringContaining(limit) } });

describe.each(COSTLY_TEXTS)('%s', (_, text, limit) => {
  test('is refused by name', async () => {
    expect(await post(MERGE, text)).toMatchObject(refusal(limit));
    expect(await post('/v1/check', text)).toMatchObject(refusal(limit));
  });

  test('is refused as an AdmissionReview', async () => {
    expect(await post(hookPath('validate'), text)).toMatchObject(refusal(limit));
  });

  test('is refused in chat', async () => {
    const { status, body } = await post('/v1/chat', { text: `check\n${text}` });
    expect(status === 413 ? body.detail : body.text).toMatch(/exceeds the limit of \d/);
  });

  test('is refused as a site context', () => {
    const context = [{ name: 'site.yaml', content: limit.endsWith('bytes') ? text.repeat(2) : text }];
    expect(() => createApp({ env: { LOTSE_PUBLIC: 'true' }, context })).toThrow(/site context exceeds the limit of \d/);
  });
});

test.each(OPERATIONS)('$path charges what it reads', async (operation) => {
  const example = exampleEnvelope(operation);
  const files = [...example.files, { name: 'aliases.yaml', content: ALIAS_BOMB }];
  expect(await post(operation.path, { ...example, files })).toMatchObject(refusal('400,000 nodes'));
});

test('a long line of words that start with a non-breaking space is read', async () => {
  expect((await post('/v1/check', `a: [${'\u00a0a,'.repeat(200_000)}]`)).status).toBe(200);
});

test('a cycle of aliases is unreadable', async () => {
  expect((await post(MERGE, 'a: &a [*a]')).body).toMatchObject({
    status: 400,
    detail: expect.stringContaining('alias'),
  });
});

test('a form of very many parts is refused', async () => {
  const part = '--b\r\nContent-Disposition: form-data; name="f"; filename="a"\r\n\r\n1\r\n';
  const headers = { 'content-type': 'multipart/form-data; boundary=b' };
  expect(await post('/v1/check', `${part.repeat(60_000)}--b--`, headers)).toMatchObject(refusal('20,000 parts'));
});

test('a huge key is not repeated in every finding below it', async () => {
  const { body } = await post(MERGE, configText(`? ${'k'.repeat(1_000_000)}\n: {${'a: 1, '.repeat(2000)}}`));
  expect(body.findings[0]).toMatchObject({ rule: 'duplicate-key', pointer: '/spec/customvalues' });
});
