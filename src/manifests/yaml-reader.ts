// js-yaml finds the structure; values are built here, by kubectl's rules, from its listener's events.
import yaml from 'js-yaml';
import { MAX_DEPTH } from '../core/limits.js';
import {
  type Child,
  type Entry,
  isMergeKey,
  keyFrom,
  type Node,
  type NodeBuilder,
  nothingAt,
  type PendingScalar,
  resolve,
  retagged,
  tooDeep,
} from './nodes.js';
import { ParseError } from './syntax-fault.js';
import { skipBlanks, startsLine, trimEnd } from './text.js';

/** Leaves every scalar as text, and lets every tag pass. */
const STRUCTURE_ONLY = new yaml.Schema({
  explicit: (['scalar', 'sequence', 'mapping'] as const).map((kind) => new yaml.Type('', { kind, multi: true })),
});
const ALIAS = /\*([^\s,[\]{}]+)/y;

/** The part of js-yaml's state that the listener reads. */
interface ParserState {
  position: number;
  kind: 'scalar' | 'sequence' | 'mapping' | null;
  tag: string | null;
  anchor: string | null;
  result: unknown;
}

/** What js-yaml builds from the child numbers that `close` hands it. Null stands for a value that was left out. */
type RawMap = Record<number, number | null>;
type RawList = (number | null | RawMap)[];

class YamlListener {
  /** The children of all open nodes, outermost first. */
  private readonly children: Child[] = [];
  /** For each open node, where its text and its children begin. */
  private readonly openedAt: number[] = [];
  private readonly firstChildren: number[] = [];
  private readonly anchors = new Map<string, { raw: unknown; child: Child }>();

  constructor(
    private readonly text: string,
    private readonly offset: number,
    private readonly builder: NodeBuilder,
  ) {}

  open(state: ParserState): void {
    // js-yaml opens some nodes twice, to see whether they are a key.
    if (this.openedAt.length > MAX_DEPTH + 2) throw tooDeep();
    this.openedAt.push(state.position);
    this.firstChildren.push(this.children.length);
  }

  /** Replaces js-yaml's result by the node's number among its siblings, so that js-yaml pairs keys and values for us. */
  close(state: ParserState): void {
    const openedAt = this.openedAt.pop() ?? 0;
    const first = this.firstChildren.pop() ?? 0;
    const child = this.build(state, openedAt, first);
    if (state.anchor !== null) this.anchors.set(state.anchor, { raw: state.result, child });
    while (this.children.length > first) this.children.pop();
    this.children.push(child);
    state.result = first - (this.firstChildren[this.firstChildren.length - 1] ?? 0);
  }

  documents(): Node[] {
    return this.children.map((child) => this.toNode(child));
  }

  private build(state: ParserState, openedAt: number, first: number): Child {
    const { kind, result, tag } = state;
    if (typeof result === 'number') return retagged(this.childAt(first + result), tag);
    const at = Math.min(skipBlanks(this.text, openedAt), state.position);
    const start = this.offset + at;
    if (kind === null && this.text[at] === '*' && at < state.position) return this.alias(at, result);
    if (kind === null) return { text: null, tag, start: this.offset + openedAt, end: this.offset + openedAt };
    if (kind === 'scalar') return this.pendingScalar(String(result), tag, start, this.endOf(at, state));
    const end = this.endOfBlock(first, state) ?? this.endOf(at, state);
    if (kind === 'sequence') return this.builder.list(this.items(result as RawList, first, start), start, end);
    return this.builder.map(this.entries(result as RawMap, first, 0, this.children.length - first), start, end);
  }

  private endOf(at: number, { position }: ParserState): number {
    // js-yaml adds a line break to a text that ends without one.
    return this.offset + trimEnd(this.text, at, Math.min(position, this.text.length));
  }

  /** A block collection is closed only where the next thing starts, which may be after comments. */
  private endOfBlock(first: number, { position }: ParserState): number | undefined {
    const last = this.text[position - 1];
    if (last === ']' || last === '}') return undefined;
    for (let index = this.children.length - 1; index >= first; index -= 1) {
      const { start, end } = this.childAt(index);
      if (end > start) return end;
    }
    return undefined;
  }

  private pendingScalar(text: string, tag: string | null, start: number, end: number): PendingScalar {
    if (tag === '?' && text.startsWith('\u00a0') && startsLine(this.text, start - this.offset)) {
      throw new ParseError('A line starts with a non-breaking space.', start);
    }
    this.builder.chargeScalar(text.length);
    return { text, tag, start, end };
  }

  private alias(at: number, raw: unknown): Child {
    ALIAS.lastIndex = at;
    const anchor = this.anchors.get(ALIAS.exec(this.text)?.[1] ?? '');
    const [start, end] = [this.offset + at, this.offset + ALIAS.lastIndex];
    if (!anchor || anchor.raw !== raw) throw new ParseError('An alias refers to a value that contains it.', start);
    if ('value' in anchor.child) return this.builder.alias(anchor.child, start, end);
    this.builder.chargeScalar(anchor.child.text?.length ?? 0);
    return { ...anchor.child, start, end };
  }

  private items(raw: RawList, first: number, start: number): Node[] {
    let previousEnd = start;
    return raw.map((item) => {
      const node = this.item(item, first, previousEnd);
      previousEnd = node.end;
      return node;
    });
  }

  private item(item: RawList[number], first: number, previousEnd: number): Node {
    if (item === null) return this.toNode(nothingAt(previousEnd));
    if (typeof item === 'number') return this.toNode(this.childAt(first + item));
    const keyNumber = Number(Object.keys(item)[0]);
    const word = this.withAttachedColon(this.childAt(first + keyNumber));
    if (word) return this.toNode(word);
    const pair = this.entries(item, first, keyNumber, keyNumber + 1);
    return this.builder.map(pair, pair[0]?.keyStart ?? previousEnd, pair[0]?.value.end ?? previousEnd);
  }

  /** Looks for keys among the children numbered `from` up to `to`, which is far quicker than `Object.keys`. */
  private entries(raw: RawMap, first: number, from: number, to: number): Entry[] {
    const entries: Entry[] = [];
    for (let number = from; number < to; number += 1) {
      const valueNumber = raw[number];
      if (valueNumber === undefined) continue;
      const written = this.childAt(first + number);
      const key = this.withAttachedColon(written) ?? written;
      const value = valueNumber === null ? nothingAt(key.end) : this.childAt(first + valueNumber);
      entries.push({ key: keyFrom(key), keyStart: key.start, value: this.toNode(value), merges: isMergeKey(key) });
    }
    return entries;
  }

  /** In `{a:}` and `[a:]`, kubectl takes the colon for a part of the word. */
  private withAttachedColon(key: Child): PendingScalar | undefined {
    const at = key.end - this.offset;
    const next = this.text[at + 1];
    if (next !== ',' && next !== '}' && next !== ']') return undefined;
    const isPlain = 'text' in key && key.tag === '?';
    return isPlain && this.text[at] === ':' ? { ...key, text: `${key.text}:`, end: key.end + 1 } : undefined;
  }

  private childAt(index: number): Child {
    return this.children[index] ?? nothingAt(this.offset);
  }

  private toNode(child: Child): Node {
    if ('value' in child) return child;
    if (child.text === null) this.builder.chargeScalar(0);
    return this.builder.scalar(resolve(child), child.start, child.end);
  }
}

/** Reads the YAML between two document separators. `offset` is where that stands in the whole text. */
export function readYaml(chunk: string, offset: number, builder: NodeBuilder): Node[] {
  const text = chunk.replaceAll('\u0085', '\n');
  const listener = new YamlListener(text, offset, builder);
  const options = {
    schema: STRUCTURE_ONLY,
    maxDepth: 2 * MAX_DEPTH,
    listener: (event: 'open' | 'close', state: unknown) =>
      event === 'open' ? listener.open(state as ParserState) : listener.close(state as ParserState),
  };
  try {
    yaml.loadAll(text, null, options);
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    // Whatever js-yaml puts in quotes, in a tag or after a colon comes from the input, which may be a secret.
    const reason = error.reason.replace(/ "[\s\S]*| !<[\s\S]*|: [\s\S]*/, '');
    throw new ParseError(`Invalid YAML: ${reason}.`, offset + error.mark.position);
  }
  return listener.documents();
}
