// Reads the manual's code blocks, and gives them a place to run.
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { lexer } from 'marked';
import { runTool } from '../cluster/support/tools.js';
import { bundleCommand } from '../support/servers.js';

const OUTPUT_LANGUAGES = ['text', 'yaml', 'json'];

export const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);

const blocksOf = (page) => lexer(readFileSync(page, 'utf8')).filter(({ type }) => type !== 'space');

export const codeOf = (page, language) => blocksOf(page).flatMap(({ lang, text }) => (lang === language ? text : []));

/** Each `sh` block, with the output that is printed right below it. */
export function commandsOf(page) {
  const blocks = blocksOf(page);
  return blocks.flatMap(({ lang, text }, index) => {
    if (lang !== 'sh') return [];
    const next = blocks[index + 1];
    const title = text.split('\n').find((line) => !line.startsWith('cd '));
    return [{ script: text, title, printed: OUTPUT_LANGUAGES.includes(next?.lang) ? next.text : '' }];
  });
}

/** The settings with which the page tells its reader to start a server. */
export function settingsOf(page) {
  const line = codeOf(page, 'shell').find((text) => text.endsWith(' lotse serve')) ?? '';
  return Object.fromEntries(Array.from(line.matchAll(/(LOTSE_\w+)=(\S+)/g), ([, name, value]) => [name, value]));
}

/** A folder like a clone, in which commands may write. `lotse` is installed there as npm would install it. */
export function workingFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'lotse-docs-'));
  const command = bundleCommand();
  for (const name of ['examples', 'deploy']) cpSync(name, join(folder, name), { recursive: true });
  const bin = join(folder, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, 'lotse'), `#!/bin/sh\nexec '${process.execPath}' '${command.path}' "$@"\n`);
  chmodSync(join(bin, 'lotse'), 0o755);

  const PATH = [bin, process.env.PATH].join(delimiter);
  return {
    folder,
    run: (script, env = {}) => runTool('bash', ['-e', '-c', script], { cwd: folder, env: { PATH, ...env } }),
    remove() {
      command.remove();
      rmSync(folder, { recursive: true });
    },
  };
}
