import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ask } from '../../support/api.js';
import { SEEDED } from '../../support/property.js';
import { csvWith, SIMULATE } from './support.js';

const amounts = (extra) =>
  fc.record(
    { cpu: fc.constantFrom('100m', '800m', '1', 2, ...extra), memory: fc.constantFrom('64Mi', '1Gi', '1G', ...extra) },
    { requiredKeys: [] },
  );
const blocks = fc.record({ requests: amounts([]), limits: amounts([]) }, { requiredKeys: [] });
const containers = fc
  .tuple(
    fc.shuffledSubarray(['manager', 'proxy', '1h'], { minLength: 3 }),
    fc.array(fc.option(blocks, { nil: undefined }), { minLength: 3 }),
  )
  .map(([names, resources]) => names.map((name, index) => ({ name, resources: resources[index] })));
const overrides = fc
  .tuple(fc.constantFrom('manager', '*', 'pro*', '1h'), fc.constantFrom('requests', 'limits'), amounts([null]))
  .filter(([, , values]) => Object.keys(values).length > 0)
  .map(([container, section, values]) => [{ container, [section]: values }]);

/** Kyverno may write a whole number as text, where the patch leaves it alone. */
const amountsOf = ({ patchedManifest }) =>
  patchedManifest.spec.install.spec.deployments[0].spec.template.spec.containers.map(({ resources }) =>
    ['requests', 'limits'].map((section) => ['cpu', 'memory'].map((name) => String(resources?.[section]?.[name]))),
  );

const ENGINES = ['kyverno', 'kyverno-cel', 'native'];

test.each(ENGINES)(
  'a policy for %s gives the next version what /v1/csv/patch gives it, and only once',
  async (engine) => {
    const check = async (oldContainers, nextContainers, overrides) => {
      const asked = { overrides, namespace: 'demo' };
      const include = ['patchedManifest'];
      const next = csvWith(nextContainers, { name: 'demo.v2.0.0' });
      const made = await ask('/v1/csv/policy', { ...asked, engine, manifests: [csvWith(oldContainers)] });
      const simulate = (csv) => ask(SIMULATE, { include, manifests: [...made.results[0].manifests, csv] });
      const simulated = await simulate(next);
      const patched = await ask('/v1/csv/patch', { ...asked, include, manifests: [next] });
      // In CEL, to remove what no container has is an empty patch.
      const mayBeIdle = engine !== 'kyverno' && simulated.results[0].patch.length === 0;
      const allowed = ['policy-breaks-csv', ...(mayBeIdle ? ['policy-no-effect'] : [])];
      expect(simulated.findings.filter(({ rule }) => !allowed.includes(rule))).toEqual([]);
      expect(amountsOf(simulated.results[0])).toEqual(amountsOf(patched.results[0]));
      expect(simulated.results[0].totals.after).toEqual(patched.results[0].totals.after);
      expect((await simulate(simulated.results[0].patchedManifest)).results[0].patch).toEqual([]);
    };
    await fc.assert(fc.asyncProperty(containers, containers, overrides, check), SEEDED);
  },
);
