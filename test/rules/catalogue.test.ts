import { expect, test } from 'vitest';
import { apiWith, ask, get, rulesOf } from '../support/api.js';

const tables = Object.values(import.meta.glob('./*-cases.ts', { eager: true, import: 'default' }));
const cases = Object.assign({}, ...tables);
const { rules } = (await get('/v1/rules')).body;

test('each case belongs to one rule, and each rule has one case', () => {
  expect(tables.flatMap(Object.keys).sort()).toEqual(rules.map(({ id }) => id).sort());
});

test.each(rules)('$id has a remedy, and a request that triggers it', async (rule) => {
  for (const text of [rule.title, rule.description, rule.remedy]) expect(text).toMatch(/\S+ \S+/);
  expect((await get(`/v1/rules/${rule.id}`)).body).toEqual(rule);
  const { path, body, site } = cases[rule.id];
  expect(rulesOf(await (site ? apiWith(site).ask : ask)(path, body))).toContain(rule.id);
});
