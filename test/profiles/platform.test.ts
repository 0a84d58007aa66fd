import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ask, findingsOf, post, rulesOf } from '../support/api.js';
import { manifest } from '../support/manifests.js';
import { stream } from '../support/texts.js';
import * as p from './support.js';

const { AGGREGATED, CHECK, CONFIG_MAP, complaints, creates, gathers, MANAGER_ROLE, object, POD, role } = p;
const bodyOf = (values, ...more) => [p.profile('platform'), p.secret(values), ...more];
const check = (value, ...more) => ask(`${CHECK}?clusterName=east`, bodyOf({ a: value }, ...more));
const PODS = creates('', 'pods');
const CUSTOM = { custom: 'yes' };

test('the message nests as the platform nests it', async () => {
  const values = { a: stream(POD, object('auth.shturval.tech/v1', 'User')), b: CONFIG_MAP, c: '' };
  expect(p.secretsOf(await ask(CHECK, bodyOf(values)), 'platform')[0].message.split('\n\t* ')).toEqual([
    '2 errors occurred:',
    'key a: validate key manifests error: 2 errors occurred:',
    'no permission to create core/Pod (resource="pods"): access denied',
    'no permission to create auth.shturval.tech/User (resource="users"): access denied',
    'key c: validate key manifests error: 1 error occurred:',
    'the value holds no manifest',
  ]);
});

test.each([
  ['the label', [role('r', AGGREGATED, PODS)], true],
  ['no label', [role('r', CUSTOM, PODS)], false],
  ['named resources', [role('r', AGGREGATED, { rules: [{ ...PODS.rules[0], resourceNames: ['one'] }] })], false],
  ['a role that gathers it', [role('g', AGGREGATED, gathers(CUSTOM)), role('r', CUSTOM, PODS)], true],
  ["the real role's selector", [role(MANAGER_ROLE, {}, gathers(CUSTOM)), role('r', CUSTOM, PODS)], true],
  ["the real role's own rule", [role(MANAGER_ROLE, {}, { ...gathers(CUSTOM), ...PODS })], true],
  ['one of two labels in a patch', [p.managerPatch('a', 1, { ...CUSTOM, b: 'c' }), role('r', CUSTOM, PODS)], true],
  [
    'a label that a later patch changes',
    [p.managerPatch('a', 2, { custom: 'no' }), p.managerPatch('b', 1, CUSTOM), role('r', CUSTOM, PODS)],
    false,
  ],
  ['a role that a later copy replaces', [role('r', AGGREGATED, PODS), role('r', AGGREGATED, { rules: [] })], false],
])('a Pod, with %s', async (_name, manifests, ready) => {
  expect((await check(POD, ...manifests)).results[0].ready).toBe(ready);
});

test("the real role's rules replace the built-in grant, and without rules it stays", async () => {
  expect(complaints(await check(CONFIG_MAP, role(MANAGER_ROLE, {}, PODS)))).toEqual(['profile-permission-denied']);
  expect(complaints(await check(CONFIG_MAP, role(MANAGER_ROLE, {}, gathers(CUSTOM))))).toEqual([]);
});

test.each([
  [role('r', { [Object.keys(AGGREGATED)[0]]: true }, PODS)],
  [role('r', AGGREGATED, { rules: [...PODS.rules, { apiGroups: [''], resources: ['nodes'] }] })],
  [role('r', AGGREGATED, { rules: 'all' })],
])('a role that the API server refuses is reported, and grants nothing: %j', async (given) => {
  const unrelated = role('other', CUSTOM, { rules: 'all' });
  expect(complaints(await check(POD, given, unrelated))).toEqual(['invalid-field', 'profile-permission-denied']);
});

const manualManager = manifest(
  'ops.shturval.tech/v1beta2',
  'ShturvalServiceConfig',
  { name: 'shturval-cluster-manager' },
  { spec: { mode: 'manual' } },
);

test.each([
  ['invalid-field', '/spec/patchOrder', [p.managerPatch('a', '1', CUSTOM)]],
  ['ssp-manual-mode', '/spec/mode', [manualManager, p.managerPatch('a', 1, CUSTOM)]],
  [
    'profile-aggregate-label-ignored',
    '/spec/customvalues/roleAggregateLabels/a',
    [p.managerPatch('a', 1, { a: true })],
  ],
  ['profile-aggregate-label-ignored', '/spec/customvalues/roleAggregateLabels', [p.managerPatch('a', 1, ['a'])]],
])("what keeps the cluster manager's labels from counting is told once: %s at %s", async (rule, pointer, manifests) => {
  for (const route of [CHECK, '/v1/check']) {
    expect(findingsOf(await ask(route, bodyOf({ a: POD }, ...manifests)), rule)).toMatchObject([{ pointer }]);
  }
});

test('no role opens an unlisted group, so none is offered', async () => {
  const report = await check(object('batch/v1', 'Job'), role('r', AGGREGATED, creates('*', '*')));
  expect(complaints(report)).toEqual(['profile-group-not-allowed']);
  expect(report.results[0]).toMatchObject({ ready: false, missingRole: null });
});

test('a resource comes from a CRD, then from a table, then from a guess', async () => {
  const proxy = object('auth.shturval.tech/v1', 'Proxy');
  const spec = { group: 'auth.shturval.tech', scope: 'Namespaced', names: { kind: 'Proxy', plural: 'proxen' } };
  const crd = manifest('apiextensions.k8s.io/v1', 'CustomResourceDefinition', { name: 'a' }, { spec });
  const [defined, guessed] = [await check(proxy, crd), await check(proxy)];
  expect([defined, guessed].map(({ results }) => results[0].missingRole.rules[0].resources)).toEqual([
    ['proxen'],
    ['proxies'],
  ]);
  expect([defined, guessed].map((report) => findingsOf(report, 'profile-resource-guessed').length)).toEqual([0, 1]);
  expect(rulesOf(await check(object('cluster.shturval.tech/v1', 'ClusterInfo')))).toEqual([
    'profile-fallback',
    'profile-kind-unchecked',
  ]);
  expect(complaints(await check(object('v1', 'configmap')))).toEqual(['api-not-served']);
  expect(complaints(await check(object('apps/v1', 'Gadget')))).toContain('unknown-kind');
});

test("namespaced objects go to the new cluster's namespace", async () => {
  const namespaces = ['', '{{ .ClusterName }}', 'shop'];
  const maps = namespaces.map((namespace, index) => object('v1', 'ConfigMap', `c${index}`, namespace));
  const report = await check(stream(...maps, object('v1', 'Namespace')));
  expect(report.results[0].objects.map(({ namespace }) => namespace)).toEqual(['east', 'east', 'east', undefined]);
  expect(complaints(report)).toEqual(['profile-foreign-namespace']);
});

test('so do custom objects that are known to be namespaced', async () => {
  const kinds = [
    object('cluster.x-k8s.io/v1beta1', 'MachineHealthCheck'),
    object('operator.victoriametrics.com/v1beta1', 'VMRule'),
    object('infrastructure.cluster.x-k8s.io/v1beta1', 'VSphereClusterIdentity'),
  ];
  const { results } = await check(stream(...kinds));
  expect(results[0].objects.map(({ namespace }) => namespace)).toEqual(['east', 'east', undefined]);
});

test('raw is the missing role, or nothing', async () => {
  const { status, text } = await post(`${CHECK}?format=raw`, bodyOf({ a: POD }));
  expect([status, parse(text).rules]).toEqual([200, [{ ...PODS.rules[0], verbs: ['create', 'get'] }]]);
  expect((await post(`${CHECK}?format=raw`, bodyOf({ a: POD }, parse(text)))).text).toBe('');
});

test('a second missing role does not replace the first', async () => {
  const first = (await check(POD)).results[0].missingRole;
  const more = stream(POD, object('v1', 'Service'));
  const second = (await check(more, first)).results[0].missingRole;
  expect(complaints(await check(more, first, second))).toEqual([]);
});

test('a denial names the role that lacks only the label, and no role that allows everything', async () => {
  const everything = role('admin', {}, { rules: [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }] });
  const hintWith = async (...roles) => findingsOf(await check(POD, ...roles), 'profile-permission-denied')[0].hint;
  expect(await hintWith(role('pod-maker', CUSTOM, PODS), everything)).toMatch(/"pod-maker" would allow it/);
  expect(await hintWith(everything)).toMatch(/missingRole/);
});

test('the rules that a cluster wrote into an aggregated role get no warning', async () => {
  const written = role('g', AGGREGATED, { ...PODS, ...gathers(CUSTOM) });
  const dumped = { ...written, metadata: { ...written.metadata, uid: 'a1' } };
  expect(rulesOf(await check(POD, written))).toContain('profile-role-overwritten');
  expect(rulesOf(await check(POD, dumped))).not.toContain('profile-role-overwritten');
});
