// `lotse serve`. The main thread only reads requests and writes replies, so it answers probes whatever is under way.
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { Problem } from '../../core/problem.js';
import { routeRequests } from '../../http/app.js';
import type { Job } from '../../http/jobs.js';
import type { Reply } from '../../http/replies.js';
import type { LogEntry } from '../../http/request-log.js';
import { readSettings, textSetting } from '../../http/settings.js';
import { WatchedContext } from './context.js';
import { type ListenOptions, listenUntilSignal } from './listener.js';
import { Metrics } from './metrics.js';
import { Caller, ThreadPool } from './pool.js';

/** One for heavy work, and one that it never takes. */
const MIN_THREADS = 2;
const RETRY_AFTER_SECONDS = '2';
/** As nginx logs it. Nobody receives it. */
const CALLER_LEFT: Reply = { status: 499 };

function threadCount(): number {
  const count = Number(textSetting(process.env, 'LOTSE_THREADS') ?? MIN_THREADS);
  if (Number.isInteger(count) && count >= MIN_THREADS && count <= 64) return count;
  throw new Problem('misconfigured', `LOTSE_THREADS must be a number from ${MIN_THREADS} to 64.`);
}

export async function serve(options: ListenOptions): Promise<void> {
  const { env } = process;
  const folder = textSetting(env, 'LOTSE_CONTEXT');
  const settings = readSettings(env, folder !== undefined);
  const pool = new ThreadPool(threadCount());
  const context = folder === undefined ? undefined : new WatchedContext(folder, pool);
  const metrics = new Metrics();

  async function run(job: Job, c: Context<{ Bindings: HttpBindings }>): Promise<Reply> {
    const caller = new Caller();
    c.env.outgoing.once('close', () => caller.leave());
    try {
      return (await pool.answer(job, context?.freshness ?? { loadedAt: '' }, caller)) ?? CALLER_LEFT;
    } catch (error) {
      if (error instanceof Problem) c.header('retry-after', RETRY_AFTER_SECONDS);
      throw error;
    }
  }

  function log(entry: LogEntry): void {
    metrics.count(entry);
    process.stdout.write(`${JSON.stringify(entry)}\n`);
  }

  const app = routeRequests({ env, settings, run, log, metrics: () => metrics.render(context?.state) });
  try {
    // With no context there is nothing that could stop the start, and requests can wait for the first thread.
    if (context) await context.start();
    else pool.load(undefined).catch(() => {});
    await listenUntilSignal(getRequestListener(app.fetch), options);
  } finally {
    pool.stop();
  }
}
