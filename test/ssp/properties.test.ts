import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ask } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { SEEDED } from '../support/property.js';
import { MERGE } from '../support/texts.js';
import { config, EXTRACT, layersArbitrary, merge, patchesOf, valuesArbitrary } from './support.js';

const values = valuesArbitrary();
const service = fc.tuple(values, layersArbitrary()).map(([base, layers]) => [config(base), ...patchesOf(layers)]);

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const unlocated = (value) => JSON.stringify(value, (key, each) => (key === 'location' ? undefined : each));

/** The rules of merging, one layer at a time. */
function layOver(lower, upper, base) {
  const merged = { ...lower };
  for (const [key, value] of Object.entries(upper)) {
    const shipped = isMap(base) ? base[key] : undefined;
    if (value === null && shipped !== undefined && shipped !== null) continue;
    merged[key] = isMap(value) ? layOver(isMap(merged[key]) ? merged[key] : {}, value, shipped) : value;
  }
  return merged;
}

function leafPointers(map, prefix = '') {
  return Object.entries(map).flatMap(([key, value]) => {
    const pointer = `${prefix}/${key.replaceAll('/', '~1')}`;
    return isMap(value) && Object.keys(value).length > 0 ? leafPointers(value, pointer) : [pointer];
  });
}

function permutations(items) {
  if (items.length < 2) return [items];
  return items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), SEEDED);

test('results do not depend on input order', () => {
  const shuffled = service.chain((all) =>
    fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
  );
  return holds(shuffled, async ([manifests, others]) => {
    expect(unlocated((await merge(others)).results)).toBe(unlocated((await merge(manifests)).results));
  });
});

test('JSON and YAML give the same report, and values as text the same results', () =>
  holds(service, async (manifests) => {
    const report = await ask(MERGE, manifests);
    expect(unlocated(await ask(MERGE, yamlOf(...manifests)))).toBe(unlocated(report));
    const asText = manifests.map((each) => ({
      ...each,
      spec: { ...each.spec, customvalues: yamlOf(each.spec.customvalues) },
    }));
    expect(unlocated((await ask(MERGE, asText)).results)).toBe(unlocated(report.results));
  }));

test('values are the layers laid over each other, and provenance has each leaf once', () =>
  holds(values, layersArbitrary(), async (base, layers) => {
    const { result } = await merge([config(base), ...patchesOf(layers)]);
    const sorted = layers.toSorted(([left], [right]) => (left ?? 0) - (right ?? 0));
    expect(result.values).toEqual(sorted.reduce((lower, [, upper]) => layOver(lower, upper, base), base));
    expect(result.provenance.map(({ pointer }) => pointer)).toEqual(leafPointers(result.values));
  }));

test('without a conflict, every order that the platform may choose gives the same values', async () => {
  let reordered = 0;
  await holds(values, layersArbitrary(valuesArbitrary({ keys: ['a', 'b'] })), async (base, layers) => {
    const { result } = await merge([config(base), ...patchesOf(layers)]);
    fc.pre(result.conflicts.length === 0 && layers.length > 1);
    for (const candidate of permutations(layers)) {
      const orders = candidate.map(([order]) => order).filter((order) => order !== null);
      if (orders.some((order, index) => order < orders[index - 1])) continue;
      if (candidate[0] !== layers[0] && Object.keys(candidate[0][1]).some((key) => key in layers[0][1])) reordered += 1;
      expect(candidate.reduce((lower, [, upper]) => layOver(lower, upper, base), base)).toEqual(result.values);
    }
  });
  // Layers that share no key would agree in any order.
  expect(reordered).toBeGreaterThan(20);
});

test('for edits that remove nothing, the extracted patch over the shipped config gives the edited values', () =>
  holds(values, values, async (shipped, edits) => {
    const edited = layOver(shipped, edits, shipped);
    const report = await ask(EXTRACT, { manifests: [config(edited)], previous: [config(shipped)] });
    expect(report.findings).toEqual([]);
    expect((await merge([config(shipped), ...report.results[0].manifests])).result.values).toEqual(edited);
  }));
