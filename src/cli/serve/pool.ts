// The threads of `lotse serve`. A small body can mean much work, so every job first gets a short try. One that needs
// more waits for its turn among the heavy ones, and those always leave one thread free for the quick ones.
import { Worker } from 'node:worker_threads';
import { Problem } from '../../core/problem.js';
import type { Job } from '../../http/jobs.js';
import type { Reply } from '../../http/replies.js';
import type { ContextFile } from '../../pipeline/index.js';
import type { Freshness, Loading, Tasks } from './thread.js';

/** About 20 ms. The largest CSVs that operators really have take less. */
const QUICK_STEPS = 150_000;
const MAX_QUICK_BODY_BYTES = 1024 * 1024;
const MAX_WAITING = { quick: 1024, heavy: 32 };
const MAX_WAITING_BYTES = 64 * 1024 * 1024;
const RESTART_DELAY_MS = 1000;

type Lane = keyof typeof MAX_WAITING;

/** Threads hold the same revision if they hold the same object. */
interface Revision {
  readonly files: readonly ContextFile[] | undefined;
}

interface Turn {
  readonly bytes: number;
  take(thread: Thread): Promise<void>;
}

class Thread {
  /** Undefined until it has loaded one, and again after it died. */
  revision: Revision | undefined;
  lane: Lane | undefined;

  private worker: Worker | undefined;
  private sentFiles = new Set<ContextFile>();
  private waiting: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  private readonly isCancelled = new Int32Array(new SharedArrayBuffer(4));

  call<Name extends keyof Tasks>(name: Name, ...parameters: Parameters<Tasks[Name]>): Promise<ReturnType<Tasks[Name]>> {
    Atomics.store(this.isCancelled, 0, 0);
    return new Promise((resolve, reject) => {
      this.waiting = { resolve: resolve as (result: unknown) => void, reject };
      this.start().postMessage([name, ...parameters]);
    });
  }

  load(files: readonly ContextFile[] | undefined): Promise<Loading> {
    const listed = files?.map((file) => (this.sentFiles.has(file) ? file.name : file));
    this.sentFiles = new Set(files);
    return this.call('load', listed);
  }

  stop(): void {
    this.worker?.terminate();
  }

  cancel(): void {
    Atomics.store(this.isCancelled, 0, 1);
  }

  private start(): Worker {
    this.worker ??= new Worker(new URL('./thread.js', import.meta.url), { workerData: this.isCancelled })
      .on('message', (result) => this.waiting?.resolve(result))
      .on('error', (error) => this.bury(error));
    return this.worker;
  }

  private bury(error: Error): void {
    this.worker = undefined;
    this.revision = undefined;
    this.sentFiles.clear();
    this.waiting?.reject(error);
  }
}

/** Whoever sent a job. Once they have left, its work is dropped. */
export class Caller {
  hasLeft = false;
  onLeave: (() => void) | undefined;

  leave(): void {
    this.hasLeft = true;
    this.onLeave?.();
  }
}

export class ThreadPool {
  private readonly threads: Thread[];
  private readonly waiting: Record<Lane, Set<Turn>> = { quick: new Set(), heavy: new Set() };
  /** Loading and scanning. They go before the heavy jobs, or a busy server would never see a change. */
  private readonly chores = new Set<Turn>();
  private waitingBytes = 0;
  private revision: Revision | undefined;

  constructor(size: number) {
    this.threads = Array.from({ length: size }, () => new Thread());
  }

  /** Undefined when the caller has left. */
  async answer(job: Job, freshness: Freshness, caller: Caller): Promise<Reply | undefined> {
    const bytes = job.body?.length ?? 0;
    const attempt = (lane: Lane, maxWork: number): Promise<Reply | undefined> =>
      this.enqueue(lane, bytes, caller, (thread) => thread.call('answer', job, freshness, maxWork));
    const reply = bytes <= MAX_QUICK_BODY_BYTES ? await attempt('quick', QUICK_STEPS) : undefined;
    return reply ?? attempt('heavy', Infinity);
  }

  /** One thread tries the files while the others go on answering. If it takes them, it answers while they follow. */
  load(files: readonly ContextFile[] | undefined): Promise<Loading> {
    return this.chore(async (thread) => {
      const loading = await thread.load(files);
      if (loading.problem) return loading;
      this.revision = { files };
      thread.revision = this.revision;
      return loading;
    });
  }

  scan(...parameters: Parameters<Tasks['scan']>): Promise<ReturnType<Tasks['scan']>> {
    return this.chore((thread) => thread.call('scan', ...parameters));
  }

  stop(): void {
    for (const thread of this.threads) thread.stop();
  }

  private chore<Result>(work: (thread: Thread) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.chores.add({ bytes: 0, take: (thread) => work(thread).then(resolve, reject) });
      this.dispatch();
    });
  }

  private enqueue(
    lane: Lane,
    bytes: number,
    caller: Caller,
    work: (thread: Thread) => Promise<Reply | undefined>,
  ): Promise<Reply | undefined> {
    if (caller.hasLeft) return Promise.resolve(undefined);
    const queue = this.waiting[lane];
    const share = lane === 'heavy' ? MAX_WAITING_BYTES / 2 : MAX_WAITING_BYTES;
    if (queue.size >= MAX_WAITING[lane] || (queue.size > 0 && this.waitingBytes + bytes > share)) {
      return Promise.reject(new Problem('overloaded', 'Too many requests are waiting. Try again in a moment.'));
    }
    return new Promise((resolve, reject) => {
      const turn: Turn = {
        bytes,
        take(thread) {
          caller.onLeave = () => thread.cancel();
          return work(thread)
            .finally(() => {
              caller.onLeave = undefined;
            })
            .then(resolve, reject);
        },
      };
      caller.onLeave = () => {
        this.remove(queue, turn);
        resolve(undefined);
      };
      queue.add(turn);
      this.waitingBytes += bytes;
      this.dispatch();
    });
  }

  private remove(queue: Set<Turn>, turn: Turn): void {
    if (queue.delete(turn)) this.waitingBytes -= turn.bytes;
  }

  private dispatch(): void {
    for (const thread of this.threads) {
      if (thread.lane) continue;
      if (thread.revision !== this.revision) {
        this.occupy(thread, 'heavy', this.catchUp(thread));
        continue;
      }
      const leavesOneFree = this.threads.some(
        (other) => other !== thread && other.revision === this.revision && other.lane !== 'heavy',
      );
      const queues = leavesOneFree ? [this.chores, this.waiting.heavy, this.waiting.quick] : [this.waiting.quick];
      const queue = queues.find(({ size }) => size > 0);
      const [turn] = queue ?? [];
      if (!queue || !turn) continue;
      this.remove(queue, turn);
      this.occupy(thread, queue === this.waiting.quick ? 'quick' : 'heavy', turn.take(thread));
    }
  }

  private async catchUp(thread: Thread): Promise<void> {
    const { revision } = this;
    try {
      await thread.load(revision?.files);
      thread.revision = revision;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RESTART_DELAY_MS).unref());
    }
  }

  private occupy(thread: Thread, lane: Lane, work: Promise<void>): void {
    thread.lane = lane;
    work.finally(() => {
      thread.lane = undefined;
      this.dispatch();
    });
  }
}
