import { join } from 'node:path';
import { expect, test } from 'vitest';
import { OPERATIONS } from '../../src/pipeline/index.js';
import { ask } from '../support/api.js';
import { cacheText, classText, configText, filesOf, patchText, VALIDATE } from '../support/texts.js';
import { folderWith, useCommand } from './support.js';

const { lotse } = useCommand();

test.each(['serve', ...OPERATIONS.map(({ path }) => path.split('/').slice(2).join(' '))])('%s has help', (name) => {
  const { status, stdout } = lotse([...name.split(' '), '--help']);
  expect(status).toBe(0);
  expect(stdout).toContain(`Usage: lotse ${name}`);
  expect(stdout).toMatch(/Options:\n {2}--\S+.* \w+/);
});

test('help takes a command', () => {
  expect(lotse(['help', 'csv', 'patch']).stdout).toContain('Usage: lotse csv patch');
});

test('it gives the report of the HTTP route', async () => {
  const files = { 'cache.yaml': cacheText({ cores: 99 }) };
  const { stdout } = lotse(['memcached', 'validate', 'cache.yaml', '--format', 'json'], { cwd: folderWith(files) });
  expect(JSON.parse(stdout)).toEqual(await ask(VALIDATE, { files: filesOf(files) }));
});

test.each([
  ['an ok report', cacheText(), [], 0],
  ['an error', cacheText({ cores: 99 }), [], 1],
  ['an ignored error', cacheText({ cores: 99 }), ['--ignore', 'memcached-sizing'], 0],
  ['a warning', cacheText({ className: 'absent' }), [], 0],
  ['a warning with --fail-on', cacheText({ className: 'absent' }), ['--fail-on', 'warning'], 1],
  ['a syntax error', 'a: [', [], 2],
])('the exit code for %s', (_, input, flags, status) => {
  expect(lotse(['memcached', 'validate', '-', ...flags], { input }).status).toBe(status);
});

test.each([
  [['chekc'], 'Did you mean check?'],
  [['csv'], 'csv patch'],
  [['check', '--fromat', 'json'], 'Did you mean --format?'],
  [['check', '-', '--format'], 'argument missing'],
  [['check', '-', '--exclude', '--all-kinds'], 'needs a value'],
  [['check', '-', '--context', '--no-context'], 'takes one value'],
  [['csv', 'pacth'], 'Did you mean patch?'],
  [['serve', 'folder'], 'too many arguments'],
  [[], 'Usage: lotse'],
  [['check', 'absent.yaml'], 'Cannot read absent.yaml: there is no such file or folder'],
  [['check', '-f', 'a.yaml'], "unknown option '-f'"],
  [['check', '-'], 'There is no input'],
  [['serve', '--port', 'http'], '--port must be a number'],
  [['ssp', 'merge', '-', '--chart-defaults', 'values.yaml'], 'NAME=FILE'],
])('%j is a problem that names its cause', (args, cause) => {
  expect(lotse(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test("text names file, line and rule, and passes no control characters of the caller's on", () => {
  const cwd = folderWith({ 'apps/cache.yaml': cacheText({ cores: 99, name: '"a\\e[31m"' }) });
  const { stdout, stderr } = lotse(['check', '.'], { cwd });
  expect(stdout).toMatch(/^apps\/cache\.yaml:\d+:\d+: error: .* \[[\w-]+\]$/m);
  expect(stdout).not.toContain('\u001b');
  expect(stderr).toBe('');
});

test('--previous takes a folder', () => {
  const cwd = folderWith({ 'old/class.yaml': classText('shop', 2), 'new/class.yaml': classText('shop', 4) });
  expect(lotse(['check', 'new'], { cwd }).status).toBe(0);
  const { status, stdout } = lotse(['check', 'new', '--previous', 'old'], { cwd });
  expect(status).toBe(1);
  expect(stdout).toMatch(/new\/class\.yaml.*\[class-immutable\]/);
});

test.each([
  ['new', ['.', '--previous', '../old', '--scopes', '*/*']],
  ['new', ['.', '--previous', '../old', '--scopes', '**/clusters/*']],
  ['new', ['clusters', '--previous', '../old/clusters', '--scopes', 'clusters/*']],
  ['new', ['clusters', '--previous', '../old/clusters', '--scopes', '*']],
  ['new', ['clusters', '--previous', '../old', '--scopes', 'clusters/*']],
  ['new', ['clusters/a', 'clusters/b', '--previous', '../old', '--scopes', '*/*']],
  ['.', ['new', '--previous', 'old', '--scopes', 'new/clusters/*']],
  ['.', ['new', '--previous', 'old', '--scopes', 'clusters/*', '--exclude', 'old,new', '--ignore', 'glob-unmatched']],
])('in %s, check %j compares each cluster with its own past', (folder, args) => {
  const root = folderWith({
    'old/clusters/a/class.yaml': classText('shop', 2),
    'old/clusters/b/class.yaml': classText('shop', 3),
    'new/clusters/a/class.yaml': classText('shop', 2),
    'new/clusters/b/class.yaml': classText('shop', 2),
  });
  const { stdout } = lotse(['check', ...args, '--format', 'json', '--severities', 'error,warning'], {
    cwd: join(root, folder),
  });
  const found = JSON.parse(stdout).findings.map(({ rule, location }) => `${rule} ${location.file}`);
  expect(found).toEqual([expect.stringMatching(/^class-immutable .*b\/class\.yaml$/)]);
});

test('--chart-defaults takes a file for a service', () => {
  const cwd = folderWith({ 'a.yaml': configText('a: 1'), 'b.yaml': patchText('p', 10100, 'b: 2'), chart: 'c: 3' });
  const { stdout } = lotse(['ssp', 'merge', '.', '--chart-defaults', 'web=chart', '--format=json'], { cwd });
  expect(JSON.parse(stdout).results[0].helmValues).toEqual({ a: 1, b: 2, c: 3 });
});

test.each([
  [[], ['memcached-sizing']],
  [['--context'], ['memcached-sizing']],
  [['--context=TRUE'], ['memcached-sizing']],
  [['--no-context'], ['memcached-class-not-found']],
  [['--context=false'], ['memcached-class-not-found']],
  [['--ignore', 'memcached-sizing', '--ignore=yaml-syntax'], []],
])('with a class in LOTSE_CONTEXT, check %j finds %j', (flags, rules) => {
  const options = {
    env: { LOTSE_CONTEXT: folderWith({ 'class.yaml': classText('shop', 1) }) },
    input: cacheText({ className: 'shop' }),
  };
  const { stdout } = lotse(['check', ...flags, '-', '--format=json', '--severities=error,warning'], options);
  expect(JSON.parse(stdout).findings.map(({ rule }) => rule)).toEqual(rules);
});

test('it checks a repository of 5,000 files, larger than a request may be, in a heap of 128 MB', () => {
  const comment = `# ${'-'.repeat(900)}\n`;
  const files = Array.from({ length: 5000 }, (_, index) => [
    `apps/${index % 50}/${index}.yaml`,
    comment + cacheText({ name: `cache-${index}`, cores: index === 4321 ? 99 : 2 }),
  ]);
  const options = { cwd: folderWith(Object.fromEntries(files)), env: { NODE_OPTIONS: '--max-old-space-size=128' } };
  const { status, stdout } = lotse(['check', '.'], options);
  expect(status).toBe(1);
  expect(stdout).toContain('5000 manifests: 4999 valid, 1 invalid');
});
