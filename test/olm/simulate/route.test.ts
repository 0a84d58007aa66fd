import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { apiWith, ask, findingsOf, lineOf, post, rulesOf } from '../../support/api.js';
import { manifest, yamlOf } from '../../support/manifests.js';
import { adding, CONTAINERS, csvWith, matching, policyWith, SIMULATE, when } from './support.js';

const example = (name) => readFileSync(`examples/olm/${name}.yaml`, 'utf8');
const [POLICY, NEXT] = [example('kyverno-policy'), example('operator-next')];
const IN_LEDGER = `${SIMULATE}?namespace=ledger`;

const csv = csvWith([{ name: 'manager', resources: { requests: { cpu: '800m' }, limits: { cpu: '1' } } }]);
const match = matching({ namespaces: ['demo'] });
const settingCpu = (value) => ({ match, mutate: adding(`${CONTAINERS}/0/resources/requests/cpu`, value) });
const outcomesOf = (report) => report.results[0].rules.map(({ outcome }) => outcome);

describe('before an upgrade', () => {
  test('the policy works on both versions', async () => {
    const report = await ask(`${IN_LEDGER}&include=patchedManifest`, {
      manifests: [POLICY, example('operator'), NEXT],
    });
    expect(report.findings).toEqual([]);
    expect(report.results.map(({ totals }) => totals.after.requests.cpu)).toEqual(['410m', '410m']);
    expect(report.results[1].patch).toEqual([
      { op: 'replace', path: `${CONTAINERS}/0/resources/requests/cpu`, value: '400m' },
    ]);
    expect(report.results[1].patchedManifest.metadata.namespace).toBe('placeholder');
  });

  test("without the option, a bundle's namespace counts as written", async () => {
    const [finding] = (await ask(SIMULATE, { manifests: [POLICY, NEXT] })).findings;
    expect(finding).toMatchObject({ rule: 'policy-no-match', location: { line: lineOf(POLICY, 'namespaces') } });
    expect(finding.message).toContain('the namespace "placeholder" is not "ledger"');
    expect(finding.hint).toContain('option namespace');
  });

  test('a renamed container is told', async () => {
    const report = await ask(IN_LEDGER, { manifests: [POLICY, NEXT.replace('name: manager', 'name: operator')] });
    expect(outcomesOf(report)).toEqual(['unchanged']);
    expect(report.findings).toMatchObject([
      { rule: 'policy-no-effect', message: expect.stringContaining('no container is named "manager"') },
    ]);
  });

  test("a Subscription's override beats the policy", async () => {
    const report = await ask(IN_LEDGER, { manifests: [POLICY, example('operator'), example('subscription')] });
    expect(rulesOf(report)).toEqual(['subscription-overrides-resources']);
    expect(report.results[0].totals.after).toEqual(report.results[0].totals.before);
  });

  test('the site context lends its policies', async () => {
    const site = apiWith({ env: { LOTSE_PUBLIC: 'true' }, context: [{ name: 'policy.yaml', content: POLICY }] });
    expect(outcomesOf(await site.ask(IN_LEDGER, NEXT))).toEqual(['applied']);
    expect((await post(IN_LEDGER, NEXT)).body).toMatchObject({ code: 'nothing-to-do' });
  });
});

describe('matching', () => {
  test('the operation counts', async () => {
    const body = [policyWith([{ ...settingCpu('1'), match: matching({ operations: ['UPDATE'] }) }]), csv];
    expect(outcomesOf(await ask(SIMULATE, body))).toEqual(['not-matched']);
    expect(outcomesOf(await ask(`${SIMULATE}?operation=UPDATE`, body))).toEqual(['applied']);
  });

  test('a Policy stays in its namespace', async () => {
    const policyIn = (namespace) => ({
      ...policyWith([settingCpu('1')]),
      kind: 'Policy',
      metadata: { name: 'p', namespace },
    });
    expect(outcomesOf(await ask(SIMULATE, [policyIn('other'), policyIn('demo'), csv]))).toEqual([
      'not-matched',
      'applied',
    ]);
  });

  test('a copy keeps its namespace, and is only told of when it is hit', async () => {
    const copy = csvWith([{ name: 'manager' }], { namespace: 'shop', labels: { 'olm.copiedFrom': 'demo' } });
    const path = `${SIMULATE}?namespace=demo`;
    expect(await ask(path, [policyWith([settingCpu('1')]), copy])).toMatchObject({
      findings: [],
      results: [{ patch: [] }],
    });
    expect(rulesOf(await ask(path, [policyWith([{ mutate: settingCpu('1').mutate }]), copy]))).toEqual([
      'policy-hits-copies',
    ]);
  });

  test('an operator that watches only its own namespace has no copies', async () => {
    const alone = csvWith([{ name: 'manager' }], {}, { installModes: [{ type: 'OwnNamespace', supported: true }] });
    expect(rulesOf(await ask(SIMULATE, [policyWith([{ mutate: settingCpu('1').mutate }]), alone]))).toEqual([]);
  });
});

describe('trouble', () => {
  test('a failing policy changes nothing, and the others still run', async () => {
    const failing = policyWith(
      [settingCpu('1m'), settingCpu('{{ request.object.nope }}'), settingCpu('2m')],
      {},
      'failing',
    );
    const report = await ask(SIMULATE, [failing, policyWith([{ match, mutate: adding('/spec/maturity', 'a') }]), csv]);
    expect(outcomesOf(report)).toEqual(['applied', 'error', 'not-evaluated', 'applied']);
    expect(report.results[0].patch).toEqual([{ op: 'add', path: '/spec/maturity', value: 'a' }]);
    expect(report.findings).toMatchObject([{ rule: 'policy-error', pointer: '/spec/rules/1/mutate/patchesJson6902' }]);
  });

  test.each([
    ['2', 'above its limit'],
    ['0.5', 'put 0.5 in quotes'],
    ['lots', 'must be a quantity'],
  ])('a request of %s breaks the CSV', async (value, message) => {
    const { findings } = await ask(SIMULATE, [policyWith([settingCpu(value)]), csv]);
    expect(findings).toMatchObject([{ rule: 'policy-breaks-csv', message: expect.stringContaining(message) }]);
  });

  test.each([
    [{ context: [{ name: 'a', configMap: { name: 'a' } }], ...settingCpu('{{ a.data.cpu }}') }, 'only a cluster'],
    [
      { ...settingCpu('1'), match: matching({ namespaceSelector: { matchLabels: { a: 'b' } } }) },
      'labels of the namespace',
    ],
    [settingCpu("{{ random('[1-9]') }}"), 'no function random()'],
    [{ match, validate: { deny: {} } }, 'not a mutate rule'],
    [{ match, mutate: { patchStrategicMerge: { metadata: { labels: { a: 'b' } } } } }, 'patchStrategicMerge'],
  ])('what is not known is not guessed: %j', async (rule, message) => {
    const report = await ask(SIMULATE, [policyWith([rule]), csv]);
    expect(report.results).toMatchObject([{ rules: [{ outcome: 'not-evaluated' }], patch: [] }]);
    expect(report.findings).toMatchObject([
      { rule: 'policy-not-evaluated', message: expect.stringContaining(message) },
    ]);
  });

  describe('after a rule that was not evaluated', () => {
    const merging = { match, mutate: { patchStrategicMerge: { metadata: { labels: { cpu: '1m' } } } } };

    test('the patch and the totals are marked as incomplete', async () => {
      const body = [policyWith([merging, settingCpu('1m')]), csv];
      expect((await ask(SIMULATE, body)).results).toMatchObject([{ complete: false, patch: [{ value: '1m' }] }]);
      expect((await post(`${SIMULATE}?format=text`, body)).text).toContain('after (evaluated rules only)');
    });

    test('a rule that misses its changes is no error', async () => {
      const reading = settingCpu('{{ request.object.metadata.labels.cpu }}');
      const report = await ask(SIMULATE, [policyWith([merging, reading]), csv]);
      expect([report.ok, outcomesOf(report)]).toEqual([true, ['not-evaluated', 'not-evaluated']]);
    });

    test('one that only validates leaves no doubt', async () => {
      const report = await ask(SIMULATE, [policyWith([{ match, validate: { deny: {} } }, settingCpu('1m')]), csv]);
      expect(report.results[0].complete).toBe(true);
    });
  });

  test('a PolicyException is not passed over in silence', async () => {
    const exception = manifest('kyverno.io/v2', 'PolicyException', { name: 'a', namespace: 'demo' });
    const report = await ask(SIMULATE, [exception, csv]);
    expect([outcomesOf(report), rulesOf(report)]).toEqual([['not-evaluated'], ['policy-not-evaluated']]);
  });

  test('wrong and unknown fields get their lines', async () => {
    const loop = { list: 'a', foreach: [{ list: 'b', precondition: {}, preconditions: when('a', 'Is', 'a') }] };
    const text = yamlOf(policyWith([{ mutate: { foreach: [loop] } }]), csv);
    const report = await ask(SIMULATE, text);
    expect(outcomesOf(report)).toEqual(['error']);
    expect(findingsOf(report, 'invalid-field')[0].location.line).toBe(lineOf(text, 'Is'));
    expect(findingsOf(report, 'unknown-field')[0].hint).toBe('Did you mean "preconditions"?');
  });

  test('__proto__ and constructor are ordinary keys', async () => {
    const mutate = adding('/spec/__proto__/a', "{{ request.object.spec.constructor || 'absent' }}");
    const reply = await post(SIMULATE, [policyWith([{ match, mutate }]), csv]);
    expect(reply.body.results[0].patch).toEqual([{ op: 'add', path: '/spec/__proto__', value: { a: 'absent' } }]);
  });
});
