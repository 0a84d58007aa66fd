import { describe, expect, test } from 'vitest';
import { ask, rulesOf } from '../support/api.js';
import { container, cpu, csv, deployment, INSPECT, sidecarCsv, subscription } from './builders.js';

test('an override replaces whole blocks, and never reaches init containers', async () => {
  const declared = { requests: { cpu: '800m', memory: '1Gi' }, limits: { memory: '2Gi' } };
  const found = csv([
    deployment('ledger', [container('manager', declared)], { initContainers: [container('setup', cpu(1))] }),
  ]);
  const report = await ask(INSPECT, [found, subscription({ resources: cpu('400m') })]);
  const pod = '/spec/install/spec/deployments/0/spec/template/spec';
  expect(report.results[0].containers).toMatchObject([
    { name: 'manager', index: 0, init: false, pointer: `${pod}/containers/0`, declared },
    { name: 'setup', index: 0, init: true, pointer: `${pod}/initContainers/0` },
  ]);
  expect(report.results[0].containers.map(({ effective }) => effective)).toEqual([cpu('400m'), cpu(1)]);
  expect(report.findings[0].message).toContain('drops requests.memory and limits.memory');
});

test('a copy gets a result, and keeps its own namespace', async () => {
  const copy = sidecarCsv({ namespace: 'team', labels: { 'olm.copiedFrom': 'ops' } });
  const report = await ask(`${INSPECT}?namespace=ops&include=deployments`, copy);
  expect(rulesOf(report)).toEqual([]);
  expect(report.results).toMatchObject([{ copied: true, deployments: [{ metadata: { namespace: 'team' } }] }]);
});

describe('totals', () => {
  const pod = (blocks, inits = [], spec = {}) =>
    deployment(
      'ledger',
      blocks.map((block, n) => container(`c${n}`, block)),
      { initContainers: inits },
      spec,
    );
  const init = (name, request) => container(name, cpu(request));
  const sidecar = (name, request) => container(name, cpu(request), { restartPolicy: 'Always' });
  const memory = (request) => ({ requests: { memory: request } });

  test.each([
    ['a missing request is the limit', [pod([cpu(null, '1'), cpu('100m', '200m')])], cpu('1100m', '1200m')],
    ['one missing limit leaves it unbounded', [pod([cpu('1', '1')]), pod([cpu('1')])], cpu('2')],
    ['so does one in an init container', [pod([cpu('1', '1')], [init('a', '1')])], cpu('1')],
    ['the largest init container', [pod([cpu('1')], [init('a', '2'), init('b', '3')])], cpu('3')],
    ['a sidecar runs beside the containers', [pod([cpu('1')], [sidecar('a', '2')])], cpu('3')],
    ['and beside later init containers', [pod([cpu('1')], [sidecar('a', '2'), init('b', '3')])], cpu('5')],
    ['but not earlier ones', [pod([cpu('1')], [init('b', '4'), sidecar('a', '2')])], cpu('4')],
    ['replicas', [pod([cpu('0.1', 1)], [], { replicas: 3 }), pod([cpu('5')], [], { replicas: 0 })], cpu('300m', '3')],
    ['a binary first addend', [pod([memory('1Gi'), memory('1024k')])], memory('1049576Ki')],
    ['a decimal first addend', [pod([memory('1024k'), memory('1Gi')])], memory('1074765824')],
    ['no deployments', [], {}],
  ])('%s', async (_, deployments, expected) => {
    const [{ totals }] = (await ask(INSPECT, csv(deployments))).results;
    expect(totals.declared).toEqual({ requests: {}, limits: {}, ...expected });
  });
});

describe('the rest of spec.config', () => {
  async function rendered(entry, config) {
    return (await ask(`${INSPECT}?include=deployments`, [csv([entry]), subscription(config)])).results[0]
      .deployments[0];
  }
  const variable = (name, value) => ({ name, value });
  const mount = (name, mountPath) => ({ name, mountPath });
  const secret = (name) => ({ secretRef: { name } });
  const [A, B] = [{ terms: ['a'] }, { terms: ['b'] }];

  test.each([
    [
      'env',
      [variable('A', '1'), variable('B', '1')],
      [variable('C', '2'), variable('A', '2')],
      [variable('A', '2'), variable('B', '1'), variable('C', '2')],
    ],
    [
      'volumeMounts',
      [mount('a', '/1')],
      [mount('a', '/2'), mount('b', '/3'), mount('b', '/4')],
      [mount('a', '/2'), mount('b', '/3'), mount('b', '/4')],
    ],
    ['envFrom', [secret('a')], [{ prefix: '', ...secret('a') }, secret('b')], [secret('a'), secret('b')]],
    ['resources', cpu('1', '2'), {}, {}],
    ['resources', cpu('1', '2'), null, cpu('1', '2')],
  ])("each container's %s, case %#", async (key, own, given, expected) => {
    const [manager, setup] = ['manager', 'setup'].map((name) => ({ name, [key]: own }));
    const { spec } = await rendered(deployment('ledger', [manager], { initContainers: [setup] }), { [key]: given });
    expect(spec.template.spec).toEqual({ containers: [{ ...manager, [key]: expected }], initContainers: [setup] });
  });

  test.each([
    ['volumes', [{ name: 'a', emptyDir: {} }], [{ name: 'a', secret: {} }], [{ name: 'a', secret: {} }]],
    [
      'tolerations',
      [{ key: 'a', effect: 'x' }],
      [{ effect: 'x', key: 'a' }, { key: 'a' }],
      [{ key: 'a', effect: 'x' }, { key: 'a' }],
    ],
    ['nodeSelector', { old: 'x' }, { infra: '' }, { infra: '' }],
    ['nodeSelector', { old: 'x' }, {}, undefined],
    ['affinity', { nodeAffinity: A, podAffinity: A }, { podAffinity: B }, { nodeAffinity: A, podAffinity: B }],
    ['affinity', { nodeAffinity: A, podAffinity: A }, { nodeAffinity: {} }, { podAffinity: A }],
    ['affinity', { nodeAffinity: A }, {}, undefined],
    ['affinity', { nodeAffinity: A }, { nodeAffinity: B, podAntiAffinity: {} }, undefined],
    ['affinity', undefined, { nodeAffinity: B, podAntiAffinity: {} }, { nodeAffinity: B, podAntiAffinity: {} }],
  ])("the pod's %s, case %#", async (key, own, given, expected) => {
    const { spec } = await rendered(deployment('ledger', [container('manager')], { [key]: own }), { [key]: given });
    expect(spec.template.spec[key]).toEqual(expected);
  });

  test('annotations go where the key is free', async () => {
    const entry = { ...deployment('ledger', [container('manager')]), label: { tier: 'ops' } };
    entry.spec.template.metadata = { annotations: { a: 'csv' } };
    const annotations = { a: 'sub', b: 'sub' };
    const { metadata, spec } = await rendered(entry, { annotations });
    expect(metadata).toEqual({ name: 'ledger', namespace: 'ops', labels: { tier: 'ops' }, annotations });
    expect(spec.template.metadata.annotations).toEqual({ a: 'csv', b: 'sub' });
  });
});
