import { describe, expect, test } from 'vitest';
import { ask, lineOf, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import * as t from '../support/texts.js';

const ACM = 'policy.open-cluster-management.io/v1';
const check = (contents, options = {}) => ask(t.CHECK, { files: t.filesOf(contents), allKinds: true, ...options });
const deployment = (spec) => ({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' }, spec });
const subscription = (spec) => ({
  apiVersion: 'operators.coreos.com/v1alpha1',
  kind: 'Subscription',
  metadata: { name: 'a' },
  spec,
});

function policy(objects, complianceType = 'musthave') {
  const templates = objects.map((objectDefinition) => ({ complianceType, objectDefinition }));
  const inner = {
    apiVersion: ACM,
    kind: 'ConfigurationPolicy',
    metadata: { name: 'p' },
    spec: { 'object-templates': templates },
  };
  return yamlOf({
    apiVersion: ACM,
    kind: 'Policy',
    metadata: { name: 'p' },
    spec: { 'policy-templates': [{ objectDefinition: inner }] },
  });
}

describe('the objects of an ACM Policy', () => {
  test('need no field, may repeat, and may hold templates', async () => {
    const objects = [
      deployment({ replicas: '{{ fromConfigMap "a" "b" "c" | toInt }}' }),
      deployment({ paused: true }),
      subscription({ config: { resources: { limits: { cpu: '{{hub .cpu hub}}' } } } }),
      { apiVersion: 'v1', kind: 'Namespace', metadata: { labels: { a: '{{hub .ManagedClusterName hub}}' } } },
    ];
    expect(await check({ 'a.yaml': policy(objects) })).toMatchObject({ findings: [], counts: { valid: 5 } });
  });

  test.each([
    [deployment({ replica: 1 }), 'replica:', 'unknown-field'],
    [deployment({ replicas: 'two' }), 'two', 'invalid-field'],
    [subscription({ chanel: 'stable' }), 'chanel', 'unknown-field'],
    [subscription({ config: { resources: { limits: { cpu: 'lots' } } } }), 'lots', 'invalid-field'],
  ])('a fault is told once, at its line, however many clusters see it: %j', async (object, word, rule) => {
    const files = {
      'a.yaml': policy([object]),
      'c/a/a.yaml': t.configText('a: 1'),
      'c/b/a.yaml': t.configText('a: 1'),
    };
    const { findings } = await check(files, { scopes: ['c/*'] });
    expect(findings).toMatchObject([{ rule, location: { line: lineOf(files['a.yaml'], word) } }]);
  });

  test('are not judged when they must not exist, or without allKinds', async () => {
    const wrong = [deployment({ replicas: 'two' })];
    expect((await check({ 'a.yaml': policy(wrong) })).counts.invalid).toBe(2);
    expect((await check({ 'a.yaml': policy(wrong, 'mustnothave') })).ok).toBe(true);
    expect((await check({ 'a.yaml': policy(wrong) }, { allKinds: false })).ok).toBe(true);
  });
});

test("a PolicyGenerator's files and folders hold parts of objects", async () => {
  const policies = [{ name: 'p', manifests: [{ path: 'input' }, { path: '../one.yaml' }] }];
  const { findings } = await check({
    'p/generator.yaml': yamlOf({ apiVersion: ACM, kind: 'PolicyGenerator', metadata: { name: 'g' }, policies }),
    'p/input/a.yaml': yamlOf(subscription({ channel: 'stable' }), deployment({ replicas: 1 })),
    'one.yaml': yamlOf(deployment({ replica: 1 })),
  });
  expect(findings).toMatchObject([{ rule: 'unknown-field', location: { file: 'one.yaml' } }]);
});

test('a variable is no error where Flux fills it in', async () => {
  const map = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a-$' + '{CLUSTER}\n';
  const flux = {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name: 'a' },
    spec: { postBuild: { substitute: {} } },
  };
  expect(rulesOf(await check({ 'a.yaml': map }))).toEqual(['invalid-field']);
  expect(rulesOf(await check({ 'a.yaml': map, 'ks.yaml': yamlOf(flux) }))).toEqual(['schema-not-evaluated']);
});
