// Each fix of a rule, as the text before and after.
import { expect, test } from 'vitest';
import { ask, get } from '../support/api.js';

const tables = Object.values(import.meta.glob('./*-fixes.ts', { eager: true, import: 'default' }));
const cases = tables.flat();
const { rules } = (await get('/v1/rules')).body;

test('each rule that declares a fix has a case, of the safety that it declares', () => {
  const declared = rules.filter(({ fix }) => fix).map(({ id }) => id);
  expect([...new Set(cases.map(({ rule }) => rule))].sort()).toEqual(declared.sort());
  for (const { rule, safe } of cases) {
    expect([safe ? 'safe' : 'unsafe', 'mixed'], rule).toContain(rules.find(({ id }) => id === rule).fix);
  }
});

test.each(cases)('$rule: $from becomes $to', async ({ rule, safe, text, from, to, query = '', beside = [] }) => {
  const files = [{ name: 'a.yaml', content: text(from) }, ...beside];
  const fixed = async (unsafe) => (await ask(`/v1/fix?rules=${rule}&unsafe=${unsafe}&${query}`, { files })).results;
  const [result] = await fixed(true);
  expect(result?.content).toBe(text(to));
  expect(result.fixed.map((each) => each.rule)).toContain(rule);
  expect(await fixed(false)).toHaveLength(safe ? 1 : 0);
});
