import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyPatch } from '../../src/kube/json-patch.js';
import { apiWith, ask, findingsOf, lineOf, post, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { SEEDED } from '../support/property.js';
import { binding, cpu, KASTEN, k10, podSpec } from './support.js';

const componentIn = ({ results }, workload, container = workload) =>
  results[0].components.find((each) => each.workload === workload && each.container === container);

describe('services', () => {
  test('an entry wins whole, and source names the highest block that has a say', async () => {
    const spec = {
      global: { resources: cpu('10m', '2') },
      resources: { 'catalog-svc': { 'catalog-svc': cpu('2'), 'upgrade-init': {} } },
    };
    const report = await ask(KASTEN, k10(spec));
    expect(report.findings).toEqual([]);
    expect(report.results[0].components).toHaveLength(29);
    expect(componentIn(report, 'catalog-svc').resources).toEqual(cpu('2'));
    expect(componentIn(report, 'catalog-svc').source).toBe('resources.catalog-svc.catalog-svc');
    expect(componentIn(report, 'catalog-svc', 'upgrade-init').resources).toEqual({});
    expect(componentIn(report, 'jobs-svc')).toMatchObject({ resources: cpu('10m', '2'), source: 'global.resources' });
    expect(componentIn(report, 'prometheus', 'server').source).toBe('global.resources');
    expect(componentIn(report, 'gateway')).toMatchObject({ resources: null, source: 'chart-default' });
  });

  test("blanks from the chart's values file set nothing", async () => {
    const report = await ask(
      KASTEN,
      k10({ global: { resources: cpu('') }, prometheus: { server: { resources: cpu('1') } } }),
    );
    expect(report.findings).toEqual([]);
    expect(componentIn(report, 'jobs-svc').source).toBe('chart-default');
    expect(componentIn(report, 'prometheus', 'server').source).toBe('prometheus.server.resources');
  });

  test.each([
    [{ 'catalog-scv': {} }, 'Did you mean "catalog-svc"?'],
    [{ catalog: {} }, 'Did you mean "catalog-svc"?'],
    [{ 'events-svc': {} }, 'spec.resources.state-svc.events-svc'],
    [{ 'jobs-svc': cpu('1') }, 'below spec.resources.jobs-svc.jobs-svc'],
    [{ 'jobs-svc': { constructor: {} } }, 'jobs-svc and upgrade-init'],
    [cpu('1'), 'spec.global.resources'],
    [{ prometheus: {} }, 'spec.prometheus.server.resources'],
    [{ gateway: {} }, 'spec.gateway.resources'],
    [{ 'console-plugin': {} }, 'only spec.global.resources'],
    [{ manager: {} }, '/v1/csv/policy'],
  ])('%j has no effect', async (resources, hint) => {
    const { findings } = await ask(KASTEN, k10({ resources }));
    expect(findings).toMatchObject([{ rule: 'kasten-unknown-component', hint: expect.stringContaining(hint) }]);
  });

  test('misspelt keys get their lines, and other values are left alone', async () => {
    const text = yamlOf(k10({ resource: {}, global: { resorces: {}, persistence: {} }, services: {}, auth: {} }));
    const found = findingsOf(await ask(KASTEN, text), 'unknown-field');
    expect(found.map(({ location }) => location.line)).toEqual([lineOf(text, 'resource:'), lineOf(text, 'resorces')]);
  });

  test.each([
    ['text', '/spec'],
    [{ resources: [] }, '/spec/resources'],
    [{ resources: { 'jobs-svc': 1 } }, '/spec/resources/jobs-svc'],
    [{ resources: { 'jobs-svc': { 'jobs-svc': cpu('1 core') } } }, '/spec/resources/jobs-svc/jobs-svc/requests/cpu'],
    [{ global: { resources: { limits: 'x' } } }, '/spec/global/resources/limits'],
    [{ workerPodCRDs: { enabled: 'true' } }, '/spec/workerPodCRDs/enabled'],
  ])('%j costs only its own K10 the result', async (spec, pointer) => {
    const report = await ask(KASTEN, [k10(spec), { ...k10(null), metadata: { name: 'other' } }]);
    expect(report.findings).toMatchObject([{ rule: 'invalid-field', pointer }]);
    expect(report.results).toMatchObject([{ resource: { name: 'other' } }]);
  });
});

describe('worker pods', () => {
  const values = { global: { resources: cpu('10m', '8') }, genericVolumeSnapshot: { resources: cpu('20m') } };
  const specs = [
    podSpec('named', { export: '1' }),
    podSpec('bound', { '*': '2', export: '3' }),
    podSpec('usual', { '*': '4' }),
  ];
  const enabled = k10({ ...values, workerPodCRDs: { enabled: true, defaultActionPodSpec: 'usual' } });

  test('Helm values count key by key', async () => {
    const sidecar = { resources: { limits: { cpu: '1' } } };
    const [{ workerPods }] = (await ask(KASTEN, k10({ ...values, workerPodMetricSidecar: sidecar }))).results;
    expect(workerPods).toMatchObject({ resources: cpu('20m', '8'), metricSidecar: { resources: cpu('10m', '1') } });
    expect(workerPods.sources).toEqual({
      'requests.cpu': 'genericVolumeSnapshot.resources',
      'limits.cpu': 'global.resources',
    });
  });

  test.each([
    ['actionPodSpec=kasten-io/named&namespace=shop&podType=export', '1', 'named'],
    ['actionPodSpec=named&namespace=shop&podType=restore', '2', 'bound'],
    ['namespace=shop&podType=export', '3', 'bound'],
    ['namespace=other', '4', 'usual'],
  ])('%s', async (query, request, name) => {
    const report = await ask(`${KASTEN}?${query}`, [enabled, ...specs, binding('shop', 'bound')]);
    expect(report.findings).toEqual([]);
    expect(report.results[0].workerPods.resources).toEqual(cpu(request));
    expect(report.results[0].workerPods.source).toBe(`ActionPodSpec/kasten-io/${name}`);
  });

  test('ActionPodSpecs count only when they are enabled', async () => {
    const report = await ask(`${KASTEN}?actionPodSpec=usual`, [k10(values), ...specs]);
    expect(rulesOf(report)).toEqual(['kasten-worker-crds-disabled']);
    expect(report.results[0].workerPods.source).toBe('genericVolumeSnapshot.resources');
  });

  test.each([
    [[binding('shop', 'gone')], 'is not in the input'],
    [[binding('shop', 'named'), binding('shop', 'bound')], 'several ActionPodSpecBindings'],
  ])('what cannot be told is not guessed', async (bindings, message) => {
    const report = await ask(`${KASTEN}?namespace=shop`, [enabled, ...specs, ...bindings]);
    expect(report.findings).toMatchObject([{ message: expect.stringContaining(message) }]);
    expect(report.results[0].workerPods).toMatchObject({ resources: null, source: 'unknown' });
  });

  test('a request from one block can exceed the limit from another', async () => {
    const report = await ask(KASTEN, k10({ ...values, genericVolumeSnapshot: { resources: cpu('9') } }));
    expect(rulesOf(report)).toEqual(['csv-resources-refused']);
  });
});

describe('overrides', () => {
  test('a new entry keeps what the global block gave, and raises its limit', async () => {
    const global = { resources: { requests: { memory: '500Mi' }, limits: { cpu: '1' } } };
    const report = await ask(`${KASTEN}?container=jobs-svc&requests=cpu=2`, k10({ global }));
    const block = { requests: { memory: '500Mi', cpu: '2' }, limits: { cpu: '2' } };
    expect(report.results[0].patch).toEqual([
      { op: 'add', path: '/spec/resources', value: { 'jobs-svc': { 'jobs-svc': block } } },
    ]);
    expect(rulesOf(report)).toEqual(['csv-limit-raised', 'kasten-defaults-replaced']);
  });

  test("a new entry keeps the chart's defaults", async () => {
    const [{ patch, changes }] = (await ask(`${KASTEN}?container=kanister-sidecar&requests=cpu=50m`, k10({}))).results;
    const block = { requests: { cpu: '50m', memory: '800Mi' }, limits: { cpu: '1200m', memory: '800Mi' } };
    expect(patch[0].value).toEqual({ 'catalog-svc': { 'kanister-sidecar': block } });
    expect(changes).toMatchObject([{ field: 'requests.cpu', from: '100m', to: '50m' }]);
  });

  test.each([
    ['requests=cpu=2', { requests: { cpu: '2' }, limits: { cpu: '2' } }],
    ['limits=memory=null', { limits: { memory: null } }],
    ['limits=cpu=null', undefined],
  ])('the gateway gets only what changes: %s', async (query, resources) => {
    const report = await ask(`${KASTEN}?container=gateway&${query}`, k10({}));
    expect(applyPatch(k10({}), report.results[0].patch).document.spec.gateway?.resources).toEqual(resources);
    expect(rulesOf(report).includes('kasten-container-left-out')).toBe(resources === undefined);
  });

  test('raw is the patch', async () => {
    const spec = { resources: { 'jobs-svc': { 'jobs-svc': cpu('1') } } };
    const reply = await post(`${KASTEN}?container=jobs-svc&requests=cpu=2&format=raw`, k10(spec));
    expect(reply.body).toEqual([{ op: 'replace', path: '/spec/resources/jobs-svc/jobs-svc/requests/cpu', value: '2' }]);
  });

  test.each([
    ['manager', 'kasten-operator-pod'],
    ['kube-rbac-proxy', 'kasten-operator-pod'],
    ['nginx', 'kasten-container-not-found'],
    ['nope', 'kasten-container-not-found'],
  ])('%s gives no patch at all', async (container, rule) => {
    const overrides = [
      { container: 'jobs-svc', ...cpu('1') },
      { container, ...cpu('1') },
    ];
    expect(await ask(KASTEN, { manifests: [k10({})], overrides })).toMatchObject({
      ok: false,
      findings: [{ rule }],
      results: [{ patch: [] }],
    });
  });

  test('the patch applies, changes only the named containers, and is then empty', async () => {
    const entry = fc.constantFrom(undefined, null, {}, cpu('1'), { requests: null, limits: { cpu: '100m' } });
    const specs = fc.option(
      fc.record({
        global: fc.record({ resources: entry }),
        prometheus: fc.option(fc.record({ server: fc.option(fc.record({ resources: entry })) })),
        resources: fc.option(
          fc.record({ 'jobs-svc': fc.option(fc.record({ 'jobs-svc': entry, 'upgrade-init': entry })) }),
        ),
      }),
    );
    const check = async (spec, container) => {
      const path = `${KASTEN}?container=${container}&requests=cpu=500m`;
      const original = JSON.parse(JSON.stringify(k10(spec)));
      const [before] = (await ask(path, original)).results;
      const [after] = (await ask(path, applyPatch(original, before.patch).document)).results;
      expect([before.patch.length > 0, after.patch]).toEqual([true, []]);
      expect(after.components).toHaveLength(before.components.length);
      for (const [index, component] of after.components.entries()) {
        const { effective } = before.components[index];
        if (![component.container, '*'].includes(container) || component.workload.startsWith('console')) {
          expect(component).toEqual(before.components[index]);
        } else {
          expect(component.effective.requests).toEqual({ ...effective?.requests, cpu: '500m' });
          expect(component.effective.limits?.memory).toBe(effective?.limits?.memory);
        }
      }
    };
    await fc.assert(fc.asyncProperty(specs, fc.constantFrom('*', 'upgrade-init', 'server'), check), SEEDED);
  });
});

describe('/v1/check', () => {
  test('judges K10s, ActionPodSpecs and bindings', async () => {
    const report = await ask('/v1/check', [
      k10({ resources: { jobs: {} } }),
      podSpec('a', { '*': 'lots' }),
      binding('shop', 'a'),
    ]);
    expect(report.results.map(({ verdict }) => verdict)).toEqual(['valid', 'invalid', 'valid']);
    expect(rulesOf(report).sort()).toEqual([
      'invalid-field',
      'kasten-unknown-component',
      'kasten-worker-crds-disabled',
    ]);
  });

  test("holds an ActionPodSpec against the site's K10, whose own faults are not told", async () => {
    const site = apiWith({
      env: { LOTSE_PUBLIC: 'true' },
      context: [{ name: 'k10.yaml', content: yamlOf(k10({ resources: { jobs: {} } })) }],
    });
    const { findings } = await site.ask('/v1/check', podSpec('a', { '*': '1' }));
    expect(findings).toMatchObject([{ rule: 'kasten-worker-crds-disabled', resource: { kind: 'ActionPodSpec' } }]);
  });
});
