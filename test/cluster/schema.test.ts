// The schema check beside a real API server.
import yaml from 'js-yaml';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Budget } from '../../src/core/budget.js';
import { apiServerVerdict } from '../../src/kube/api-server.js';
import { guessResource } from '../../src/kube/kinds.js';
import { SERVED_KINDS } from '../../src/kube/schema/built-in.js';
import { SchemaCatalog } from '../../src/kube/schema/catalog.js';
import { decode } from '../../src/kube/schema/decode.js';
import { Walk } from '../../src/kube/schema/walk.js';
import { UPDATE_CASES, VALUE_CASES } from '../kube/schema/schema-cases.js';
import { many } from '../support/bulk.js';
import { gadget, gadgetCrd } from '../support/manifests.js';
import { readShared } from '../support/shared.js';
import { OLM_CRDS } from './built-in-schemas.js';
import { objectMaker } from './generated-objects.js';
import { type Cluster, startCluster } from './support/cluster.js';

const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const DRY_RUN = '?dryRun=All&fieldValidation=Strict';
const SENT_CRDS = ['policies.kyverno.io_mutatingpolicies.yaml', 'kyverno.io_clusterpolicies.yaml'];
const SEED = Number(process.env.SEED ?? 1);

let cluster: Cluster;
beforeAll(async () => {
  cluster = await startCluster();
  await cluster.createCrds(...OLM_CRDS, ...SENT_CRDS);
});
afterAll(() => cluster?.stop());

function urlOf({ apiVersion, kind }, namespaced = true): string {
  const root = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  return `${root}${namespaced ? '/namespaces/default' : ''}/${guessResource(kind)}`;
}

const create = (object, namespaced = true) => cluster.request('POST', urlOf(object, namespaced) + DRY_RUN, object);
const find = (schemas, { apiVersion, kind }) => schemas.find(apiVersion, kind, new Budget()).found;
const mapOf = (cases) => ({
  type: 'object',
  properties: Object.fromEntries(Object.entries(cases).map(([name, [schema]]) => [name, schema])),
});

async function install(crd): Promise<void> {
  const { status, body } = await cluster.request('POST', CRDS, crd);
  if (status !== 201) throw new Error(body.message);
  await cluster.waitFor(
    'the CRD',
    async () => (await create({ ...gadget({}), kind: crd.spec.names.kind })).status === 201,
  );
}

test('the table of values has the verdicts of the API server', async () => {
  await install(gadgetCrd(mapOf(VALUE_CASES)));
  for (const [name, [, taken, refused]] of Object.entries(VALUE_CASES)) {
    const values = [...taken, ...refused];
    const replies = await Promise.all(values.map((value) => create(gadget({ [name]: value }))));
    expect
      .soft(
        values.filter((_, index) => replies[index].status === 201),
        name,
      )
      .toEqual(taken);
  }
});

test('the table of updates has the verdicts of the API server', async () => {
  await install(gadgetCrd({ type: 'object', 'x-kubernetes-preserve-unknown-fields': true }, {}, 'Relic'));
  const spec = Object.fromEntries(Object.entries(UPDATE_CASES).map(([name, [, old]]) => [name, old]));
  const relic = { ...gadget(spec), kind: 'Relic' };
  const { body: stored } = await cluster.request('POST', urlOf(relic), relic);
  const { versions } = gadgetCrd(mapOf(UPDATE_CASES)).spec;
  await cluster.request('PATCH', `${CRDS}/relics.example.com`, [
    { op: 'replace', path: '/spec/versions', value: versions },
  ]);
  await cluster.waitFor('the new schema', async () => (await create(relic)).status === 422);

  for (const [name, [, , taken, refused]] of Object.entries(UPDATE_CASES)) {
    const values = [...taken, ...refused];
    const update = (value) =>
      cluster.request('PUT', `${urlOf(relic)}/one${DRY_RUN}`, { ...stored, spec: { ...spec, [name]: value } });
    const replies = await Promise.all(values.map(update));
    expect
      .soft(
        values.filter((_, index) => replies[index].status === 200),
        name,
      )
      .toEqual(taken);
  }
});

test("generated objects of OLM's and Kyverno's kinds get the API server's verdict", async () => {
  const crds = SENT_CRDS.map((file) => yaml.load(readShared(`corpus/crds/${file}`)));
  const schemas = new SchemaCatalog(crds);
  const sent = crds.map(({ spec }) => ({
    apiVersion: `${spec.group}/${spec.versions[0].name}`,
    kind: spec.names.kind,
  }));
  const make = objectMaker(SEED);
  const verdicts = { taken: 0, refused: 0 };
  for (const type of [...SERVED_KINDS.filter(({ isCustom }) => isCustom), ...sent]) {
    const { schema, namespaced } = find(schemas, type);
    const objects = many(100, () => make(type.apiVersion, type.kind, schema));
    const replies = await Promise.all(objects.map((object) => create(object, namespaced)));
    for (const [index, object] of objects.entries()) {
      const { status, body } = replies[index];
      const { errors } = apiServerVerdict(object, { schemas, meter: new Budget() });
      verdicts[status === 201 ? 'taken' : 'refused'] += 1;
      expect.soft(errors.length === 0, JSON.stringify([body.message, errors, object])).toBe(status === 201);
    }
  }
  expect(Math.min(verdicts.taken, verdicts.refused)).toBeGreaterThan(200);
});

test('generated objects of every built-in kind decode where they do in the API server', async () => {
  const make = objectMaker(SEED);
  const verdicts = { decoded: 0, refused: 0 };
  for (const type of SERVED_KINDS.filter(({ isCustom }) => !isCustom)) {
    const { schema, namespaced } = find(new SchemaCatalog(), type);
    const objects = many(12, () => make(type.apiVersion, type.kind, schema));
    const replies = await Promise.all(objects.map((object) => create(object, namespaced)));
    for (const [index, object] of objects.entries()) {
      const message = replies[index].body.message ?? '';
      const isDecoded = !message.includes('cannot be handled as');
      const walk = new Walk(schema, object, { meter: new Budget() });
      decode(schema, object, walk);
      verdicts[isDecoded ? 'decoded' : 'refused'] += 1;
      expect.soft(walk.errors.length === 0, JSON.stringify([message, walk.errors, object])).toBe(isDecoded);
    }
  }
  expect(Math.min(verdicts.decoded, verdicts.refused)).toBeGreaterThan(100);
});
