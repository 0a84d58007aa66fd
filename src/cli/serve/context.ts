// Keeps the threads' site context in step with its folder.
import { type FSWatcher, watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../core/problem.js';
import type { ProblemDetails } from '../../core/wire.js';
import type { ContextFile, ContextState } from '../../pipeline/index.js';
import { placeOf } from '../../report/index.js';
import { tell } from '../terminal.js';
import type { ThreadPool } from './pool.js';
import type { Freshness } from './thread.js';

/** A checkout or an editor writes in several steps, so a reload waits until nothing has changed for this long. */
const STILL_MS = 500;
const MIN_POLL_INTERVAL_MS = 1000;
const MAX_POLL_INTERVAL_MS = 300_000;
/** Polling takes one part in this many of a core, however large the folder is. */
const POLL_INTERVAL_PER_SCAN_TIME = 250;

/** A parser's message may quote a password, so callers learn only the place. */
function forCallers({ detail, errors }: ProblemDetails): string {
  const place = errors?.[0] && placeOf(errors[0]);
  return place ? `It has a fault at ${place}. The server's log has the cause.` : detail;
}

/** File events make a change show at once. They get lost on volumes and network shares, so it polls as well. */
export class WatchedContext {
  freshness: Freshness = { loadedAt: '' };
  state: ContextState | undefined;

  private readonly files = new Map<string, ContextFile>();
  private readonly stamps = new Map<string, string>();
  private scanError: string | undefined;
  private pollIntervalMs = MIN_POLL_INTERVAL_MS;
  private watchers: FSWatcher[] = [];
  private wakeUp = new AbortController();

  constructor(
    private readonly folder: string,
    private readonly pool: ThreadPool,
  ) {}

  /** Throws a problem when the context cannot be loaded. */
  async start(): Promise<void> {
    await this.scan();
    const problem = await this.load();
    if (problem) throw new Problem(problem.code, problem.detail, problem.errors);
    this.follow();
  }

  private async follow(): Promise<void> {
    for (let hasChanged = false; ; ) {
      try {
        await sleep(this.pollIntervalMs, undefined, { ref: false, signal: this.wakeUp.signal }).catch(() => {});
        this.wakeUp = new AbortController();
        while (await this.scan()) {
          hasChanged = true;
          await sleep(STILL_MS, undefined, { ref: false });
        }
        if (hasChanged) this.report(await this.load());
      } catch (error) {
        this.report(new Problem('misconfigured', `Reading it failed: ${(error as Error).message}`).toJSON());
      }
      hasChanged = false;
      // A file that is none of ours may be written all the time.
      await sleep(STILL_MS, undefined, { ref: false });
    }
  }

  /** Tells whether anything has changed since the last scan. */
  private async scan(): Promise<boolean> {
    const { changed, removed, folders, error, durationMs } = await this.pool.scan(this.folder, this.stamps);
    for (const { name, content, stamp } of changed) {
      this.files.set(name, { name, content });
      this.stamps.set(name, stamp);
    }
    for (const name of removed) {
      this.files.delete(name);
      this.stamps.delete(name);
    }
    const interval = POLL_INTERVAL_PER_SCAN_TIME * durationMs;
    this.pollIntervalMs = Math.min(Math.max(MIN_POLL_INTERVAL_MS, interval), MAX_POLL_INTERVAL_MS);
    const hasChanged = changed.length + removed.length > 0 || error !== this.scanError;
    this.scanError = error;
    if (hasChanged || this.watchers.length === 0) this.watchFolders(folders);
    return hasChanged;
  }

  /** A folder that was replaced has lost its watcher, so all are made anew. */
  private watchFolders(folders: readonly string[]): void {
    const earlier = this.watchers;
    this.watchers = folders.flatMap((folder) => {
      try {
        return [watch(folder, { persistent: false }, () => this.wakeUp.abort()).on('error', () => {})];
      } catch {
        // The system allows only so many watchers. Polling covers the rest.
        return [];
      }
    });
    for (const watcher of earlier) watcher.close();
  }

  private async load(): Promise<ProblemDetails | undefined> {
    if (this.scanError !== undefined) return new Problem('unreadable-input', this.scanError).toJSON();
    const loading = await this.pool.load([...this.files.values()]);
    if (loading.problem) return loading.problem;
    this.state = loading.state;
    this.freshness = { loadedAt: new Date().toISOString() };
    return undefined;
  }

  private report(problem: ProblemDetails | undefined): void {
    tell(problem ? `The old site context stays. ${problem.detail}` : 'The site context was read again.');
    if (problem) this.freshness = { ...this.freshness, reloadError: forCallers(problem) };
  }
}
