import type { Budget } from '../core/budget.js';
import type { Field, Source, TextSource } from '../core/manifest.js';
import { endOfLine, skipBlanks, trimEnd } from './blanks.js';
import { decode } from './decode.js';
import { documentField, type Origin } from './field.js';
import { JsonReader } from './json-reader.js';
import { countLines, type Locate, locateIn } from './lines.js';
import { type Node, NodeBuilder } from './nodes.js';
import { Outline } from './outline.js';
import { documentRanges, pastedStream, type Range, type Stream } from './stream.js';
import { explain, flattenedYaml, type SyntaxFault, Unreadable } from './syntax-fault.js';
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

function attempt(read: () => Node[]): Node[] | Unreadable {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return error;
    throw error;
  }
}

/** Content decides: what starts like JSON is tried as JSON first, since YAML refuses some valid JSON. */
function readDocument(text: string, range: Range, outline: Outline, budget: Budget): Node[] | Unreadable {
  const chunk = text.slice(range.start, range.end);
  const first = skipBlanks(chunk, 0);
  const isDirective = chunk[first] === '%' && /^(?:%(?:YAML|TAG) .*\s*)+$/.test(chunk.slice(first, first + 1000));
  if (first === chunk.length || isDirective) return [];

  const builder = new NodeBuilder(outline, budget);
  const warningCount = outline.warnings.length;
  const readJson = (): Node[] =>
    chargeEach(new JsonReader(text, range.start + first, range.end, builder).documents(), budget);
  const json = /[[{]/.test(chunk.charAt(first)) ? attempt(readJson) : undefined;
  if (Array.isArray(json)) return json;

  outline.warnings.length = warningCount;
  const nodes = attempt(() => chargeEach(readYaml(chunk, range.start, builder), budget));
  if (Array.isArray(nodes)) return nodes;
  const fault = json && /^[[{\s]+"/.test(chunk.slice(first, first + 200)) ? json : nodes;
  const offset = Math.min(fault.offset - range.start, trimEnd(chunk, 0, chunk.length));
  const explained = explain(new Unreadable(fault.message, offset), chunk);
  return new Unreadable(explained.message, range.start + explained.offset);
}

export function parseStream(stream: Stream, place: Omit<Origin, 'outline' | 'text'>, budget: Budget): Parsed {
  const { text } = stream;
  const origin: Origin = { ...place, text, outline: new Outline(text.length) };
  const documents: Field[] = [];
  const failures: Unreadable[] = [];
  for (const { start, end } of documentRanges(stream)) {
    budget.chargeDocument();
    const nodes = readDocument(text, { start: afterByteOrderMark(text, start), end }, origin.outline, budget);
    if (nodes instanceof Unreadable) {
      failures.push(nodes);
      continue;
    }
    for (const node of nodes) {
      if (node.value !== null) documents.push(documentField(node.value, origin, origin.outline.add(node)));
    }
  }
  origin.outline.warnings.sort((left, right) => left.offset - right.offset);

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

/** The text of a source, or why it has none. */
export function sourceText(source: TextSource): string | SyntaxFault {
  return decode(source.content, source.name);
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
  return parseStream(pastedStream(text), { locate, file: source.name, fromContext: !!source.fromContext }, budget);
}

/** Each source is read, and charged, once. A syntax error costs only its own document. */
export function parseSource(source: Source, budget: Budget): Parsed {
  if ('field' in source) return { documents: [source.field], faults: [] };
  return budget.once(source, () => parseText(source, budget));
}
