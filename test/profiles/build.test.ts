import { expect, test } from 'vitest';
import { ask, findingsOf, lineOf, post } from '../support/api.js';
import { stream } from '../support/texts.js';
import { BUILD, CONFIG_MAP, complaints, MARKER, object, POD } from './support.js';

const PROFILE_LABEL = 'cluster.shturval.tech/profile';
const build = (options) => ask(BUILD, { name: 'edge', ...options });
const configMap = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });

test('makes a Secret for each side, then the profile', async () => {
  const options = {
    client: [POD, configMap('b')],
    platform: CONFIG_MAP,
    labels: { a: 'b' },
    spec: { timeZone: 'UTC' },
  };
  const secret = (side, stringData) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    type: 'Opaque',
    metadata: {
      name: `${side}-edge`,
      namespace: 'kube-system',
      labels: { [MARKER]: 'profile', [PROFILE_LABEL]: `${side}-edge` },
    },
    stringData,
  });
  const entry = {
    deployPhase: 'postsscdeploy',
    clientManifestsSelector: { matchLabels: { [PROFILE_LABEL]: 'client-edge' } },
    platformManifestsSelector: { matchLabels: { [PROFILE_LABEL]: 'platform-edge' } },
  };
  const profile = {
    apiVersion: 'cluster.shturval.tech/v1beta1',
    kind: 'ClusterProfile',
    metadata: { name: 'edge', namespace: 'kube-system', labels: { a: 'b' } },
    spec: { timeZone: 'UTC', customManifests: [entry] },
  };
  const client = secret('client', { 'manifest-1': POD, 'manifest-2': object('v1', 'ConfigMap', 'b') });
  expect((await build(options)).results).toEqual([
    { ready: true, missingRole: null, manifests: [client, secret('platform', { 'manifest-1': CONFIG_MAP }), profile] },
  ]);
});

test('a plain body goes to side, and findings point into it', async () => {
  const text = stream(object('v1', 'ConfigMap', '{{ .ClusterName }}'), POD, 'a: [\n');
  const report = await ask(`${BUILD}?name=edge&side=platform&filename=ours.yaml`, text);
  expect(report.results).toMatchObject([{ ready: false, manifests: [{ stringData: { 'manifest-1': text } }, {}] }]);
  expect(report.findings.slice(0, 2)).toMatchObject([
    { rule: 'profile-manifest-invalid', location: { file: 'ours.yaml', line: lineOf(text, 'a: [') } },
    { rule: 'profile-permission-denied', location: { file: 'ours.yaml', line: lineOf(text, 'kind: Pod') } },
  ]);
  expect((await post(`${BUILD}?name=edge&format=raw`, text)).body.code).toBe('no-single-result');
});

test('takes each side as file parts', async () => {
  const form = new FormData();
  form.set('name', 'edge');
  form.append('client', new File([POD], 'pod.yaml'));
  form.append('platform', new File([`\uFEFF${CONFIG_MAP}`], 'map.yaml'));
  const { manifests } = (await ask(BUILD, form)).results[0];
  expect(manifests.map(({ stringData }) => stringData?.['manifest-1'])).toEqual([POD, CONFIG_MAP, undefined]);
});

test.each([
  ['an array', JSON.stringify([configMap('one'), configMap('two')])],
  ['a fence', `\`\`\`yaml\n${stream(CONFIG_MAP, object('v1', 'ConfigMap', 'two'))}\`\`\`\n`],
  ['an indented paste', stream(CONFIG_MAP, object('v1', 'ConfigMap', 'two')).replace(/^(?=.)/gm, '   ')],
])('%s becomes a stream that the platform can read', async (_name, body) => {
  const [{ manifests, ready }] = (await ask(`${BUILD}?name=edge`, body)).results;
  expect([ready, manifests[0].stringData['manifest-1'].trim()]).toEqual([
    true,
    stream(CONFIG_MAP, object('v1', 'ConfigMap', 'two')).trim(),
  ]);
});

test('advanced mode: labels can be added and removed, but not the one that the platform needs', async () => {
  const secretLabels = { client: { team: 'a', [PROFILE_LABEL]: null, [MARKER]: null } };
  const report = await build({ client: POD, secretLabels, selector: { client: { matchLabels: { team: 'a' } } } });
  expect(report.results[0].manifests[0].metadata.labels).toEqual({ [MARKER]: 'profile', team: 'a' });
  expect(complaints(report)).toEqual([]);
});

test('a Secret that its selector misses is named, and still checked', async () => {
  const report = await build({ platform: POD, selector: { platform: { matchLabels: { team: 'a' } } } });
  expect(complaints(report)).toEqual([
    'profile-permission-denied',
    'profile-no-secrets',
    'profile-selector-misses-secret',
  ]);
});

test('settings alone make a profile, and nothing at all does not', async () => {
  expect((await build({ spec: { timeZone: 'UTC' } })).results).toMatchObject([{ ready: true, manifests: [{}] }]);
  expect(complaints(await ask(`${BUILD}?name=edge`, ''))).toEqual(['profile-empty']);
});

test('the limit of 1 MiB counts bytes', async () => {
  const ofBytes = (size) => `${CONFIG_MAP}#${'ё'.repeat(1000)}`.padEnd(size - 1000, '.');
  expect((await build({ client: ofBytes(2 ** 20) })).ok).toBe(true);
  const report = await build({ client: ofBytes(2 ** 20 + 1) });
  expect([complaints(report), report.results[0].ready]).toEqual([['profile-secret-too-large'], false]);
});

test('labels that Kubernetes refuses are findings, and other wrong options are problems', async () => {
  const report = await build({ client: POD, labels: { a: true }, secretLabels: { client: { 'a b': 'c' } } });
  expect(findingsOf(report, 'invalid-field').map(({ resource }) => resource.kind)).toEqual([
    'ClusterProfile',
    'Secret',
  ]);
  for (const wrong of [
    { name: undefined },
    { name: 'A b' },
    { selector: { a: {} } },
    { spec: { customManifests: 1 } },
  ]) {
    expect((await post(BUILD, { name: 'edge', client: POD, ...wrong })).body.code).toBe('invalid-option');
  }
});
