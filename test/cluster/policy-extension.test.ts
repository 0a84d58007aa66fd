// The policy for a ClusterExtension, on Deployments in a real API server. No OLM runs, so the test writes them.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { deploymentOf, entry, extension, ownedBy, requesting } from '../olm/cluster-builders.js';
import { ask } from '../support/api.js';
import { applyAll, createNamespaces, succeed } from './policy-support.js';
import { startCluster } from './support/cluster.js';
import { outputOf, runTool } from './support/tools.js';

let cluster;
beforeAll(async () => {
  cluster = await startCluster();
  await cluster.createCrds('olm.operatorframework.io_clusterextensions.yaml');
  await createNamespaces(cluster, 'elsewhere');
});
afterAll(() => cluster?.stop());

const OVERRIDES = [
  { container: 'manager', deployment: 'demo*', requests: { cpu: '400m' }, limits: { memory: null } },
  { container: 'setup', limits: { cpu: '1' } },
];
const pathIn = (namespace) => `/apis/apps/v1/namespaces/${namespace}/deployments`;
const blocksOf = ({ spec }) => {
  const { containers, initContainers = [] } = spec.template.spec;
  return Object.fromEntries([...containers, ...initContainers].map(({ name, resources }) => [name, resources]));
};

test.each(['1.34', '1.32'])(
  'written for %s, it holds on the installed Deployment and on the next',
  async (kubernetesVersion) => {
    const [name, namespace] = ['demo', 'ops'].map((word) => word + kubernetesVersion.slice(2));
    const owned = (found, metadata = {}) => deploymentOf(found, ownedBy(name, { namespace, ...metadata }));
    const dryRun = async (found) =>
      blocksOf(await succeed(cluster, 'POST', `${pathIn(found.metadata.namespace)}?dryRun=All`, found));
    await createNamespaces(cluster, namespace);
    await succeed(
      cluster,
      'POST',
      '/apis/olm.operatorframework.io/v1/clusterextensions',
      extension(name, undefined, namespace),
    );
    const installed = owned(entry('demo', undefined, { init: { setup: {} } }));
    await succeed(cluster, 'POST', pathIn(namespace), installed);
    const askAbout = async (path, options = {}) => {
      const manifests = outputOf(
        await cluster.kubectl(['get', 'clusterextensions,deploy', '-n', namespace, '-o', 'yaml']),
      );
      return ask(path, { manifests, overrides: OVERRIDES, csv: name, ...options });
    };
    expect((await askAbout('/v1/csv/drift')).ok).toBe(false);

    const [{ manifests, steps }] = (
      await askAbout('/v1/csv/policy', { engine: 'native', cli: 'kubectl', kubernetesVersion })
    ).results;
    await applyAll(
      cluster,
      manifests.map((each) => ({ ...each, apiVersion: 'admissionregistration.k8s.io/v1beta1' })),
    );
    const next = entry(
      'demo-v2',
      { manager: { limits: { cpu: '100m', memory: '1Gi' } }, proxy: undefined },
      { init: { setup: requesting('2') } },
    );
    await cluster.waitFor('the policy to act', async () => (await dryRun(owned(next))).manager.requests !== undefined);
    expect(await dryRun(owned(next))).toEqual({
      manager: { requests: { cpu: '400m' }, limits: { cpu: '400m' } },
      proxy: {},
      setup: { ...requesting('1'), limits: { cpu: '1' } },
    });

    const script = steps
      .slice(1)
      .map(({ command }) => command)
      .join('\n');
    outputOf(await runTool('sh', ['-ec', script], { kubeconfig: cluster.kubeconfig }));
    expect(await askAbout('/v1/csv/drift')).toMatchObject({ ok: true, results: [{ inSync: true }] });
    // OLM writes the bundle's values again each time it reconciles.
    const rewritten = await succeed(cluster, 'PUT', `${pathIn(namespace)}/demo`, installed);
    expect(blocksOf(rewritten)).toEqual({
      proxy: requesting('10m', '16Mi'),
      manager: requesting('400m'),
      setup: { limits: { cpu: '1' } },
    });

    const usual = entry('demo-other');
    const bystanders = [
      deploymentOf(usual, { namespace }),
      owned(usual, { namespace: 'elsewhere' }),
      owned(usual, ownedBy('rival')),
      owned(entry('hooks')),
    ];
    for (const each of bystanders) expect(await dryRun(each)).toEqual(blocksOf(each));
  },
);
