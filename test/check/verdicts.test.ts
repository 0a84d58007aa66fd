// No "ok" without saying what was looked at.
import { expect, test } from 'vitest';
import { cache, cacheClass } from '../memcached/support.js';
import { ask, post } from '../support/api.js';

const gadget = { apiVersion: 'example.com/v1', kind: 'Gadget', metadata: { name: 'one' } };
const tooBig = cache({ cores: 9 }, 'big');
const overriding = cache({ configuration: { lockMemory: true } }, 'locked');
const manifests = [cacheClass(), tooBig, overriding, cache({ memcachedClassName: 'gone' }), gadget];

test('a result says who checked it, or why nobody did', async () => {
  const { results } = await ask('/v1/check', manifests);
  expect(results.map(({ checkedBy }) => checkedBy)).toEqual([['lotse'], ['lotse'], ['lotse'], ['lotse'], []]);
  expect(results.filter(({ reason }) => reason).map(({ verdict }) => verdict)).toEqual(['skipped']);
});

test('the filter by rule narrows results and findings, and not the counts', async () => {
  expect(await ask('/v1/check?rules=memcached-override', manifests)).toMatchObject({
    counts: { valid: 1, invalid: 2, pending: 1, skipped: 1 },
    findings: [{ rule: 'memcached-override' }],
    results: [{ resource: { name: 'locked' } }],
  });
});

test('a misspelt rule is refused, since it would show nothing', async () => {
  const { status, body } = await post('/v1/check?rules=memcached-overide', manifests);
  expect([status, body.detail]).toEqual([400, expect.stringContaining('memcached-override')]);
});

test('a finding has the same hint in a scope as alone', async () => {
  const files = [{ name: 'clusters/prod/all.json', content: JSON.stringify([cacheClass(), tooBig]) }];
  const [alone] = (await ask('/v1/check', { files })).findings;
  const [inScope] = (await ask('/v1/check', { files, scopes: ['clusters/*'] })).findings;
  expect(alone.hint).toContain('1 to 4 cores');
  expect(inScope).toEqual({ ...alone, scope: 'clusters/prod' });
});

test('JUnit fails the case with an error that counts, and not the one with an ignored error', async () => {
  for (const path of ['/v1/check', '/v1/memcached/validate']) {
    const { text } = await post(`${path}?format=junit&ignore=memcached-sizing`, manifests);
    expect(Array.from(text.matchAll(/name="([^"]*)"[^>]*><failure/g), ([, name]) => name)).toEqual([
      'Memcached shop/locked',
    ]);
  }
});
