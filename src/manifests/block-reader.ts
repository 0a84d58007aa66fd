// Nearly every line of a manifest is `key: word` or `- word`. Reading those a line at a time is several times as quick
// as js-yaml, which still reads every harder value, and every document that has a fault, an anchor or a tag.
import { MAX_DEPTH } from '../core/limits.js';
import { type Entry, keyFrom, type Node, type NodeBuilder } from './nodes.js';
import { resolvePlain, type Scalar } from './scalars.js';
import { ParseError } from './syntax-fault.js';
import { readYaml } from './yaml-reader.js';

const [LINE_FEED, SPACE, HASH, DASH] = [0x0a, 0x20, 0x23, 0x2d];
const END_OF_TEXT = -1;

/** Other line breaks, and the one character that is refused even in a comment. */
const ODD_CHARACTERS = ['\r', '\u0085', '\0'];
const KEY = /\w[\w./-]*:(?= |\n|$)/y;
/** The rest of a line, in printable ASCII. The first has no quotes, and the second no escapes. */
const PLAIN = /(?:[\w/]|--?\w)[ -~]*(?<![ :])(?=\n|$)/y;
const QUOTED = /(?:"[ !#-[\]-~]*"|'[ -&(-~]*')(?=\n|$)/y;
/** What would mean something else when cut out of its document. */
const NEEDS_ITS_DOCUMENT = /[&*!%\t\uFEFF]|---|\.\.\.|[|>][-+]?\d/y;

const TOO_HARD = new ParseError('This needs the full reader.', 0);

class BlockReader {
  /** Where the next content starts, and its column. */
  private at = 0;
  private column = 0;

  constructor(
    private readonly text: string,
    private readonly offset: number,
    private readonly builder: NodeBuilder,
  ) {}

  document(): Node {
    this.moveToContent(0);
    const node = this.map(1);
    if (this.column !== END_OF_TEXT) throw TOO_HARD;
    return node;
  }

  private map(depth: number): Node {
    const { text, offset, column } = this;
    const start = offset + this.at;
    const entries: Entry[] = [];
    let end: number;
    do {
      const afterColon = this.endOf(KEY);
      if (afterColon === undefined) throw TOO_HARD;
      const key = {
        text: text.slice(this.at, afterColon - 1),
        tag: '?',
        start: offset + this.at,
        end: offset + afterColon - 1,
      };
      this.builder.chargeScalar(key.text.length);
      const value = this.valueOfKey(afterColon, column, depth);
      entries.push({ key: keyFrom(key), keyStart: key.start, value, merges: false });
      end = value.end;
    } while (this.column === column);
    return this.builder.map(entries, start, end);
  }

  private valueOfKey(afterColon: number, column: number, depth: number): Node {
    this.at = this.afterSpaces(afterColon);
    if (!this.isAtEndOfLine()) return this.leaf(column);
    this.moveToContent(this.lineEnd(this.at) + 1);
    if (this.column > column || (this.column === column && this.isAtDash())) return this.block(column, depth + 1);
    return this.scalar(null, 0, afterColon - 1, afterColon - 1);
  }

  private list(depth: number): Node {
    const { column } = this;
    const start = this.offset + this.at;
    const items: Node[] = [];
    let item: Node;
    do {
      const dash = this.at;
      this.at = this.afterSpaces(dash + 1);
      this.column += this.at - dash;
      if (this.isAtEndOfLine()) throw TOO_HARD;
      item = this.block(column, depth + 1);
      items.push(item);
    } while (this.column === column && this.isAtDash());
    return this.builder.list(items, start, item.end);
  }

  private block(parentColumn: number, depth: number): Node {
    if (depth > MAX_DEPTH) throw TOO_HARD;
    if (this.isAtDash()) return this.list(depth);
    return this.endOf(KEY) === undefined ? this.leaf(parentColumn) : this.map(depth);
  }

  /** A scalar, or a collection in brackets. */
  private leaf(parentColumn: number): Node {
    const { text, at: start } = this;
    const plainEnd = this.endOf(PLAIN);
    const end = plainEnd ?? this.endOf(QUOTED);
    if (end !== undefined) {
      this.moveToContent(end + 1);
      const written = text.slice(start, end);
      if (this.column <= parentColumn && !written.includes(': ') && !written.includes(' #')) {
        const content = plainEnd === undefined ? written.slice(1, -1) : written;
        return this.scalar(plainEnd === undefined ? content : resolvePlain(content), content.length, start, end);
      }
      this.at = start;
    }
    return this.hardLeaf(parentColumn);
  }

  /** Gives js-yaml the rest of this line, and the lines that are indented below it. */
  private hardLeaf(parentColumn: number): Node {
    const { text, at: start } = this;
    if (this.endOf(NEEDS_ITS_DOCUMENT) !== undefined) throw TOO_HARD;
    let end = this.lineEnd(start) + 1;
    for (; end < text.length; end = this.lineEnd(end) + 1) {
      const content = this.afterSpaces(end);
      if (content - end <= parentColumn && content < this.lineEnd(content)) break;
    }
    const [node, another] = readYaml(text.slice(start, end), this.offset + start, this.builder);
    if (!node || another || (node.depth > 0 && !'[{'.includes(text.charAt(start)))) throw TOO_HARD;
    this.moveToContent(end);
    return node;
  }

  private scalar(value: Scalar, length: number, start: number, end: number): Node {
    this.builder.chargeScalar(length);
    return this.builder.scalar(value, this.offset + start, this.offset + end);
  }

  /** Passes over empty lines and comments, from the start of a line on. */
  private moveToContent(from: number): void {
    for (let line = from; line < this.text.length; line = this.lineEnd(this.at) + 1) {
      this.at = this.afterSpaces(line);
      this.column = this.at - line;
      if (!this.isAtEndOfLine()) return;
    }
    this.at = this.text.length;
    this.column = END_OF_TEXT;
  }

  private isAtEndOfLine(): boolean {
    if (this.at >= this.text.length) return true;
    const code = this.text.charCodeAt(this.at);
    return code === LINE_FEED || code === HASH;
  }

  private isAtDash(): boolean {
    return this.text.charCodeAt(this.at) === DASH && this.text.charCodeAt(this.at + 1) === SPACE;
  }

  private endOf(pattern: RegExp): number | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? pattern.lastIndex : undefined;
  }

  private afterSpaces(from: number): number {
    let at = from;
    while (at < this.text.length && this.text.charCodeAt(at) === SPACE) at += 1;
    return at;
  }

  private lineEnd(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end === -1 ? this.text.length : end;
  }
}

/** Gives exactly what `readYaml` would, or nothing, and then it leaves no trace in the builder. */
export function readBlockYaml(chunk: string, offset: number, builder: NodeBuilder): Node[] | undefined {
  if (ODD_CHARACTERS.some((character) => chunk.includes(character))) return undefined;
  try {
    return [new BlockReader(chunk, offset, builder).document()];
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    builder.discard();
    return undefined;
  }
}
