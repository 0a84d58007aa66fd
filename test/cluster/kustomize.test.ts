// `render` with the real kustomize. A line that ends in "# here" is where the finding belongs.
import { chmodSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, useCommand } from '../cli/support.js';
import { gadget, gadgetCrd, yamlOf } from '../support/manifests.js';
import { classText } from '../support/texts.js';
import { findTool } from './support/tools.js';

const { lotse } = useCommand();
findTool('kustomize');

const CONFIG = { '.lotse.yaml': 'render: true\nallKinds: true\n' };

const web = (container = '', name = 'web') => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: proxy
          image: proxy
        - name: app
          image: app
          ${container}
`;
const patch = (container, name = 'web') =>
  `{apiVersion: apps/v1, kind: Deployment, metadata: {name: ${name}}, spec: {template: {spec: {containers: [\n  {name: app,\n  ${container}\n  }]}}}}\n`;
const BASE = { 'base/kustomization.yaml': 'resources: [web.yaml]\n', 'base/web.yaml': web() };
const overlay = (rest) => `resources: [../base]\n${rest}\n`;
const indented = (text) => text.replace(/^(?=.)/gm, '      ');

function check(cwd, args = [], env = {}) {
  const { stdout, stderr } = lotse(['check', ...args, '--format=json'], { cwd, env });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

const placesOf = ({ findings }, severity = 'error') =>
  findings.filter((each) => each.severity === severity).map(({ location }) => `${location?.file}:${location?.line}`);

const markedLines = (files) =>
  Object.entries(files).flatMap(([name, text]) =>
    text.split('\n').flatMap((line, index) => (line.endsWith('# here') ? [`${name}:${index + 1}`] : [])),
  );

const BAD = 'imagePullPolicy: Sometimes # here';
const STEPS = '/spec/template/spec/containers';

const FAULTS = {
  'a base, once for all its overlays': {
    'base/web.yaml': web(BAD),
    'a/kustomization.yaml': overlay('namePrefix: a-\nnamespace: a'),
    'b/kustomization.yaml': 'bases: [../base]\npatches: [{path: p.yaml}]\n',
    'b/p.yaml': patch('tty: true'),
  },
  'the last of two patches': {
    'a/kustomization.yaml': overlay('patchesStrategicMerge: [p.yaml, q.yaml]'),
    'a/p.yaml': patch('imagePullPolicy: Often'),
    'a/q.yaml': patch(BAD),
  },
  'a patch that uses the name of a middle layer': {
    'mid/kustomization.yaml': overlay('namePrefix: x-'),
    'a/kustomization.yaml': 'resources: [../mid]\nnameSuffix: -y\npatches: [{path: p.yaml}]\n',
    'a/p.yaml': patch(BAD, 'x-web'),
  },
  'the right one of two objects in a file': {
    'base/web.yaml': `${web('imagePullPolicy: Always')}---\n${web(BAD, 'web-2')}`,
    'a/kustomization.yaml': overlay('namePrefix: a-'),
  },
  'an inline patch': { 'a/kustomization.yaml': overlay(`patches:\n  - patch: |\n${indented(patch(BAD))}`) },
  'a JSON 6902 file': {
    'a/kustomization.yaml': overlay(
      'patchesJson6902: [{path: p.yaml, target: {version: v1, kind: Deployment, name: web}}]',
    ),
    'a/p.yaml': `- {op: add, path: ${STEPS}/0/tty, value: true}\n- op: add\n  path: ${STEPS}/1/imagePullPolicy\n  value: Sometimes # here\n`,
  },
  'an inline step that appends an item': {
    'a/kustomization.yaml': overlay(
      `patches:\n  - target: {labelSelector: ""}\n    patch: |\n${indented(`- op: add\n  path: ${STEPS}/-\n  value:\n    name: more\n    image: more\n    ${BAD}`)}`,
    ),
  },
  'a step that removes a required field': {
    'a/kustomization.yaml': overlay('patches: [{path: p.yaml, target: {kind: Deployment}}]'),
    'a/p.yaml': `- {op: add, path: /spec/paused, value: true}\n- {op: remove, path: ${STEPS}/1/image} # here\n`,
  },
  'a container that a patch adds by a misspelt name': {
    'a/kustomization.yaml': overlay('patches: [{path: p.yaml}]'),
    'a/p.yaml': patch('tty: true').replace('name: app,', 'name: ap, # here'),
  },
  'a component': {
    'a/kustomization.yaml': overlay('components: [../part]'),
    'part/kustomization.yaml':
      'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches: [{path: p.yaml}]\n',
    'part/p.yaml': patch(BAD),
  },
  'a built-in transformer': {
    'a/kustomization.yaml': overlay('transformers: [t.yaml]'),
    'a/t.yaml': 'apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\npath: p.yaml\n',
    'a/p.yaml': patch(BAD),
  },
  'a namespace': { 'a/kustomization.yaml': overlay('namespace: Not_A_Name # here') },
  'a label': { 'a/kustomization.yaml': overlay('labels:\n  - pairs:\n      team: a b # here') },
  'a number of replicas': { 'a/kustomization.yaml': overlay('replicas:\n  - name: web\n    count: -1 # here') },
  'a replacement': {
    'a/kustomization.yaml': overlay(`replacements:
  - source: {kind: Deployment, fieldPath: metadata.name}
    targets:
      - select: {kind: Deployment}
        options: {create: true}
        fieldPaths:
          - spec.template.spec.containers.[name=app].imagePullPolicy # here`),
  },
  'a replacement in a file of its own': {
    'a/kustomization.yaml': overlay('replacements: [{path: r.yaml}]'),
    'a/r.yaml': `source: {kind: Deployment, fieldPath: metadata.name}
targets:
  - select: {kind: Deployment}
    options: {create: true}
    fieldPaths:
      - .spec.template.spec.containers.[name=app].imagePullPolicy # here`,
  },
  "a transformer's label": {
    'a/kustomization.yaml': overlay('transformers: [t.yaml]'),
    'a/t.yaml': `apiVersion: builtin
kind: LabelTransformer
metadata: {name: t}
fieldSpecs: [{path: metadata/labels, create: true}]
labels:
  team: a b # here`,
  },
  'the patch whose selector fits': {
    'base/kustomization.yaml': 'resources: [web.yaml]\nlabels: [{pairs: {tier: web}}]\n',
    'a/kustomization.yaml': overlay(`patches:
  - {path: p.yaml, target: {labelSelector: tier=web}}
  - {path: q.yaml, target: {labelSelector: tier=db}}`),
    'a/p.yaml': patch(BAD),
    'a/q.yaml': patch('imagePullPolicy: Sometimes'),
  },
  'each of two overlays that stand side by side': {
    'all/kustomization.yaml': 'resources: [../a, ../b]\n',
    'a/kustomization.yaml': overlay('namePrefix: one-\npatches: [{path: p.yaml}]'),
    'a/p.yaml': patch(BAD),
    'b/kustomization.yaml': overlay('namePrefix: two-\npatches: [{path: p.yaml}]'),
    'b/p.yaml': patch(BAD),
  },
  'a generator': {
    'a/kustomization.yaml': overlay(
      'configMapGenerator:\n  - name: c\n    files: [v.yaml]\n    literals:\n      - a b=c # here',
    ),
    'a/v.yaml': 'not: [yaml',
  },
  'a base whose annotations a patch replaced': {
    'base/web.yaml': web(BAD),
    'a/kustomization.yaml': overlay('patches: [{path: p.yaml, target: {kind: Deployment}}]'),
    'a/p.yaml': '- {op: add, path: /metadata/annotations, value: {a: b}}\n',
  },
  'a missing file, once for all overlays': {
    'base/kustomization.yaml': 'resources:\n  - web.yaml\n  - gone.yaml # here\n',
    'a/kustomization.yaml': overlay(''),
    'b/kustomization.yaml': overlay(''),
  },
  'a folder with no kustomization': {
    'base/kustomization.yaml': 'resources:\n  - web.yaml\n  - more # here\n',
    'base/more/notes.txt': '',
    'a/kustomization.yaml': overlay(''),
  },
  'a patch that fits nothing': {
    'a/kustomization.yaml': overlay('patches: [{path: p.yaml}]'),
    'a/p.yaml': 'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: wep # here\n',
  },
  'a step that cannot be applied': {
    'a/kustomization.yaml': overlay('patches: [{path: p.yaml, target: {kind: Deployment}}]'),
    'a/p.yaml': '- {op: add, path: /spec/paused, value: true}\n- {op: remove, path: /spec/gone} # here\n',
  },
  'a key that kustomize does not know': { 'a/kustomization.yaml': overlay('nameprefixes: a- # here') },
  "a generator's missing file": {
    'a/kustomization.yaml': overlay('configMapGenerator:\n  - name: c\n    files:\n      - key=gone.txt # here'),
  },
  'a patch that does not parse': {
    'a/kustomization.yaml': overlay('patches: [{path: p.yaml}]'),
    'a/p.yaml': 'kind: Deployment\nmetadata:\n  name: a: b # here\n',
  },
  'a repeated key': { 'base/web.yaml': web('image: other # here'), 'a/kustomization.yaml': overlay('') },
  "nothing, for a chart's template called kustomization.yaml": {
    'chart/Chart.yaml': 'name: a\n',
    'chart/templates/kustomization.yaml': '{{- if .Values.a }}\nkind: Kustomization\n{{- end }}\n',
  },
  'a cycle': { 'a/kustomization.yaml': 'resources: [../b] # here\n', 'b/kustomization.yaml': 'resources: [../a]\n' },
};

/** Each case lies in a folder of its own in one repository, since starting the command costs more than a build. */
describe('the error lies in', () => {
  const inFolder = (files, index) =>
    Object.entries({ ...BASE, ...files }).map(([name, text]) => [`${index}/${name}`, text]);
  const all = Object.values(FAULTS).map((files, index) => Object.fromEntries(inFolder(files, index)));
  let report;

  test.each(Object.keys(FAULTS).map((name, index) => [name, index]))('%s', (_, index) => {
    report ??= check(folderWith(Object.assign({}, CONFIG, ...all)));
    expect(placesOf(report).filter((place) => place.startsWith(`${index}/`))).toEqual(markedLines(all[index]));
  });
});

test('an overlay completes its base, and what was built is not judged again', () => {
  const cwd = folderWith({
    ...CONFIG,
    ...BASE,
    'base/web.yaml': web().replace('image: app', ''),
    'a/kustomization.yaml': overlay('patches: [{path: p.yaml}]\ncomponents: []'),
    'a/p.yaml': patch('image: app'),
  });
  const before = readdirSync(cwd, { recursive: true });
  expect(check(cwd)).toMatchObject({ findings: [], results: [{ verdict: 'valid', scope: 'a' }] });
  expect(check(cwd, ['--no-render']).ok).toBe(false);
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});

test('a base may lie outside the folder that is checked, behind a link', () => {
  const files = { ...BASE, 'base/web.yaml': web(BAD), 'a/kustomization.yaml': 'resources: [link]\n' };
  const cwd = folderWith(files);
  symlinkSync('../base', join(cwd, 'a/link'));
  expect(placesOf(check(cwd, ['a', '--render', '--all-kinds']))).toEqual(markedLines({ 'a/link/web.yaml': web(BAD) }));
});

test('what needs the network, Helm or a plugin is passed over, and no plugin runs', () => {
  const plugin = `apiVersion: example.com/v1\nkind: Touch\nmetadata:\n  name: t\n  annotations:\n    config.kubernetes.io/function: "exec: {path: ./touch.sh}"\n`;
  const cwd = folderWith({
    ...CONFIG,
    ...BASE,
    'base/web.yaml': web().replace('image: app', ''),
    'helm/kustomization.yaml': overlay('helmCharts: [{name: web}]'),
    'plugin/kustomization.yaml': overlay('generators: [plugin.yaml]'),
    'plugin/plugin.yaml': plugin,
    'plugin/touch.sh': '#!/bin/sh\ntouch ran\n',
    'remote/kustomization.yaml': 'resources:\n  - ../base\n  - file:///no-such-repository//base\n',
  });
  chmodSync(join(cwd, 'plugin/touch.sh'), 0o755);
  const { ok, findings } = check(cwd);
  expect(findings.filter(({ rule }) => rule === 'file-not-rendered').map(({ message }) => message)).toEqual([
    expect.stringMatching(/"helm".*needs Helm/),
    expect.stringMatching(/"plugin".*needs a plugin/),
    expect.stringMatching(/"remote".*network/),
  ]);
  expect([ok, existsSync(join(cwd, 'plugin/ran'))]).toEqual([true, false]);
});

describe('a kustomization that reads a file outside its folder', () => {
  const files = { ...CONFIG, 'web.yaml': web(), 'a/kustomization.yaml': 'resources: [../web.yaml]\n' };
  const flux = {
    'sync/kustomization.yaml': 'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: a}\n',
  };

  test('fails, as it does in kustomize', () => {
    expect(check(folderWith(files)).findings[0]).toMatchObject({
      rule: 'render-failed',
      message: expect.stringContaining('is not in or below'),
    });
  });

  test('builds in a repository for Flux', () => {
    expect(check(folderWith({ ...files, ...flux })).findings).toEqual([]);
  });

  test('fails for Flux too when the file is outside the repository', () => {
    const inner = { ...CONFIG, ...flux, 'a/kustomization.yaml': 'resources: [../../web.yaml]\n' };
    const cwd = folderWith({
      'web.yaml': web(),
      ...Object.fromEntries(Object.entries(inner).map(([name, text]) => [`repo/${name}`, text])),
    });
    expect(check(join(cwd, 'repo')).findings[0]).toMatchObject({ rule: 'render-failed' });
  });
});

test('a CRD from one kustomization serves the others', () => {
  const cwd = folderWith({
    ...CONFIG,
    'crds/kustomization.yaml': 'resources: [crd.yaml]\n',
    'crds/crd.yaml': yamlOf(gadgetCrd({ type: 'object', properties: { size: { type: 'integer' } } })),
    'apps/kustomization.yaml': 'resources: [a.yaml]\n',
    'apps/a.yaml': yamlOf(gadget({ nonsense: 1 })),
  });
  expect(check(cwd).findings).toContainEqual(expect.objectContaining({ rule: 'unknown-field', scope: 'apps' }));
});

test('previous is rendered too', () => {
  const state = (folder, cores) => ({
    [`${folder}/base/kustomization.yaml`]: 'resources: [class.yaml]\n',
    [`${folder}/base/class.yaml`]: classText('shop', 2),
    [`${folder}/a/kustomization.yaml`]: overlay(
      `patches:\n  - target: {kind: MemcachedClass}\n    patch: '- {op: replace, path: /spec/sizingPolicies/0/cores/max, value: ${cores}}'`,
    ),
  });
  const cwd = folderWith({ ...state('old', 3), ...state('same', 3), ...state('new', 4) });
  expect(check(cwd, ['same', '--render', '--previous', 'old']).ok).toBe(true);
  expect(check(cwd, ['new', '--render', '--previous', 'old']).findings[0]).toMatchObject({
    rule: 'class-immutable',
    scope: 'a',
  });
});

test('kubectl stands in for kustomize, and with neither there is no report', () => {
  const files = { ...CONFIG, ...BASE, 'base/web.yaml': web(BAD) };
  const [cwd, PATH] = [folderWith(files), folderWith()];
  expect(lotse(['check'], { cwd, env: { PATH } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs kustomize or kubectl'),
  });
  symlinkSync(findTool('kubectl'), join(PATH, 'kubectl'));
  expect(placesOf(check(cwd, [], { PATH }))).toEqual(markedLines(files));
});

test('the example repository has one mistake, in a patch', () => {
  expect(placesOf(check('examples/gitops'))).toEqual(['clusters/prod/more-workers.yaml:13']);
});
