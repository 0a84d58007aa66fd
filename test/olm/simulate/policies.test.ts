// What goes beyond one policy on one CSV: reasons, missing knowledge, and the repository check.
import { describe, expect, test } from 'vitest';
import { apiWith, ask, findingsOf, rulesOf } from '../../support/api.js';
import { manifest, yamlOf } from '../../support/manifests.js';
import { CASES, csvOf, kyvernoPolicyOf, nativeManifestsOf } from './cel-cases.js';
import { adding, CONTAINERS, matching, policyWith, SIMULATE } from './support.js';

const CHECK = '/v1/check';
const ENGINES = ['native', 'kyverno-cel', 'kyverno'];

const caseOf = (title) => CASES.find((each) => each.title === title);
const without = (kind, manifests) => manifests.filter((each) => each.kind !== kind);
const policyRulesOf = (report) => rulesOf(report).filter((rule) => rule.startsWith('policy-'));

const BUNDLE = csvOf({ name: 'placeholder' });
const edited = (from, to) => JSON.parse(JSON.stringify(BUNDLE).replaceAll(from, to));
const [RENAMED, OTHER] = [edited('"manager"', '"operator"'), edited('demo', 'other')];

async function generated(engine) {
  const overrides = [{ container: 'manager', requests: { cpu: '400m' } }];
  return (await ask('/v1/csv/policy', { engine, namespace: 'ops', overrides, manifests: [BUNDLE] })).results[0]
    .manifests;
}

describe.each(ENGINES)('a policy that Lotse wrote for %s', (engine) => {
  test('names the container that a new version lacks', async () => {
    const report = await ask(`${SIMULATE}?namespace=ops`, [...(await generated(engine)), RENAMED]);
    expect(rulesOf(report)).toEqual(['policy-no-effect']);
    expect(report.results[0].rules[0].message).toContain(
      'No container is named "manager" (the CSV has "operator" and "proxy")',
    );
  });

  test('asks for the namespace of a bundle', async () => {
    const { findings } = await ask(SIMULATE, [...(await generated(engine)), BUNDLE]);
    expect(findings).toMatchObject([{ rule: 'policy-no-match', hint: expect.stringContaining('option namespace') }]);
  });

  test('is checked against its own bundle, and no other', async () => {
    const policies = await generated(engine);
    const fine = await ask(CHECK, [...policies, BUNDLE, OTHER]);
    expect([policyRulesOf(fine), fine.results[0].verdict]).toEqual([[], 'valid']);
    expect(policyRulesOf(await ask(CHECK, [...policies, RENAMED, OTHER]))).toEqual(['policy-no-effect']);
  });
});

describe('what only a cluster knows is not guessed', () => {
  test.each([
    ["its namespace's label", 'Namespace'],
    ['the namespace object', 'Namespace'],
    ['parameters by name', 'ConfigMap'],
  ])('%s, without the %s', async (title, kind) => {
    const report = await ask(SIMULATE, [...without(kind, nativeManifestsOf(caseOf(title))), csvOf(caseOf(title))]);
    expect([rulesOf(report), report.results[0].complete]).toEqual([['policy-not-evaluated'], false]);
  });

  test("only the site context's own policy reads its parameters", async () => {
    const each = caseOf('parameters by name');
    const site = apiWith({
      env: { LOTSE_PUBLIC: 'true' },
      context: [{ name: 'site.yaml', content: yamlOf(...nativeManifestsOf(each)) }],
    });
    expect((await site.ask(SIMULATE, [csvOf(each)])).results[0].patch).toMatchObject([{ value: 'small' }]);
    const report = await site.ask(SIMULATE, [...without('ConfigMap', nativeManifestsOf(each)), csvOf(each)]);
    expect(report.results[0]).toMatchObject({ complete: false, patch: [] });
  });
});

test.each([
  ['apply into the deployments', 'policy-replaces-list'],
  ['a misspelt field of the CSV', 'policy-no-effect'],
  ['no container has the name', 'policy-no-effect'],
])('%s is %s, for both engines and both routes', async (title, rule) => {
  const each = caseOf(title);
  for (const policies of [nativeManifestsOf(each), [kyvernoPolicyOf(each)]]) {
    for (const route of [SIMULATE, CHECK]) {
      expect(policyRulesOf(await ask(route, [...policies, csvOf(each)]))).toContain(rule);
    }
  }
});

describe('a policy for Deployments', () => {
  const mutate = adding('/spec/replicas', 2);
  const policyFor = (names) => policyWith([{ match: matching({ kinds: ['Deployment'], names }), mutate }]);

  test.each([SIMULATE, CHECK])("is told that OLM owns the operator's, in %s", async (route) => {
    const [finding] = findingsOf(await ask(route, [policyFor(['demo']), BUNDLE]), 'policy-no-match');
    expect(finding.message).toContain('OLM owns');
  });

  test.each([[undefined], [['shop']]])("is none of a check's business with the names %j", async (names) => {
    const report = await ask(CHECK, [policyFor(names), BUNDLE]);
    expect([policyRulesOf(report), report.results[0].verdict]).toEqual([[], 'skipped']);
  });
});

describe('a check', () => {
  const failing = { patchesJson6902: `- {op: replace, path: ${CONTAINERS}/7/name, value: a}` };
  const inOps = policyWith([{ match: matching({ namespaces: ['ops'] }), mutate: failing }]);

  test('passes over rules that do not mutate', async () => {
    const policy = policyWith([
      { validate: { deny: {} } },
      { match: matching({ namespaces: ['ops'] }), mutate: adding('/spec/description', 'a') },
    ]);
    expect(policyRulesOf(await ask(CHECK, [policy, BUNDLE]))).toEqual([]);
  });

  test("tries a bundle in the policy's namespace, unless it may be meant for another operator", async () => {
    expect(policyRulesOf(await ask(CHECK, [inOps, BUNDLE]))).toEqual(['policy-error']);
    expect(policyRulesOf(await ask(CHECK, [inOps, BUNDLE, OTHER]))).toEqual([]);
  });

  test("takes a bundle's namespace from its Subscription", async () => {
    const spec = { name: 'demo', source: 'a', sourceNamespace: 'a' };
    const subscription = (namespace) =>
      manifest('operators.coreos.com/v1alpha1', 'Subscription', { name: 'demo', namespace }, { spec });
    expect(policyRulesOf(await ask(CHECK, [inOps, BUNDLE, OTHER, subscription('ops')]))).toEqual(['policy-error']);
    expect(policyRulesOf(await ask(CHECK, [inOps, BUNDLE, subscription('elsewhere')]))).toEqual([]);
  });
});
