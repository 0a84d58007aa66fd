// Holds Lotse to what a running OLM did. Each table in test/answers/ states its method.
import { describe, expect, test } from 'vitest';
import deployments from '../answers/olm-deployments.json';
import after from '../answers/olm-dumps/dump-after.yaml?raw';
import before from '../answers/olm-dumps/dump-before.yaml?raw';
import facts from '../answers/olm-dumps/dump-facts.json';
import failures from '../answers/olm-failures.json';
import { ask, rulesOf } from '../support/api.js';
import { INSPECT } from './builders.js';

const stored = (manifest) =>
  manifest.kind === 'ClusterServiceVersion' ? { ...manifest, metadata: { uid: '1', ...manifest.metadata } } : manifest;

describe('the Deployment that OLM makes', () => {
  test.each(deployments.cases)('$name', async ({ name, csv, subscription, submittedConfig, deployments: real }) => {
    const sent = {
      ...subscription,
      spec: { ...subscription.spec, config: submittedConfig ?? subscription.spec.config },
    };
    const report = await ask(`${INSPECT}?include=deployments`, [stored(csv), sent]);
    const made = report.results[0].deployments;
    expect(made.map(({ spec }) => spec.template)).toEqual(real.map(({ spec }) => spec));
    for (const [index, { outer }] of real.entries()) {
      const { labels = {}, annotations = {} } = made[index].metadata;
      const { replicas = 1, revisionHistoryLimit } = made[index].spec;
      if (outer) expect({ labels, annotations, replicas, revisionHistoryLimit }).toEqual(outer);
    }
    expect(rulesOf(report).includes('subscription-config-lost')).toBe(/\blost\b/.test(name));
    expect((await ask('/v1/check', [stored(csv), sent])).summary.error).toBe(0);
  });
});

describe('check fails what OLM fails', () => {
  test.each(failures.cases)('$name', async ({ name, manifests, installs }) => {
    const report = await ask('/v1/check', manifests.map(stored));
    const errors = report.findings.filter(({ severity }) => severity === 'error');
    expect(errors.length === 0).toBe(installs);
    const blamed = new Set(errors.map(({ resource }) => resource.kind));
    if (name.startsWith('subscription:')) expect([...blamed]).toEqual(['Subscription']);
    if (/^(csv|webhook):/.test(name)) expect([...blamed]).toEqual(['ClusterServiceVersion']);
  });
});

test.each([
  ['dump-before.yaml', before],
  ['dump-after.yaml', after],
])('%s: each container has the Subscription and the resources of its real Deployment', async (name, dump) => {
  const { results } = await ask(INSPECT, dump);
  const found = results
    .filter(({ copied }) => !copied)
    .flatMap(({ resource, subscription, containers }) =>
      containers.map((each) => [resource.name, each.deployment, each.name, subscription?.name ?? null, each.effective]),
    );
  const real = facts.dumps[name].containers.map((each) => [
    each.csv,
    each.deployment,
    each.container,
    each.subscription,
    each.resources ?? {},
  ]);
  expect(found).toEqual(expect.arrayContaining(real));
  expect(found).toHaveLength(real.length);
  expect((await ask('/v1/check', dump)).summary.error).toBe(0);
});
