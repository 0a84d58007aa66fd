import { expect, test } from 'vitest';
import { ask, rulesOf } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';
import { cpu, managerCsv, sidecarCsv, subscription } from './builders.js';

const HEAD = `apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: ledger.v1}   # ours
spec:
  install:
    spec:
      deployments:
      - name: ledger
        spec:
          template:
            spec:
              containers:
`;

/** A CSV whose container "manager" has these lines, written with `;` for a line break. */
const withLines = (lines) =>
  HEAD +
  `- name: manager;${lines}`
    .split(';')
    .map((line, n) => `${' '.repeat(n ? 16 : 14)}${line}\n`)
    .join('');

async function answer(body, query = 'requests=cpu=400m') {
  const report = await ask(`/v1/csv/patch?container=manager&include=patchedYaml,patchedManifest&${query}`, body);
  return { ...report.results[0], rewritten: rulesOf(report).includes('csv-yaml-rewritten') };
}

const EDITS = [
  ['requests=cpu=400m', 'resources:;  requests:;    cpu:   1 # why', 'resources:;  requests:;    cpu:   400m # why'],
  ['requests=cpu=2', 'resources:;  requests:;    cpu: 1', 'resources:;  requests:;    cpu: "2"'],
  ['requests=cpu=400m', "resources: {requests: {cpu: '1'}}", "resources: {requests: {cpu: '400m'}}"],
  ['requests=cpu=400m', 'image: a # pinned;# next', 'image: a # pinned;resources:;  requests:;    cpu: 400m;# next'],
  ['requests=cpu=400m', 'resources: {} # none;image: a', 'resources: # none;  requests:;    cpu: 400m;image: a'],
  ['requests=cpu=400m', 'resources: # none;image: a', 'resources: # none;  requests:;    cpu: 400m;image: a'],
  ['requests=cpu=400m', 'resources:;  requests: null', 'resources:;  requests:;    cpu: 400m'],
  ['requests=cpu=400m', 'resources:;  requests:;    cpu:', 'resources:;  requests:;    cpu: 400m'],
  [
    'requests=cpu=1m&limits=cpu=2m',
    'resources:;  limits:;    memory: 1Gi',
    'resources:;  limits:;    memory: 1Gi;    cpu: 2m;  requests:;    cpu: 1m',
  ],
  [
    'requests=cpu=1m&limits=cpu=2m',
    'resources: { limits: { memory: 1Gi } }',
    'resources: { limits: { memory: 1Gi, cpu: 2m }, requests: {cpu: 1m} }',
  ],
  ['limits=cpu=null', 'resources:;  limits:;    cpu: 1 # old;    memory: 1Gi', 'resources:;  limits:;    memory: 1Gi'],
  ['limits=cpu=null', 'resources:;  limits:;    cpu: 1;image: a', 'resources:;  limits: {};image: a'],
  ['limits=cpu=null', 'resources: {limits: {cpu: 1, memory: 1Gi}}', 'resources: {limits: {memory: 1Gi}}'],
  ['limits=memory=null', 'resources: {limits: {cpu: 1, memory: 1Gi}}', 'resources: {limits: {cpu: 1}}'],
  ['requests=cpu=1', 'resources: {requests: {cpu: 1000m}}', 'resources: {requests: {cpu: 1000m}}'],
];

test.each(EDITS)('%s on "%s"', async (query, before, after) => {
  for (const saved of [(text) => text, (text) => text.replaceAll('\n', '\r\n'), (text) => text.trimEnd()]) {
    expect((await answer(saved(withLines(before)), query)).patchedYaml).toBe(saved(withLines(after)));
  }
});

const OWN = withLines('resources:;  requests:;    cpu: 800m # last');
const asItem = `- ${OWN.replaceAll(/\n(?=.)/g, '\n  ')}`;
const other = yamlOf(subscription());

test.each([
  ['a file', `# top\n---\n${OWN}\n# end\n`, `# top\n---\n${OWN}\n# end\n`],
  ['a stream', `${other}---\n# mine\n${OWN}---\n# theirs\n${other}`, `# mine\n${OWN}`],
  ['a fence', `\`\`\`yaml\n${OWN}\`\`\`\n`, OWN],
  ['a List', `apiVersion: v1\nitems:\n${asItem}kind: List\n`, OWN],
  ['an envelope', { manifests: [other, OWN] }, OWN],
])("only the CSV's own text comes back from %s", async (_, body, own) => {
  expect((await answer(body)).patchedYaml).toBe(own.replace('800m', '400m'));
});

test('CSVs that share one line each come back alone', async () => {
  const inline = (name, amount) =>
    JSON.stringify(managerCsv(cpu(amount), { name }))
      .replaceAll('":', ': ')
      .replaceAll('"', '');
  const body = `[${inline('a.v1', '1m')}, ${inline('b.v1', '2m')}]`;
  const { results } = await ask('/v1/csv/patch?container=manager&requests=cpu=400m&include=patchedYaml', body);
  expect(results.map(({ patchedYaml }) => patchedYaml)).toEqual(
    ['a.v1', 'b.v1'].map((name) => `${inline(name, '400m')}\n`),
  );
});

test('indented JSON stays JSON, and JSON on one line becomes YAML', async () => {
  const indented = (value) => JSON.stringify(value, null, 4);
  const before = managerCsv({ requests: { memory: '1Gi' }, limits: { cpu: 0.1 } });
  const after = managerCsv({ requests: { memory: '1Gi', cpu: '400m' }, limits: { cpu: '400m' } });
  expect((await answer(indented(before))).patchedYaml).toBe(indented(after));
  expect((await answer(sidecarCsv())).patchedYaml).toBe(yamlOf(sidecarCsv({}, cpu('400m'))));
});

test.each([
  ['an alias', 'proxy, resources: &small {requests: {cpu: 10m}}', 'manager, resources: *small'],
  ['a shared anchor', 'manager, resources: &small {requests: {cpu: 10m}}', 'proxy, resources: *small'],
  ['a merge', 'proxy, resources: &small {requests: {cpu: 10m}}', 'manager, resources: {<<: *small}'],
])('behind %s, the document is written anew and the sidecar keeps its value', async (_, ...containers) => {
  const result = await answer(HEAD + containers.map((each) => `${' '.repeat(14)}- {name: ${each}}\n`).join(''));
  expect(result).toMatchObject({ rewritten: true, totals: { after: cpu('410m') } });
  expect(result.patchedYaml).toBe(yamlOf(result.patchedManifest));
});
