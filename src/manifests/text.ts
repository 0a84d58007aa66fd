// Moving through a YAML text: lines, blanks, comments and quotes.
import type { Location } from '../core/wire.js';

/** Turns a stretch of a text, given by offsets, into a location. */
export type Locate = (start: number, end: number) => Location | undefined;

const LONE_CARRIAGE_RETURN = /\r(?!\n)/g;

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at !== -1; at = text.indexOf(character, at + 1)) count += 1;
  return count;
}

/** To kubectl, U+0085 is a line break too. */
export function countLines(text: string): number {
  return Math.max(countOf('\n', text), countOf('\r', text)) + countOf('\u0085', text);
}

/** The largest index below `count` that passes, where all that pass come first; -1 when none does. */
export function lastPassing(count: number, passes: (index: number) => boolean): number {
  let [low, high] = [-1, count - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

function lineStartsOf(text: string): number[] {
  const starts = [0];
  const lines = text.includes('\r') ? text.replace(LONE_CARRIAGE_RETURN, '\n') : text;
  for (let at = lines.indexOf('\n'); at !== -1; at = lines.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** Lines are only looked for once a location is needed. */
export function locateIn(text: string, file: string | undefined): Locate {
  let lineStarts: number[] | undefined;

  function positionOf(offset: number): [line: number, column: number] {
    lineStarts ??= lineStartsOf(text);
    const starts = lineStarts;
    const index = lastPassing(starts.length, (each) => (starts[each] ?? 0) <= offset);
    return [index + 1, offset - (starts[index] ?? 0) + 1];
  }

  return (start, end) => {
    const [line, column] = positionOf(Math.min(start, text.length));
    const [endLine, endColumn] = positionOf(Math.min(Math.max(start, end), text.length));
    return file === undefined ? { line, column, endLine, endColumn } : { file, line, column, endLine, endColumn };
  };
}

const QUOTE_OR_ESCAPE = { '"': /\\[\s\S]|"/g, "'": /''|'/g };
const HASH = 0x23;
const PROPERTY = /[&!][^\s,[\]{}]*/y;

export function isBlank(code: number): boolean {
  return code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09;
}

export function endOfLine(text: string, offset: number): number {
  let at = offset;
  while (at < text.length && text[at] !== '\n' && text[at] !== '\r') at += 1;
  return at;
}

export function startOfLine(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && text[at - 1] !== '\n' && text[at - 1] !== '\r') at -= 1;
  return at;
}

/** Tells whether only indentation stands before an offset, without reading all of a long line. */
export function startsLine(text: string, offset: number): boolean {
  let at = offset;
  while (text[at - 1] === ' ' || text[at - 1] === '\t') at -= 1;
  return at === 0 || text[at - 1] === '\n' || text[at - 1] === '\r';
}

/** Skips white space and comments. */
export function skipBlanks(text: string, offset: number): number {
  let at = offset;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === HASH) at = endOfLine(text, at);
    else if (isBlank(code)) at += 1;
    else break;
  }
  return at;
}

/** Skips a node's anchor and tag. */
export function skipProperties(text: string, offset: number): number {
  let at = offset;
  for (PROPERTY.lastIndex = at; PROPERTY.test(text); PROPERTY.lastIndex = at) at = skipBlanks(text, PROPERTY.lastIndex);
  return at;
}

export function trimEnd(text: string, start: number, end: number): number {
  let at = end;
  while (at > start && isBlank(text.charCodeAt(at - 1))) at -= 1;
  return at;
}

/** The next match of a global pattern, or the end of the text. */
export function find(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

export function endOfQuoted(text: string, start: number, quote: '"' | "'"): number {
  const pattern = QUOTE_OR_ESCAPE[quote];
  pattern.lastIndex = start + 1;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    if (found[0] === quote) return pattern.lastIndex;
  }
  return text.length;
}

export function columnOf(text: string, offset: number): number {
  return offset - startOfLine(text, offset);
}

/** The line break that ends this line, or the one before it on the last line. */
export function lineBreakAt(text: string, offset: number): string {
  const end = endOfLine(text, offset);
  const at = end < text.length ? end : startOfLine(text, offset) - 1;
  if (text.startsWith('\r\n', at) || text.startsWith('\r\n', at - 1)) return '\r\n';
  return text[at] ?? '\n';
}

export function startOfNextLine(text: string, offset: number): number {
  const end = endOfLine(text, offset);
  return Math.min(text.length, end + (text.startsWith('\r\n', end) ? 2 : 1));
}
