// The site context is an operation's example, with a credential planted wherever one fits. The requests derive from
// the table of operations, so a new operation joins by itself.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Budget } from '../../src/core/budget.js';
import { parseSource, toYaml } from '../../src/manifests/index.js';
import { exampleEnvelope, OPERATIONS } from '../../src/pipeline/operations.js';
import { FORMATS } from '../../src/report/index.js';
import { apiWith } from '../support/api.js';
import { manifest } from '../support/manifests.js';
import { SEEDED } from '../support/property.js';
import { CANARY, leaks, privateSite, publicSite, TOKEN } from './support.js';

const env = [
  { name: 'DB_PASSWORD', value: CANARY },
  { name: 'PROXY', value: `http://ops:${CANARY}@proxy` },
  { name: 'CONFIG', value: btoa(`password: ${CANARY}`) },
];
const values = { adminPassword: CANARY, outputs: `[OUTPUT]\n  HTTP_Passwd ${CANARY}\n`, env };

function plant(node) {
  if (typeof node !== 'object' || node === null) return;
  for (const child of Object.values(node)) plant(child);
  if (node.image && node.name) Object.assign(node, { env, args: [`--token=${CANARY}`] });
  // A Subscription can size only an operator with a single container.
  if (node.containers) Object.assign(node, { containers: node.containers.slice(-1), initContainers: [] });
  if (node.deployments) node.deployments = node.deployments.slice(0, 1);
  if (node.kind === 'Subscription') node.spec.config = { ...node.spec.config, env };
  if (node.kind === 'Secret') node.data = { ...node.data, extra: btoa(CANARY) };
  if (node.kind === 'ClusterProfile' || node.kind === 'K10') node.spec = { ...node.spec, ldap: { bindPW: CANARY } };
  // The finding on a manual mode quotes it.
  if (node.kind === 'ShturvalServiceConfig') node.spec.mode = `token=${CANARY}`;
  if (typeof node.customvalues === 'string') node.customvalues += `\n${toYaml(values)}`;
  else if (node.customvalues) Object.assign(node.customvalues, values);
}

function planted(original) {
  const copy = structuredClone(original);
  plant(copy);
  const lastApplied = { 'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(copy) };
  copy.metadata.annotations = { ...copy.metadata.annotations, ...lastApplied };
  return `# ${CANARY}\n${toYaml(copy).replace('\n', ` # ${CANARY}\n`)}`;
}

const manifestsIn = (files) =>
  files
    .flatMap((file) => parseSource(file, new Budget()).documents)
    .flatMap(({ value }) => value.items ?? [value])
    .filter(({ metadata, sops }) => metadata && !sops);

const examples = new Map(OPERATIONS.map((operation) => [operation, manifestsIn(exampleEnvelope(operation).files)]));

function serversWith(manifests) {
  const site = manifests.map(planted);
  return { masked: apiWith(publicSite(...site)), open: apiWith(privateSite(...site)) };
}

const whole = serversWith([...examples.values()].flat());

const container = 'request.object.spec.install.spec.deployments[0].spec.template.spec.containers[0]';
const copies = ['to_upper', 'base64_encode'].map((name) => ({
  op: 'add',
  path: `/spec/${name}`,
  value: `{{ ${name}(${container}.env[0].value) }}`,
}));
const match = { any: [{ resources: { kinds: ['ClusterServiceVersion'] } }] };
const rules = [{ name: 'copy', match, mutate: { patchesJson6902: JSON.stringify(copies) } }];
const COPYING_POLICY = manifest('kyverno.io/v1', 'ClusterPolicy', { name: 'copy' }, { spec: { rules } });

/** The example's request, with some of its manifests left to the context, and with each choice of a listed option. */
function requestsFor(operation) {
  const { files, previous, ...options } = exampleEnvelope(operation);
  const own = examples.get(operation);
  const { properties } = z.toJSONSchema(operation.options, { io: 'input', unrepresentable: 'any' });
  const needed = own.filter(({ kind }) => kind === operation.needs[0]?.kind);
  const names = (needed.length > 0 ? needed : own).map(({ metadata }) => metadata.name);
  const request = fc.record({
    ...(own.length === 0 && { files: fc.constant(files) }),
    ...(properties.include && { include: fc.constant(properties.include.items.enum) }),
    ...(operation.selector && { [operation.selector]: fc.constantFrom(...names) }),
    ...(properties.previous && { previous: fc.oneof(fc.constant(previous), fc.subarray(own)) }),
    manifests: fc.subarray(own).map((some) => [...some, COPYING_POLICY]),
  });
  const drawn = fc.sample(request, { ...SEEDED, numRuns: 6 }).map((each) => ({ ...options, ...each }));
  const bare = { ...drawn[0], manifests: [COPYING_POLICY] };
  const choices = Object.entries(properties).flatMap(
    ([name, schema]) => schema.enum?.map((value) => ({ [name]: value })) ?? [],
  );
  const picks = (properties.manifest ? needed : []).map(({ kind, metadata: { namespace, name } }) => ({
    manifest: [kind, namespace, name].filter(Boolean).join('/'),
  }));
  return [...drawn, ...[{}, ...choices, ...picks].map((choice) => ({ ...bare, ...choice }))];
}

function chatText({ path }, { manifests, ...options }) {
  const words = Object.entries(options)
    .filter(([, value]) => [value].flat().every((each) => typeof each === 'string'))
    .map(([name, value]) => `${name}=${value}`);
  return `${[...path.split('/').slice(2), ...words].join(' ')} redact=false\n${JSON.stringify(manifests)}`;
}

test.each(OPERATIONS)('$path gives no credential of a public context, in any format or in chat', async (operation) => {
  const { masked } = serversWith(examples.get(operation));
  const statuses = new Set();
  for (const request of requestsFor(operation)) {
    const replies = [await masked.post('/v1/chat', { text: chatText(operation, request) })];
    for (const format of FORMATS)
      replies.push(await masked.post(operation.path, { ...request, format, redact: false }));
    for (const { text } of replies) expect(leaks(text), text).toBe(false);
    for (const { status } of replies.slice(1)) statuses.add(status);
  }
  expect(statuses).toContain(200);
});

test.each(FORMATS)('nor does /v1/results as %s', async (format) => {
  const { text } = await whole.masked.get(`/v1/results?format=${format}&redact=false&limit=1000`);
  expect(leaks(text), text).toBe(false);
});

test('without masking, the same requests do show the credential', async () => {
  const leaking = [];
  for (const operation of OPERATIONS) {
    const { open } = serversWith(examples.get(operation));
    for (const request of requestsFor(operation)) {
      if (leaks((await open.post(operation.path, { ...request, redact: false }, TOKEN)).text))
        leaking.push(operation.id);
    }
  }
  const expected = ['csvInspect', 'csvPatch', 'csvPolicy', 'csvSimulate', 'sspMerge', 'clusterProfilesCheck'];
  expect(leaking).toEqual(expect.arrayContaining(expected));
  expect(leaks((await whole.open.get('/v1/results?limit=1000', TOKEN)).text)).toBe(true);
});

test('masking changes no verdict, and no finding but for its words', async () => {
  const verdictsOf = ({ status, body: { ok, findings = [], results = [] } }) => [
    status,
    ok,
    findings
      .filter(({ rule }) => rule !== 'values-masked')
      .map(({ rule, pointer, location }) => [rule, pointer, location]),
    results.map(({ verdict, ready, state, applied }) => [verdict, ready, state, applied]),
  ];
  for (const operation of OPERATIONS) {
    const { masked, open } = serversWith(examples.get(operation));
    for (const request of requestsFor(operation)) {
      const clear = await open.post(operation.path, { ...request, redact: false }, TOKEN);
      expect(verdictsOf(await masked.post(operation.path, request))).toEqual(verdictsOf(clear));
    }
  }
  const results = '/v1/results?limit=1000';
  expect(verdictsOf(await whole.masked.get(results))).toEqual(verdictsOf(await whole.open.get(results, TOKEN)));
});
