import { expect, test } from 'vitest';
import { archiveOf, chartFiles, config } from '../ssp/support.js';
import { yamlOf } from '../support/manifests.js';
import { folderWith, useCommand } from './support.js';

const { lotse } = useCommand();

const CHART = { 'values.schema.json': { properties: { port: { type: 'integer' } } } };
const FILES = {
  'repository/service.yaml': yamlOf(config({ port: 'x' }, { chart: 'web' })),
  'packed/web-1.0.0.tgz': archiveOf(CHART),
  ...Object.fromEntries(chartFiles(CHART, 'web/').map(({ name, content }) => [name, content])),
};

test.each([
  ['ssp merge repository --chart web=web'],
  ['ssp merge repository --chart web=packed/web-1.0.0.tgz'],
  ['ssp set repository --set a=1 --set b=2 --chart web=web'],
  ['check repository --chart web=web'],
  ['check repository packed'],
])('lotse %s holds the values against the chart', (line) => {
  const { status, stdout } = lotse(line.split(' '), { cwd: folderWith(FILES) });
  expect([status, stdout]).toEqual([1, expect.stringContaining('[ssp-chart-schema]')]);
});
