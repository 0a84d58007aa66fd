import { describe, expect, test } from 'vitest';
import { ask, findingsOf, post, rulesOf } from '../support/api.js';
import { CHECK, CONFIG_MAP, complaints, defaultProfile, entry, profile, profileWith, secret } from './support.js';

const over = (defaults, spec) => ask(`${CHECK}?profile=edge`, [defaultProfile(defaults), profileWith(spec)]);

test.each([[{}], [null], [undefined], [{ customManifests: [] }], [{ timeZone: '', kubelet: {} }]])(
  'the spec %j is empty',
  async (spec) => {
    const report = await ask(CHECK, profileWith(spec));
    expect([complaints(report), report.results[0].ready]).toEqual([['profile-empty'], false]);
  },
);

test('the default profile is always ready', async () => {
  expect(await ask(CHECK, defaultProfile({}))).toMatchObject({ findings: [], results: [{ ready: true }] });
  expect(await ask(CHECK, defaultProfile({ timeZone: 'Mars' }))).toMatchObject({
    ok: false,
    results: [{ ready: true }],
  });
});

describe('settings', () => {
  test.each([
    ...['Europe/Moscow', 'UTC', 'Asia/Kolkata', 'Europe/Kyiv', 'US/Eastern', 'Etc/GMT+3'].map((zone) => ({
      timeZone: zone,
    })),
    { ntpServers: ['10.0.0.1', '2001:db8::1', 'ntp.example.org', 'ntp.example.org.'] },
    ...['r.example.org', 'harbor:5000/team', 'https://u:p@[::1]:8443/v2', '10.0.0.1:5000'].map((registry) => ({
      registry,
    })),
    { kubeletConfig: { registryPullQPS: 5 }, useRegistry: true, registryPassword: 'p@ss word', registryCA: 'a b' },
    { useHostTimezone: true, displayTimeZone: 'local', overrideNtpServers: false },
    { loggingUrl: '', anythingElse: 'not a host' },
  ])('%j passes through', async (spec) => {
    const report = await ask(CHECK, profileWith(spec));
    expect(complaints(report)).toEqual([]);
    expect(report.results[0].effectiveSpec).toEqual(spec);
  });

  test.each([
    ...['Europe/Moskau', 'europe/moscow', 'Europe/MOSCOW', '+03:00', 'PST', 3].map((zone) => [
      { timeZone: zone },
      'timeZone',
    ]),
    ...['300.1.1.1', 'ntp', 'a b.org', 'ntp://a.org', 1].map((host) => [
      { ntpServers: ['a.org', host] },
      'ntpServers/1',
    ]),
    ...['not a host', 'https://', 'http:/a.org', 'a.org:99999', '10.1', 5].map((registry) => [
      { registry },
      'registry',
    ]),
    [{ nodes: [{ TIMEZONE: 'Mars' }] }, 'nodes/0/TIMEZONE'],
    [{ imageRegistry: { url: 'a b' } }, 'imageRegistry/url'],
    [{ externalLoggingURL: '://' }, 'externalLoggingURL'],
    [{ monitoringUrl: ['a.org'] }, 'monitoringUrl'],
    [{ customManifests: 'all' }, 'customManifests'],
    [{ customManifests: [7] }, 'customManifests/0'],
  ])('%j is refused', async (spec, place) => {
    const report = await ask(CHECK, profileWith(spec));
    expect(findingsOf(report, 'invalid-field')).toMatchObject([{ pointer: `/spec/${place}` }]);
    expect(report.results[0].ready).toBe(false);
  });

  test('a near miss of a time zone gets a suggestion', async () => {
    const { findings } = await ask(CHECK, profileWith({ timeZone: 'Europe/Moskau' }));
    expect(findings[0].hint).toContain('Europe/Moscow');
  });

  test('the note names only what neither profile sets, and nothing is inserted', async () => {
    const report = await over({ loggingUrl: 'logs.example.org' }, { monitoringUrl: 'metrics.example.org' });
    expect(report.findings).toMatchObject([{ message: 'With nothing else set, the time zone is Europe/Moscow.' }]);
    expect(Object.keys(report.results[0].effectiveSpec)).toEqual(['loggingUrl', 'monitoringUrl']);
  });
});

describe('effectiveSpec', () => {
  test('merges maps, replaces lists, fills what is left open, and inherits no manifests', async () => {
    const defaults = { a: { b: 1, c: 2 }, list: [1, 2], timeZone: 'UTC', d: 1, customManifests: [entry('client')] };
    const { results } = await over(defaults, { a: { b: 0, e: false }, list: [3], timeZone: '', d: null });
    expect(results[0].effectiveSpec).toEqual({ a: { b: 0, c: 2, e: false }, list: [3], timeZone: 'UTC', d: 1 });
    expect(results[0].status.extraManifestsStatus.manifestsStatus).toEqual([]);
  });

  test('drops overrides that the default profile lacks, at any depth', async () => {
    const defaults = { tuning: { kubeletConfig: { maxPods: 110, eviction: { memory: '1Gi' } } } };
    const kubeletConfig = { maxPodz: 1, eviction: { memory: '2Gi', disk: '5%' }, constructor: { a: 1 } };
    const report = await over(defaults, { tuning: { kubeletConfig }, clusterAPI: { replicas: 3 } });
    expect(findingsOf(report, 'profile-override-ignored')).toMatchObject([
      { pointer: '/spec/tuning/kubeletConfig/maxPodz', hint: 'Did you mean "maxPods"?' },
      { pointer: '/spec/tuning/kubeletConfig/eviction/disk' },
      { pointer: '/spec/tuning/kubeletConfig/constructor' },
      { pointer: '/spec/clusterAPI/replicas' },
    ]);
    expect(report.results[0].ready).toBe(true);
    expect(report.results[0].effectiveSpec).toEqual({
      tuning: { kubeletConfig: { maxPods: 110, eviction: { memory: '2Gi' } } },
    });
  });

  test('says when overrides could not be checked', async () => {
    const alone = await ask(CHECK, profileWith({ kubeadm: { a: 1 } }));
    expect(findingsOf(alone, 'profile-overrides-unchecked')).toMatchObject([{ pointer: '/spec/kubeadm' }]);
    expect(alone.results[0].effectiveSpec).toEqual({ kubeadm: { a: 1 } });
    expect(rulesOf(await over({ kubeadm: 'a: 1' }, { kubeadm: 'b: 1' }))).toContain('profile-overrides-unchecked');
  });

  test('keeps __proto__ as a key', async () => {
    const { results } = await over(JSON.parse('{"__proto__": {"a": 1}}'), JSON.parse('{"__proto__": {"b": 2}}'));
    expect(JSON.stringify(results[0].effectiveSpec)).toBe('{"__proto__":{"a":1,"b":2}}');
  });
});

test('a wrong entry costs neither the other entries nor the other profiles their results', async () => {
  const wrong = entry('client', { matchExpressions: [{ key: 'team', operator: 'Is' }] });
  const manifests = [profileWith({ customManifests: [wrong, entry('client')] }), profile('client', undefined, 'b')];
  const report = await ask(CHECK, [...manifests, secret({ a: CONFIG_MAP })]);
  expect(report.findings[0].pointer).toBe(
    '/spec/customManifests/0/clientManifestsSelector/matchExpressions/0/operator',
  );
  expect(report.results.map(({ ready, objects }) => [ready, objects.length])).toEqual([
    [false, 1],
    [true, 1],
  ]);
});

test('wrong options are refused', async () => {
  expect((await post(`${CHECK}?profile=egde1`, profile('client'))).body).toMatchObject({
    code: 'nothing-to-do',
    detail: expect.stringContaining('"edge"'),
  });
  expect((await post(`${CHECK}?clusterName=a:%20b`, profile('client'))).body).toMatchObject({
    code: 'invalid-option',
    detail: expect.stringContaining('clusterName must consist of lower-case letters'),
  });
});
