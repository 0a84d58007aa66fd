// Runs the manual's commands. Where output is printed below one, each of its lines must appear, in order.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startNode } from '../support/servers.js';
import { commandsOf, PAGES, settingsOf, workingFolder } from './support.js';

/** In the manual, `...` stands for any text. */
function firstMissing(printed, output) {
  let offset = 0;
  for (const piece of printed.split(/\n|\.\.\./).map((each) => each.trim())) {
    const found = output.indexOf(piece, offset);
    if (found === -1) return piece;
    offset = found + piece.length;
  }
}

describe.each(PAGES.filter((page) => commandsOf(page).length > 0))('%s', (page) => {
  const commands = commandsOf(page);
  let server;
  let clone;
  beforeAll(async () => {
    clone = workingFolder();
    const needsServer = commands.some(({ script }) => script.includes('localhost:8787'));
    if (needsServer) server = await startNode({ env: settingsOf(page) });
  });
  afterAll(async () => {
    await server?.stop();
    clone.remove();
  });

  test.each(commands)('$title', async ({ script, printed }) => {
    const { status, stdout, stderr } = await clone.run(script.replaceAll('localhost:8787', () => server.url));
    expect(firstMissing(printed, stdout), stdout + stderr).toBeUndefined();
    expect(status, stderr).toBe(/^Not ok/m.test(printed) ? 1 : 0);
  });
});
