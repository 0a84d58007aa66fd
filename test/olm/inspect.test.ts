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
