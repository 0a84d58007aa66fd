import { expect, test } from 'vitest';
import { ask, findingsOf, rulesOf } from '../support/api.js';
import {
  container,
  cpu,
  csv,
  DRIFT,
  deployment,
  managerCsv,
  pod,
  runningDeployment,
  subscription,
} from './builders.js';

const [RIGHT, WRONG] = [cpu('0.4'), cpu('800m')];
const [NOT_PATCHED, OVERRIDE, NOT_ROLLED_OUT] = ['csv-not-patched', 'subscription-override', 'not-rolled-out'];
const override = (resources) => subscription({ resources });
const ownedBy = (name) => ({ ownerReferences: [{ kind: 'ClusterServiceVersion', name }] });
const statesOf = ({ results }) => results.map(({ inSync, cause }) => (inSync ? 'ok' : cause));

test.each([
  ['all is right', [managerCsv(RIGHT), runningDeployment(RIGHT), pod(RIGHT)], ['ok', 'ok', 'ok']],
  [
    'the patch is lost',
    [managerCsv(WRONG), runningDeployment(WRONG), pod(WRONG)],
    [NOT_PATCHED, NOT_PATCHED, NOT_PATCHED],
  ],
  ['the Subscription wins', [managerCsv(RIGHT), override(WRONG), pod(WRONG)], [OVERRIDE, OVERRIDE]],
  ['the Subscription is the fix', [managerCsv(WRONG), override(RIGHT), pod(RIGHT)], ['ok', 'ok']],
  ['OLM has not acted', [runningDeployment(WRONG), managerCsv(RIGHT)], [NOT_ROLLED_OUT, 'ok']],
  ['an old pod', [pod(WRONG), runningDeployment(RIGHT)], [NOT_ROLLED_OUT, 'ok']],
  ['nothing shows why', [runningDeployment(WRONG), pod(WRONG)], [null, null]],
  ["the Subscription's values, with no CSV", [runningDeployment(WRONG), override(WRONG)], [OVERRIDE]],
  ["another Subscription's values", [runningDeployment(WRONG), override(cpu('2'))], [null]],
  ["another operator's pod", [managerCsv(RIGHT), pod(WRONG, 'ledger-ui'), pod(WRONG, 'other')], ['ok']],
  ['another namespace', [managerCsv(RIGHT), runningDeployment(WRONG, { namespace: 'far' })], ['ok']],
  ['another owner', [managerCsv(RIGHT), runningDeployment(WRONG, ownedBy('other.v1')), pod(WRONG)], ['ok']],
  [
    'the previous version as owner',
    [managerCsv(RIGHT), runningDeployment(WRONG, ownedBy('ledger.v0.9'))],
    ['ok', NOT_ROLLED_OUT],
  ],
  ['an evicted pod', [managerCsv(RIGHT), { ...pod(WRONG), status: { phase: 'Failed' } }], ['ok']],
])('%s', async (_, input, states) => {
  const report = await ask(DRIFT, input);
  expect(statesOf(report)).toEqual(states);
  expect(rulesOf(report)).toEqual(states.filter((state) => state !== 'ok').map(() => 'csv-drift'));
});

test('each difference is an error at its field', async () => {
  const report = await ask(`${DRIFT}&limits=cpu=null`, runningDeployment(cpu(null, 2)));
  expect(report.results[0].differences).toEqual([
    { container: 'manager', field: 'requests.cpu', want: '400m', actual: null },
    { container: 'manager', field: 'limits.cpu', want: null, actual: '2' },
  ]);
  expect(findingsOf(report, 'csv-drift')[1].pointer).toBe('/spec/template/spec/containers/0/resources/limits/cpu');
});

test('a Deployment edited by hand is in sync, with a warning', async () => {
  const report = await ask(DRIFT, [managerCsv(WRONG), runningDeployment(RIGHT)]);
  expect(statesOf(report)).toEqual([NOT_PATCHED, 'ok']);
  expect(findingsOf(report, 'csv-deployment-edited')).toMatchObject([{ resource: { kind: 'Deployment' } }]);
});

test("a Pod's request that defaults to its limit counts as absent", async () => {
  const report = await ask('/v1/csv/drift?container=manager&requests=cpu=null', [
    pod(cpu(1, 1)),
    runningDeployment(cpu(1, 1)),
  ]);
  expect(report.results.map(({ inSync }) => inSync)).toEqual([true, false]);
});

test('an injected sidecar is judged only by its exact name', async () => {
  const input = [managerCsv(RIGHT), pod(RIGHT, 'ledger', [container('mesh', WRONG)])];
  expect((await ask('/v1/csv/drift?container=*&requests=cpu=400m', input)).ok).toBe(true);
  expect((await ask('/v1/csv/drift?container=mesh&requests=cpu=400m', input)).ok).toBe(false);
});

test.each([
  ['no such container', '/v1/csv/drift?container=operator&requests=cpu=1', [managerCsv(RIGHT), pod(RIGHT)]],
  ['only a copy', DRIFT, [managerCsv(RIGHT, { labels: { 'olm.copiedFrom': 'home' } })]],
])('%s is never ok', async (_, path, input) => {
  const report = await ask(path, input);
  expect([report.ok, report.results, report.findings[0].rule]).toEqual([false, [], 'csv-container-not-found']);
});

test('the right request above its limit is not ok, in the CSV or in the Subscription', async () => {
  const refused = cpu('400m', '100m');
  for (const [input, kind] of [
    [[managerCsv(refused)], 'ClusterServiceVersion'],
    [[managerCsv(RIGHT), override(refused)], 'Subscription'],
  ]) {
    expect((await ask(DRIFT, input)).findings).toMatchObject([{ rule: 'csv-resources-refused', resource: { kind } }]);
  }
  expect((await ask(DRIFT, [managerCsv(refused), override(RIGHT)])).findings).toEqual([]);
});

test('the old version does not vouch for a container that the new one renamed', async () => {
  const renamed = (name) => csv([deployment('ledger', [container('operator', WRONG)])], { name });
  expect((await ask(DRIFT, [managerCsv(RIGHT), renamed('ledger.v2.0.0')])).findings).toMatchObject([
    { rule: 'csv-container-dropped', resource: { name: 'ledger.v2.0.0' } },
  ]);
  expect((await ask(DRIFT, [managerCsv(RIGHT), renamed('other.v2.0.0')])).findings).toEqual([]);
});

test('a CSV with errors is not said to lack its containers', async () => {
  const [missing] = findingsOf(await ask(DRIFT, managerCsv(cpu('lots'))), 'csv-container-not-found');
  expect(missing.message).toMatch(/^The part of the input that could be judged/);
});
