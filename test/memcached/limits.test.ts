import { expect, test } from 'vitest';
import { ask, post, rulesOf } from '../support/api.js';
import { CHECK, VALIDATE } from '../support/texts.js';
import { cache, cacheClass, many, policy, requiring, ruled, term } from './support.js';

const HUNDRED = `[${many(100, (index) => index)}]`;
const COSTLY = `${HUNDRED}.all(a, ${HUNDRED}.all(b, a + b < instance.memory.size))`;
const fleet = (count, specOf) => many(count, (index) => cache(specOf(index), `cache-${index}`));

async function expectRefused(body, detail) {
  expect((await post(VALIDATE, body)).body).toMatchObject({ status: 413, detail: expect.stringContaining(detail) });
}

test('10,000 different invalid instances each get a verdict and a suggestion', async () => {
  const instances = fleet(10_000, (index) => ({
    memcachedClassName: 'default',
    cores: 11 + index,
    size: `${400 + index}Mi`,
  }));
  const { results, summary } = await ask(VALIDATE, instances);
  expect([summary.error, results.filter(({ suggestedPatch }) => suggestedPatch).length]).toEqual([10_000, 10_000]);
  expect((await ask(CHECK, instances)).summary.error).toBe(10_000);
});

test('a costly rule is paid for once per set of values, until the work runs out', async () => {
  const found = cacheClass(ruled(COSTLY));
  expect((await ask(VALIDATE, [found, ...fleet(1000, (index) => ({ cores: 1 + (index % 4) }))])).ok).toBe(true);
  await expectRefused([found, ...fleet(1000, (index) => ({ size: `${256 + index}Mi` }))], 'steps of work');
});

test('a rule past its own cost limit makes the instance invalid, and costs no other its verdict', async () => {
  const found = cacheClass(ruled(`${HUNDRED}.all(c, ${COSTLY})`));
  const report = await ask(VALIDATE, [found, cache(), cache({ memcachedClassName: 'default', cores: 9 }, 'other')]);
  expect(report.results).toMatchObject([{ verdict: 'invalid', suggestedPatch: null }, { verdict: 'valid' }]);
});

test('all different rules together may have 64 KiB', async () => {
  const classes = (textOf) => many(17, (index) => cacheClass(ruled(`"${textOf(index)}" != ""`), `class-${index}`));
  expect(
    (
      await ask(
        VALIDATE,
        classes(() => 'a'.repeat(4000)),
      )
    ).ok,
  ).toBe(true);
  await expectRefused(
    classes((index) => 'a'.repeat(4000) + index),
    '64 KiB',
  );
});

test('classes by instances ends the suggestions, never the verdicts', async () => {
  const classes = many(1000, (index) => cacheClass({ sizingPolicies: [policy(1, 1)] }, `class-${index}`));
  const report = await ask(VALIDATE, [
    ...classes,
    ...fleet(900, (index) => ({ memcachedClassName: 'class-0', cores: 2 + index })),
  ]);
  expect([report.summary.error, report.summary.note, report.results.length]).toEqual([900, 1001, 900]);
  expect(report.results.at(-1).suggestedPatch).toBeNull();
});

test('terms by terms stop at the limit on replies, and /v1/check needs no product', async () => {
  const terms = requiring(...many(1500, (index) => term(`key-${index}`)));
  await expectRefused([cacheClass(terms), cache(terms)], 'bytes in a reply');
  expect(rulesOf(await ask(CHECK, [cacheClass(terms), cache(terms)]))).toEqual([
    'class-safety-rules-missing',
    'memcached-no-headroom',
  ]);
});

test('a result repeats only the first 100 malformed fields', async () => {
  const { summary, results } = await ask(VALIDATE, cache({ tolerations: many(500, () => 1) }));
  expect([summary.error, results[0].messages.length]).toEqual([500, 100]);
});

test('selectors count towards the checked fields of a manifest', async () => {
  const nodeSelector = Object.fromEntries(many(26_000, (index) => [`key-${index}`, 1]));
  await expectRefused(cache({ nodeSelector }), 'checked fields');
});
