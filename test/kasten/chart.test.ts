// Holds Lotse to what Helm renders from Kasten's chart. The table states its method.
import { expect, test } from 'vitest';
import table from '../answers/kasten-chart.json';
import { ask, findingsOf } from '../support/api.js';
import { KASTEN, k10 } from './support.js';

const nameOf = (key) =>
  key
    .replace('prometheus-server/prometheus-server-', 'prometheus/')
    .replace('prometheus-server/prometheus-', 'prometheus/');

/** Without empty texts, which Lotse reports instead, and with numbers as text. */
function comparable(resources) {
  const sections = Object.entries(resources ?? {}).flatMap(([section, amounts]) =>
    Object.entries(amounts)
      .filter(([, amount]) => amount !== '')
      .map(([name, amount]) => [`${section}.${name}`, String(amount)]),
  );
  return Object.fromEntries(sections);
}

test.each(table.cases.filter(({ refused }) => !refused))(
  '$name',
  async ({ spec, containers, absent = [], workerPods }) => {
    const report = await ask(KASTEN, k10(spec));
    const [result] = report.results;
    const real = Object.entries({ ...table.defaults, ...containers }).filter(([key]) => !absent.includes(key));
    const found = result.components.map((each) => [`${each.workload}/${each.container}`, comparable(each.effective)]);
    expect(Object.fromEntries(found)).toEqual(
      Object.fromEntries(real.map(([key, block]) => [nameOf(key), comparable(block)])),
    );
    expect(comparable(result.workerPods.resources)).toEqual(comparable(workerPods?.resources));
    expect(comparable(result.workerPods.metricSidecar.resources)).toEqual(comparable(workerPods?.metricSidecar));
    expect([result.chartVersion, findingsOf(report, 'invalid-field')]).toEqual([table.chartVersion, []]);
    if (JSON.stringify(real).includes('""')) expect(report.ok).toBe(false);
  },
);

test.each(table.cases.filter(({ refused }) => refused))('$name', async ({ spec }) => {
  expect(findingsOf(await ask('/v1/check', k10(spec)), 'invalid-field')).toHaveLength(1);
});

test('a global limit below a default request is told at that limit', async () => {
  const { findings } = await ask('/v1/check', k10({ global: { resources: { limits: { memory: '512Mi' } } } }));
  const message = 'In catalog-svc/kanister-sidecar, requests.memory is 800Mi and so above its limit of 512Mi.';
  expect(findings).toMatchObject([
    { rule: 'csv-resources-refused', message, pointer: '/spec/global/resources/limits/memory' },
  ]);
});
