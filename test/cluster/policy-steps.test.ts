// The steps of each engine, pasted into a shell as they are. No controller runs, so the test plays their part.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { toYamlStream } from '../../src/manifests/index.js';
import { fixOf, LESS_CPU, single, subscription, withSidecar } from '../olm/policy-fixtures.js';
import { CSV_CRD, createCsv, createNamespaces, csvPath, succeed } from './policy-support.js';
import { startCluster } from './support/cluster.js';
import { outputOf, runTool } from './support/tools.js';

const OLM = '/apis/operators.coreos.com/v1alpha1/namespaces';
const OVERRIDE = { resources: { requests: { cpu: '400m' }, limits: { memory: '1Gi' } } };

/** A stand-in with no schema: it shows that the commands work, and nothing about OLM. */
const INSTALL_PLAN_CRD = {
  metadata: { name: 'installplans.operators.coreos.com' },
  spec: {
    group: 'operators.coreos.com',
    scope: 'Namespaced',
    names: { kind: 'InstallPlan', plural: 'installplans' },
    versions: [
      {
        name: 'v1alpha1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
};

const folder = mkdtempSync(join(tmpdir(), 'lotse-steps-'));
let cluster;

beforeAll(async () => {
  cluster = await startCluster();
  await succeed(cluster, 'POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', INSTALL_PLAN_CRD);
  await cluster.createCrds(CSV_CRD, 'operators.coreos.com_subscriptions.yaml');
});
afterAll(async () => {
  rmSync(folder, { recursive: true, force: true });
  await cluster?.stop();
});

/** Installs an operator, asks for a fix with what the server stored, and saves the manifests where the steps say. */
async function stepsFor(namespace, csv, options, overrides = LESS_CPU) {
  await createNamespaces(cluster, namespace);
  const current = await createCsv(cluster, csv('demo.v1.0.0', { namespace }));
  const subscriptions = `${OLM}/${namespace}/subscriptions`;
  const created = await succeed(cluster, 'POST', subscriptions, subscription(OVERRIDE, { namespace }));
  const status = { lastUpdated: new Date().toISOString(), installedCSV: current.metadata.name };
  const stored = await succeed(cluster, 'PUT', `${subscriptions}/demo/status`, { ...created, status });
  const { manifests, steps } = await fixOf({ current, others: [stored], overrides }, { cli: 'kubectl', ...options });
  const [file] = /\S+\.yaml/.exec(steps[0].title) ?? [];
  if (file) writeFileSync(join(folder, file), toYamlStream(manifests));
  return steps.filter(({ command }) => command);
}

async function paste(...steps) {
  const script = steps.map(({ command }) => command).join('\n');
  return outputOf(await runTool('sh', ['-ec', script], { cwd: folder, kubeconfig: cluster.kubeconfig }));
}

const subscriptionIn = (namespace) => succeed(cluster, 'GET', `${OLM}/${namespace}/subscriptions/demo`);
const FIXED = 'manager: {"limits":{"memory":"1Gi"},"requests":{"cpu":"400m"}}';

test('native: the installed CSV changes, and the override moves into it', async () => {
  const [apply, ...rest] = await stepsFor('native', withSidecar, { engine: 'native', kubernetesVersion: '1.34' });
  await paste(apply);
  const probe = withSidecar('demo.v0.0.1', { namespace: 'native' });
  await cluster.waitFor('the policy to act', async () =>
    JSON.stringify((await createCsv(cluster, probe, '?dryRun=All')).spec).includes('400m'),
  );
  expect(await paste(...rest)).toContain(`proxy: \n${FIXED}`);
  expect((await subscriptionIn('native')).spec.config).toEqual({});
});

test('subscription: the stored block is the new one, without the key that was removed', async () => {
  const overrides = [{ container: 'manager', requests: { memory: '2Gi' }, limits: { memory: null } }];
  await paste(...(await stepsFor('simple', single, { engine: 'subscription' }, overrides)));
  expect((await subscriptionIn('simple')).spec.config.resources).toEqual({ requests: { cpu: '400m', memory: '2Gi' } });
});

test('cronjob: the step that runs it now waits for a Job made from the CronJob', async () => {
  const [apply, runNow] = await stepsFor('cron', withSidecar, { engine: 'cronjob' });
  await paste(apply);
  const jobs = '/apis/batch/v1/namespaces/cron/jobs';
  const complete = async () => {
    await cluster.waitFor('the Job', async () => (await succeed(cluster, 'GET', jobs)).items.length > 0);
    const [job] = (await succeed(cluster, 'GET', jobs)).items;
    const now = new Date().toISOString();
    const conditions = ['SuccessCriteriaMet', 'Complete'].map((type) => ({ type, status: 'True' }));
    const status = { startTime: now, completionTime: now, succeeded: 1, conditions };
    await succeed(cluster, 'PUT', `${jobs}/${job.metadata.name}/status`, { ...job, status });
  };
  const [output] = await Promise.all([paste(runNow), complete()]);
  expect(output).toMatch(/^job.batch\/demo-resources-\d+ condition met/);
});

test('runbook: upgrades wait, the plan is approved, and the new CSV is patched', async () => {
  const steps = await stepsFor('manual', withSidecar, { engine: 'runbook' });
  const [approve, patchAgain] = steps.splice(-2);
  expect(await paste(...steps)).toContain(FIXED);
  const stored = await subscriptionIn('manual');
  expect([stored.spec.installPlanApproval, stored.spec.config]).toEqual(['Manual', {}]);

  const plans = `${OLM}/manual/installplans`;
  await succeed(cluster, 'POST', plans, {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'InstallPlan',
    metadata: { name: 'install-1' },
    spec: { approved: false },
    status: { conditions: [{ type: 'Installed', status: 'True' }] },
  });
  const status = { lastUpdated: new Date().toISOString(), installPlanRef: { name: 'install-1' } };
  await succeed(cluster, 'PUT', `${OLM}/manual/subscriptions/demo/status`, { ...stored, status });
  await createCsv(cluster, withSidecar('demo.v2.0.0', { namespace: 'manual' }));
  await paste(approve, patchAgain);
  expect((await succeed(cluster, 'GET', `${plans}/install-1`)).spec.approved).toBe(true);
  expect(JSON.stringify((await succeed(cluster, 'GET', csvPath('manual', 'demo.v2.0.0'))).spec)).toContain('400m');
});
