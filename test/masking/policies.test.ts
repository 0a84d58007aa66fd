// The site context's policies run with their credentials masked, and must do all else as they would without.
import { expect, test } from 'vitest';
import { apiWith, rulesOf } from '../support/api.js';
import { manifest } from '../support/manifests.js';
import { CANARY, csvWith, leaks, privateSite, publicSite, TOKEN } from './support.js';

const POD = '/spec/install/spec/deployments/0/spec/template/spec';
const ENV = `${POD}/containers/0/env/-`;
const CSV = csvWith({ env: [{ name: 'LEVEL', value: 'debug' }] });

function kyverno(patchesJson6902) {
  const match = { any: [{ resources: { kinds: ['ClusterServiceVersion'] } }] };
  const spec = { rules: [{ name: 'add', match, mutate: { patchesJson6902 } }] };
  return [manifest('kyverno.io/v1', 'ClusterPolicy', { name: 'add' }, { spec })];
}

function cel(path, value) {
  const apiVersion = 'admissionregistration.k8s.io/v1beta1';
  const rule = { apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: ['clusterserviceversions'] };
  const expression = `// It's one step.\n[JSONPatch{op: "add", path: "${path}", value: ${value}}]`;
  const spec = {
    reinvocationPolicy: 'Never',
    matchConstraints: { resourceRules: [rule] },
    mutations: [{ patchType: 'JSONPatch', jsonPatch: { expression } }],
  };
  return [
    manifest(apiVersion, 'MutatingAdmissionPolicy', { name: 'add' }, { spec }),
    manifest(apiVersion, 'MutatingAdmissionPolicyBinding', { name: 'add' }, { spec: { policyName: 'add' } }),
  ];
}

const add = (path, value) => kyverno(`- op: add\n  path: ${path}\n  value: ${value}\n`);

const POLICIES = {
  'a block map': add(ENV, `\n    name: DB_PASSWORD\n    value: ${CANARY}`),
  'a value before its name': add(ENV, `\n    value: ${CANARY}\n    name: DB_PASSWORD`),
  'a flow map': add(ENV, `{name: DB_PASSWORD, value: ${CANARY}}`),
  'a URL with a variable': add(ENV, `\n    name: DB\n    value: pg://app:${CANARY}@{{ request.object.metadata.name }}`),
  'a path that names it': add('/metadata/annotations/db-password', CANARY),
  JSON: kyverno(JSON.stringify([{ op: 'add', path: '/metadata/annotations/db-password', value: CANARY }])),
  'a switch': add(`${POD}/automountServiceAccountToken`, 'false'),
  'a reference': add(`${POD}/volumes`, '\n    - name: tls\n      secret: {secretName: tls}'),
  'CEL with a name and a value': cel(ENV, `{"name": "DB_PASSWORD", "value": "${CANARY}"}`),
  'CEL with a value before its name': cel(ENV, `{'value': '${CANARY}', 'name': 'DB_PASSWORD'}`),
  'CEL with a URL': cel(ENV, `{"name": "DB", "value": "pg://app:${CANARY}@db"}`),
  'CEL with a key that names it': cel('/metadata/annotations', `{"db-password": "${CANARY}"}`),
  'CEL with a switch': cel(`${POD}/automountServiceAccountToken`, 'false'),
  'CEL with a reference': cel(`${POD}/volumes`, '[{"name": dyn("tls"), "secret": dyn({"secretName": "tls"})}]'),
};

test.each(Object.entries(POLICIES))('masking changes only the credential in %s', async (_, policies) => {
  const open = (await apiWith(privateSite(...policies)).post('/v1/csv/simulate', [CSV], TOKEN)).body;
  const { body, text } = await apiWith(publicSite(...policies)).post('/v1/csv/simulate', [CSV]);
  expect(open.results[0].patch).toHaveLength(1);
  expect(leaks(text)).toBe(false);
  expect(rulesOf(body).filter((rule) => rule !== 'values-masked')).toEqual(rulesOf(open));
  expect(JSON.stringify(body.results[0].patch)).toBe(
    JSON.stringify(open.results[0].patch).replace(CANARY, '[redacted]'),
  );
});
