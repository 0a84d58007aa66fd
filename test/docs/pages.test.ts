// Runs the manual's commands. Where output is printed below one, each of its lines must appear, in order.
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { lexer } from 'marked';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { runTool } from '../cluster/support/tools.js';
import { bundleCommand, startNode } from '../support/servers.js';

const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) => /\.md$/.test(path));
const OUTPUT_LANGUAGES = ['text', 'yaml', 'json'];

const WITH_CONTEXT = { LOTSE_CONTEXT: 'examples/gitops', LOTSE_API_TOKENS: 'demo' };
const SETTINGS = { 'docs/site-context.md': WITH_CONTEXT, 'docs/chat.md': WITH_CONTEXT };

function commandsOf(page) {
  const blocks = lexer(readFileSync(page, 'utf8')).filter(({ type }) => type !== 'space');
  return blocks.flatMap(({ lang, text }, index) => {
    if (lang !== 'sh' || !/localhost:8787|^(?:npx )?lotse /m.test(text)) return [];
    const next = blocks[index + 1];
    const printed = OUTPUT_LANGUAGES.includes(next?.lang) ? next.text.split('\n') : [];
    return [{ script: text, title: text.split('\n')[0], printed: printed.map((line) => line.trim()) }];
  });
}

function firstMissing(lines, output) {
  let offset = 0;
  for (const line of lines.filter((each) => each !== '...')) {
    const found = output.indexOf(line, offset);
    if (found === -1) return line;
    offset = found + line.length;
  }
}

let command;
beforeAll(() => {
  command = bundleCommand();
});
afterAll(() => command.remove());

/** A folder like the project's root, in which the commands may write. */
function workingFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'lotse-docs-'));
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  mkdirSync(join(folder, 'bin'));
  writeFileSync(join(folder, 'bin/lotse'), `#!/bin/sh\nexec '${process.execPath}' '${command.path}' "$@"\n`);
  chmodSync(join(folder, 'bin/lotse'), 0o755);
  return folder;
}

describe.each(PAGES.filter((page) => commandsOf(page).length > 0))('%s', (page) => {
  let server;
  let cwd;
  beforeAll(async () => {
    cwd = workingFolder();
    server = await startNode({ env: SETTINGS[page] });
  });
  afterAll(async () => {
    await server?.stop();
    rmSync(cwd, { recursive: true });
  });

  test.each(commandsOf(page))('$title', async ({ script, printed }) => {
    const local = script.replaceAll('localhost:8787', new URL(server.url).host).replaceAll('npx lotse', 'lotse');
    const env = { PATH: [join(cwd, 'bin'), process.env.PATH].join(delimiter) };
    const { status, stdout, stderr } = await runTool('bash', ['-e', '-c', local], { cwd, env });
    const isMeantToFail = printed.some((line) => /^Not ok/i.test(line)) && !script.includes('curl');
    expect(status, stderr).toBe(isMeantToFail ? 1 : 0);
    if (printed.length === 0) expect(stdout).not.toContain('urn:lotse:problem');
    expect(firstMissing(printed, stdout), stdout).toBeUndefined();
  });
});
