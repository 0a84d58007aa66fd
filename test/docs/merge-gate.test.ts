// Runs the jobs of the merge gate in a git repository. The package suite covers the install.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import yaml from 'js-yaml';
import { describe, expect, onTestFinished, test } from 'vitest';
import { outputOf, runTool } from '../cluster/support/tools.js';
import { codeOf, workingFolder } from './support.js';

const recipes = codeOf('docs/merge-gate.md', 'yaml');
const [gitlab, github, preCommit] = recipes.map((text) => yaml.load(text));

const JOBS = [
  {
    platform: 'GitLab',
    lines: gitlab.lotse.script,
    baseVariable: 'CI_MERGE_REQUEST_DIFF_BASE_SHA',
    report: gitlab.lotse.artifacts.reports.codequality,
    rulesIn: (report) => report.map((issue) => issue.check_name),
  },
  {
    platform: 'GitHub',
    lines: github.jobs.lotse.steps.flatMap(({ run }) => run ?? []),
    baseVariable: Object.keys(github.jobs.lotse.steps.find(({ env }) => env).env)[0],
    report: github.jobs.lotse.steps.at(-1).with.sarif_file,
    rulesIn: (report) => report.runs[0].results.map((result) => result.ruleId),
  },
];

const COMMIT = 'git add . && git -c user.name=test -c user.email=test@example.com commit -q -m change';

/** The example, with its one error repaired and committed. */
async function repository() {
  const clone = workingFolder();
  onTestFinished(clone.remove);
  const folder = join(clone.folder, 'examples/gitops');
  const run = (script, env) => clone.run(`cd '${folder}'\n${script}`, { npm_config_offline: 'true', ...env });
  const setUp = ['npm init --yes', 'cp -r ../../node_modules .', 'echo node_modules > .gitignore', 'git init -q'];
  outputOf(await run([...setUp, 'lotse fix', COMMIT].join('\n')));
  return { folder, run, temp: clone.folder };
}

describe.each(JOBS)('the job for $platform', ({ lines, baseVariable, report, rulesIn }) => {
  async function runJob({ folder, run, temp }, env) {
    const script = lines.filter((line) => !/^(?:apk|npm ci)/.test(line)).join('\n');
    const { status } = await run(script.replaceAll('/tmp/', `${temp}/`), { RUNNER_TEMP: temp, ...env });
    return { status, rules: rulesIn(JSON.parse(readFileSync(join(folder, report), 'utf8'))) };
  }

  test('passes on a default branch with no error', async () => {
    expect((await runJob(await repository(), {})).status).toBe(0);
  });

  test('stops a change that only the comparison with the base shows to be wrong', async () => {
    const checkout = await repository();
    outputOf(await checkout.run(`sed -i 's/max: 4}/max: 6}/' base/memcached-class.yaml\n${COMMIT}`));
    expect(await runJob(checkout, { [baseVariable]: 'HEAD~1' })).toEqual({
      status: 1,
      rules: expect.arrayContaining(['class-immutable']),
    });
  });
});

test('the pre-commit hook stops an error', async () => {
  const { run } = await repository();
  const { entry } = preCommit.repos[0].hooks[0];
  const { status, stdout } = await run(`sed -i 's/"8"/8/' clusters/prod/more-workers.yaml\n${entry}`);
  expect([status, stdout]).toEqual([1, expect.stringContaining('[invalid-field]')]);
});

test("actionlint takes the manual's workflow, and Lotse's own", async () => {
  const lint = (input) => runTool('actionlint', ['-'], { input });
  for (const text of [recipes[1], readFileSync('.github/workflows/ci.yaml', 'utf8')]) {
    expect(await lint(text)).toMatchObject({ status: 0, stdout: '' });
  }
  expect((await lint(recipes[1].replace('cancelled()', 'canceled()'))).status).toBe(1);
});

test('no recipe lets npx fetch a package that is not installed', () => {
  const calls = recipes.flatMap((text) => text.match(/npx \S+/g) ?? []);
  expect(new Set(calls)).toEqual(new Set(['npx --no']));
});
