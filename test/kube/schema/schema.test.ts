import { describe, expect, test } from 'vitest';
import { Budget } from '../../../src/core/budget.js';
import { apiServerVerdict } from '../../../src/kube/api-server.js';
import { SchemaCatalog } from '../../../src/kube/schema/catalog.js';
import kinds from '../../answers/kinds.json' with { type: 'json' };
import { gadget, gadgetCrd, manifest } from '../../support/manifests.js';
import { UPDATE_CASES, VALUE_CASES } from './schema-cases.js';

const judge = (object, sources = [], options = {}) =>
  apiServerVerdict(object, { schemas: new SchemaCatalog(sources), meter: new Budget(), ...options });
const errorsOf = (...args) => judge(...args).errors.map(({ rule, path }) => `${rule} ${path.join('.')}`);
const pod = (container = {}, spec = {}) =>
  manifest('v1', 'Pod', { name: 'a' }, { spec: { containers: [{ name: 'a', image: 'a', ...container }], ...spec } });

test.each(Object.entries(VALUE_CASES))('the values of %s', (_name, [schema, taken, refused]) => {
  const isTaken = (value) => errorsOf(gadget(value), [gadgetCrd(schema)]).length === 0;
  expect([...taken, ...refused].filter(isTaken)).toEqual(taken);
});

test.each(Object.entries(UPDATE_CASES))('ratcheting of %s', (_name, [schema, old, taken, refused]) => {
  const isTaken = (value) => errorsOf(gadget(value), [gadgetCrd(schema)], { old: gadget(old) }).length === 0;
  expect([...taken, ...refused].filter(isTaken)).toEqual(taken);
  expect(errorsOf(gadget(old), [gadgetCrd(schema)])).not.toEqual([]);
});

test('the object comes back pruned and defaulted, and the input stays as it was', () => {
  const properties = { a: { type: 'integer', default: 1 }, b: { type: 'string' } };
  const written = gadget({ b: null, c: 1 });
  expect(judge(written, [gadgetCrd({ type: 'object', properties })]).object.spec).toEqual({ a: 1 });
  expect(written.spec).toEqual({ b: null, c: 1 });
});

test('the scale subresource needs replicas that are not negative', () => {
  const subresources = { scale: { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' } };
  const crd = gadgetCrd({ type: 'object', properties: { size: { type: 'integer' } } }, { subresources });
  expect([0, -1].map((size) => errorsOf(gadget({ size }), [crd]))).toEqual([[], ['invalid-field spec.size']]);
});

test('a pattern that is not evaluated decides nothing, also inside oneOf and not', () => {
  const huge = { pattern: '((a{100}){100}){100}' };
  const outcomes = [huge, { oneOf: [huge, { pattern: 'b' }] }, { not: huge }, { anyOf: [huge, { pattern: 'a' }] }].map(
    (rest) => errorsOf(gadget('a'), [gadgetCrd({ type: 'string', ...rest })]),
  );
  const unknown = ['schema-not-evaluated spec'];
  expect(outcomes).toEqual([unknown, unknown, unknown, []]);
});

test.each([
  ['an int32', pod({ ports: [{ containerPort: 80, hostPort: 2 ** 31 }] }), 'spec.containers.0.ports.0.hostPort'],
  ['a time', manifest('v1', 'ConfigMap', { name: 'a', creationTimestamp: '2030-01-31' }), 'metadata.creationTimestamp'],
  [
    'microseconds',
    manifest('coordination.k8s.io/v1', 'Lease', { name: 'a' }, { spec: { renewTime: '2030-01-31T12:00:00Z' } }),
    'spec.renewTime',
  ],
  ['the status', { ...pod(), status: { phase: 1 } }, 'status.phase'],
])('a built-in kind is decoded as Go does: %s', (_name, object, path) => {
  expect(errorsOf(object)).toEqual([`invalid-field ${path}`]);
});

test('a part of an object needs nothing, and its templates stand for any value', () => {
  const partial = { partial: true };
  const part = (spec) => ({ apiVersion: 'apps/v1', kind: 'Deployment', spec });
  expect(errorsOf(part({ replicas: '{{ .count }}', template: '{{ .pod }}' }), [], partial)).toEqual([]);
  expect(errorsOf(part({ replicas: 'two', replica: 1 }), [], partial)).toEqual([
    'invalid-field spec.replicas',
    'unknown-field spec.replica',
  ]);
  const [schema] = VALUE_CASES.oneOf;
  const crd = gadgetCrd({ ...schema, required: ['a'], minProperties: 2 });
  expect([{}, { a: '{{ .a }}' }, { a: 'x' }].map((spec) => errorsOf(gadget(spec), [crd], partial))).toEqual([
    [],
    [],
    ['invalid-field spec.a'],
  ]);
});

test.each([
  [pod({ imagePullPolcy: 'Always' }), 'Did you mean "imagePullPolicy"?'],
  [pod({ nodeSelector: { a: 'b' } }), 'It belongs under spec.'],
  [pod({}, { labels: { a: 'b' } }), 'It belongs under metadata.'],
  [pod({}, { env: [] }), 'It belongs under spec.containers[].'],
  [pod({}, { securityContext: { privileged: true } }), 'It belongs under spec.containers[].securityContext.'],
  [pod({ resources: { kind: 'a' } }), 'The fields here are: claims, limits, requests.'],
  [pod({ resources: { nodeSelector: 'a' } }), 'The fields here are: claims, limits, requests.'],
])('an unknown field gets a hint: %#', (object, hint) => {
  expect(judge(object).errors).toMatchObject([{ rule: 'unknown-field', hint }]);
});

test('a CRD does not replace a kind of Kubernetes', () => {
  const crd = gadgetCrd({ type: 'string' }, {}, 'Ingress');
  crd.spec.group = 'networking.k8s.io';
  expect(errorsOf(manifest('networking.k8s.io/v1', 'Ingress', { name: 'a' }, { spec: 'a' }), [crd])).toEqual([
    'invalid-field spec',
  ]);
});

test("a CRD's status subresource has no fields", () => {
  const crd = gadgetCrd({ type: 'string' }, { subresources: { status: { enabled: true } } });
  expect(errorsOf(crd)).toEqual(['unknown-field spec.versions.0.subresources.status.enabled']);
});

describe('what is served', () => {
  const crds = ['Gadget', 'Kustomization'].map((kind) => gadgetCrd({ type: 'string' }, {}, kind));
  const lookUp = (apiVersion, kind) => new SchemaCatalog(crds).find(apiVersion, kind, new Budget());
  const apiVersionOf = ({ group, version }) => (group ? `${group}/${version}` : version);

  test('every stable kind that can be created has a schema, and no other API of the server is an error', () => {
    const lacking = kinds.cases.filter((row) => !lookUp(apiVersionOf(row), row.kind).found);
    expect(lacking.filter(({ stable, verbs }) => stable && verbs.includes('create'))).toEqual([]);
    expect(lacking.filter((row) => lookUp(apiVersionOf(row), row.kind).error)).toEqual([]);
    expect(lacking.length).toBeGreaterThan(20);
  });

  test.each([
    ['batch/v1beta1', 'CronJob', 'use batch/v1'],
    ['batch/v2alpha1', 'CronJob', 'use batch/v1'],
    ['extensions/v1beta1', 'Ingress', 'use networking.k8s.io/v1'],
    ['app/v1', 'Deployment', 'use apps/v1'],
    ['apps', 'Deployment', 'use apps/v1'],
    ['core/v1', 'Service', 'use v1'],
    ['rbac.authorisation.k8s.io/v1', 'Role', 'use rbac.authorization.k8s.io/v1'],
    ['operators.coreos.com/v1', 'Subscription', 'use operators.coreos.com/v1alpha1'],
    ['v1', 'Configmap', 'use ConfigMap'],
    ['v1', 'deployment', 'for Deployment: use apps/v1'],
    ['apps.k8s.io/v1', 'Deployment', 'use apps/v1'],
    ['rbac.k8s.io/v1', 'Role', 'use rbac.authorization.k8s.io/v1'],
    ['v1', 'Subscription', 'use operators.coreos.com/v1alpha1'],
    ['apps/v1', 'Gadget', 'use example.com/v1'],
    ['example.com', 'Gadget', 'use example.com/v1'],
    ['example.com/v1', 'gadget', 'use Gadget'],
    ['policy/v1beta1', 'PodSecurityPolicy', 'removed'],
    ['', 'Service', 'is required'],
    ['', 'Gadget', 'is required'],
  ])('%s %s is not', (apiVersion, kind, advice) => {
    expect(lookUp(apiVersion, kind).error.detail).toContain(advice);
  });

  test.each([
    ['apps/v2', 'Deployment'],
    ['admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicy'],
    ['scheduling.k8s.io/v1alpha1', 'Workload'],
    ['serving.knative.dev/v1', 'Service'],
    ['networking.x-k8s.io/v1', 'Ingress'],
    ['messaging.knative.dev/v1', 'Subscription'],
    ['operators.coreos.com/v1', 'Operator'],
    ['v1', 'Route'],
    ['m.example.com/v1', 'Gadget'],
    ['example.com/v1', 'Widget'],
    ['scheduling.k8s.io/v1alpha1', 'Gadget'],
    ['', 'Kustomization'],
  ])('%s %s may be', (apiVersion, kind) => {
    expect(lookUp(apiVersion, kind)).toEqual({ reason: expect.stringContaining('schema') });
  });
});
