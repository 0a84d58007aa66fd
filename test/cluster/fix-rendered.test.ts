// With the real kustomize, a fix lands in the source file that caused the finding.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, useCommand } from '../cli/support.js';
import { podWith, withPort } from '../fix/support.js';
import { profileText, secretText, stream } from '../support/texts.js';

const { lotse } = useCommand();
const CONFIG = { '.lotse.yaml': 'render: true\nallKinds: true\n' };
const contentsOf = (folder, contents) =>
  Object.fromEntries(Object.keys(contents).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

const repository = ({ port, key, policy, grace, inner }) => ({
  ...CONFIG,
  'base/kustomization.yaml': 'resources: [web.yaml]\n',
  'base/web.yaml': withPort(port),
  'stage/kustomization.yaml': `resources: [../base]
namePrefix: stage-
patches:
  - target: {kind: Pod}
    patch: |
      - op: add
        path: /spec/terminationGracePeriodSeconds
        value: ${grace} # short
`,
  'prod/kustomization.yaml': 'resources: [../base]\nnamespace: prod\npatches: [{path: more.yaml}]\n',
  'prod/more.yaml': podWith(`${key}: /srv\nimagePullPolicy: ${policy}`),
  'edge/kustomization.yaml': 'resources: [profile.yaml]\n',
  'edge/profile.yaml': stream(profileText(), secretText(stream(withPort(inner, 'a'), withPort(inner, 'b')))),
});
const WRONG = { port: '1.10', key: 'workingdir', policy: 'Always', grace: '"5"', inner: 1 };
const RIGHT = { port: '"1.10"', key: 'workingDir', policy: 'Always', grace: 5, inner: '"1"' };

test('bases, patch files, inline patches and Secrets are fixed where they are written', () => {
  const folder = folderWith(repository(WRONG));
  const { status, stdout } = lotse(['fix'], { cwd: folder });
  expect(contentsOf(folder, repository(RIGHT)), stdout).toEqual(repository(RIGHT));
  expect(status).toBe(0);
});

test('SARIF replaces text in the source file', () => {
  const folder = folderWith(repository({ ...RIGHT, policy: 'always' }));
  const [result] = JSON.parse(lotse(['check', '--format=sarif'], { cwd: folder }).stdout).runs[0].results;
  expect(result.fixes[0].artifactChanges).toMatchObject([
    { artifactLocation: { uri: 'prod/more.yaml' }, replacements: [{ insertedContent: { text: 'Always' } }] },
  ]);
});

test('a base outside the folder is not changed', () => {
  const contents = { ...repository({ ...RIGHT, port: 1 }), 'prod/.lotse.yaml': CONFIG['.lotse.yaml'] };
  const folder = folderWith(contents);
  expect(lotse(['fix', 'prod'], { cwd: folder }).status).toBe(1);
  expect(contentsOf(folder, contents)).toEqual(contents);
});
