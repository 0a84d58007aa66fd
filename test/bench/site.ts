// `lotse serve` with a site context of any size, and what its process uses.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { manifest, yamlOf } from '../support/manifests.js';
import { startNode } from '../support/servers.js';
import { cacheText } from '../support/texts.js';
import { nextSerial } from './timing.js';

const FILES_PER_SCOPE = 100;
/** Linux counts a process's time in ticks of this length. */
const TICK_MS = 10;

export const HOOKS = {
  validate: '/v1/admission/bench-admission-secret/validate',
  mutate: '/v1/admission/bench-admission-secret/mutate',
};

const KASTEN_RESOURCES = manifest(
  'lotse/v1',
  'OperatorResources',
  { name: 'kasten' },
  { spec: { csv: 'k10-kasten-operator-rhmp', overrides: [{ container: 'manager', requests: { cpu: '400m' } }] } },
);

/** `change` rewrites one file of the context. */
export async function startSite(fileCount, env = {}) {
  const root = mkdtempSync(join(tmpdir(), 'lotse-bench-'));
  writeFileSync(join(root, 'kasten.yaml'), yamlOf(KASTEN_RESOURCES));
  for (let index = 1; index < fileCount; index += 1) {
    const folder = join(root, `clusters/c${Math.floor(index / FILES_PER_SCOPE)}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `cache-${index}.yaml`), cacheText({ name: `cache-${index}` }));
  }
  const server = await startNode({
    env: {
      LOTSE_CONTEXT: root,
      LOTSE_CONTEXT_SCOPES: 'clusters/*',
      LOTSE_PUBLIC: 'true',
      LOTSE_ADMISSION_SECRET: 'bench-admission-secret',
      ...env,
    },
  });
  return {
    ...server,
    change: () => writeFileSync(join(root, 'clusters/c0/cache-1.yaml'), cacheText({ name: `changed-${nextSerial()}` })),
    stop: () => server.stop().finally(() => rmSync(root, { recursive: true })),
  };
}

export const residentMib = (pid) =>
  Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

/** The time that all threads of a process have spent on a core. */
export function cpuMs(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return (Number(user) + Number(system)) * TICK_MS;
}
