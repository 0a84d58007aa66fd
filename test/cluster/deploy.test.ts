import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCluster } from './support/cluster.js';
import { buildDeploy, listOf } from './support/deploy.js';
import { outputOf } from './support/tools.js';

let cluster;
beforeAll(async () => {
  cluster = await startCluster();
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await cluster.request('POST', '/api/v1/namespaces', { metadata: { name: 'lotse', labels } });
});
afterAll(() => cluster?.stop());

test('the API server takes deploy/lotse.yaml, and its pod meets the restricted security standard', async () => {
  const applied = await cluster.kubectl(['apply', '--validate=strict', '-n', 'lotse', '-f', 'deploy/lotse.yaml']);
  expect(outputOf(applied)).toBe('deployment.apps/lotse created\nservice/lotse created\n');

  const { template } = (await cluster.request('GET', '/apis/apps/v1/namespaces/lotse/deployments/lotse')).body.spec;
  const createPod = (name, spec) =>
    cluster.request('POST', '/api/v1/namespaces/lotse/pods', { metadata: { name }, spec });
  expect((await createPod('lotse', template.spec)).status).toBe(201);
  expect((await createPod('careless', { ...template.spec, securityContext: {} })).status).toBe(403);
});

test.each([
  ['webhook-openshift', 'service.beta.openshift.io/inject-cabundle'],
  ['webhook-cert-manager', 'cert-manager.io/inject-ca-from'],
])('it takes the components snapshot and %s too', async (component, annotation) => {
  const built = await buildDeploy('snapshot', component);
  const builtIn = built.filter(({ apiVersion }) => !apiVersion.startsWith('cert-manager.io/'));
  outputOf(
    await cluster.kubectl(['apply', '--dry-run=server', '--validate=strict', '-f', '-'], { input: listOf(builtIn) }),
  );

  const { spec } = built.find(({ kind }) => kind === 'Deployment').spec.template;
  const created = await cluster.request('POST', '/api/v1/namespaces/lotse/pods', {
    metadata: { name: component },
    spec,
  });
  expect(created.body).toMatchObject({ kind: 'Pod' });
  expect(spec.containers[0].volumeMounts.map(({ mountPath }) => mountPath).sort()).toEqual([
    '/context/site',
    '/context/snapshot',
    '/tls',
  ]);
  expect(built.find(({ kind }) => kind === 'Service').spec.ports).toMatchObject([{ port: 443 }]);
  const annotated = built.filter(({ metadata }) => metadata.annotations?.[annotation]).map(({ kind }) => kind);
  expect(annotated.sort()).toEqual(['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration']);
});
