// Lotse beside the tools that a service would otherwise call.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import yaml from 'js-yaml';
import { run } from '../../src/index.js';
import { startCluster } from '../cluster/support/cluster.js';
import { outputOf, runTool } from '../cluster/support/tools.js';
import { numberedMap, serviceConfig, servicePatch, workloadsText } from '../support/bulk.js';
import { yamlOf } from '../support/manifests.js';
import { startNode } from '../support/servers.js';
import { stream } from '../support/texts.js';
import { ALL_KINDS, ALL_KINDS_WORK, kastenCsv, PATCH, vendorExample } from './inputs.js';
import { fasterBy } from './table.js';
import { forMs, fresh, inTurns, nextSerial, send, shortened, sideBySide, timeOf, timesWhile } from './timing.js';

const { patch } = run('csvPatch', { manifests: kastenCsv, container: 'manager', requests: 'cpu=400m' }).results[0];

const PATCH_WORK = "Patch Kasten's CSV";
const patching = (lotse) => () => send(lotse + PATCH, fresh(kastenCsv));

async function againstKubectl(lotse) {
  const args = ['patch', '--local', '-f', '-', '--type=json', '-p', JSON.stringify(patch), '-o', 'json'];
  const kubectl = async () => outputOf(await runTool('kubectl', args, { input: fresh(kastenCsv) }));
  fasterBy(
    { work: PATCH_WORK, against: '`kubectl patch --local`', bound: 30 },
    await sideBySide(patching(lotse), kubectl),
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
    fasterBy(
      { work: PATCH_WORK, against: 'A dry run on the API server', bound: 2 },
      await sideBySide(patching(lotse), dryRun),
    );
    const workloads = workloadsText(3000);
    const apply = async () =>
      outputOf(await cluster.kubectl(['apply', '--dry-run=server', '-f', '-'], { input: fresh(workloads) }));
    const ours = () => send(lotse + ALL_KINDS, fresh(workloads));
    await timesWhile(forMs(shortened(3000)), ours);
    // kubectl needs so long that one round has to do.
    fasterBy(
      { work: ALL_KINDS_WORK, against: '`kubectl apply --dry-run=server`', bound: 20, aim: 50 },
      await inTurns(
        () => timeOf(ours, 3),
        () => timeOf(apply),
        1,
      ),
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
  fasterBy(
    { work: "Simulate a policy on Kasten's CSV", against: '`kyverno apply`', bound: 150 },
    await sideBySide(ours, kyverno),
  );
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
  const ours = () => send(`${lotse}/v1/ssp/merge`, body());
  fasterBy(
    { work: 'Merge values over 200 chart defaults', against: '`helm template`', bound: 30 },
    await sideBySide(ours, helm),
  );
}

export async function rivals() {
  const lotse = await startNode();
  const folder = mkdtempSync(join(tmpdir(), 'lotse-bench-'));
  try {
    for (const row of [againstKubectl, againstApiServer, againstKyverno, againstHelm]) {
      await row(lotse.url, folder);
    }
  } finally {
    await lotse.stop();
    rmSync(folder, { recursive: true });
  }
}
