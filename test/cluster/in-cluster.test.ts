// The real API server calls `lotse serve` over TLS, and `lotse snapshot` reads it, both as deploy/ sets them up.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import yaml from 'js-yaml';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { managerCsv, pod, runningDeployment } from '../olm/builders.js';
import { SECRET } from '../support/admission.js';
import { bundleCommand, freePort, scratchFolder, startServer } from '../support/servers.js';
import { sharedPath } from '../support/shared.js';
import * as t from '../support/texts.js';
import { startCluster } from './support/cluster.js';
import { buildDeploy, createOwnKinds, listOf } from './support/deploy.js';
import { outputOf, runTool } from './support/tools.js';

const PATIENTLY = { timeout: 60_000, interval: 200 };
const KASTEN = 'k10-kasten-operator-rhmp';
const WANTED = `apiVersion: lotse/v1
kind: OperatorResources
metadata: {name: kasten, namespace: kasten-io}
spec:
  csv: ${KASTEN}
  engine: webhook
  overrides: [{container: manager, requests: {cpu: 400m}}]
`;

const command = bundleCommand();
const scratch = scratchFolder();
const inScratch = (...names) => join(scratch.folder, ...names);
let cluster;
let ownResources;

const apply = (input, ...flags) => cluster.kubectl(['apply', ...flags, '-f', '-'], { input });

beforeAll(async () => {
  cluster = await startCluster();
  ownResources = await createOwnKinds(cluster);
  for (const name of ['lotse', 'shop', 'ops', 'kasten-io'])
    await cluster.request('POST', '/api/v1/namespaces', { metadata: { name } });
});

afterAll(async () => {
  await cluster?.stop();
  command.remove();
  scratch.remove();
});

async function serve(folder, env, ...flags) {
  const port = await freePort();
  const settings = { LOTSE_CONTEXT: folder, LOTSE_PUBLIC: 'true', LOTSE_ADMISSION_SECRET: SECRET, ...env };
  const server = await startServer([command.path, 'serve', '--port', String(port), ...flags], port, { env: settings });
  onTestFinished(server.stop);
  return { ...server, port };
}

describe('the webhooks', () => {
  const [cert, key] = [inScratch('tls.crt'), inScratch('tls.key')];

  async function renewCertificate() {
    const subject = ['-subj', '/CN=lotse', '-addext', 'subjectAltName=IP:127.0.0.1'];
    const files = ['-keyout', key, '-out', cert];
    outputOf(await runTool('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', ...subject, ...files]));
  }

  /** There is no Service to reach, so the same path goes into a URL. */
  async function register(port) {
    const configurations = (await buildDeploy('webhook-openshift')).filter(({ webhooks }) => webhooks);
    for (const webhook of configurations.flatMap(({ webhooks }) => webhooks)) {
      const url = `https://127.0.0.1:${port}${webhook.clientConfig.service.path}`;
      webhook.clientConfig = { url, caBundle: readFileSync(cert, 'base64') };
    }
    outputOf(await apply(listOf(configurations)));
  }

  async function startWebhook(env = {}) {
    mkdirSync(inScratch('site'), { recursive: true });
    writeFileSync(inScratch('site', 'site.yaml'), t.stream(t.classText('site', 2), WANTED));
    await renewCertificate();
    const server = await serve(inScratch('site'), env, '--tls-cert', cert, '--tls-key', key);
    await register(server.port);
    return server;
  }

  const tooBig = (name) => t.cacheText({ className: 'site', cores: 3, name });
  const tryTooBig = () => apply(tooBig('trial'), '--dry-run=server');
  const untilAnswered = (text) => vi.waitFor(async () => expect((await tryTooBig()).stderr).toMatch(text), PATIENTLY);

  test("they warn, keep Kasten's CSV at 400m, follow a renewed certificate, and are not missed when they stop", async () => {
    const server = await startWebhook();
    await untilAnswered(/^Warning: lotse: haven't found matching size policy in class site/m);
    expect((await apply(tooBig('warned'))).status).toBe(0);

    for (const version of ['8.5.13', '9.0.1', '9.0.3']) {
      const bundle = yaml.load(readFileSync(sharedPath('corpus/csv', `${KASTEN}.${version}.yaml`), 'utf8'));
      const managerIn = ({ spec }) =>
        spec.install.spec.deployments[0].spec.template.spec.containers.find(({ name }) => name === 'manager');
      const path = '/apis/operators.coreos.com/v1alpha1/namespaces/kasten-io/clusterserviceversions';
      await cluster.request('POST', path, { ...bundle, metadata: { ...bundle.metadata, namespace: 'kasten-io' } });
      const stored = managerIn((await cluster.request('GET', `${path}/${bundle.metadata.name}`)).body).resources;
      const shipped = managerIn(bundle).resources;
      expect(shipped.requests.cpu).not.toBe('400m');
      expect(stored).toEqual({ ...shipped, requests: { ...shipped.requests, cpu: '400m' } });
    }

    // The API server now trusts only the new certificate, and has to connect anew.
    await renewCertificate();
    await register(server.port);
    await vi.waitFor(() => expect(server.output.stderr).toContain('certificate was read again'), PATIENTLY);
    await untilAnswered(/^Warning: lotse/m);
    outputOf(
      await runTool('curl', ['--silent', '--fail', '--cacert', cert, `https://127.0.0.1:${server.port}/healthz`]),
    );

    await server.stop();
    expect(await apply(tooBig('unseen'))).toMatchObject({ status: 0, stderr: '' });
  });

  test('in enforce mode they deny, and an object that was wrong before can still be labelled and deleted', async () => {
    outputOf(await apply(tooBig('old')));
    await startWebhook({ LOTSE_ADMISSION_MODE: 'enforce' });
    await untilAnswered(/denied the request: haven't found matching size policy.*1 to 2 cores/);
    expect((await apply(tooBig('denied'))).status).toBe(1);
    outputOf(await apply(t.cacheText({ className: 'site', name: 'fine' })));
    outputOf(await cluster.kubectl(['label', '-n', 'shop', 'memcached', 'old', 'team=a']));
    outputOf(await cluster.kubectl(['delete', '-n', 'shop', 'memcached', '--all']));
  });

  test('they name every kind of our own', async () => {
    const { webhooks } = (await buildDeploy('webhook')).find(({ kind }) => kind === 'ValidatingWebhookConfiguration');
    const named = webhooks[0].rules.flatMap(({ apiGroups, resources }) =>
      resources.map((each) => `${each}.${apiGroups}`),
    );
    expect(named.sort()).toEqual([...ownResources, 'clusterserviceversions.operators.coreos.com'].sort());
  });
});

describe('lotse snapshot', () => {
  const folder = inScratch('context', 'clusters', 'prod');
  const file = join(folder, 'lotse-snapshot.yaml');
  const snapshot = (kubeconfig, ...flags) =>
    runTool('node', [command.path, 'snapshot', folder, ...flags], { kubeconfig });
  const namesOf = (kind) =>
    yaml.loadAll(readFileSync(file, 'utf8')).flatMap((each) => (each.kind === kind ? [each.metadata.name] : []));
  let sidecar;

  beforeAll(async () => {
    outputOf(await apply(listOf(await buildDeploy('snapshot'))));
    sidecar = cluster.kubeconfigFor(
      outputOf(await cluster.kubectl(['create', 'token', '-n', 'lotse', 'lotse-snapshot'])).trim(),
    );

    const labels = { app: 'ledger' };
    const running = runningDeployment(undefined, { labels: { 'olm.owner': 'ledger.v1.0.0' } });
    running.spec = { selector: { matchLabels: labels }, template: { ...running.spec.template, metadata: { labels } } };
    const podOf = (owner) => ({
      ...pod(undefined, owner),
      metadata: { name: `${owner}-5d8f-abcde`, namespace: 'ops', labels },
    });
    const copy = managerCsv(undefined, { uid: undefined, name: 'far.v1.0.0', labels: { 'olm.copiedFrom': 'far' } });
    const unlabelled = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'other', namespace: 'kube-system' } };
    outputOf(await apply(listOf([running, podOf('ledger'), podOf('stranger'), copy, unlabelled])));
    outputOf(await apply(t.secretText(t.podText)));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'mine.yaml'), t.classText('site', 2));
  });

  test("with the sidecar's role it writes what Lotse reads, and a change in the cluster reaches /v1/results", async () => {
    outputOf(await snapshot(sidecar));
    expect([namesOf('Deployment'), namesOf('Pod'), namesOf('Secret')]).toEqual([['ledger'], ['ledger-5d8f-abcde'], []]);
    expect(namesOf('ClusterServiceVersion')).not.toContain('far.v1.0.0');
    expect(namesOf('CustomResourceDefinition')).toEqual(expect.arrayContaining(ownResources));
    expect(readFileSync(file, 'utf8')).not.toMatch(/^ {2}managedFields:|last-applied-configuration:/m);
    expect(readdirSync(folder)).toEqual(['lotse-snapshot.yaml', 'mine.yaml']);

    const { url } = await serve(inScratch('context'), {
      LOTSE_CONTEXT_SCOPES: 'clusters/*',
      LOTSE_CONTEXT_MAX_AGE: '10m',
    });
    const results = async () => (await (await fetch(`${url}/v1/results?names=new`)).json()).results;
    expect(await results()).toEqual([]);
    outputOf(await apply(t.cacheText({ className: 'site', cores: 3, name: 'new' })));
    outputOf(await snapshot(sidecar));
    await vi.waitFor(
      async () => expect(await results()).toMatchObject([{ verdict: 'invalid', scope: 'clusters/prod' }]),
      PATIENTLY,
    );

    const metrics = await (await fetch(`${url}/metrics`)).text();
    expect(metrics).toMatch(/^lotse_manifests\{scope="clusters\/prod",verdict="invalid"\} [1-9]/m);
    expect(await runTool('promtool', ['check', 'metrics'], { input: metrics })).toMatchObject({ status: 0 });
  });

  test('a refused kind keeps the old snapshot, and Secrets come only when asked for, in a private file', async () => {
    outputOf(await snapshot(sidecar));
    const before = readFileSync(file, 'utf8');
    expect(await snapshot(sidecar, '--secrets')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/secrets is forbidden/),
    });
    expect(readFileSync(file, 'utf8')).toBe(before);

    outputOf(await snapshot(cluster.kubeconfig, '--secrets'));
    expect([namesOf('Secret'), statSync(file).mode & 0o777]).toEqual([['extras'], 0o600]);
  });

  test('a metrics API that is down costs only the samples', async () => {
    const spec = { group: 'metrics.k8s.io', version: 'v1beta1', groupPriorityMinimum: 100, versionPriority: 100 };
    const service = { service: { name: 'absent', namespace: 'lotse' }, insecureSkipTLSVerify: true };
    const metadata = { name: 'v1beta1.metrics.k8s.io' };
    outputOf(
      await apply(
        JSON.stringify({
          apiVersion: 'apiregistration.k8s.io/v1',
          kind: 'APIService',
          metadata,
          spec: { ...spec, ...service },
        }),
      ),
    );
    await vi.waitFor(async () => {
      expect(await snapshot(sidecar)).toMatchObject({ status: 0, stderr: expect.stringContaining('no PodMetrics') });
    }, PATIENTLY);
  });
});
