import { fstatSync, writeFileSync } from 'node:fs';
import { styleText } from 'node:util';
import { Problem } from '../core/problem.js';
import { type Paint, printableLine } from '../report/index.js';
import { causeOf } from './files.js';

const STYLES = { error: 'red', warning: 'yellow', note: 'cyan', ok: 'green', heading: 'bold' } as const;
const CLEAR_LINE = '\r\u001b[K';
const PROGRESS_DELAY_MS = 200;
const PROGRESS_INTERVAL_MS = 80;

export function tell(message: string): void {
  process.stderr.write(`lotse: ${printableLine(message)}\n`);
}

export function cannotWrite(error: unknown): Problem {
  return new Problem('misconfigured', `Cannot write the output: ${causeOf(error)}.`);
}

/** Node's stream overlooks it when a file takes only a part of what is written, as on a disk that fills up. */
export function print(output: string): void {
  const { fd } = process.stdout;
  try {
    if (fstatSync(fd).isFile()) writeFileSync(fd, output);
    else process.stdout.write(output);
  } catch (error) {
    throw cannotWrite(error);
  }
}

/** Undefined unless standard output is a terminal that wants colour. */
export function terminalPaint(): Paint | undefined {
  if (!process.stdout.isTTY || !process.stdout.hasColors()) return undefined;
  return (text, meaning) => styleText(STYLES[meaning], text);
}

/** One line on a terminal that counts files. It appears only once the work has taken a moment. */
export class Progress {
  total = 0;

  private done = 0;
  private isShown = false;
  private nextUpdate = performance.now() + PROGRESS_DELAY_MS;

  advance(): void {
    this.done += 1;
    const now = performance.now();
    const isLast = this.done === this.total;
    if (!process.stderr.isTTY || (now < this.nextUpdate && !(isLast && this.isShown))) return;
    this.nextUpdate = now + PROGRESS_INTERVAL_MS;
    this.isShown = true;
    const activity = isLast ? `Checking ${this.total} files` : `Reading file ${this.done} of ${this.total}`;
    process.stderr.write(`${CLEAR_LINE}${activity}...`);
  }

  clear(): void {
    if (this.isShown) process.stderr.write(CLEAR_LINE);
  }
}
