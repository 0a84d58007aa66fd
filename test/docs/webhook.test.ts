// Follows the steps of docs/in-cluster.md, and runs a server with the settings that the built pod would get.
import yaml from 'js-yaml';
import { expect, onTestFinished, test } from 'vitest';
import { outputOf } from '../cluster/support/tools.js';
import { startNode } from '../support/servers.js';
import { commandsOf, workingFolder } from './support.js';

test('the webhook that the page sets up denies a wrong object at the path that the API server is given', async () => {
  const clone = workingFolder();
  onTestFinished(clone.remove);
  const scripts = commandsOf('docs/in-cluster.md').map(({ script }) => script);
  for (const script of scripts.filter((each) => each.includes('site/'))) outputOf(await clone.run(script));

  const built = yaml.loadAll(outputOf(await clone.run('kubectl kustomize site')));
  const named = (kind, name) => built.find((each) => each.kind === kind && each.metadata.name === name);
  const [container] = named('Deployment', 'lotse').spec.template.spec.containers;
  expect(container.image).toMatch(/^your\.registry\.example\//);

  const secretOf = ({ name, key }) => named('Secret', name).stringData[key];
  const settings = container.env
    .filter(({ name }) => name.startsWith('LOTSE_ADMISSION_'))
    .map(({ name, value, valueFrom }) => [name, value ?? secretOf(valueFrom.secretKeyRef)]);
  const server = await startNode({ env: Object.fromEntries(settings) });
  onTestFinished(server.stop);

  const { path } = named('ValidatingWebhookConfiguration', 'lotse').webhooks[0].clientConfig.service;
  const review = scripts.find((each) => each.includes('AdmissionReview')).replace(/localhost:\S+/, server.url + path);
  expect(JSON.parse(outputOf(await clone.run(review))).response).toMatchObject({
    allowed: false,
    status: { code: 422 },
  });
});
