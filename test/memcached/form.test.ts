import Form from '@rjsf/core';
import validator from '@rjsf/validator-ajv8';
import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { run } from '../../src/index.js';
import { post } from '../support/api.js';
import { SEEDED } from '../support/property.js';
import { classSpecs } from './arbitraries.js';
import { cache, cacheClass, many, OPTIONS, policy, ruled, zoned } from './support.js';

const KIB = 1024;
const MIB = KIB * KIB;

function specOf({ cores, memory, coreFraction, topology, groupSize, ...configuration }) {
  const group = (topology ?? groupSize) && { topology, size: groupSize };
  return { instance: { cpu: { cores, coreFraction }, memory: { size: memory } }, group, configuration };
}

const reportFor = (classSpec, picked) =>
  run('memcachedOptions', { manifests: [cacheClass(classSpec)], class: 'small', given: specOf(picked) });
const formFor = (classSpec, picked = {}) => reportFor(classSpec, picked).results[0];

function deployable(classSpec, specs) {
  const instances = specs.map((spec, index) => cache(spec, `cache-${index}`));
  const { results } = run('memcachedValidate', { manifests: [cacheClass(classSpec), ...instances] });
  return results.map((result) => result.deployable);
}

/** Sizes become bytes, so that spellings do not matter. */
function plain(value) {
  const [, number, unit] = /^(\d+)([KMG])i$/.exec(value) ?? [];
  return unit ? number * KIB ** ('KMG'.indexOf(unit) + 1) : value;
}

function offered(choice) {
  if (choice.values) return choice.values.map(plain);
  return (choice.ranges ?? [choice]).flatMap((range) => {
    const [min, max, step] = [range.min, range.max, range.step].map(plain);
    return many(Math.min((max - min) / step + 1, 5000), (index) => min + index * step);
  });
}

test('any offered choices, picked in any order, end in a deployable instance', () => {
  let finished = 0;
  const fields = [
    'cores',
    'memory',
    'coreFraction',
    'topology',
    'groupSize',
    'maxItemSize',
    'slabMinSize',
    'lockMemory',
  ];
  const orders = fc.shuffledSubarray(fields, { minLength: fields.length });
  const property = fc.property(classSpecs, orders, fc.infiniteStream(fc.nat()), (classSpec, order, dice) => {
    const picked = {};
    let form = formFor(classSpec);
    fc.pre(form.spec !== null);
    for (const field of order) {
      const values = form.choices[field] ? offered(form.choices[field]) : [];
      if (values.length === 0) continue;
      picked[field] = values[dice.next().value % values.length];
      form = formFor(classSpec, picked);
      expect(deployable(classSpec, [form.spec ?? {}])).toEqual([true]);
    }
    expect(deployable(classSpec, [specOf(picked)])).toEqual([true]);
    finished += 1;
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 });
  expect(finished).toBe(40);
});

test('no value of a deployable instance is left out, whichever of its others are given', () => {
  let compared = 0;
  const candidate = fc.record({
    cores: fc.integer({ min: 1, max: 8 }),
    memory: fc.integer({ min: 1, max: 14 }).map((count) => count * 128 * MIB),
    coreFraction: fc.constantFrom('5%', '10%', '25%', '100%'),
    maxItemSize: fc.constantFrom(undefined, MIB / 2, 2 * MIB, 3 * MIB),
    slabMinSize: fc.constantFrom(undefined, undefined, 'Short', 'Long'),
    groupSize: fc.constantFrom(undefined, 1, 3),
  });
  const candidates = fc.array(candidate, { minLength: 200, maxLength: 200 });
  const kept = fc.subarray(['cores', 'memory', 'coreFraction', 'maxItemSize', 'groupSize']);
  const property = fc.property(classSpecs, candidates, kept, (classSpec, instances, givenFields) => {
    const verdicts = deployable(classSpec, instances.map(specOf));
    const instance = instances.find((_, index) => verdicts[index]);
    fc.pre(instance !== undefined);
    const { choices } = formFor(classSpec, Object.fromEntries(givenFields.map((field) => [field, instance[field]])));
    for (const [field, value] of Object.entries(instance).filter(([, each]) => each !== undefined)) {
      expect(offered(choices[field]), field).toContain(value);
      compared += 1;
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 });
  expect(compared).toBeGreaterThan(120);
});

test.each([
  ['a long range', {}, { min: '256Mi', max: '8Gi', step: '1Mi' }],
  ['a bound in a rule', ruled('instance.memory.size <= 1500 * 1048576'), { min: '256Mi', max: '1500Mi', step: '1Mi' }],
  ['a step in a rule', ruled('instance.memory.size % 67108864 == 0'), { min: '256Mi', max: '8Gi', step: '64Mi' }],
  [
    'a gap',
    ruled('instance.memory.size != 1073741824'),
    {
      min: '256Mi',
      max: '8Gi',
      ranges: [
        { min: '256Mi', max: '1023Mi', step: '1Mi' },
        { min: '1025Mi', max: '8Gi', step: '1Mi' },
      ],
    },
  ],
  [
    'too many values to try',
    { sizingPolicies: [policy(1, 4, { max: '1Ti' })], ...ruled('instance.memory.size <= 300000 * 1048576') },
    { min: '256Mi', max: '300000Mi', step: '1Mi', sampled: true },
  ],
])('memory with %s', (_, classSpec, expected) => {
  expect(formFor(classSpec).choices.memory).toEqual(expected);
});

test('a list called coreFractions counts too', () => {
  const sizingPolicies = [policy(1, 4, {}, { coreFractions: [50, '10%'] })];
  expect(formFor({ sizingPolicies }).choices.coreFraction).toEqual({ values: ['10%', '50%'] });
});

test('given values that cannot be had get a warning, and the choices show the way out', () => {
  const { findings, results } = reportFor({}, { cores: 9 });
  expect(findings[0].rule).toBe('memcached-no-choice');
  expect(results[0]).toMatchObject({
    spec: null,
    choices: { cores: { values: [1, 2, 3, 4] }, memory: { values: [] } },
  });
});

test.each([
  [{ instnace: {} }, /instnace/],
  [{ instance: { memory: { size: 'lots' } } }, /given\.instance\.memory\.size/],
])('a wrong given, %j, is refused with its place', async (given, place) => {
  expect(await post(OPTIONS, { given })).toMatchObject({ status: 400, body: { detail: expect.stringMatching(place) } });
});

test('react-jsonschema-form draws plain selects, and its defaults deploy', () => {
  const overridableConfiguration = ['maxItemSize', 'slabMinSize', 'lockMemory'];
  const classSpec = { overridableConfiguration, ...zoned(['a', 'b'], ['TransZonal']) };
  const { formSchema: schema, choices } = formFor(classSpec, { cores: 2, groupSize: 2 });
  const page = renderToStaticMarkup(createElement(Form, { schema, validator }));
  expect(Array.from(page.matchAll(/<select id="root_(\w+)"/g), ([, field]) => field)).toEqual(Object.keys(choices));
  expect(page).not.toContain('<input');

  const defaults = Object.fromEntries(Object.entries(schema.properties).map(([field, each]) => [field, each.default]));
  expect(validator.validateFormData(defaults, schema).errors).toEqual([]);
  expect(deployable(classSpec, [specOf(defaults)])).toEqual([true]);
});
