import { closeSync, openSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { createApp } from '../../src/http/app.js';
import { folderWith, useCommand } from '../cli/support.js';
import { ask, get, post, rulesOf } from '../support/api.js';
import * as t from '../support/texts.js';

const { lotse } = useCommand();
const check = (contents, options = {}) => ask(t.CHECK, { files: t.filesOf(contents), ...options });
const command = (cwd, ...args) => JSON.parse(lotse(['check', ...args, '--format=json'], { cwd }).stdout);
const bad = t.cacheText({ cores: 99 });

/** As the first release that read the file had it. Every later one must read it the same. */
const REPOSITORY = {
  '.lotse.yaml':
    'scopes: ["clusters/{a,b}"]\nexclude: [docs]\nignore: [memcached-sizing]\nallKinds: true\nrender: false\n',
  'clusters/a/cache.yaml': bad,
  'clusters/b/cache.yaml': t.cacheText(),
  'docs/broken.yaml': 'a: [',
};

test('the route, the command and the context read one file alike', async () => {
  const app = createApp({ env: { LOTSE_PUBLIC: 'true' }, context: t.filesOf(REPOSITORY) });
  const ofContext = await (await app.request('/v1/results')).json();
  for (const { ok, results } of [await check(REPOSITORY), command(folderWith(REPOSITORY)), ofContext]) {
    expect([ok, ...results.map(({ scope }) => scope)]).toEqual([true, 'clusters/a', 'clusters/b']);
  }
});

test('an option that is given wins, and so does LOTSE_CONTEXT_SCOPES', async () => {
  expect(rulesOf(await check(REPOSITORY, { ignore: [] }))).toContain('memcached-sizing');
  expect(rulesOf(command(folderWith(REPOSITORY), '--exclude', 'clusters/b'))).toContain('yaml-syntax');
  const env = { LOTSE_PUBLIC: 'true', LOTSE_CONTEXT_SCOPES: 'clusters' };
  const { results } = await (await createApp({ env, context: t.filesOf(REPOSITORY) }).request('/v1/results')).json();
  expect(results[0].scope).toBe('clusters');
});

test('it counts only at the root, which for several paths is the working folder', async () => {
  expect((await check({ 'a/.lotse.yaml': 'ignore: [memcached-sizing]', 'a/cache.yaml': bad })).ok).toBe(false);
  const report = command(folderWith(REPOSITORY), 'clusters/a', 'clusters/b/cache.yaml');
  expect(report).toMatchObject({ ok: true, summary: { warning: 0 } });
});

test.each([
  ['', true],
  ['# nothing yet\nscopes:\n', true],
  ['\ufeff$schema: x\r\nignore: memcached-sizing, yaml-syntax\r\n', true],
  ['render: true\nscope: [a]', '.lotse.yaml:2:1: There is no key "scope". Did you mean "scopes"?'],
  ['\nignore: [memcached-sizin]', '.lotse.yaml:2:10: '],
  ['render: maybe', '.lotse.yaml:1:1: The option render'],
  ['previous: old', 'no key "previous"'],
  ['__proto__: {}', 'no key "__proto__"'],
  ['- a', 'one map of options'],
  ['render: true\n---\nrender: false', '.lotse.yaml:3:1: '],
  ['scopes: [', '.lotse.yaml:1:'],
  ['exclude: [**/a.yaml]', '.lotse.yaml:1:'],
])('the file %j gives %j', async (text, expected) => {
  const { body } = await post(t.CHECK, { files: t.filesOf({ '.lotse.yaml': text, 'a.yaml': t.cacheText() }) });
  expect(body).toMatchObject(
    expected === true ? { ok: true } : { code: 'invalid-option', detail: expect.stringContaining(expected) },
  );
});

test('the published schema takes the keys, and no others', async () => {
  const isValid = new Ajv({ strict: false }).compile((await get('/lotse.schema.json')).body);
  const files = [{ scopes: ['a/*'], ignore: ['file-skipped'], render: true }, { scope: ['a'] }, { render: 1 }];
  expect(files.map((file) => isValid(file))).toEqual([true, false, false]);
});

test('a glob that matches nothing is named, at its line', () => {
  const config = 'exclude:\n  - "*.md"\n  - .github\n  - gone\nscopes: [cluster/*]\n';
  const cwd = folderWith({
    '.lotse.yaml': config,
    'README.md': '',
    '.github/a.yaml': '',
    'clusters/a/a.yaml': t.cacheText(),
  });
  const unmatched = command(cwd).findings.filter(({ rule }) => rule === 'glob-unmatched');
  expect(unmatched.map(({ location }) => location.line)).toEqual([5, 4]);
});

describe('the command', () => {
  test('does not open a folder that is excluded', () => {
    const cwd = folderWith({ 'a.yaml': t.cacheText(), 'old/a.yaml': '' });
    symlinkSync('loop.yaml', join(cwd, 'old/loop.yaml'));
    expect(lotse(['check'], { cwd }).stderr).toContain('its links form a loop');
    expect(command(cwd, '--exclude=old').ok).toBe(true);
  });

  test('reads a file that links lead to once, by its real path', () => {
    const cwd = folderWith({ 'real/a.yaml': t.cacheText(), '.kept/b.yaml': t.cacheText({ name: 'b' }) });
    const links = { current: 'real', 'a.yaml': 'real/a.yaml', 'real/up': '..', one: '.kept', two: '.kept' };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, join(cwd, link));
    const filesOf = ({ results }) => results.map(({ location }) => location.file);
    expect(filesOf(command(cwd))).toEqual(['.kept/b.yaml', 'real/a.yaml']);
    expect(filesOf(command(cwd, 'a.yaml', 'real/a.yaml'))).toEqual(['real/a.yaml']);
  });

  test.runIf(process.platform === 'linux')('says so when the disk is full', () => {
    const full = openSync('/dev/full', 'w');
    const { status, stderr } = lotse(['check', '-'], { input: t.cacheText(), stdio: ['pipe', full, 'pipe'] });
    closeSync(full);
    expect([status, stderr]).toEqual([2, 'lotse: Cannot write the output: the disk is full.\n']);
  });
});

test('folders that hold the same objects get one hint with the glob for scopes', async () => {
  const twins = (...folders) =>
    Object.fromEntries(folders.map((folder) => [`${folder}/apps/cache.yaml`, t.cacheText()]));
  const hintsOf = ({ findings }) => findings.flatMap(({ hint }) => /scopes to "(.*)"/.exec(hint)?.[1] ?? []);
  expect(hintsOf(await check(twins('clusters/a', 'clusters/b', 'clusters/c')))).toEqual(['clusters/*']);
  expect(hintsOf(await check(twins('prod', 'stage')))).toEqual(['{prod,stage}']);
  expect(hintsOf(await check({ 'a.yaml': t.cacheText(), 'b.yaml': t.cacheText() }))).toEqual([]);
});

test.each(['text', 'markdown'])('%s folds the notes of a rule, unless they are asked for', async (format) => {
  const files = t.filesOf({
    'a.yaml': 'a: 1',
    'b.yaml': 'b: 1',
    'c.yaml': 'c: 1',
    'p.yaml': t.stream(t.patchText('p', 10100, 'a: 1'), t.patchText('q', 10200, 'b: 1')),
  });
  const { text } = await post(t.CHECK, { files, format });
  expect([text.match(/file-skipped/g).length, text.match(/ssp-service-not-found/g).length]).toEqual([1, 1]);
  expect(text).toContain('first of 3 notes');
  expect((await post(t.CHECK, { files, format, rules: ['file-skipped'] })).text.match(/file-skipped/g)).toHaveLength(3);
});

test.each([
  ['$ oc get memcached -o yaml\n', ''],
  ['```console\n$ kubectl get memcached \\\n    -o yaml\n', '$ \n```'],
  ['[root@bastion ~]# oc get memcached -o yaml\r\n', '[root@bastion ~]# '],
  ['(venv) me@host:~/site$ cat cache.yaml\n', 'me@host:~/site$ '],
  ['me@laptop site % kubectl get memcached -o yaml\n', ''],
  ['PS C:\\Users\\me> kubectl get memcached -o yaml\n', ''],
  ['❯ k get memcached -o yaml\n', ''],
])('a paste after the prompt %j reads as the clean text does', async (before, after) => {
  const clean = await ask(t.VALIDATE, '\n'.repeat(before.split('\n').length - 1) + bad);
  expect(await ask(t.VALIDATE, before + bad + after)).toEqual(clean);
});
