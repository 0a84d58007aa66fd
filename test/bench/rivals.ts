// Lotse beside a bare parse, and beside the tools that a service would otherwise call.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import yaml from 'js-yaml';
import { run } from '../../src/index.js';
import { startCluster } from '../cluster/support/cluster.js';
import { outputOf, runTool } from '../cluster/support/tools.js';
import { cachesText, numberedMap, serviceConfig, servicePatch, workloadsText } from '../support/bulk.js';
import { yamlOf } from '../support/manifests.js';
import { freePort, startNode, startServer } from '../support/servers.js';
import { stream } from '../support/texts.js';
import { corpusDump, kastenCsv, misfitsText, PATCH, vendorExample } from './inputs.js';
import { ms, printHead, printRow, spreadOf, verdict } from './table.js';
import { fresh, median, nextSerial, send, sideBySide } from './timing.js';

const { patch } = run('csvPatch', { manifests: kastenCsv, container: 'manager', requests: 'cpu=400m' }).results[0];

const ALL_KINDS = '/v1/check?allKinds=true';
/** For a rival that needs many seconds for each call. */
const SLOW_ROUNDS = 3;

async function atMost(times, work, ours, floor) {
  const { first, second, ratios } = await sideBySide(ours, floor);
  printRow(
    work,
    ms(first),
    'The floor',
    ms(second),
    spreadOf(ratios),
    times === undefined ? 'none set' : `at most ${times}x: ${verdict(median(ratios) <= times)}`,
  );
}

async function fasterBy(times, work, ours, rival, theirs, rounds?) {
  const { first, second, ratios } = await sideBySide(theirs, ours, rounds);
  printRow(
    work,
    ms(second),
    rival,
    ms(first),
    `${spreadOf(ratios)} faster`,
    `${times}x: ${verdict(median(ratios) >= times)}`,
  );
}

async function againstFloor(lotse) {
  const port = await freePort();
  const floor = await startServer(['test/bench/floor-server.mjs', String(port)], port);
  const row = (times, work, path, text) =>
    atMost(
      times,
      work,
      () => send(lotse + path, fresh(text)),
      () => send(floor.url, fresh(text)),
    );
  try {
    await row(2, "`/v1/csv/patch` on Kasten's CSV", PATCH, kastenCsv);
    await row(4, '10,000 Memcached instances', '/v1/memcached/validate', cachesText(10_000));
    await row(undefined, 'The same, each wrong in its own way', '/v1/memcached/validate', misfitsText(10_000));
    await row(3, '`/v1/check` with `allKinds` on 3,000 Deployments', ALL_KINDS, workloadsText(3000));
    await row(
      3,
      "`/v1/csv/inventory` of the corpus's CSVs, with Deployments, Pods and metrics",
      '/v1/csv/inventory',
      corpusDump(),
    );
  } finally {
    await floor.stop();
  }
}

async function againstKubectl(lotse) {
  const args = ['patch', '--local', '-f', '-', '--type=json', '-p', JSON.stringify(patch), '-o', 'json'];
  const kubectl = async () => outputOf(await runTool('kubectl', args, { input: fresh(kastenCsv) }));
  await fasterBy(
    30,
    "`/v1/csv/patch` on Kasten's CSV",
    () => send(lotse + PATCH, fresh(kastenCsv)),
    '`kubectl patch --local`',
    kubectl,
  );
}

async function againstApiServer(lotse) {
  const cluster = await startCluster();
  try {
    await cluster.createCrds('operators.coreos.com_clusterserviceversions.yaml');
    const csv = yaml.load(kastenCsv);
    const collection = '/apis/operators.coreos.com/v1alpha1/namespaces/default/clusterserviceversions';
    await cluster.request('POST', collection, { ...csv, metadata: { ...csv.metadata, namespace: 'default' } });
    const dryRun = async () => {
      const stamp = { op: 'add', path: '/metadata/annotations/serial', value: String(nextSerial()) };
      const { status } = await cluster.request('PATCH', `${collection}/${csv.metadata.name}?dryRun=All`, [
        ...patch,
        stamp,
      ]);
      if (status !== 200) throw new Error(`The dry run gave status ${status}.`);
    };
    await fasterBy(
      2,
      "`/v1/csv/patch` on Kasten's CSV",
      () => send(lotse + PATCH, fresh(kastenCsv)),
      'A dry run on the API server',
      dryRun,
    );
    const workloads = workloadsText(3000);
    const apply = async () =>
      outputOf(await cluster.kubectl(['apply', '--dry-run=server', '-f', '-'], { input: fresh(workloads) }));
    const ours = () => send(lotse + ALL_KINDS, fresh(workloads));
    await fasterBy(
      20,
      '`/v1/check` with `allKinds` on 3,000 Deployments',
      ours,
      '`kubectl apply --dry-run=server`',
      apply,
      SLOW_ROUNDS,
    );
  } finally {
    await cluster.stop();
  }
}

async function againstKyverno(lotse, cwd) {
  const policy = vendorExample('kyverno-policy');
  const csv = kastenCsv.replace('namespace: placeholder', 'namespace: kasten-io');
  const [{ rules }] = run('csvSimulate', { manifests: [policy, csv] }).results;
  if (rules[0].outcome !== 'applied') throw new Error('The policy must apply, or nothing is measured.');
  writeFileSync(join(cwd, 'policy.yaml'), policy);
  const kyverno = async () => {
    writeFileSync(join(cwd, 'csv.yaml'), fresh(csv));
    outputOf(await runTool('kyverno', ['apply', 'policy.yaml', '--resource', 'csv.yaml'], { cwd }));
  };
  const ours = () => send(`${lotse}/v1/csv/simulate`, fresh(stream(policy, csv)));
  await fasterBy(150, "`/v1/csv/simulate` on Kasten's CSV", ours, '`kyverno apply`', kyverno);
}

async function againstHelm(lotse, cwd) {
  const defaults = yamlOf(numberedMap(20, () => numberedMap(10), 'component'));
  const layers = [{ component1: numberedMap(5, String) }, { component1: { key1: true }, component2: { key1: null } }];
  const manifests = yamlOf(serviceConfig('web', layers[0]), servicePatch('tuning', 'web', 10_100, layers[1]));
  mkdirSync(join(cwd, 'chart/templates'), { recursive: true });
  writeFileSync(join(cwd, 'chart/Chart.yaml'), yamlOf({ apiVersion: 'v2', name: 'web', version: '1.0.0' }));
  writeFileSync(join(cwd, 'chart/values.yaml'), defaults);
  writeFileSync(join(cwd, 'chart/templates/values.yaml'), 'values: {{ toJson .Values }}\n');
  writeFileSync(join(cwd, 'config.yaml'), yamlOf(layers[0]));
  const args = ['template', 'chart', '-f', 'config.yaml', '-f', '-'];
  const helm = async () => outputOf(await runTool('helm', args, { cwd, input: fresh(yamlOf(layers[1])) }));
  const body = () => JSON.stringify({ manifests: fresh(manifests), chartDefaults: { web: fresh(defaults) } });
  await fasterBy(
    30,
    '`/v1/ssp/merge` with 200 chart defaults',
    () => send(`${lotse}/v1/ssp/merge`, body()),
    '`helm template`',
    helm,
  );
}

export async function rivals() {
  printHead('Side by side', 'Work', 'Lotse', 'Against', 'Its time', 'Ratio', 'Must reach');
  // The corpus is larger than a body may be by default.
  const lotse = await startNode({ env: { LOTSE_MAX_BODY_BYTES: String(8 * 1024 * 1024) } });
  const folder = mkdtempSync(join(tmpdir(), 'lotse-bench-'));
  try {
    for (const row of [againstFloor, againstKubectl, againstApiServer, againstKyverno, againstHelm]) {
      await row(lotse.url, folder);
    }
  } finally {
    await lotse.stop();
    rmSync(folder, { recursive: true });
  }
}
