// The command on a repository of overlays, beside kustomize alone.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { outputOf, runTool } from '../cluster/support/tools.js';
import { many } from '../support/bulk.js';
import { bundleCommand } from '../support/servers.js';
import { atMost } from './table.js';
import { inTurns, shortened, timeOf } from './timing.js';

const OVERLAYS = many(shortened(200), (index) => `clusters/c${index}`);
const APPS = 10;
/** Each takes many seconds, and is the sum of many runs of kustomize. */
const ROUNDS = 1;

function repository() {
  const deployment = readFileSync('examples/gitops/apps/web/deployment.yaml', 'utf8');
  const apps = many(APPS, (index) => [`base/app${index}.yaml`, deployment.replaceAll('web', `app${index}`)]);
  const overlays = OVERLAYS.flatMap((folder, index) => [
    [`${folder}/kustomization.yaml`, `resources: [../../base]\nnamespace: n${index}\npatches: [{path: size.yaml}]\n`],
    [
      `${folder}/size.yaml`,
      `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: app0}\nspec: {replicas: ${index}}\n`,
    ],
  ]);
  return {
    '.lotse.yaml': 'render: true\nallKinds: true\n',
    'base/kustomization.yaml': `resources: [${many(APPS, (index) => `app${index}.yaml`)}]\n`,
    ...Object.fromEntries([...apps, ...overlays]),
  };
}

export async function overlays() {
  const cwd = mkdtempSync(join(tmpdir(), 'lotse-bench-'));
  const command = bundleCommand();
  const ours = async () => {
    const output = outputOf(await runTool('node', [command.path, 'check'], { cwd }));
    if (!output.includes(`${OVERLAYS.length * APPS} valid`)) throw new Error(`Not everything was checked: ${output}`);
  };
  const loop = ['-ec', 'for folder; do kustomize build "$folder"; done', 'sh', ...OVERLAYS];
  const theirs = async () => outputOf(await runTool('sh', loop, { cwd }));
  try {
    for (const [name, text] of Object.entries(repository())) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    const work = `\`lotse check\` on ${OVERLAYS.length} overlays of ${APPS} Deployments`;
    atMost(
      { work, against: 'kustomize on one after another', bound: 1.3 },
      await inTurns(
        () => timeOf(ours),
        () => timeOf(theirs),
        ROUNDS,
      ),
    );
  } finally {
    command.remove();
    rmSync(cwd, { recursive: true });
  }
}
