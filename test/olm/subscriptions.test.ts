import { describe, expect, test } from 'vitest';
import { operatorNameOf } from '../../src/olm/operators/csv.js';
import { apiWith, ask, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { BUNDLE, cpu, INSPECT, managerCsv, sidecarCsv, subscription } from './builders.js';

test.each([
  ['ledger.v1.2.3', undefined, 'ledger'],
  ['ledger.v1.2.3-rc.1', '1.2.3-rc.1', 'ledger'],
  ['ledger.1.5.0-b123', '1.5.0+b123', 'ledger'],
  ['ledger-v1.2.3', undefined, 'ledger'],
  ['ledger-1.2.3', '1.2.3', 'ledger'],
  ['ledger-2.0.0.2', '0.0.2', 'ledger-2'],
  ['ledger-v2-operator.v1.0.0', undefined, 'ledger-v2-operator'],
  ['packageserver', '0.19.0', 'packageserver'],
])('the CSV %s of version %s is the operator %s', (name, version, operator) => {
  expect(operatorNameOf(name, version)).toBe(operator);
});

describe('which Subscription belongs to a CSV', () => {
  const sub = (name, { namespace = 'ops', spec = {}, status }: Record<string, unknown> = {}) =>
    subscription(undefined, { metadata: { name, namespace }, spec: { name, ...spec }, status });
  const installed = (name) => ({ status: { installedCSV: name } });
  const bundle = sidecarCsv(BUNDLE);

  test.each([
    ['the installed CSV beats the package', [sidecarCsv(), sub('ledger'), sub('a', installed('ledger.v1.0.0'))], 'a'],
    ['the starting CSV', [sidecarCsv(), sub('a'), sub('b', { spec: { startingCSV: 'ledger.v1.0.0' } })], 'b'],
    ['the package', [sidecarCsv(), sub('a'), sub('ledger')], 'ledger'],
    ['another version is installed', [bundle, sub('a'), sub('b', installed('ledger.v0.9.0'))], 'b'],
    ['the only one', [sidecarCsv(), sidecarCsv({ name: 'ledger.v2.0.0' }), sub('a')], 'a'],
    ['none: two operators', [sidecarCsv(), sidecarCsv({ name: 'other.v1' }), sub('a')], undefined],
    ['none: it installed another operator', [sidecarCsv(), sub('a', installed('other.v1'))], undefined],
    [
      'none: in a cluster, only installedCSV links',
      [sidecarCsv(), sub('ledger', { status: { currentCSV: 'ledger.v1.0.0' } })],
      undefined,
    ],
    [
      'none: it starts with another operator',
      [sidecarCsv(), sub('a', { spec: { startingCSV: 'other.v1' } })],
      undefined,
    ],
    [
      "the package in OLM's label",
      [sidecarCsv({ labels: { 'operators.coreos.com/b.ops': '' } }), sub('a'), sub('b')],
      'b',
    ],
    [
      'none: that label names another',
      [sidecarCsv({ labels: { 'operators.coreos.com/b.ops': '' } }), sub('a')],
      undefined,
    ],
    ['none: another namespace', [sidecarCsv(), sub('ledger', { namespace: 'far' })], undefined],
    ['any namespace, for a bundle', [bundle, sub('ledger', { namespace: 'far' })], 'ledger'],
    ['one that names no namespace', [sidecarCsv(), sub('ledger', { namespace: null })], 'ledger'],
  ])('%s', async (_, input, name) => {
    expect((await ask(INSPECT, input)).results[0].subscription?.name).toBe(name);
  });

  test('the option namespace settles a tie', async () => {
    const input = [bundle, sub('ledger'), sub('ledger', { namespace: 'far' })];
    expect(rulesOf(await ask(INSPECT, input))).toEqual(['subscription-ambiguous']);
    const chosen = await ask(`${INSPECT}?namespace=far`, input);
    expect([chosen.findings, chosen.results[0].subscription.namespace]).toEqual([[], 'far']);
  });
});

describe('in a repository check', () => {
  const OVERRIDES = 'subscription-overrides-resources';

  test.each([
    ['a plain operator', [sidecarCsv(), subscription({ nodeSelector: { infra: '' } })], []],
    ['an override with no CSV', [subscription({ resources: cpu('1') })], [OVERRIDES]],
    ['an override that hits a sidecar', [sidecarCsv(), subscription({ resources: cpu('1') })], [OVERRIDES]],
    ['an override that drops a limit', [managerCsv(cpu('1', '2')), subscription({ resources: cpu('1') })], [OVERRIDES]],
    ['a whole block for one container', [managerCsv(cpu('1', '2')), subscription({ resources: cpu('2', '3') })], []],
    ['a request above its limit', [managerCsv(cpu('2', '1'))], ['csv-resources-refused']],
    [
      'the same, mended by the Subscription',
      [managerCsv(cpu('2', '1')), subscription({ resources: cpu('1', '1') })],
      [],
    ],
    ['no catalog', [subscription(undefined, { spec: { source: undefined } })], ['invalid-field']],
    ['a misspelt field', [subscription({ resource: {} })], ['unknown-field']],
    ['a number as a variable', [subscription({ env: [{ name: 'A', value: 1 }] })], ['invalid-field']],
  ])('%s', async (_, input, rules) => {
    const report = await ask('/v1/check', input);
    expect(rulesOf(report)).toEqual(rules);
    expect(report.results.map(({ verdict }) => verdict)).toEqual(input.map(() => (report.ok ? 'valid' : 'invalid')));
  });

  test('a CSV in the site context explains a Subscription, and gets no finding itself', async () => {
    const site = apiWith({
      env: { LOTSE_PUBLIC: 'true' },
      context: [{ name: 'site.yaml', content: yamlOf(sidecarCsv({}, cpu('2', '1'))) }],
    });
    const { findings } = await site.ask('/v1/check', subscription({ resources: cpu('1') }));
    expect(findings).toMatchObject([{ rule: OVERRIDES, message: expect.stringContaining('proxy and manager') }]);
  });
});
