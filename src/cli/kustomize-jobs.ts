// A program of its own: it reads jobs from standard input, and runs kustomize on several of them at once.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';

export interface Job {
  readonly folder: string;
  readonly flags: readonly string[];
}

export interface JobResult {
  /** Undefined when the build failed. */
  readonly outputFile?: string;
  readonly stderr: string;
}

const PROGRAMS = [
  ['kustomize', 'build'],
  ['kubectl', 'kustomize'],
] as const;
const TIMEOUT_SECONDS = 300;
const CLEAR_LINE = '\r\u001b[K';

async function build({ folder, flags }: Job, [program, verb]: (typeof PROGRAMS)[number]): Promise<JobResult> {
  // kustomize fetches a remote base with Git, so Git is allowed no protocol. kubectl needs no cluster here.
  const env = { ...process.env, GIT_ALLOW_PROTOCOL: 'none', KUBECONFIG: join(folder, 'no-kubeconfig') };
  const child = spawn(program, [verb, folder, ...flags], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  await once(child, 'spawn');
  const timer = setTimeout(() => child.kill(), TIMEOUT_SECONDS * 1000).unref();
  const outputFile = join(folder, 'output.yaml');
  const [[status, signal], stderr] = await Promise.all([
    once(child, 'close'),
    text(child.stderr),
    pipeline(child.stdout, createWriteStream(outputFile)),
  ]);
  clearTimeout(timer);
  if (status === 0) return { outputFile, stderr };
  return {
    stderr: child.killed
      ? `It took more than ${TIMEOUT_SECONDS} seconds.`
      : stderr || `It ended with ${status ?? signal}.`,
  };
}

function showProgress(line: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + line);
}

async function buildAll(jobs: readonly Job[], program: (typeof PROGRAMS)[number]): Promise<JobResult[]> {
  const results: JobResult[] = [];
  const waiting = jobs.entries();
  let done = 0;
  async function work(): Promise<void> {
    for (const [index, job] of waiting) {
      results[index] = await build(job, program);
      done += 1;
      showProgress(`Built ${done} of ${jobs.length} kustomizations...`);
    }
  }
  // One more than there are cores, since each build also waits for its files.
  await Promise.all(Array.from({ length: availableParallelism() + 1 }, work));
  return results;
}

const jobs = (await json(process.stdin)) as Job[];

/** A command that is stopped cannot remove its temporary folder any more. */
function abandon(): void {
  if (jobs[0]) rmSync(dirname(jobs[0].folder), { recursive: true, force: true, maxRetries: 3 });
  process.exit(1);
}
const parent = process.ppid;
setInterval(() => process.ppid !== parent && abandon(), 500).unref();
process.on('SIGINT', abandon).on('SIGTERM', abandon);
process.stdout.on('error', abandon);

const outcome = await buildAll(jobs, PROGRAMS[0])
  .catch((error) => (error.code === 'ENOENT' ? buildAll(jobs, PROGRAMS[1]) : Promise.reject(error)))
  .then(
    (results) => ({ results }),
    ({ code, message }) => ({ failure: { code, message } }),
  );
showProgress('');
process.stdout.write(JSON.stringify(outcome));
