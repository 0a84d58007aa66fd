import { load } from 'js-yaml';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CASES, crdOf, dotted, resourceOf, ruleErrorsOf } from '../kube/schema/rule-cases.js';
import { readShared } from '../support/shared.js';
import { type Cluster, startCluster } from './support/cluster.js';

const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const RESOURCES = '/apis/rules.example.com/v1/cases';
const EXTENSION_CRD = 'olm.operatorframework.io_clusterextensions.yaml';

let cluster: Cluster;
beforeAll(async () => {
  cluster = await startCluster();
});
afterAll(() => cluster?.stop());

async function send(method, path, body) {
  const reply = await cluster.request(method, path, body);
  if (reply.status >= 300) throw new Error(reply.body.message);
  return reply.body;
}

/** Leaves out what the rest of the schema says. */
function ruleCausesOf({ status, body }) {
  if (status >= 300 && status !== 422) throw new Error(body.message);
  const isOfSchema = ({ message }) => / in body |^Required value$|^Too long|rules were not checked/.test(message);
  return (body.details?.causes ?? []).filter((cause) => !isOfSchema(cause));
}

test('the API server finds the broken rules that the cases record', async () => {
  const caseOf = (index, value) => resourceOf({ [`spec${index}`]: value }, `case${index}`);
  // Old values are stored before the CRD has its rules, since some of them break one.
  const { metadata } = await send(
    'POST',
    CRDS,
    crdOf({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true }),
  );
  await cluster.waitFor('the CRD', async () => (await cluster.request('GET', RESOURCES)).status === 200);
  const stored = await Promise.all(CASES.map(({ old }, index) => old && send('POST', RESOURCES, caseOf(index, old))));
  const properties = Object.fromEntries(CASES.map(({ schema }, index) => [`spec${index}`, schema]));
  const replacement = {
    op: 'replace',
    path: '/spec/versions/0/schema/openAPIV3Schema',
    value: { type: 'object', properties },
  };
  await send('PATCH', `${CRDS}/${metadata.name}`, [replacement]);

  function ask({ value }, index) {
    const resource = caseOf(index, value);
    if (!stored[index]) return cluster.request('POST', `${RESOURCES}?dryRun=All`, resource);
    return cluster.request('PUT', `${RESOURCES}/case${index}?dryRun=All`, {
      ...resource,
      metadata: stored[index].metadata,
    });
  }
  await cluster.waitFor('the rules', async () => (await ask(CASES[0], 0)).status === 422);

  const answers = (await Promise.all(CASES.map(ask))).map(ruleCausesOf).map((causes, index) => ({
    name: CASES[index].name,
    paths: causes.map(({ field }) => dotted(field.replace(/^spec\d+/, 'spec'))),
    message:
      CASES[index].message &&
      causes[0]?.message.replace(/^(Invalid value(: "object")?|Required value|Forbidden): /, ''),
  }));
  expect(answers).toEqual(CASES.map(({ name, paths, message }) => ({ name, paths: paths.map(dotted), message })));
});

test("Lotse and the API server agree on the rules of OLM's ClusterExtension", async () => {
  await cluster.createCrds(EXTENSION_CRD);
  const crd = load(readShared(`corpus/crds/${EXTENSION_CRD}`));
  const texts = [
    'a',
    'a.b',
    'A',
    'a-',
    '',
    '1.2.3',
    'v1.x',
    '>=1.2, <2 || ^3.0.1-rc.1+b',
    '~> 1',
    '1.2.3.4',
    'Catalog',
  ];
  const withCatalog = (catalog) => ({ source: { sourceType: 'Catalog', catalog: { packageName: 'a', ...catalog } } });
  const changes = [
    ...texts.flatMap((text) => [
      { namespace: text },
      { serviceAccount: { name: text } },
      withCatalog({ packageName: text }),
      withCatalog({ version: text }),
      withCatalog({ channels: ['a', text] }),
    ]),
    { source: { sourceType: 'Catalog' } },
    { install: {} },
    { install: { preflight: {} } },
  ];
  let refused = 0;
  for (const change of changes) {
    const spec = { namespace: 'a', serviceAccount: { name: 'a' }, ...withCatalog({}), ...change };
    const extension = {
      apiVersion: 'olm.operatorframework.io/v1',
      kind: 'ClusterExtension',
      metadata: { name: 'a' },
      spec,
    };
    const reply = await cluster.request(
      'POST',
      '/apis/olm.operatorframework.io/v1/clusterextensions?dryRun=All',
      extension,
    );
    const server = ruleCausesOf(reply).map(({ field }) => ['schema-rule', dotted(field)]);
    const lotse = ruleErrorsOf(crd, extension).map(({ rule, path }) => [rule, path.join('.')]);
    expect(lotse, JSON.stringify(change)).toEqual(server);
    refused += server.length;
  }
  expect(refused).toBeGreaterThan(20);
});
