import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withPort } from '../fix/support.js';
import { cacheText, classText } from '../support/texts.js';
import { folderWith, useCommand } from './support.js';

const { lotse, path: command } = useCommand();
const fix = (cwd, ...args) => lotse(['fix', '--all-kinds', ...args], { cwd });
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test('each file keeps its encoding, byte order mark and mode', () => {
  const saved = (value) => ({
    'plain.yaml': Buffer.from(`# Größe 😀\n${withPort(value, 'a')}`),
    'mark.yaml': Buffer.from(`\uFEFF${withPort(value, 'b')}`),
    'le.yaml': utf16(`# Größe\r\n${withPort(value, 'c')}`),
    'be.yaml': utf16(withPort(value, 'd')).swap16(),
  });
  const folder = folderWith(saved(1));
  chmodSync(join(folder, 'plain.yaml'), 0o764);
  expect(fix(folder)).toMatchObject({ status: 0, stdout: expect.stringContaining('4 findings fixed in 4 files.') });
  const files = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  expect(Object.fromEntries(files)).toEqual(saved('"1"'));
  expect(statSync(join(folder, 'plain.yaml')).mode & 0o777).toBe(0o764);
});

test('a choice is made only with --unsafe', () => {
  const cache = (cores) => cacheText({ cores, className: 'small' });
  const folder = folderWith({ 'class.yaml': classText('small', 2), 'cache.yaml': cache(9) });
  expect([fix(folder).status, read(folder, 'cache.yaml')]).toEqual([1, cache(9)]);
  expect([fix(folder, '--unsafe').status, read(folder, 'cache.yaml')]).toEqual([0, cache(2)]);
});

test.each(['--dry-run', '--format=raw'])('%s writes nothing, and prints a diff that git applies', (flag) => {
  const contents = (value) => ({
    'my apps/größe.yaml': `\uFEFF${withPort(value, 'a')}`.replaceAll('\n', '\r\n'),
    'b.yaml': withPort(value, 'b').trimEnd(),
  });
  const folder = folderWith(contents(1));
  const { stdout } = fix(folder, flag);
  expect(read(folder, 'b.yaml')).toBe(contents(1)['b.yaml']);
  execFileSync('git', ['apply', '-'], { cwd: folder, input: stdout, stdio: 'pipe' });
  for (const [name, text] of Object.entries(contents('"1"'))) expect(read(folder, name)).toBe(text);
});

test('a link inside the folder stays a link, and none leads a write outside', () => {
  const outside = { 'out/a.yaml': withPort(1, 'a'), 'more/b.yaml': withPort(1, 'b') };
  const folder = folderWith({ ...outside, 'repo/own.yaml': withPort(1) });
  for (const [target, link] of [
    ['../out/a.yaml', 'a.yaml'],
    ['../more', 'more'],
    ['own.yaml', 'again.yaml'],
  ]) {
    symlinkSync(target, join(folder, 'repo', link));
  }
  expect(fix(folder, 'repo')).toMatchObject({ status: 1, stderr: expect.stringContaining('a.yaml was not changed') });
  expect(fix(folder, 'repo/a.yaml').status).toBe(1);
  for (const [name, text] of Object.entries(outside)) expect(read(folder, name)).toBe(text);
  expect(read(folder, 'repo/own.yaml')).toBe(withPort('"1"'));
  expect(lstatSync(join(folder, 'repo/again.yaml')).isSymbolicLink()).toBe(true);
});

test('a write that fails half way changes no file, and leaves nothing behind', () => {
  const contents = { 'a.yaml': withPort(1, 'a'), 'b.yaml': `${withPort(1, 'b')}# ${'x'.repeat(20_000)}\n` };
  const folder = folderWith(contents);
  const script = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, command, 'fix', '--all-kinds'];
  const { status, stderr } = spawnSync('sh', script, { cwd: folder, encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/Cannot write b\.yaml.*No file was changed/)]);
  expect(Object.fromEntries(readdirSync(folder).map((name) => [name, read(folder, name)]))).toEqual(contents);
});

test('a kill between two files leaves each old or new, and the next run ends the work', () => {
  const folder = folderWith({ 'a.yaml': withPort(1, 'a'), 'b.yaml': withPort(1, 'b') });
  const hook = join(folderWith(), 'kill.cjs');
  writeFileSync(
    hook,
    `const fs = require('node:fs');
    const { renameSync } = fs;
    fs.renameSync = (...paths) => { renameSync(...paths); process.kill(process.pid, 'SIGKILL'); };`,
  );
  const killed = lotse(['fix', '--all-kinds'], { cwd: folder, env: { NODE_OPTIONS: `--require ${hook}` } });
  expect([killed.signal, read(folder, 'a.yaml'), read(folder, 'b.yaml')]).toEqual([
    'SIGKILL',
    withPort('"1"', 'a'),
    withPort(1, 'b'),
  ]);
  expect([fix(folder).status, read(folder, 'b.yaml')]).toEqual([0, withPort('"1"', 'b')]);
});

test('standard input needs --dry-run', () => {
  const run = (...args) => lotse(['fix', '--all-kinds', '-', ...args], { input: withPort(1) });
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('--dry-run') });
  expect(run('--dry-run').stdout).toMatch(/^\+ +value: "1"/m);
});
