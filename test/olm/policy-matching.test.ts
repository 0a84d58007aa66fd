// What a policy reaches. The ClusterPolicy is run by /v1/csv/simulate here, and by Kyverno in the cluster suite.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ask, findingsOf, post } from '../support/api.js';
import { SEEDED } from '../support/property.js';
import {
  container,
  csv,
  deployment,
  fixOf,
  LESS_CPU,
  meaningOf,
  patchedNext,
  SCENARIOS,
  single,
  subscription,
} from './policy-fixtures.js';

const KYVERNO = { engine: 'kyverno', namespace: 'ops' };

async function simulated(policies, next) {
  const body = { manifests: [...policies, next], namespace: 'ops', include: ['patchedManifest'] };
  return (await ask('/v1/csv/simulate', body)).results[0];
}

async function expectSameAsPatch(scenario) {
  const { patchedManifest } = await simulated((await fixOf(scenario, KYVERNO)).manifests, scenario.next);
  expect(meaningOf(patchedManifest.spec)).toEqual(meaningOf((await patchedNext(scenario, 'ops')).spec));
}

test.each(SCENARIOS)('$title: the policy gives what the patch gives', expectSameAsPatch);

test('so it does for any overrides that the patch takes', async () => {
  const block = { requests: { cpu: '2' }, limits: { cpu: '3' } };
  const pod = (name, names, init) =>
    deployment(
      name,
      names.map((each) => container(each, block)),
      [container(init, block)],
    );
  const next = csv([pod('ab', ['ab', 'ba', 'aba'], 'b'), pod('ba', ['ab', 'b', 'aba'], 'ba')]);
  const pattern = fc.constantFrom('*', 'ab', 'ba', 'a*', '*a', '*b*', 'b*');
  const amounts = (...values) => fc.record({ cpu: fc.constantFrom(...values) }, { requiredKeys: [] });
  const values = amounts('1', '4', '5', null);
  const override = fc.record({ container: pattern, deployment: pattern, requests: values, limits: values });
  const carried = fc.option(fc.record({ requests: amounts('1', '4'), limits: amounts('4', '6') }));
  let compared = 0;
  const property = fc.asyncProperty(
    fc.array(override, { minLength: 1, maxLength: 4 }),
    carried,
    async (overrides, resources) => {
      const others = [subscription({ resources })];
      const { status, body } = await post('/v1/csv/patch', { manifests: [next, ...others], overrides });
      if (status !== 200) return void expect(body.detail).toMatch(/sets nothing|above/);
      await expectSameAsPatch({ current: next, next, others, overrides });
      compared += 1;
    },
  );
  await fc.assert(property, SEEDED);
  expect(compared).toBeGreaterThan(50);
});

test.each([
  ['demo.v1.0.0', ['demo.v10.2.0-rc1', 'demo.2.0.0'], ['demo-x.v1.0.0', 'demo.vault.v1.0.0', 'demox.v1.0.0']],
  ['demo-v1.0.0', ['demo-v12.0.0', 'demo.v2.0.0'], ['demo-v2.v1.0.0', 'demo-vault-v1.0.0']],
  ['a.b.v1.0.0', ['a.b.v2.0.0'], ['a-b.v1.0.0']],
  ['demo', ['demo', 'demo.v1.0.0'], ['demo-x']],
])('the policy for %s reaches %j, and not %j', async (name, own, foreign) => {
  const { manifests } = await fixOf({ current: single(name), overrides: LESS_CPU }, KYVERNO);
  const changed = [];
  for (const each of [...own, ...foreign]) {
    if ((await simulated(manifests, single(each))).patch.length > 0) changed.push(each);
  }
  expect(changed).toEqual(own);
});

const askFor = (names) => {
  const manifests = [
    csv(
      names.map((name) => deployment(name, [container('manager')])),
      'demo.v1.2.3',
    ),
  ];
  return ask('/v1/csv/policy', { manifests, overrides: [{ ...LESS_CPU[0], deployment: names[0] }], ...KYVERNO });
};

test.each([
  [['demo-v1.2.3'], 'demo-v*'],
  [['demo-1-2-3-manager'], 'demo-*-manager'],
  [['demo-v1.2'], 'demo-v*'],
  [['demo-1.2.3', 'demo-webhook'], 'demo-*.*.*'],
  [['k10-11.2.3'], 'k10-11.2.3'],
])('the first of the deployments %j is matched as %s', async (names, pattern) => {
  expect(JSON.stringify((await askFor(names)).results[0].manifests)).toContain(`'${pattern}'`);
});

test('a version is not widened to a pattern that reaches other deployments', async () => {
  const report = await askFor(['demo-1.2.3', 'demo-webhook-1.2.3']);
  expect([findingsOf(report, 'csv-engine-unsuitable').length, report.results]).toEqual([1, []]);
});
