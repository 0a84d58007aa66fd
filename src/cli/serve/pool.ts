// The threads of `lotse serve`. A small body can mean much work, so every job first gets a short try. One that needs
// more waits for its turn among the heavy ones, and those always leave one thread free for the quick ones.
// Admission reviews go first, since a write to the cluster waits for each.
import { Worker } from 'node:worker_threads';
import { HOOKS } from '../../admission/index.js';
import { Problem } from '../../core/problem.js';
import type { Job } from '../../http/jobs.js';
import type { Reply } from '../../http/replies.js';
import type { ContextFile } from '../../pipeline/index.js';
import type { Freshness, Loading, Tasks } from './thread.js';

/** About 20 ms. The largest CSVs that operators really have take less. */
const QUICK_STEPS = 150_000;
/** What is left of that once an admission review waits. Ordinary small requests take less. */
const HURRIED_STEPS = 20_000;
/** No number would do: one charge can exceed any, and the request's own budget must be the one to refuse it. */
const ANY_STEPS = -1;
const MAX_QUICK_BODY_BYTES = 1024 * 1024;
const MAX_WAITING = { admission: 1024, quick: 1024, heavy: 32 };
const MAX_WAITING_BYTES = 64 * 1024 * 1024;
const RESTART_DELAY_MS = 1000;

type Lane = keyof typeof MAX_WAITING;

/** Threads hold the same revision if they hold the same object. */
interface Revision {
  readonly files: readonly ContextFile[] | undefined;
}

interface Turn {
  readonly lane: Lane;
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
  private readonly allowedSteps = new Int32Array(new SharedArrayBuffer(4));

  call<Name extends keyof Tasks>(name: Name, ...parameters: Parameters<Tasks[Name]>): Promise<ReturnType<Tasks[Name]>> {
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

  /** Holds for the job under way too, which stops if it has taken more. */
  allow(steps: number): void {
    Atomics.store(this.allowedSteps, 0, steps);
  }

  private start(): Worker {
    this.worker ??= new Worker(new URL('./thread.js', import.meta.url), { workerData: this.allowedSteps })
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
  private readonly waiting: Record<Lane, Set<Turn>> = { admission: new Set(), quick: new Set(), heavy: new Set() };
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
    const attempt = (lane: Lane): Promise<Reply | undefined> =>
      this.enqueue(lane, bytes, caller, (thread) => {
        thread.allow(lane === 'heavy' ? ANY_STEPS : QUICK_STEPS);
        return thread.call('answer', job, freshness);
      });
    const reply = bytes <= MAX_QUICK_BODY_BYTES ? await attempt(job.name in HOOKS ? 'admission' : 'quick') : undefined;
    return reply ?? attempt('heavy');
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
      this.chores.add({ lane: 'heavy', bytes: 0, take: (thread) => work(thread).then(resolve, reject) });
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
        lane,
        bytes,
        take(thread) {
          caller.onLeave = () => thread.allow(0);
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
    const { admission, quick, heavy } = this.waiting;
    for (const thread of this.threads) {
      if (thread.lane) continue;
      if (thread.revision !== this.revision) {
        this.occupy(thread, 'heavy', this.catchUp(thread));
        continue;
      }
      const leavesOneFree = this.threads.some(
        (other) => other !== thread && other.revision === this.revision && other.lane !== 'heavy',
      );
      const queues = leavesOneFree ? [this.chores, heavy, admission, quick] : [admission, quick];
      const queue = queues.find(({ size }) => size > 0);
      const [turn] = queue ?? [];
      if (!queue || !turn) continue;
      this.remove(queue, turn);
      this.occupy(thread, turn.lane, turn.take(thread));
    }
    if (admission.size > 0) this.threads.find(({ lane }) => lane === 'quick')?.allow(HURRIED_STEPS);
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
