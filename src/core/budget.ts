import { cached } from '../kube/cached.js';
import type { Meter } from '../kube/meter.js';
import { BODY_BYTES_PER_FILE_BYTE, DEFAULT_MAX_BODY_BYTES, type Limits, limitExceeded, limitsFor } from './limits.js';

export type ReadingCost = Pick<Limits, 'nodes' | 'characters' | 'documents' | 'lines'>;

const OPTIONAL_WORK_USED_UP = new Error('The allowance for optional work is used up.');

/** All the work of one request is charged here, before or while it is done. Each method throws past its limit. */
export class Budget implements Meter {
  /** Told of the work of every budget in this thread, in steps. A server stops a request by throwing from it. */
  static onWork: ((steps: number) => void) | undefined;

  /** True once some optional work was left undone. */
  skippedOptionalWork = false;

  private nodes = 0;
  private characters = 0;
  private documents = 0;
  private lines = 0;
  private steps = 0;
  private optionalSteps = 0;
  private replyBytes = 0;
  private reservedReplyBytes = 0;
  private isOptional = false;
  private readonly done = new Map<object, unknown>();

  constructor(public limits: Limits = limitsFor(DEFAULT_MAX_BODY_BYTES)) {}

  /** Raises the limits for text that the command made on the way, such as the output of kustomize. */
  allowFor(bytes: number): void {
    this.limits = limitsFor(
      DEFAULT_MAX_BODY_BYTES * (this.limits.nodes / limitsFor(0).nodes) + BODY_BYTES_PER_FILE_BYTE * bytes,
    );
  }

  /** All the work so far, in steps. Reading a node, or writing 16 bytes, takes about one. */
  get spent(): number {
    return this.steps + this.optionalSteps + this.nodes + this.replyBytes / 16;
  }

  /** A step is about one loop turn: a CEL or JMESPath node, a pair compared, a value visited. */
  charge(steps: number): void {
    Budget.onWork?.(steps);
    if (this.isOptional) {
      this.optionalSteps += steps;
      if (this.optionalSteps > this.limits.optionalSteps) throw OPTIONAL_WORK_USED_UP;
      return;
    }
    this.steps += steps;
    if (this.steps > this.limits.steps) throw limitExceeded(this.limits.steps, 'steps of work');
  }

  /**
   * Runs work that the answer can do without, such as a suggestion. It has an allowance of its own, so it never
   * costs a verdict. Gives undefined once that is used up.
   */
  optional<Value>(work: () => Value): Value | undefined {
    if (this.isOptional) return work();
    if (this.skippedOptionalWork) return undefined;
    this.isOptional = true;
    try {
      return work();
    } catch (error) {
      if (error !== OPTIONAL_WORK_USED_UP) throw error;
      this.skippedOptionalWork = true;
      return undefined;
    } finally {
      this.isOptional = false;
    }
  }

  /**
   * Does some work once for each key in a request. A `WeakMap` would do, but V8 keeps its values through minor
   * collections, which makes every request pay for a major one.
   */
  once<Value>(key: object, work: () => Value): Value {
    return cached(this.done, key, work) as Value;
  }

  /** A budget for doing the request again, which keeps what `once` has done for these keys. */
  renewed(keys: readonly object[]): Budget {
    const budget = new Budget(this.limits);
    for (const key of keys) if (this.done.has(key)) budget.done.set(key, this.done.get(key));
    return budget;
  }

  /** Does some reading, and tells what it cost, so that later budgets can be charged for it in place of reading again. */
  measured<Value>(read: () => Value): { value: Value; cost: ReadingCost } {
    const before = [this.nodes, this.characters, this.documents, this.lines] as const;
    const value = read();
    const [nodes, characters] = [this.nodes - before[0], this.characters - before[1]];
    const [documents, lines] = [this.documents - before[2], this.lines - before[3]];
    return { value, cost: { nodes, characters, documents, lines } };
  }

  chargeReading({ nodes, characters, documents, lines }: ReadingCost): void {
    this.chargeContent(nodes, characters);
    this.chargeDocument(documents);
    this.chargeLines(lines);
  }

  chargeContent(nodes: number, characters: number): void {
    Budget.onWork?.(nodes);
    this.nodes += nodes;
    this.characters += characters;
    if (this.nodes > this.limits.nodes) {
      throw limitExceeded(this.limits.nodes, 'nodes (keys and values, with aliases expanded)');
    }
    if (this.characters > this.limits.characters) {
      throw limitExceeded(this.limits.characters, 'characters (with aliases expanded)');
    }
  }

  chargeDocument(count = 1): void {
    this.documents += count;
    if (this.documents > this.limits.documents) throw limitExceeded(this.limits.documents, 'documents');
  }

  chargeLines(lines: number): void {
    this.lines += lines;
    if (this.lines > this.limits.lines) throw limitExceeded(this.limits.lines, 'lines');
  }

  /** Call with an estimate before building a part of a result that can outgrow the input, such as a product. */
  reserveReply(bytes: number): void {
    this.reservedReplyBytes += bytes;
    if (this.replyBytes + this.reservedReplyBytes > this.limits.replyBytes) {
      throw limitExceeded(this.limits.replyBytes, 'bytes in a reply');
    }
  }

  /** Charges a finished part of the reply by its size as JSON, in place of what was reserved for it. */
  chargeReply(part: unknown): void {
    this.reservedReplyBytes = 0;
    this.reserveJson(part);
    Budget.onWork?.(this.reservedReplyBytes / 16);
    this.replyBytes += this.reservedReplyBytes;
    this.reservedReplyBytes = 0;
  }

  /** Reserves a value's size as JSON. It stops at the limit, however often the value repeats its parts. */
  reserveJson(value: unknown): void {
    if (typeof value === 'string') {
      this.reserveReply(value.length + 3);
    } else if (typeof value !== 'object' || value === null) {
      this.reserveReply(5);
    } else if (Array.isArray(value)) {
      this.reserveReply(3);
      for (const item of value) this.reserveJson(item);
    } else {
      this.reserveReply(3);
      for (const key in value) {
        this.reservedReplyBytes += key.length + 3;
        this.reserveJson((value as Record<string, unknown>)[key]);
      }
    }
  }
}
