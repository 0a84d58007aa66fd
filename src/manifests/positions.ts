import type { Key } from '../kube/json.js';
import { lastPassing } from './text.js';

/** Where a value stands in its text, and which rows of the table are its children. */
export interface Position {
  start: number;
  end: number;
  firstChild: number;
  childCount: number;
}

/** Something that kubectl accepts and that its author probably did not mean. */
export interface ParseWarning {
  rule: 'duplicate-key' | 'imprecise-integer';
  offset: number;
}

const [KEY_START, START, END, FIRST_CHILD, CHILD_COUNT, WIDTH] = [0, 1, 2, 3, 4, 5];
/** A first guess, so that the rows are seldom copied. */
const CHARACTERS_PER_ROW = 24;
const MAX_SCANNED_CHILDREN = 16;

/**
 * The offsets of every value in one text, a row each. The children of a value are neighbouring rows, in source order.
 * A flat array takes far less memory than a tree of objects.
 */
export class Positions {
  readonly warnings: ParseWarning[] = [];

  private cells: Int32Array;
  private readonly names: (string | undefined)[] = [];
  private keyIndexes: Map<number, Map<string | undefined, number>> | undefined;

  constructor(textLength: number) {
    this.cells = new Int32Array((1 + Math.floor(textLength / CHARACTERS_PER_ROW)) * WIDTH);
  }

  get size(): number {
    return this.names.length;
  }

  add(value: Position, name?: string, keyStart: number = value.start): number {
    const at = this.size * WIDTH;
    if (at === this.cells.length) this.grow();
    const { cells } = this;
    cells[at + KEY_START] = keyStart;
    cells[at + START] = value.start;
    cells[at + END] = value.end;
    cells[at + FIRST_CHILD] = value.firstChild;
    cells[at + CHILD_COUNT] = value.childCount;
    return this.names.push(name) - 1;
  }

  truncate(rowCount: number, warningCount: number): void {
    this.names.length = rowCount;
    this.warnings.length = warningCount;
  }

  span(row: number): { keyStart: number; start: number; end: number } {
    return { keyStart: this.cell(row, KEY_START), start: this.cell(row, START), end: this.cell(row, END) };
  }

  /** Of two entries with one key, the last. */
  child(row: number, key: Key): number | undefined {
    const first = this.cell(row, FIRST_CHILD);
    const count = this.cell(row, CHILD_COUNT);
    if (typeof key === 'number') return key < count ? first + key : undefined;
    if (count > MAX_SCANNED_CHILDREN) return this.keyIndex(row, first, count).get(key);
    for (let child = first + count - 1; child >= first; child -= 1) {
      if (this.names[child] === key) return child;
    }
    return undefined;
  }

  /** The way from a row to the innermost value that covers an offset. */
  pathTo(row: number, offset: number): Key[] {
    const first = this.cell(row, FIRST_CHILD);
    const index = lastPassing(this.cell(row, CHILD_COUNT), (each) => this.cell(first + each, KEY_START) <= offset);
    if (index === -1) return [];
    return [this.names[first + index] ?? index, ...this.pathTo(first + index, offset)];
  }

  private grow(): void {
    const larger = new Int32Array(2 * this.cells.length);
    larger.set(this.cells);
    this.cells = larger;
  }

  private cell(row: number, column: number): number {
    return this.cells[row * WIDTH + column] ?? 0;
  }

  private keyIndex(row: number, first: number, count: number): Map<string | undefined, number> {
    this.keyIndexes ??= new Map();
    let index = this.keyIndexes.get(row);
    if (!index) {
      index = new Map();
      for (let child = first; child < first + count; child += 1) index.set(this.names[child], child);
      this.keyIndexes.set(row, index);
    }
    return index;
  }
}
