// JSON with offsets. `JSON.parse` has none, cannot stop at a limit, and quotes the input in its errors.
import { MAX_DEPTH } from '../core/limits.js';
import { type Entry, type Node, type NodeBuilder, tooDeep } from './nodes.js';
import type { Scalar } from './scalars.js';
import { ParseError } from './syntax-fault.js';
import { isBlank } from './text.js';

const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids exactly these in a string.
const STRING_WITHOUT_ESCAPES = /"[^"\\\u0000-\u001f]*"/y;
const QUOTE_OR_ESCAPE = /"|\\[\s\S]/g;
const LONG_INTEGER = /^-?\d{16,128}$/;

/** Reads JSON values that follow one another, as `jq` prints them, up to the offset `end`. */
export class JsonReader {
  constructor(
    private readonly text: string,
    private at: number,
    private readonly end: number,
    private readonly builder: NodeBuilder,
  ) {}

  *documents(): Generator<Node> {
    while (this.peek() !== '') yield this.value(0);
  }

  private peek(): string {
    while (this.at < this.end && isBlank(this.text.charCodeAt(this.at))) this.at += 1;
    return this.at < this.end ? this.text.charAt(this.at) : '';
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at += 1;
    return true;
  }

  private expected(what: string): ParseError {
    const cause = this.at < this.end ? `expected ${what}` : `the text ends where ${what} should follow`;
    return new ParseError(`Invalid JSON: ${cause}.`, this.at);
  }

  private value(depth: number): Node {
    if (depth > MAX_DEPTH) throw tooDeep();
    const first = this.peek();
    const start = this.at;
    if (this.take('{')) return this.builder.map(this.entries(depth + 1), start, this.at);
    if (this.take('[')) return this.builder.list(this.items(depth + 1), start, this.at);
    const scalar = first === '"' ? this.string() : this.literal();
    this.builder.chargeScalar(typeof scalar === 'string' ? scalar.length : 0);
    return this.builder.scalar(scalar, start, this.at);
  }

  private entries(depth: number): Entry[] {
    const entries: Entry[] = [];
    if (this.take('}')) return entries;
    do {
      if (this.peek() !== '"') throw this.expected('a key in double quotes');
      const keyStart = this.at;
      const key = this.string();
      this.builder.chargeScalar(key.length);
      if (!this.take(':')) throw this.expected('a colon');
      entries.push({ key, keyStart, value: this.value(depth), merges: false });
    } while (this.take(','));
    if (!this.take('}')) throw this.expected('a comma or "}"');
    return entries;
  }

  private items(depth: number): Node[] {
    const items: Node[] = [];
    if (this.take(']')) return items;
    do items.push(this.value(depth));
    while (this.take(','));
    if (!this.take(']')) throw this.expected('a comma or "]"');
    return items;
  }

  private string(): string {
    const start = this.at;
    STRING_WITHOUT_ESCAPES.lastIndex = start;
    if (STRING_WITHOUT_ESCAPES.test(this.text)) {
      this.at = STRING_WITHOUT_ESCAPES.lastIndex;
      return this.text.slice(start + 1, this.at - 1);
    }
    const end = this.endOfEscapedString(start);
    try {
      const value: string = JSON.parse(this.text.slice(start, end));
      this.at = end;
      return value;
    } catch {
      throw new ParseError('Invalid JSON: a string is not closed, or holds a line break or a wrong escape.', start);
    }
  }

  private endOfEscapedString(start: number): number {
    QUOTE_OR_ESCAPE.lastIndex = start + 1;
    let from = start + 1;
    while (from < this.end && QUOTE_OR_ESCAPE.test(this.text)) {
      const end = QUOTE_OR_ESCAPE.lastIndex;
      const isEscape = end - 2 >= from && this.text[end - 2] === '\\';
      if (!isEscape) return end;
      from = end;
    }
    return this.end;
  }

  private literal(): Scalar {
    LITERAL.lastIndex = this.at;
    const token = this.at < this.end ? LITERAL.exec(this.text)?.[0] : undefined;
    if (token === undefined) throw this.expected('a value');
    this.at += token.length;
    const value: Scalar = JSON.parse(token);
    if (typeof value !== 'number') return value;
    return LONG_INTEGER.test(token) && !Number.isSafeInteger(value) ? BigInt(token) : value + 0;
  }
}
