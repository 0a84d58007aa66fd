// The bundle that would be deployed, in a bare workerd: `wrangler dev` puts a proxy of its own in front.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { envWith, freePort } from '../support/servers.js';

const workerd = createRequire(createRequire(import.meta.url).resolve('wrangler'))('workerd').default;
const [, compatibilityDate] = /compatibility_date = (".*")/.exec(readFileSync('wrangler.toml', 'utf8'));

export function deployedScript() {
  const folder = mkdtempSync(join(tmpdir(), 'lotse-worker-'));
  execFileSync(process.execPath, ['scripts/wrangler.mjs', 'deploy', '--dry-run', '--outdir', folder], {
    env: envWith(),
  });
  const script = readFileSync(join(folder, 'worker.js'));
  rmSync(folder, { recursive: true });
  return script;
}

/** Another Worker in the same process, with an isolate of its own. */
export const NEIGHBOUR = `export default {
  async fetch(request) {
    console.log(crypto.randomUUID());
    return new Response(await request.arrayBuffer());
  },
};`;

const serviceOf = (name) => `(name = "${name}", worker = (
  modules = [(name = "worker.js", esModule = embed "${name}.js")],
  compatibilityDate = ${compatibilityDate},
))`;
const socketOf = (name, port) => `(name = "${name}", address = "127.0.0.1:${port}", http = (), service = "${name}")`;

const configFor = (port, neighbourPort) => `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [${serviceOf('main')}, ${serviceOf('neighbour')}],
  sockets = [${socketOf('main', port)}, ${socketOf('neighbour', neighbourPort)}],
);
`;

/** workerd writes a line for each port that it opens. */
async function untilListening(control) {
  for await (const line of createInterface(control)) if (JSON.parse(line).socket === 'neighbour') return;
}

/** `startMs` runs from the start of the process until the script is evaluated and the port is open. */
export async function startWorkerd(script) {
  const cwd = mkdtempSync(join(tmpdir(), 'lotse-workerd-'));
  const [port, neighbourPort] = await Promise.all([freePort(), freePort()]);
  writeFileSync(join(cwd, 'main.js'), script);
  writeFileSync(join(cwd, 'neighbour.js'), NEIGHBOUR);
  writeFileSync(join(cwd, 'config.capnp'), configFor(port, neighbourPort));
  const start = performance.now();
  const child = spawn(workerd, ['serve', 'config.capnp', '--control-fd=3'], {
    cwd,
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  await Promise.race([untilListening(child.stdio[3]), exited]);
  if (child.exitCode !== null) throw new Error('workerd did not start.');

  async function stop() {
    child.kill('SIGKILL');
    await exited;
    rmSync(cwd, { recursive: true });
  }
  const [url, neighbourUrl] = [port, neighbourPort].map((each) => `http://127.0.0.1:${each}`);
  return { url, neighbourUrl, pid: child.pid, startMs: performance.now() - start, stop };
}
