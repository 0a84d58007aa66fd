import { describe, expect, test } from 'vitest';
import answers from '../answers/helm-merge.json?raw';
import { config, merge, patch } from './support.js';

// Read as text, since a JSON import would turn the key `__proto__` into a prototype.
const { cases } = JSON.parse(answers);

describe.each([4, 3])('Helm %i', (helm) => {
  test.each(cases)('$name', async ({ defaults, layers, values, helm3, error }) => {
    const manifests = [config({}), ...layers.map((layer, index) => patch(`p${index}`, index, layer))];
    const report = await merge(manifests, { helm, chartDefaults: { web: defaults } });
    expect(report.ok).toBe(error === undefined);
    if (error === undefined) expect(report.result.helmValues).toEqual(helm === 3 && helm3 ? helm3.values : values);
  });
});
