// How new text is written, so that it looks like the text around it.
import { isObject, type Json } from '../../kube/json.js';
import { columnOf, lineBreakAt, skipProperties, startOfNextLine, trimEnd } from '../text.js';
import { asJson, toInlineYaml } from '../write.js';
import { type Entry, firstCharacter } from './entries.js';

/** Puts `text` in place of a stretch of the old text. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** How far a map and a list stand to the right of their key. */
export interface Indentation {
  readonly map: number;
  readonly list: number;
}

const NESTED_MAP = /^( *)\w[\w./-]*:\r?\n\1( +)\w/m;
const NESTED_LIST = /^( *)\w[\w./-]*:\r?\n\1( *)- /m;
const NEEDS_ESCAPE = /[^\t\n\x20-\x7e\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]/;

export function indentationOf(text: string): Indentation {
  const map = NESTED_MAP.exec(text)?.[2]?.length ?? 2;
  return { map, list: NESTED_LIST.exec(text)?.[2]?.length ?? map };
}

/** For a place inside brackets. With `quoted`, it is JSON. */
export function flowText(value: Json, quoted: boolean): string {
  if (Array.isArray(value)) return `[${value.map((item) => flowText(item, quoted)).join(', ')}]`;
  if (!isObject(value)) return quoted || /[,:?[\]{}]/.test(String(value)) ? asJson(value) : toInlineYaml(value);
  const entries = Object.entries(value).map(([key, child]) => `${flowText(key, quoted)}: ${flowText(child, quoted)}`);
  return `{${entries.join(', ')}}`;
}

/** A key or a value on one line, in the quotes of the one that it replaces, whose first character is `old`. */
export function inlineText(value: Json, old: string, { parent }: Entry, quoted: boolean): string {
  const fitsSingleQuotes = typeof value === 'string' && !NEEDS_ESCAPE.test(value) && !value.includes('\n');
  if (old === "'" && fitsSingleQuotes) return `'${value.replaceAll("'", "''")}'`;
  if (old === '"' || quoted) return flowText(value, true);
  return parent === 'flow' ? flowText(value, false) : toInlineYaml(value);
}

/** Leaves out what both texts start and end with. */
function smallestSplice(start: number, old: string, text: string): Splice {
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head += 1;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  return { start: start + head, end: start + old.length - tail, text: text.slice(head, text.length - tail) };
}

/** The blanks around a string's words. A `|` block's header fits only strings that have the same. */
function marginsOf(value: string): string {
  return `${/^[ \t\n]*/.exec(value)?.[0]}|${value.slice(trimEnd(value, 0, value.length))}`;
}

/** Changes the lines of a `|` block, where embedded YAML usually stands. Undefined if it cannot hold the value. */
export function spliceLiteralBlock(entry: Entry, value: Json): Splice | undefined {
  const { text, start, end, field } = entry;
  if (firstCharacter(entry) !== '|' || typeof value !== 'string' || NEEDS_ESCAPE.test(value)) return undefined;
  const old = String(field.value);
  if (old.trim() === '' || marginsOf(old) !== marginsOf(value)) return undefined;

  const bodyStart = startOfNextLine(text, skipProperties(text, start));
  const body = text.slice(bodyStart, end);
  const indent = ' '.repeat(columnOf(body, body.search(/\S/)) - columnOf(old, old.search(/\S/)));
  // Empty lines may hold blanks, which stay as they are.
  const emptyLines = body
    .split(/\r\n?|\n/)
    .filter((line) => line.length <= indent.length)
    .reverse();
  const lines = value.slice(0, trimEnd(value, 0, value.length)).split('\n');
  const indented = lines.map((line) => (line === '' ? (emptyLines.pop() ?? '') : indent + line));
  return smallestSplice(bodyStart, body, indented.join(lineBreakAt(text, start)));
}
