// Starts Lotse on loopback, on either runtime, straight from the source.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { freePorts } from './ports.js';

const START_TIMEOUT_MS = 90_000;

export const freePort = async () => (await freePorts(1))[0];

/** Below `node_modules`, so that a bundle in it finds the packages. */
export function scratchFolder() {
  mkdirSync('node_modules/.cache', { recursive: true });
  const folder = mkdtempSync(join(process.cwd(), 'node_modules/.cache/lotse-'));
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true }) };
}

/** The `lotse` command as the source has it now, whatever is in `dist/`. */
export function bundleCommand() {
  const { folder, remove } = scratchFolder();
  const path = join(folder, 'main.js');
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  const options = { bundle: true, platform: 'node', format: 'esm', packages: 'external' };
  const entryPoints = ['src/cli/main.ts', 'src/cli/kustomize-jobs.ts', 'src/cli/serve/thread.ts'];
  buildSync({ ...options, entryPoints, entryNames: '[name]', outdir: folder });
  return { path, remove };
}

/** The caller's own settings must not leak into a test. */
export function envWith(settings = {}) {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('LOTSE_'))),
    ...settings,
  };
}

/** Runs Node with these arguments, and waits until `/healthz` answers on the port. */
export async function startServer(args, port, { env, cleanUp = () => {}, ...options } = {}) {
  const child = spawn(process.execPath, args, { ...options, env: envWith(env), stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (chunk) => {
      output[name] = (output[name] + chunk).slice(-100_000);
    });
  }

  async function stop() {
    child.kill('SIGTERM');
    const [code] = await exited;
    cleanUp();
    return code;
  }

  const url = `http://127.0.0.1:${port}`;
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (child.exitCode === null && Date.now() < deadline) {
    const reply = await fetch(`${url}/healthz`, { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
    // A server with a certificate of its own is known by its word.
    if (reply || output.stderr.includes('Listening on https://')) return { url, stop, output, pid: child.pid };
    await sleep(100);
  }
  await stop();
  throw new Error(`The server did not start:\n${output.stdout}${output.stderr}`);
}

export async function startNode({ env = {} } = {}) {
  const [command, port] = [bundleCommand(), await freePort()];
  return startServer([command.path, 'serve', '--port', String(port)], port, { env, cleanUp: command.remove });
}

/** What `npm run dev` runs. It leaves no state and no packed context behind. */
export async function startWorker({ env = {} } = {}) {
  const [port, inspectorPort] = await freePorts(2);
  const state = scratchFolder();
  const flags = ['--port', port, '--inspector-port', inspectorPort, '--persist-to', state.folder].map(String);
  const cleanUp = () => {
    state.remove();
    execFileSync(process.execPath, ['scripts/pack-context.mjs', '--empty']);
  };
  const server = await startServer(['scripts/wrangler.mjs', 'dev', ...flags], port, { env, cleanUp });
  return { ...server, inspectorPort };
}
