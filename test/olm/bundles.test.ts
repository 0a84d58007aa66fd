// `check` and `simulate` judge a bundle by what it will run with, and not by what it says.
import { describe, expect, test } from 'vitest';
import { apiWith, ask, rulesOf } from '../support/api.js';
import { manifest, yamlOf } from '../support/manifests.js';
import { limitRange } from './builders.js';
import { bundle, extension, LESS_CPU, operator, subscriptionOf, wanted } from './cluster-builders.js';

const MORE_MEMORY = [{ container: 'manager', requests: { memory: '1Gi' } }];
const next = bundle('demo');
const rulesFor = async (manifests, path = '/v1/check') => rulesOf(await ask(path, manifests));

async function policyFor(overrides, engine = 'native') {
  const report = await ask(`/v1/csv/policy?engine=${engine}`, [operator('demo'), wanted('demo', overrides)]);
  return report.results[0].manifests;
}

describe.each([
  ['too much memory', MORE_MEMORY, { default: { memory: '256Mi' } }, ['csv-resources-refused']],
  ['the CPU down to what is allowed', LESS_CPU, { max: { cpu: '500m' } }, []],
])('a LimitRange sees the fix that gives %s', (_, overrides, limit, rules) => {
  const [range, subscription] = [limitRange(limit), subscriptionOf('demo', undefined)];

  test.each([
    ['its OperatorResources', [wanted('demo', overrides)]],
    ['its Subscription', [subscription]],
    ['both', [wanted('demo', overrides), subscription]],
  ])('by a policy, with the namespace from %s', async (_, others) => {
    expect(await rulesFor([next, range, ...others, ...(await policyFor(overrides))])).toEqual(rules);
  });

  test('by the webhook', async () => {
    expect(await rulesFor([next, range, subscription, wanted('demo', overrides, { engine: 'webhook' })])).toEqual(
      rules,
    );
  });

  test('in simulate', async () => {
    const manifests = [next, range, ...(await policyFor(overrides))];
    expect(await rulesFor(manifests, '/v1/csv/simulate?namespace=ops')).toEqual(rules);
  });
});

test('where nothing else names a namespace, the policy does', async () => {
  const anywhere = wanted('demo', LESS_CPU, {}, { namespace: undefined });
  expect(await rulesFor([next, anywhere, ...(await policyFor(LESS_CPU))])).toEqual([]);
});

test.each([
  ['another-policy', ['csv-drift']],
  ['demo-resources-in-ops', ['policy-not-evaluated']],
])('a PolicyException for %s never hides an outdated policy', async (policyName, rules) => {
  const spec = { exceptions: [{ policyName, ruleNames: ['*'] }], match: { any: [{ resources: { kinds: ['*'] } }] } };
  const exception = manifest('kyverno.io/v2', 'PolicyException', { name: 'free', namespace: 'kyverno' }, { spec });
  const others = [exception, next, ...(await policyFor(MORE_MEMORY, 'kyverno'))];
  expect(await rulesFor([wanted('demo'), ...others])).toEqual(rules);
  const site = apiWith({ env: { LOTSE_PUBLIC: 'true' }, context: [{ name: 'site.yaml', content: yamlOf(...others) }] });
  expect(rulesOf(await site.ask('/v1/check', wanted('demo')))).toEqual(rules);
});

test("a repository without an extension's Deployments gets only a note", async () => {
  expect(await rulesFor([extension('demo'), wanted('demo')])).toEqual(['operator-resources-unused']);
});

test('a bundle is held in each namespace that subscribes to it', async () => {
  const here = [subscriptionOf('demo', undefined), wanted('demo'), ...(await policyFor(LESS_CPU))];
  const far = [subscriptionOf('demo', undefined, 'far'), wanted('demo', LESS_CPU, {}, { namespace: 'far' })];
  expect(await rulesFor([next, ...here])).toEqual([]);
  expect(await rulesFor([next, ...here, ...far])).toEqual(['csv-drift']);
});
