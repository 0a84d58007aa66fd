import { describe, expect, test } from 'vitest';
import { Budget } from '../../../src/core/budget.js';
import { splitApiVersion } from '../../../src/kube/kinds.js';
import { validateObject } from '../../../src/kube/validation/index.js';
import { pod } from './builders.js';
import { CASES, OK } from './cases.js';
import { mutationsOf, SEEDS } from './mutations.js';

function errorsOf(object, old?, meter = new Budget()) {
  return validateObject(object, { group: splitApiVersion(object.apiVersion).group, kind: object.kind, old }, meter);
}

const pathsOf = (errors) => errors.map(({ path }) => path.join('/'));

/** A copy of a seed, after `change`. */
function seed(title, change = (_) => {}) {
  const copy = structuredClone(SEEDS.find(({ kind, metadata }) => `${kind} ${metadata.name}` === title));
  change(copy);
  return copy;
}

const fromCluster = (object) => ({ ...object, metadata: { ...object.metadata, uid: '1' } });

test('the seeds pass, alone and as an update of themselves', () => {
  expect(SEEDS.flatMap((each) => [...errorsOf(each), ...errorsOf(each, structuredClone(each))])).toEqual([]);
});

test.each(CASES)('%s', (_, object, expected) => {
  const paths = pathsOf(errorsOf(JSON.parse(JSON.stringify(object))));
  if (expected === OK) expect(paths).toEqual([]);
  else
    expect(
      paths.filter((path) => path.endsWith(expected)),
      String(paths),
    ).not.toEqual([]);
});

test('a value of the wrong type, in the new object or the old, is no crash and is never quoted', () => {
  for (const each of SEEDS) {
    for (const { make } of mutationsOf(each).filter(({ sort }, index) => sort === 'wrong type' && index % 7 === 0)) {
      const object = JSON.parse(JSON.stringify(make()).replaceAll('"text"', '"Canary!"'));
      const details = [...errorsOf(object, each), ...errorsOf(each, object)].map(({ detail }) => detail);
      expect(details.join()).not.toContain('Canary');
    }
  }
});

test('a map of the wrong type is left to the schema check, with all that is required in it', () => {
  expect(errorsOf(seed('RoleBinding readers', (binding) => (binding.roleRef = 'admin')))).toEqual([]);
});

test("an error about a Secret's data or a webhook's URL carries no value", () => {
  const secret = seed(
    'Secret pull',
    (each) => (each.stringData = { '.dockerconfigjson': 'hunter2', 'a b': 'hunter2' }),
  );
  const webhook = seed('MutatingWebhookConfiguration defaults', (each) => {
    each.webhooks[0].clientConfig.url = 'https://a:hunter2@example.com';
  });
  const errors = [...errorsOf(secret), ...errorsOf(webhook)];
  expect(errors).toHaveLength(3);
  expect(JSON.stringify(errors)).not.toContain('hunter2');
});

test("a node port outside the usual range is the cluster's to judge", () => {
  const withPort = (port) => errorsOf(seed('Service outside', ({ spec }) => (spec.ports[0].nodePort = port)));
  expect(withPort(8080)).toMatchObject([{ rule: 'schema-not-evaluated' }]);
  expect(withPort(70_000)).toMatchObject([{ rule: 'invalid-field', value: 70_000 }]);
});

test('so is a variable from a file, which needs a feature gate', () => {
  const env = [{ name: 'A', valueFrom: { fileKeyRef: { volumeName: 'a', path: 'a', key: 'a' } } }];
  expect(errorsOf(pod({ env }))).toMatchObject([{ rule: 'schema-not-evaluated' }]);
});

test('endless faults are cut short, and charged', () => {
  const withEmpty = (length) => seed('Pod volumes', ({ spec }) => (spec.containers = Array(length).fill({})));
  expect(errorsOf(withEmpty(2000))).toHaveLength(1000);
  expect(() => errorsOf(withEmpty(200_000))).toThrow(/steps of work/);
});

test('what only the server may set passes in an object from a cluster', () => {
  const job = seed('Job indexed', ({ spec }) => {
    spec.selector = { matchLabels: { 'batch.kubernetes.io/controller-uid': '1' } };
    spec.template.metadata = { labels: spec.selector.matchLabels };
  });
  expect(pathsOf(errorsOf(job))).toContain('spec/selector');
  expect(errorsOf(fromCluster(job))).toEqual([]);
  expect(errorsOf(seed('Job indexed'), fromCluster(job))).toEqual([]);
});

describe('updates', () => {
  const container = ({ spec }) => spec.template.spec.containers[0];
  const claim = ({ spec }) => spec.volumeClaimTemplates[0].spec;

  test.each([
    ['Deployment web', ({ spec }) => delete spec.selector.matchExpressions, 'spec/selector/matchExpressions'],
    [
      'StatefulSet db',
      (set) => (claim(set).resources.requests.storage = '2Gi'),
      'spec/volumeClaimTemplates/0/spec/resources/requests/storage',
    ],
    ['Job indexed', (job) => (container(job).image = 'work:2'), 'spec/template/spec/containers/0/image'],
    ['Job indexed', ({ spec }) => (spec.completions = 7), 'spec/completions'],
    ['Pod volumes', ({ spec }) => (spec.containers[0].command = ['sh']), 'spec/containers/0/command'],
    ['Service inside', ({ spec }) => (spec.clusterIP = 'None'), 'spec/clusterIP'],
    ['ConfigMap web', ({ data }) => delete data['.hidden'], 'data'],
    ['Secret login', (secret) => (secret.type = 'Opaque'), 'type'],
    [
      'PersistentVolumeClaim data',
      ({ spec }) => (spec.resources.requests.storage = '1Gi'),
      'spec/resources/requests/storage',
    ],
    ['StorageClass fast', ({ parameters }) => (parameters.zone = ''), 'parameters/zone'],
    ['RoleBinding readers', ({ roleRef }) => (roleRef.kind = 'ClusterRole'), 'roleRef/kind'],
    ['CustomResourceDefinition gadgets.example.com', ({ spec }) => (spec.versions[0].name = 'v2'), 'spec/versions'],
  ])('%s cannot change: %#', (title, change, path) => {
    for (const old of [seed(title), fromCluster(seed(title))]) {
      const errors = errorsOf(seed(title, change), old);
      expect(errors.map((error) => [error.rule, error.path.join('/')])).toEqual([['immutable-field', path]]);
    }
  });

  test.each([
    [
      'StatefulSet db',
      (set) => Object.assign(claim(set), { volumeMode: 'Filesystem', resources: { requests: { storage: '1024Mi' } } }),
    ],
    ['Job indexed', (job) => Object.assign(container(job), { imagePullPolicy: 'IfNotPresent', args: [], tty: false })],
    ['Job indexed', ({ spec }) => Object.assign(spec, { completions: 7, parallelism: 7 })],
    ['Job manual', ({ spec }) => (spec.template.spec.nodeSelector.disk = 'hdd')],
    ['Pod volumes', ({ spec }) => (spec.containers[0].image = 'web:2')],
    [
      'Secret tls',
      (secret) => Object.assign(secret, { data: { ...secret.data, 'tls.key': btoa('text') }, stringData: null }),
    ],
    ['PersistentVolumeClaim data', ({ spec }) => (spec.resources.requests.storage = '3Gi')],
  ])('%s can change: %#', (title, change) => {
    expect(errorsOf(seed(title, change), seed(title))).toEqual([]);
  });
});
