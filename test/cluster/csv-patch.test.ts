import { afterAll, beforeAll, expect, test } from 'vitest';
import { container, cpu, csv, deployment, PATCH, podSpecOf, subscription } from '../olm/builders.js';
import { ask } from '../support/api.js';
import { readShared } from '../support/shared.js';
import { type Cluster, startCluster } from './support/cluster.js';
import { outputOf, runTool } from './support/tools.js';

let cluster: Cluster;

beforeAll(async () => {
  cluster = await startCluster();
  await cluster.createCrds(
    'operators.coreos.com_clusterserviceversions.yaml',
    'operators.coreos.com_subscriptions.yaml',
  );
});
afterAll(() => cluster?.stop());

const kubectl = async (args, input?) => outputOf(await cluster.kubectl(args, { input }));
const shell = (line) => runTool('sh', ['-c', line], { kubeconfig: cluster.kubeconfig });
const stored = async (namespace, type) =>
  JSON.parse(await kubectl(['get', type, '-n', namespace, '-o', 'json'])).items[0];

function kasten(version) {
  return readShared(`corpus/csv/k10-kasten-operator-rhmp.${version}.yaml`).replace(
    /^ {2}namespace: placeholder\n/m,
    '',
  );
}

async function install(namespace, ...manifests) {
  await kubectl(['create', 'namespace', namespace]);
  for (const each of manifests) {
    await kubectl(['create', '-n', namespace, '-f', '-'], typeof each === 'string' ? each : JSON.stringify(each));
  }
}

async function patchFor(namespace, path) {
  const listed = await kubectl(['get', 'csv,sub', '-n', namespace, '-o', 'yaml']);
  return (await ask(`${path}&cli=kubectl&include=patchedManifest`, listed)).results[0];
}

/** The API server counts every write in these fields. */
function withoutCounters({ metadata: { resourceVersion, generation, ...metadata }, ...rest }) {
  return { metadata, ...rest };
}

test("the commands store patchedManifest and remove the Subscription's override, and the undos restore both", async () => {
  const config = { resources: { limits: { memory: '6Gi' } }, env: [{ name: 'A', value: 'b' }] };
  const sub = subscription(config, {
    metadata: { namespace: 'kasten-io' },
    spec: { name: 'k10-kasten-operator-rhmp' },
  });
  await install('kasten-io', kasten('8.5.13'), sub);
  const before = await stored('kasten-io', 'csv');
  const status = { lastUpdated: new Date().toISOString(), installedCSV: before.metadata.name };
  const asOlmDoes = ['--subresource=status', '--type=merge', '-p', JSON.stringify({ status })];
  await kubectl(['patch', 'sub', sub.metadata.name, '-n', 'kasten-io', ...asOlmDoes]);
  const result = await patchFor('kasten-io', PATCH);

  expect(result.commands).toHaveLength(3);
  for (const line of result.commands) outputOf(await shell(line));
  const after = await stored('kasten-io', 'csv');
  expect(withoutCounters(after)).toEqual(withoutCounters(result.patchedManifest));
  expect(podSpecOf(after).containers[1].resources).toMatchObject({ ...cpu('400m'), ...config.resources });
  expect((await stored('kasten-io', 'sub')).spec.config).toEqual({ env: config.env });
  expect((await patchFor('kasten-io', PATCH)).changed).toBe(false);

  const undo = (type, name, patch) =>
    kubectl(['patch', type, name, '-n', 'kasten-io', '--type=json', '-p', JSON.stringify(patch)]);
  await undo('csv', before.metadata.name, result.undo);
  await undo('sub', sub.metadata.name, result.subscriptionUndo);
  expect(withoutCounters(await stored('kasten-io', 'csv'))).toEqual(withoutCounters(before));
  expect((await stored('kasten-io', 'sub')).spec.config).toEqual(config);
});

test("the patch is refused on Kasten's next version, whose containers have moved", async () => {
  await install('upgraded', kasten('9.0.1'));
  const before = await stored('upgraded', 'csv');
  const patchLine = async (version) =>
    (await ask(`${PATCH}&cli=kubectl&namespace=upgraded`, kasten(version))).results[0].commands[0];

  const refused = await shell((await patchLine('8.5.13')).replace('v8.5.13', 'v9.0.1'));
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining('The request is invalid')]);
  expect(await stored('upgraded', 'csv')).toEqual(before);
  outputOf(await shell(await patchLine('9.0.1')));
  expect(podSpecOf(await stored('upgraded', 'csv')).containers[0].resources.requests.cpu).toBe('400m');
});

test('missing blocks, raised limits and init containers give a Pod that the server takes and the check shows', async () => {
  const image = { image: 'example.com/ledger:1' };
  const containers = [container('manager', undefined, image), container('proxy', cpu('10m', '20m'), image)];
  const entry = deployment('ledger', containers, { initContainers: [container('setup', {}, image)] });
  await install('ops', csv([entry], { uid: undefined }));
  const path = '/v1/csv/patch?container=*&requests=cpu=0.5&limits=example.com/gpu=1';
  const { commands, patchedManifest } = await patchFor('ops', path);

  outputOf(await shell(commands[0]));
  expect(withoutCounters(await stored('ops', 'csv'))).toEqual(withoutCounters(patchedManifest));
  const metadata = { name: 'ledger-5d8f-abcde', labels: { app: 'ledger' } };
  const pod = { apiVersion: 'v1', kind: 'Pod', metadata, spec: podSpecOf(patchedManifest) };
  await kubectl(['create', '-n', 'ops', '-f', '-'], JSON.stringify(pod));
  expect(outputOf(await shell(commands[1]))).toMatch(/ledger-5d8f-abcde +manager,proxy .*cpu:500m.* setup .*cpu:500m/);

  const drift = await ask(path.replace('patch', 'drift'), await kubectl(['get', 'csv,pod', '-n', 'ops', '-o', 'yaml']));
  expect(drift.results.map(({ inSync }) => inSync)).toEqual([true, true]);
});

test.each([
  [cpu('2', '1'), false],
  [cpu('1000m', '1'), true],
  [{ requests: { cpus: '1' } }, false],
  [{ requests: { cpu: '-1' } }, false],
  [{ requests: { 'example.com/gpu': '1' } }, false],
  [{ requests: { 'example.com/gpu': '1' }, limits: { 'example.com/gpu': '2' } }, false],
  [{ limits: { 'example.com/gpu': '2' } }, true],
  [{ limits: { 'example.com/gpu': '500m' } }, false],
  [{ limits: { memory: '1Gi', 'hugepages-2Mi': '4Mi' } }, true],
  [{ limits: { 'hugepages-2Mi': '4Mi' } }, false],
  [{ requests: { memory: '1Gi', 'hugepages-2Mi': '2Mi' }, limits: { 'hugepages-2Mi': '4Mi' } }, false],
])('the check and the API server agree on %j', async (resources, isAccepted) => {
  const entry = deployment('ledger', [container('manager', resources, { image: 'example.com/ledger:1' })]);
  entry.spec.template.metadata = { labels: { app: 'ledger' } };
  const path = '/apis/apps/v1/namespaces/default/deployments?dryRun=All';
  const { status } = await cluster.request('POST', path, { metadata: { name: 'ledger' }, spec: entry.spec });
  expect([status === 201, (await ask('/v1/check', csv([entry]))).ok]).toEqual([isAccepted, isAccepted]);
});
