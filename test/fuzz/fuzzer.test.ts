import { expect, test } from 'vitest';
import { createApp } from '../../src/index.js';
import { ENFORCING } from '../support/admission.js';
import { SEEDED } from '../support/property.js';
import { caseMaker } from './cases.js';
import { judge } from './oracle.js';

const app = createApp({ env: ENFORCING });

/** What `npm run fuzz` has written there, if it ever failed. */
const found = Object.values(import.meta.glob('./found/*.json', { eager: true, query: '?raw', import: 'default' }));

test('a fixed sample, and each case that once failed, passes; the sample is both read and refused', async () => {
  const cases = [...found.map((json) => JSON.parse(json)), ...Array.from({ length: 400 }, caseMaker(SEEDED.seed))];
  const endings = new Set();
  for (const each of cases) {
    const ending = await judge(each, app.request).catch((error) => expect.fail(`${error}\n${JSON.stringify(each)}`));
    endings.add(`${each.target} ${ending}`);
  }
  const inText = ['reader', 'quantity'].flatMap((target) => [`${target} read`, `${target} refused`]);
  expect([...endings]).toEqual(
    expect.arrayContaining(['route 200', 'route 400', 'chat 200', 'admission allowed', 'admission denied', ...inText]),
  );
});

const location = { file: 'a.yaml', line: 2, column: 1, endLine: 2, endColumn: 2 };
const report = { ok: true, summary: { error: 0, warning: 0, note: 1 }, findings: [], results: [] };

test.each([
  ['a 500', Response.json(report, { status: 500 }), 'status 500'],
  ['a reply outside its schema', Response.json({ ...report, ok: 'yes' }), 'boolean'],
  [
    'a location outside the text',
    Response.json({ ...report, findings: [{ rule: 'x', severity: 'note', message: 'x', location }] }),
    'outside the text',
  ],
])('the fuzzer would notice %s', async (_, reply, complaint) => {
  const fuzzCase = { target: 'route', path: '/v1/check', body: { files: [{ name: 'a.yaml', content: 'a: 1' }] } };
  await expect(judge(fuzzCase, async () => reply)).rejects.toThrow(complaint);
});
