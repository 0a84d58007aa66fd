// A thread of `lotse serve`. It holds a copy of the site context, and does one task at a time.
import { parentPort, workerData } from 'node:worker_threads';
import { Budget } from '../../core/budget.js';
import { Problem } from '../../core/problem.js';
import type { ProblemDetails } from '../../core/wire.js';
import { type Job, runJob } from '../../http/jobs.js';
import type { Reply } from '../../http/replies.js';
import { readSettings } from '../../http/settings.js';
import { type ContextFile, type ContextState, contextState, loadSite, type Site } from '../../pipeline/index.js';
import { type Scan, scanFolder } from './scan.js';

/** What only the main thread knows of the site context. */
export type Freshness = Pick<ContextState, 'loadedAt'> & { readonly reloadError?: string };

/** `state` is absent when the context is too large to check. Other requests can still use it. */
export type Loading = { state?: ContextState; problem?: undefined } | { problem: ProblemDetails };

const settings = readSettings(process.env, false);
/** Negative while the job may take any number. */
const allowedSteps: Int32Array = workerData;
let site: Site | undefined;
let lastFiles = new Map<string, ContextFile>();

/** Does now what the first request would otherwise wait for. */
function warmUp(): ContextState | undefined {
  try {
    site?.masked();
    return contextState({ ...settings, site, loadedAt: '' });
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

const TASKS = {
  /** Undefined when it was stopped: it took more steps than the main thread allows. */
  answer(job: Job, freshness: Freshness): Reply | undefined {
    let work = 0;
    let isStopped = false;
    Budget.onWork = (steps) => {
      work += steps;
      const allowed = Atomics.load(allowedSteps, 0);
      isStopped ||= allowed >= 0 && work > allowed;
      if (isStopped) throw new Problem('overloaded', 'The work was stopped.');
    };
    const reply = runJob(job, { ...settings, ...freshness, site });
    Budget.onWork = undefined;
    return isStopped ? undefined : reply;
  },

  /** A file that is as in the last call comes as its name alone. The old context stays when the new one is refused. */
  load(listed: readonly (ContextFile | string)[] | undefined): Loading {
    const files = listed?.flatMap((each) => (typeof each === 'string' ? (lastFiles.get(each) ?? []) : each));
    lastFiles = new Map(files?.map((file) => [file.name, file]));
    try {
      site = files && loadSite(files, settings.contextScopes, settings.maxBodyBytes);
      return { state: warmUp() };
    } catch (error) {
      if (error instanceof Problem) return { problem: error.toJSON() };
      throw error;
    }
  },

  scan: (folder: string, stamps: ReadonlyMap<string, string>): Scan => scanFolder(folder, stamps),
};
export type Tasks = typeof TASKS;

parentPort?.on('message', ([name, ...parameters]: [keyof Tasks, ...unknown[]]) => {
  const result = (TASKS[name] as (...parameters: unknown[]) => Partial<Reply> | undefined)(...parameters);
  parentPort?.postMessage(result, result?.body ? [result.body.buffer] : []);
});
