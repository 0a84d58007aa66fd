import { expect, test } from 'vitest';
import { apiWith, ask, get, rulesOf } from '../support/api.js';

const tables = Object.values(import.meta.glob('./*-cases.ts', { eager: true, import: 'default' }));
const cases = Object.assign({}, ...tables);
const { rules } = (await get('/v1/rules')).body;

/** Only the command runs kustomize, so the cluster suite has the case of this rule. */
const NOT_OVER_HTTP = ['render-failed'];

test('each case belongs to one rule, and each rule has one case', () => {
  expect([...tables.flatMap(Object.keys), ...NOT_OVER_HTTP].sort()).toEqual(rules.map(({ id }) => id).sort());
});

test.each(rules)('$id has a remedy, and a request that triggers it', async (rule) => {
  for (const text of [rule.title, rule.description, rule.remedy]) expect(text).toMatch(/\S+ \S+/);
  expect((await get(`/v1/rules/${rule.id}`)).body).toEqual(rule);
  if (NOT_OVER_HTTP.includes(rule.id)) return;
  const { path, body, site } = cases[rule.id];
  expect(rulesOf(await (site ? apiWith(site).ask : ask)(path, body))).toContain(rule.id);
});
