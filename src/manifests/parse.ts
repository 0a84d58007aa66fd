import type { Budget, ReadingCost } from '../core/budget.js';
import type { Field, Source, TextSource } from '../core/manifest.js';
import { readBlockYaml } from './block-reader.js';
import { documentField, type Origin } from './field.js';
import { JsonReader } from './json-reader.js';
import { type Node, NodeBuilder } from './nodes.js';
import { Positions } from './positions.js';
import { documentRanges, pastedStream, type Range, type Stream } from './stream.js';
import { explain, flattenedYaml, ParseError, type SyntaxFault } from './syntax-fault.js';
import { countLines, endOfLine, type Locate, locateIn, skipBlanks, trimEnd } from './text.js';
import { readYaml } from './yaml-reader.js';

export interface Parsed {
  /** Empty documents are left out. */
  readonly documents: readonly Field[];
  /** One for each document that could not be read. */
  readonly faults: readonly SyntaxFault[];
}

/** JSON values may follow one another with no `---`, and YAML documents may end with `...`. */
function chargeEach(documents: Iterable<Node>, budget: Budget): Node[] {
  const nodes: Node[] = [];
  for (const node of documents) {
    if (nodes.push(node) > 1) budget.chargeDocument();
  }
  return nodes;
}

function attempt(read: () => Node[]): Node[] | ParseError {
  try {
    return read();
  } catch (error) {
    if (error instanceof ParseError) return error;
    throw error;
  }
}

/** Content decides: what starts like JSON is tried as JSON first, since YAML refuses some valid JSON. */
function readDocument(text: string, range: Range, positions: Positions, budget: Budget): Node[] | ParseError {
  const chunk = text.slice(range.start, range.end);
  const first = skipBlanks(chunk, 0);
  const isDirective = chunk[first] === '%' && /^(?:%(?:YAML|TAG) .*\s*)+$/.test(chunk.slice(first, first + 1000));
  if (first === chunk.length || isDirective) return [];

  const builder = new NodeBuilder(positions, budget);
  const startsLikeJson = /[[{]/.test(chunk.charAt(first));
  const plain = startsLikeJson ? undefined : readBlockYaml(chunk, range.start, builder);
  if (plain) return plain;

  const warningCount = positions.warnings.length;
  const readJson = (): Node[] =>
    chargeEach(new JsonReader(text, range.start + first, range.end, builder).documents(), budget);
  const json = startsLikeJson ? attempt(readJson) : undefined;
  if (Array.isArray(json)) return json;

  positions.warnings.length = warningCount;
  const nodes = attempt(() => chargeEach(readYaml(chunk, range.start, builder), budget));
  if (Array.isArray(nodes)) return nodes;
  const fault = json && /^[[{\s]+"/.test(chunk.slice(first, first + 200)) ? json : nodes;
  const offset = Math.min(fault.offset - range.start, trimEnd(chunk, 0, chunk.length));
  const explained = explain(new ParseError(fault.message, offset), chunk);
  return new ParseError(explained.message, range.start + explained.offset);
}

export function parseStream(
  stream: Stream,
  place: Omit<Origin, 'positions' | 'text' | 'documents'>,
  budget: Budget,
): Parsed {
  const { text } = stream;
  const documents: Field[] = [];
  const origin: Origin = { ...place, text, documents, positions: new Positions(text.length) };
  const failures: ParseError[] = [];
  for (const { start, end } of documentRanges(stream)) {
    budget.chargeDocument();
    const nodes = readDocument(text, { start: afterByteOrderMark(text, start), end }, origin.positions, budget);
    if (nodes instanceof ParseError) {
      failures.push(nodes);
      continue;
    }
    for (const node of nodes) {
      if (node.value !== null) documents.push(documentField(node.value, origin, origin.positions.add(node)));
    }
  }
  origin.positions.warnings.sort((left, right) => left.offset - right.offset);

  const flattened = documents.length === 0 ? flattenedYaml(text) : undefined;
  const faults = (flattened ? [flattened] : failures).map(({ message, offset }) => ({
    message,
    location: origin.locate(offset, endOfLine(text, offset)),
  }));
  return { documents, faults };
}

/** Files joined with `cat` keep their byte order marks, each after the line of a `---`. */
function afterByteOrderMark(text: string, start: number): number {
  return start + (/^(?:\r?\n)?\uFEFF/.exec(text.slice(start, start + 3))?.[0].length ?? 0);
}

function locatorFor({ name, unlocated, fromContext }: TextSource, text: string): Locate {
  if (unlocated) return () => undefined;
  const locate = locateIn(text, name);
  if (!fromContext) return locate;
  return (start, end) => {
    const location = locate(start, end);
    return location && { ...location, inContext: true };
  };
}

function parseText(source: TextSource, budget: Budget): Parsed {
  const text = sourceText(source);
  if (typeof text !== 'string') return { documents: [], faults: [text] };
  budget.chargeLines(countLines(text));
  const locate = locatorFor(source, text);
  return parseStream(
    pastedStream(text),
    { locate, file: source.name, fromContext: !!source.fromContext, source },
    budget,
  );
}

const readInContext = new WeakMap<TextSource, { value: Parsed; cost: ReadingCost }>();

/** A reload of the site context keeps the sources that did not change. They count against its limits all the same. */
function parseContextFile(source: TextSource, budget: Budget): Parsed {
  const earlier = readInContext.get(source);
  if (earlier) budget.chargeReading(earlier.cost);
  const read = earlier ?? budget.measured(() => parseText(source, budget));
  readInContext.set(source, read);
  return read.value;
}

/** Each source is read, and charged, once. A syntax error costs only its own document. */
export function parseSource(source: Source, budget: Budget): Parsed {
  if ('field' in source) return { documents: [source.field], faults: [] };
  return budget.once(source, () => (source.fromContext ? parseContextFile : parseText)(source, budget));
}

type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

export function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return 'utf-8';
}

/** Gives the text without its byte order mark, or says where the bytes stop being text. */
export function sourceText({ content, name }: TextSource): string | SyntaxFault {
  if (typeof content === 'string') return content.startsWith('\uFEFF') ? content.slice(1) : content;
  const encoding = encodingOf(content);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(content);
  } catch {
    const readable = new TextDecoder(encoding).decode(content);
    const at = Math.max(0, readable.indexOf('\uFFFD'));
    return {
      message: `The bytes are not valid ${encoding.toUpperCase()}. Save the file as UTF-8, and send it uncompressed.`,
      location: locateIn(readable, name)(at, at + 1),
    };
  }
}

/** A source's text before and after an edit, each with the byte order mark that the source has. */
export function withByteOrderMark({ content }: TextSource, edited: string): { before: string; after: string } {
  const decode = (bytes: Uint8Array): string => new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes);
  const before = typeof content === 'string' ? content : decode(content);
  return { before, after: before.startsWith('\uFEFF') ? `\uFEFF${edited}` : edited };
}
