import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { Problem } from '../core/problem.js';
import { createApp } from '../http/app.js';
import { textSetting } from '../http/settings.js';
import { configFilesIn, contextFilesIn, readContextFolder, statOf } from './files.js';
import { tell } from './terminal.js';

/** Kubernetes kills a pod 30 s after SIGTERM. */
const DRAIN_TIMEOUT_MS = 20_000;
/** Above the 60 s for which most proxies keep an idle connection, or they send into one that is being closed. */
const KEEP_ALIVE_MS = 75_000;
const POLL_INTERVAL_MS = 1000;

/** Changes with any file of the folder, also when a ConfigMap swaps its links. */
function folderStamp(folder: string): string {
  try {
    const config = configFilesIn(folder);
    const files = contextFilesIn(folder, config).filter(({ isExcluded }) => !isExcluded);
    const stamps = [...config.map(({ name }) => name), ...files.map((file) => file.relativePath)].map(
      (relativePath) => {
        const { ino, size, ctimeMs } = statOf(join(folder, relativePath));
        return [relativePath, ino, size, ctimeMs];
      },
    );
    return JSON.stringify(stamps);
  } catch (error) {
    return String(error);
  }
}

/** Polls, because file events get lost on volumes and network shares. `stamp` is from before the last read. */
function watchFolder(folder: string, stamp: string, onChange: () => void): void {
  let lastStamp = stamp;
  setInterval(() => {
    const current = folderStamp(folder);
    if (current === lastStamp) return;
    lastStamp = current;
    onChange();
  }, POLL_INTERVAL_MS).unref();
}

/** Gives the app as it is now: a changed context makes a new one, and a broken one leaves the old. */
function reloadingApp(): () => Hono {
  const folder = textSetting(process.env, 'LOTSE_CONTEXT');

  function loadApp(): Hono {
    const context = folder === undefined ? undefined : readContextFolder(folder);
    return createApp({ env: process.env, context, log: (line) => process.stdout.write(`${line}\n`) });
  }

  const stamp = folder === undefined ? '' : folderStamp(folder);
  let app = loadApp();
  if (folder === undefined) return () => app;
  watchFolder(folder, stamp, () => {
    try {
      app = loadApp();
      tell('The site context was read again.');
    } catch (error) {
      tell(`The old site context stays. ${(error as Error).message}`);
    }
  });
  return () => app;
}

async function listen(server: Server, port: number, host: string): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'the port is in use. Choose another with --port' : message;
    throw new Problem('misconfigured', `Cannot listen on ${host}, port ${port}: ${cause}.`);
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

async function drainOnSignal(server: Server): Promise<void> {
  await Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  // A kept-alive connection becomes idle only once its reply is out, so look again and again.
  setInterval(() => server.closeIdleConnections(), 100).unref();
  setTimeout(() => server.closeAllConnections(), DRAIN_TIMEOUT_MS).unref();
  await once(server.close(), 'close');
}

export async function serve(port: number, host: string): Promise<void> {
  const currentApp = reloadingApp();
  const server = createServer(getRequestListener((request) => currentApp().fetch(request)));
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  const url = await listen(server, port, host);
  const drained = drainOnSignal(server);
  tell(`Listening on ${url}`);
  await drained;
}
