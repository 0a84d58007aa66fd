import { describe, expect, test } from 'vitest';
import { apiWith, ask, findingsOf, lineOf, post, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import {
  BUNDLE,
  container,
  cpu,
  csv,
  deployment,
  managerCsv,
  PATCH,
  podSpecOf,
  sidecarCsv,
  subscription,
} from './builders.js';
import { patched } from './strict-patch.js';

const POD = '/spec/install/spec/deployments/0/spec/template/spec';

async function blocksAfter(query, found, ...others) {
  const report = await ask(`/v1/csv/patch?${query}`, [found, ...others]);
  const { containers, initContainers = [] } = podSpecOf(patched(found, report.results[0].patch));
  return { report, blocks: [...containers, ...initContainers].map(({ resources }) => resources) };
}

describe('the patch', () => {
  test('takes 810m to 410m, where the Subscription would give 800m', async () => {
    const { findings, results } = await ask(PATCH, sidecarCsv());
    const guards = [
      { op: 'test', path: '/spec/install/spec/deployments/0/name', value: 'ledger' },
      { op: 'test', path: `${POD}/containers/1/name`, value: 'manager' },
    ];
    const path = `${POD}/containers/1/resources/requests/cpu`;
    expect(findings).toEqual([]);
    expect(results).toMatchObject([
      {
        changed: true,
        patch: [...guards, { op: 'replace', path, value: '400m' }],
        undo: [...guards, { op: 'replace', path, value: '800m' }],
        changes: [{ deployment: 'ledger', container: 'manager', field: 'requests.cpu', from: '800m', to: '400m' }],
        totals: { before: cpu('810m'), after: cpu('410m'), viaSubscription: cpu('800m') },
        subscription: null,
        subscriptionPatch: [],
      },
    ]);
  });

  test.each([
    ['requests=cpu=400m', undefined, cpu('400m')],
    ['requests=cpu=400m', null, cpu('400m')],
    ['requests=cpu=400m', { requests: { cpu: null } }, cpu('400m')],
    ['requests=cpu=0.50', cpu(1), cpu('0.50')],
    ['requests=cpu=400m&limits=cpu=1', cpu(0.4), cpu(0.4, '1')],
    ['limits=cpu=null', cpu('1', '2'), { ...cpu('1'), limits: {} }],
    ['limits=cpu=null&requests=cpu=3', cpu('1', '2'), { ...cpu('3'), limits: {} }],
    ['limits=cpu=null', undefined, undefined],
    ['limits=example.com/gpu=1', { limits: {} }, { limits: { 'example.com/gpu': '1' } }],
  ])('%s on %j gives %j, and can be undone', async (query, before, after) => {
    const found = managerCsv(before);
    const { report, blocks } = await blocksAfter(`container=manager&${query}`, found);
    const [{ patch, undo }] = report.results;
    expect(blocks).toEqual([after]);
    expect(patched(patched(found, patch), undo)).toEqual(found);
  });

  test('raises a limit or lowers a request that was not named, and points to its line', async () => {
    const raised = await blocksAfter('container=manager&requests=cpu=2', managerCsv(cpu('1', '1500m')));
    expect(raised.blocks).toEqual([cpu('2', '2')]);
    expect(findingsOf(raised.report, 'csv-limit-raised')[0].message).toContain('from 1500m to 2');

    const text = yamlOf(managerCsv(cpu('900m', '2')));
    const report = await ask('/v1/csv/patch?container=manager&limits=cpu=500m', text);
    expect(report.results[0].totals.after).toEqual(cpu('500m', '500m'));
    expect(findingsOf(report, 'csv-request-lowered')[0].location.line).toBe(lineOf(text, '900m'));
  });

  test('is an error when Kubernetes would refuse the result', async () => {
    const report = await ask('/v1/csv/patch?container=manager&requests=example.com/gpu=1', sidecarCsv());
    expect([report.ok, rulesOf(report)]).toEqual([false, ['csv-resources-refused']]);
  });

  test('searches every deployment and init containers, and later overrides win', async () => {
    const found = csv([
      deployment('one', [container('manager')], { initContainers: [container('setup')] }),
      deployment('two', [container('manager')]),
    ]);
    const overrides = [
      { container: '*', requests: { cpu: 1 } },
      { container: 'man*', deployment: 'two', requests: { cpu: '2' } },
    ];
    const [{ changes, totals }] = (await ask('/v1/csv/patch', { manifests: [found], overrides })).results;
    expect(changes.map((each) => [each.deployment, each.container, each.to])).toEqual([
      ['one', 'manager', '1'],
      ['one', 'setup', '1'],
      ['two', 'manager', '2'],
    ]);
    expect(totals.viaSubscription).toBeNull();
  });

  test('raw is the patch, and empty when the values hold', async () => {
    expect((await post(`${PATCH}&format=raw`, sidecarCsv())).body).toHaveLength(3);
    expect(await post(`${PATCH}&format=raw`, managerCsv(cpu('0.4')))).toMatchObject({ status: 200, text: '' });
  });

  test('works on a CSV of 1.3 MB', async () => {
    const found = sidecarCsv();
    found.spec.descriptors = Array.from({ length: 16_000 }, (_, n) => ({
      path: `field${n}`,
      description: 'x'.repeat(40),
    }));
    const text = yamlOf(found);
    expect(text.length).toBeGreaterThan(1_300_000);
    const [{ patchedYaml }] = (await ask(`${PATCH}&include=patchedYaml,patchedManifest`, text)).results;
    expect(patchedYaml === text.replace('800m', '400m')).toBe(true);
  });
});

describe("a Subscription's override", () => {
  const memory = (limit) => ({ limits: { memory: limit } });

  test('is removed after the CSV is patched, and can be put back', async () => {
    const sub = subscription({ resources: cpu('400m') });
    const [result] = (await ask(`${PATCH}&cli=kubectl`, [sidecarCsv(), sub])).results;
    const without = patched(sub, result.subscriptionPatch);
    expect(without.spec.config).toEqual({});
    expect(patched(without, result.subscriptionUndo)).toEqual(sub);
    expect(result.totals).toMatchObject({ before: cpu('800m'), after: cpu('410m') });
    expect(result.commands).toEqual([
      expect.stringMatching(/^kubectl -n ops patch clusterserviceversions\S+ ledger.v1.0.0 /),
      expect.stringMatching(/^kubectl -n ops patch subscriptions\S+ ledger /),
      expect.stringMatching(/^kubectl -n ops get pods -l app=ledger /),
    ]);
  });

  test('is carried into the targeted containers, but not into init containers', async () => {
    const containers = [container('proxy', memory('128Mi')), container('manager', memory('128Mi'))];
    const found = csv([deployment('ledger', containers, { initContainers: [container('migrate')] })]);
    const sub = subscription({ resources: memory('2Gi') });
    const { report, blocks } = await blocksAfter('container=m*&requests=cpu=1', found, sub);
    expect(blocks).toEqual([memory('128Mi'), { ...memory('2Gi'), ...cpu('1') }, cpu('1')]);
    expect(findingsOf(report, 'csv-limit-falls').map(({ message }) => message)).toEqual([
      expect.stringMatching(/"proxy".* 128Mi.* 2Gi/),
    ]);
  });

  test.each([
    ['a carried limit is raised', cpu('10m', '4'), cpu(null, '100m'), 'requests=cpu=1', cpu('1', '1')],
    ['a carried request raises a limit', cpu('10m', '20m'), cpu('1'), 'requests=memory=null', cpu('1', '1')],
    ['a carried limit lowers a request', cpu('2'), cpu(null, '1'), 'requests=memory=null', cpu('1', '1')],
    ['null removes a carried value', cpu('10m'), cpu(null, '1'), 'limits=cpu=null', cpu('10m')],
  ])('%s', async (_, declared, resources, query, expected) => {
    const { blocks } = await blocksAfter(
      `container=manager&${query}`,
      managerCsv(declared),
      subscription({ resources }),
    );
    expect(blocks).toEqual([expected]);
  });

  test('hid a limit that comes back, unless the caller names it', async () => {
    const input = [managerCsv(memory('1Gi')), subscription({ resources: {} })];
    expect(rulesOf(await ask(PATCH, input))).toContain('csv-limit-falls');
    expect(rulesOf(await ask(`${PATCH}&limits=memory=1Gi`, input))).not.toContain('csv-limit-falls');
  });

  test('refuses raw while it would cancel the patch', async () => {
    const found = csv([deployment('ledger', [container('manager')], { initContainers: [container('setup')] })]);
    const raw = (name, resources) =>
      post(`/v1/csv/patch?container=${name}&requests=cpu=1&format=raw`, [found, subscription({ resources })]);
    expect((await raw('manager', {})).body.code).toBe('no-single-result');
    expect((await raw('manager', null)).status).toBe(200);
    expect((await raw('setup', {})).status).toBe(200);
  });
});

describe('the commands', () => {
  test.each([
    ['a CSV from a cluster', '', [sidecarCsv()], 'oc -n ops patch'],
    ['the option', '&namespace=other', [sidecarCsv()], 'oc -n other patch'],
    ['the Subscription', '', [sidecarCsv(BUNDLE), subscription()], 'oc -n ops patch'],
    ['nothing', '', [sidecarCsv({ ...BUNDLE, namespace: 'BUILD' })], 'oc patch'],
  ])('take the namespace from %s', async (_, query, input, start) => {
    const report = await ask(PATCH + query, input);
    expect(report.results[0].commands[0].slice(0, start.length)).toBe(start);
    expect(rulesOf(report)).toEqual(start === 'oc patch' ? ['csv-namespace-omitted'] : []);
  });

  test('leave out a label that is no label', async () => {
    const selector = { matchLabels: { app: 'ledger', note: "it's $(here)" } };
    const found = csv([deployment('ledger', [container('manager')], {}, { selector })]);
    expect((await ask(PATCH, found)).results[0].commands[1]).toContain(' -l app=ledger -o ');
  });
});

describe('choosing CSVs', () => {
  const other = sidecarCsv({ name: 'other.v2.0.0' });

  test.each(['other', 'other.v2.0.0', 'oth*'])('csv=%s picks one', async (name) => {
    const { results } = await ask(`${PATCH}&csv=${name}`, [sidecarCsv(), other]);
    expect(results.map(({ resource }) => resource.name)).toEqual(['other.v2.0.0']);
  });

  test('the site context stands in for a body', async () => {
    const content = yamlOf(sidecarCsv(), other, subscription({ resources: cpu('1') }));
    const { results } = await apiWith({ env: { LOTSE_PUBLIC: 'true' }, context: [{ name: 'site.yaml', content }] }).ask(
      `${PATCH}&csv=ledger`,
      '',
    );
    expect(results).toMatchObject([{ subscription: { name: 'ledger' }, totals: { before: cpu('2') } }]);
  });

  test.each([
    ['its label', sidecarCsv({ labels: { 'olm.copiedFrom': 'home' } })],
    ['its status', { ...sidecarCsv(), status: { reason: 'Copied' } }],
    ['its annotation', sidecarCsv({ annotations: { 'olm.operatorNamespace': 'home' } })],
  ])('a copy is known by %s', async (_, copy) => {
    const report = await ask(PATCH, copy);
    expect([report.results, rulesOf(report)]).toEqual([[], ['csv-copy-skipped']]);
  });

  test('a bundle with a left-over annotation is no copy', async () => {
    const found = sidecarCsv({ ...BUNDLE, annotations: { 'olm.operatorNamespace': 'build' } });
    expect((await ask(PATCH, found)).results).toHaveLength(1);
  });
});
