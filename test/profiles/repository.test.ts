import { describe, expect, test } from 'vitest';
import { apiWith, ask, post } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { cacheText, stream } from '../support/texts.js';
import * as p from './support.js';

const { CHECK, CONFIG_MAP, complaints, object, POD, profile, secret } = p;
const verdictsOf = ({ results }) => results.map(({ resource, verdict }) => `${resource.kind} ${verdict}`);
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('/v1/check', () => {
  test('a profile with an incorrect Secret is pending', async () => {
    expect(verdictsOf(await ask('/v1/check', [profile('platform'), secret({ a: POD })]))).toEqual([
      'ClusterProfile pending',
      'Secret invalid',
      'Pod valid',
    ]);
  });

  test('judges the roles that feed the grant, and no others', async () => {
    const roles = [p.role('a', p.AGGREGATED, p.creates('', 'pods')), p.role('b', {}, { rules: 1 })];
    const report = await ask('/v1/check', [...roles, profile('platform'), secret({ a: POD })]);
    expect(verdictsOf(report).slice(0, 3)).toEqual([
      'ClusterRole valid',
      'ClusterRole skipped',
      'ClusterProfile valid',
    ]);
  });

  test('judges the manifests inside, in a scope of their own', async () => {
    const report = await ask('/v1/check', [profile('client'), secret({ a: cacheText({ cores: 99 }) })]);
    expect(report.findings[0]).toMatchObject({ rule: 'memcached-sizing', scope: 'profile/edge/client' });
  });

  test('follows Secrets within Secrets up to a limit', async () => {
    const nested = (levels) =>
      levels === 0 ? cacheText({ cores: 99 }) : yamlOf(profile('client'), secret({ a: nested(levels - 1) }));
    expect(complaints(await ask('/v1/check', nested(4)))).toEqual(['memcached-sizing']);
    expect((await post('/v1/check', nested(5))).body).toMatchObject({
      code: 'limit-exceeded',
      detail: expect.stringContaining('4 levels'),
    });
  });
});

describe('with a site context', () => {
  const content = yamlOf(
    p.defaultProfile({ timeZone: 'UTC', kubelet: { maxPods: 110 } }),
    profile('platform', p.TEAM, 'site'),
    secret({ a: `${POD}spec: {password: hunter2}` }, { name: 'site' }),
    secret({ a: 'a: "{{ hunter2 }}"\n hunter2: [' }, { name: 'broken', labels: { [p.MARKER]: '', team: 'b' } }),
    p.role('pods', p.AGGREGATED, p.creates('', 'pods')),
  );
  const site = apiWith({ env: { LOTSE_PUBLIC: 'true' }, context: [{ name: 'site.yaml', content }] });

  test('a profile can be named, and takes the roles and the defaults', async () => {
    expect((await site.ask(`${CHECK}?profile=site`, '')).results).toMatchObject([
      { ready: true, effectiveSpec: { timeZone: 'UTC' } },
    ]);
  });

  test('the values of its Secrets never come out, and those of the request do', async () => {
    const body = [profile('client', {}), secret({ a: CONFIG_MAP })];
    for (const format of ['json', 'text']) {
      expect((await site.post(`${CHECK}?include=manifests&format=${format}`, body)).text).not.toContain('hunter2');
    }
    const { objects } = (await site.ask(`${CHECK}?include=manifests`, body)).results[0];
    expect(objects.map(({ secret, manifest }) => [secret, manifest?.kind])).toEqual([
      ['extras', 'ConfigMap'],
      ['site', undefined],
    ]);
  });

  test('build uses its roles', async () => {
    expect((await site.ask(p.BUILD, { name: 'edge', platform: POD })).results[0].ready).toBe(true);
  });

  test.each([
    ['a Secret that it picks', secret({ a: object('v1', 'Service') }), ['profile-permission-denied']],
    ['a role that it needs', p.role('pods', p.AGGREGATED, p.creates('', 'nodes')), ['profile-permission-denied']],
    [
      'a role that is deleted',
      { manifests: [], previous: [p.role('pods', p.AGGREGATED, p.creates('', 'pods'))] },
      ['profile-permission-denied'],
    ],
    ['a role that loses its label', p.role('pods', {}, p.creates('', 'pods')), ['profile-permission-denied']],
    ['a Secret that loses its labels', secret({ a: POD }, { name: 'site', labels: {} }), ['profile-no-secrets']],
    ['an unrelated role', p.role('other', {}, p.creates('', 'pods')), ['nothing-checked']],
    ['something unrelated', secret({ a: '[' }, { labels: { team: 'c' } }), ['nothing-checked']],
  ])('/v1/check follows a change to its profiles: %s', async (_name, manifest, rules) => {
    expect(complaints(await site.ask('/v1/check', manifest)).slice(0, 1)).toEqual(rules);
  });
});

describe('products are bounded', () => {
  const named = (index) => object('v1', 'ConfigMap', `c${index}`);
  const profiles = (count) => many(count, (index) => profile('client', p.TEAM, `p${index}`));
  const entries = p.profileWith({ customManifests: many(2000, () => p.entry('client')) });
  const large = secret({ a: stream(...many(3000, named)) });

  test.each([
    ['profiles by Secrets', [...profiles(1500), ...many(1500, (n) => secret({ a: named(n) }, { name: `s${n}` }))]],
    ['profiles by objects', [...profiles(1500), large]],
    ['entries by objects', [entries, large]],
  ])('%s', async (_name, body) => {
    for (const path of [CHECK, '/v1/check']) expect((await post(path, body)).body.code).toBe('limit-exceeded');
  });
});
