import { expect, test } from 'vitest';
import { apiWith, ask, findingsOf, post, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { CHECK, VALIDATE } from '../support/texts.js';
import { cache, cacheClass, findingsAbove, judge, policy, ruled } from './support.js';

test.each([
  [{ sizingPolicies: undefined }, 'invalid-field', 'sizingPolicies'],
  [{ topology: null }, 'invalid-field', 'topology'],
  [{ sizingPolicies: [policy(4, 1)] }, 'invalid-field', 'sizingPolicies/0/cores/min'],
  [{ sizingPolicies: [policy(1, 4, { min: '9Gi' })] }, 'invalid-field', 'sizingPolicies/0/memory/min'],
  [{ sizingPolicies: [policy(1, 4, { min: 'much' })] }, 'invalid-field', 'sizingPolicies/0/memory/min'],
  [{ sizingPolicies: [policy(1, 4, { step: 0 })] }, 'invalid-field', 'sizingPolicies/0/memory/step'],
  [{ sizingPolicies: [policy(1, 4, { step: 'big' })] }, 'invalid-field', 'sizingPolicies/0/memory/step'],
  [{ sizingPolicies: [policy(1, 4, {}, { coreFraction: [101] })] }, 'invalid-field', 'sizingPolicies/0/coreFraction/0'],
  [{ configuration: { threads: 0 } }, 'invalid-field', 'configuration/threads'],
  [{ overridableConfiguration: ['maxConnections'] }, 'invalid-field', 'overridableConfiguration/0'],
  [{ sizingPolicies: [policy(9, 9), policy(20, 30), policy(1, 9)] }, 'class-cores-overlap', 'sizingPolicies/0/cores'],
  [ruled('true', 'instance.cpu.cores'), 'class-rule-invalid', 'validations/1/rule'],
  [ruled('instance.cpu.core > 1'), 'class-rule-invalid', 'validations/0/rule'],
  [ruled(`"${'a'.repeat(5000)}" != ""`), 'class-rule-invalid', 'validations/0/rule'],
])('broken class %# leaves its instance pending', async (spec, rule, place) => {
  const report = await judge(spec, {});
  expect(findingsAbove(report)).toMatchObject([
    { rule, pointer: `/spec/${place}` },
    { rule: 'memcached-class-broken' },
  ]);
  expect(report.result.verdict).toBe('pending');
});

test('a malformed part does not hide the faults of the others', async () => {
  const spec = { configuration: { threads: 'many' }, sizingPolicies: [policy(1, 4), policy(2, 3)], ...ruled('(') };
  expect(rulesOf(await ask(VALIDATE, cacheClass(spec)))).toEqual([
    'invalid-field',
    'class-cores-overlap',
    'class-rule-invalid',
  ]);
});

test('the safety rules are known by what they do', async () => {
  const [half, positive, whole] = [
    'configuration.maxItemSize * 2 <= instance.memory.size',
    'configuration.maxItemSize >= 1048576',
    'configuration.maxItemSize % 524288 == 0',
  ];
  const notesOn = async (...rules) => findingsOf(await judge(ruled(...rules), {}), 'class-safety-rules-missing');
  expect(await notesOn(half, positive, whole)).toEqual([]);
  expect(await notesOn(half, positive)).toMatchObject([{ hint: expect.stringMatching(/^[^/>]*%[^/>]*$/) }]);
});

test.each([VALIDATE, CHECK])('%s compares classes with previous', async (path) => {
  const errorsAfter = async (...manifests) =>
    findingsAbove(await ask(path, { previous: [cacheClass(), cache()], manifests }), 'error');
  const relabelled = { ...cacheClass({ validations: null }), metadata: { name: 'small', labels: { a: 'b' } } };
  expect(await errorsAfter(relabelled, cache())).toEqual([]);
  expect(await errorsAfter(cacheClass({ sizingPolicies: [policy(1, 5)] }))).toMatchObject([
    { rule: 'class-immutable', pointer: '/spec/sizingPolicies/0/cores/max' },
  ]);
  expect(await errorsAfter(cache())).toMatchObject([{ rule: 'class-in-use', resource: { name: 'cache' } }]);
  expect(await errorsAfter(cacheClass({}, 'next'), cache({ memcachedClassName: 'next' }))).toEqual([]);
});

const content = yamlOf(cacheClass(), cacheClass({ sizingPolicies: [] }, 'broken'), cache({ cores: 4 }, 'resident'));
const site = apiWith({ env: { LOTSE_PUBLIC: 'true' }, context: [{ name: 'site.yaml', content }] });

test("the site context's classes are used, and not reported on", async () => {
  const report = await site.ask(VALIDATE, [cache(), cache({ memcachedClassName: 'broken' }, 'other')]);
  expect(report.results.map(({ verdict }) => verdict)).toEqual(['valid', 'pending']);
  expect(report.findings).toMatchObject([
    { rule: 'memcached-class-broken', hint: expect.stringContaining('sizing') },
    { rule: 'memcached-no-headroom', resource: { name: 'cache' } },
  ]);
});

test("a request with no instance asks about the site context's", async () => {
  const resident = { resource: { name: 'resident' }, verdict: 'invalid' };
  const narrowed = await site.ask(VALIDATE, cacheClass({ sizingPolicies: [policy(1, 2)] }));
  expect(narrowed.results).toMatchObject([resident]);
  expect((await site.ask(VALIDATE, cacheClass({}, 'unrelated'))).results).toEqual([]);
  expect((await site.ask(`${VALIDATE}?class=default`, '')).results).toMatchObject([{ verdict: 'valid' }]);
  expect(rulesOf(await site.ask(VALIDATE, { previous: [cacheClass()], manifests: [] }))).toContain('class-in-use');
});

test('a class option that names nothing never passes in silence', async () => {
  expect(rulesOf(await ask(`${VALIDATE}?class=smal`, [cacheClass(), cache()]))).toContain('memcached-class-not-found');
  const { body } = await post(`${VALIDATE}?class=smal`, cacheClass());
  expect(body).toMatchObject({ code: 'invalid-option', detail: expect.stringContaining('"small"') });
});
