// The built command on a repository of overlays, beside kustomize alone.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { outputOf, runTool } from '../cluster/support/tools.js';
import { many } from '../support/bulk.js';
import { ms, printHead, printRow, spreadOf, verdict } from './table.js';
import { median, timeOf } from './timing.js';

const OVERLAYS = many(200, (index) => `clusters/c${index}`);
const APPS = 10;
const ROUNDS = 3;
const MOST = 1.3;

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
  printHead('Overlays', 'Work', 'Lotse', 'kustomize, one after another', 'Ratio', `At most ${MOST}x`);
  const cwd = mkdtempSync(join(tmpdir(), 'lotse-bench-'));
  const ours = async () => {
    const output = outputOf(await runTool('node', [resolve('dist/cli/main.js'), 'check'], { cwd }));
    if (!output.includes(`${OVERLAYS.length * APPS} valid`)) throw new Error(`Not everything was checked: ${output}`);
  };
  const loop = ['-ec', 'for folder; do kustomize build "$folder"; done', 'sh', ...OVERLAYS];
  const theirs = async () => outputOf(await runTool('sh', loop, { cwd }));
  try {
    for (const [name, text] of Object.entries(repository())) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), text);
    }
    const rounds = [];
    for (let round = 0; round < ROUNDS; round += 1) rounds.push([await timeOf(ours), await timeOf(theirs)]);
    const ratios = rounds.map(([first, second]) => first / second);
    printRow(
      `\`lotse check\` on ${OVERLAYS.length} overlays of ${APPS} Deployments`,
      ms(median(rounds.map(([time]) => time))),
      ms(median(rounds.map(([, time]) => time))),
      spreadOf(ratios),
      verdict(median(ratios) <= MOST),
    );
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
