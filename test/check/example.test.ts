import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, useCommand } from '../cli/support.js';
import { lineOf } from '../support/api.js';

const { lotse } = useCommand();

function check(cwd) {
  const { status, stdout } = lotse(['check', '--no-render', '--fail-on=warning', '--format=json'], {
    cwd,
  });
  return { status, ...JSON.parse(stdout) };
}

test('without kustomize the example repository passes, and says which files it passed over', () => {
  const { status, findings } = check('examples/gitops');
  expect(status).toBe(0);
  expect(findings.filter(({ rule }) => rule === 'file-skipped').map(({ location }) => location.file)).toEqual([
    'charts/shop/Chart.yaml',
    'charts/shop/templates/service.yaml',
    'charts/shop/values.yaml',
    'clusters/prod/database.sops.yaml',
    'clusters/prod/more-workers.yaml',
    'clusters/stage/apps/kustomization.yaml',
    'clusters/stage/more-memory.yaml',
  ]);
});

test.each([
  ['prod/cache.yaml', 'cores: 4', 'cores: 5', 'memcached-sizing'],
  ['stage/ingress-patch.yaml', 'patchOrder: 10100', 'patchOrder: high', 'invalid-field'],
  [
    'prod/branch-profile.yaml',
    'apiVersion: v1\n    kind: ConfigMap',
    'kind: Gadget\n    apiVersion: v1',
    'profile-permission-denied',
  ],
  ['prod/operator.yaml', 'nodeSelector:', 'resources: {requests: {cpu: lots}}\n    nodeSelector:', 'invalid-field'],
  ['prod/k10.yaml', 'memory: 512Mi', 'memory: 512MB', 'invalid-field'],
])('a fault in %s fails it at its line', (name, right, wrong, rule) => {
  const folder = folderWith();
  cpSync('examples/gitops', folder, { recursive: true });
  const file = `clusters/${name}`;
  const text = readFileSync(join(folder, file), 'utf8').replace(right, wrong);
  writeFileSync(join(folder, file), text);

  const { status, findings } = check(folder);
  expect(status).toBe(1);
  const location = { file, line: lineOf(text, wrong.split('\n')[0]) };
  expect(findings.filter(({ severity }) => severity === 'error')).toMatchObject([{ rule, location }]);
});
