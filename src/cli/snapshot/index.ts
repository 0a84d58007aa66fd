// `lotse snapshot`. A snapshot is one file, so that a rename replaces all of it in one step.
import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../core/problem.js';
import { countOf } from '../../core/words.js';
import { millisecondsOf } from '../../http/settings.js';
import { toYaml } from '../../manifests/index.js';
import { SNAPSHOT_FILE, snapshotHeader } from '../../pipeline/index.js';
import { causeOf } from '../files.js';
import { tell } from '../terminal.js';
import { Kubectl } from './kubectl.js';
import { readCluster } from './objects.js';

/** A timer cannot wait longer. */
const MAX_INTERVAL_MS = 2 ** 31 - 1;

export interface SnapshotOptions {
  readonly cli: string;
  readonly secrets?: boolean;
  readonly every?: string;
  readonly kubeconfig?: string;
  readonly context?: string;
}

function replaceFile(path: string, temporary: string, text: string, mode: number): void {
  try {
    writeFileSync(temporary, text, { flag: 'wx', mode, flush: true });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

async function takeSnapshot(folder: string, kubectl: Kubectl, withSecrets: boolean): Promise<void> {
  const header = snapshotHeader(new Date());
  const objects = await readCluster(kubectl, withSecrets);
  const text = header + objects.map((object) => `---\n${toYaml(object)}`).join('');
  const path = join(folder, SNAPSHOT_FILE);
  try {
    mkdirSync(folder, { recursive: true });
    // No context reads a hidden file.
    replaceFile(path, join(folder, `.lotse-${randomUUID()}.tmp`), text, withSecrets ? 0o600 : 0o644);
  } catch (error) {
    throw new Problem('misconfigured', `Cannot write ${path}: ${causeOf(error)}.`);
  }
  tell(`Wrote ${countOf(objects.length, 'object')} to ${path}.`);
}

export async function snapshot(folder: string, options: SnapshotOptions): Promise<void> {
  const { cli, secrets = false, every, kubeconfig, context } = options;
  const flags = Object.entries({ kubeconfig, context }).flatMap(([name, value]) =>
    value ? [`--${name}=${value}`] : [],
  );
  const stopping = new AbortController();
  const kubectl = new Kubectl(cli, flags, stopping.signal);
  if (every === undefined) return takeSnapshot(folder, kubectl, secrets);

  const intervalMs = millisecondsOf(every);
  if (intervalMs === undefined || intervalMs > MAX_INTERVAL_MS) {
    throw new Problem('invalid-option', '--every must be a duration, such as 60s or 5m.');
  }
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => stopping.abort());
  while (!stopping.signal.aborted) {
    await takeSnapshot(folder, kubectl, secrets).catch((error: Error) => {
      if (!stopping.signal.aborted) tell(`The old snapshot stays. ${error.message}`);
    });
    await sleep(intervalMs, undefined, { signal: stopping.signal }).catch(() => {});
  }
}
