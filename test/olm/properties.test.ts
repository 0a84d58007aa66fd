import fc from 'fast-check';
import yaml from 'js-yaml';
import { expect, test } from 'vitest';
import { ask, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { SEEDED } from '../support/property.js';
import { container, csv, deployment, subscription } from './builders.js';
import { patched } from './strict-patch.js';

const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const amounts = (cpus, memories) =>
  some({ cpu: fc.constantFrom(...cpus, null), memory: fc.constantFrom(...memories, null) });
const anyAmounts = amounts(['10m', '0.4', '400m', 1, '2'], ['64Mi', '1Gi', '1024Mi', '3G']);
const block = some({ requests: fc.option(anyAmounts), limits: fc.option(anyAmounts) });

const containers = (names, minLength) =>
  fc
    .shuffledSubarray(names, { minLength })
    .chain((chosen) =>
      fc.tuple(
        ...chosen.map((name) =>
          fc.oneof(block, block, fc.constantFrom(undefined, null)).map((each) => container(name, each)),
        ),
      ),
    );
const deploymentNamed = (name) =>
  fc
    .tuple(containers(['manager', 'proxy'], 2), containers(['setup', 'migrate'], 0))
    .map(([main, initContainers]) => deployment(name, main, { initContainers }));

// Requests stay below limits, which would be a 400, and still cross the values of the CSV.
const override = fc
  .tuple(
    fc.constantFrom('manager', 'proxy', 'm*', '*'),
    fc.constantFrom(undefined, 'two'),
    amounts(['5m', '400m', 0.5], ['32Mi', '512Mi']),
    amounts(['500m', 1, '4'], ['512Mi', '1Gi']),
  )
  .map(([container, deployment, requests, limits]) => ({ container, deployment, requests, limits }))
  .filter(({ requests, limits }) => Object.keys({ ...requests, ...limits }).length > 0);

const cases = fc.record({
  found: fc.tuple(deploymentNamed('one'), deploymentNamed('two')).map((deployments) => csv(deployments)),
  sub: fc.option(block).map((resources) => subscription({ resources })),
  overrides: fc.array(override, { minLength: 1, maxLength: 3 }),
});

const holds = (check) => () => fc.assert(fc.asyncProperty(cases, fc.integer({ min: 6, max: 13 }), check), SEEDED);
const askPatch = (manifests, overrides, include = []) => ask('/v1/csv/patch', { manifests, overrides, include });

test('a patch and its undo give the original', async () => {
  const seen = { changed: 0, overridden: 0 };
  await holds(async ({ found, sub, overrides }) => {
    const [result] = (await askPatch([found, sub], overrides, ['patchedManifest'])).results;
    seen.changed += Number(result.patch.length > 0);
    seen.overridden += Number(result.subscriptionPatch.length > 0);
    expect(patched(found, result.patch)).toEqual(result.patchedManifest);
    expect(patched(result.patchedManifest, result.undo)).toStrictEqual(found);
    expect(patched(patched(sub, result.subscriptionPatch), result.subscriptionUndo)).toEqual(sub);
  })();
  expect(Math.min(seen.changed, seen.overridden)).toBeGreaterThan(50);
});

test(
  'a second patch is empty, and nothing drifts',
  holds(async ({ found, sub, overrides }) => {
    const [first] = (await askPatch([found, sub], overrides)).results;
    const manifests = [patched(found, first.patch), patched(sub, first.subscriptionPatch)];
    const [second] = (await askPatch(manifests, overrides)).results;
    expect(second).toMatchObject({ changed: false, patch: [], undo: [], changes: [] });
    expect(second.totals.before).toEqual(first.totals.after);
    expect((await ask('/v1/csv/drift', { manifests, overrides })).ok).toBe(true);
  }),
);

test(
  'JSON and YAML give the same results',
  holds(async ({ found, sub, overrides }) => {
    const fromJson = await askPatch([found, sub], overrides, ['patchedManifest']);
    const fromYaml = await askPatch(yamlOf(found, sub), overrides, ['patchedManifest']);
    expect([fromYaml.results, rulesOf(fromYaml)]).toEqual([fromJson.results, rulesOf(fromJson)]);
  }),
);

test(
  'patchedYaml is spliced in any layout, and reads back as patchedManifest',
  holds(async ({ found, sub, overrides }, flowLevel) => {
    const list = { kind: 'List', items: [found] };
    const texts = [
      yaml.dump(found, { flowLevel }),
      yaml.dump(found, { indent: 4, styles: { '!!null': 'empty' } }),
      yaml.dump(list, { noArrayIndent: true, flowLevel: flowLevel + 2 }),
      JSON.stringify(list, null, 2),
    ];
    for (const text of texts) {
      const report = await askPatch([text, sub], overrides, ['patchedManifest', 'patchedYaml']);
      expect(rulesOf(report)).not.toContain('csv-yaml-rewritten');
      expect(yaml.load(report.results[0].patchedYaml)).toEqual(report.results[0].patchedManifest);
    }
  }),
);
