// Where the entries of a map or a list stand in the text.
import type { Field } from '../../core/manifest.js';
import type { Key } from '../../kube/json.js';
import { type Span, spanOf } from '../field.js';
import { columnOf, endOfQuoted, find, skipBlanks, skipProperties } from '../text.js';

/** A key with its value, an item of a list, or a whole document. `keyStart` is at the dash of a block list's item. */
export interface Entry extends Span {
  readonly field: Field;
  readonly key?: Key;
  /** `flow` is either kind in brackets, and so all of JSON. */
  readonly parent: 'map' | 'list' | 'flow' | 'none';
}

const BLANK = /\s/g;

/** `{`, `[`, a quote, `|`, `*` for an alias, and so on. */
export function firstCharacter({ text, start, end }: Span): string {
  return start === end ? '' : text.charAt(skipProperties(text, start));
}

export function isFlow(span: Span): boolean {
  return /[[{]/.test(firstCharacter(span));
}

/** Its key is not written here: `<<` brought it. */
export function isMerged({ text, keyStart, parent }: Entry): boolean {
  return parent !== 'none' && text.startsWith('<<', keyStart);
}

/** The reader ends a block at its last scalar. A colon or a dash with no value may follow that. */
function endOfBlock(text: string, from: number, column: number, parent: Entry['parent']): number {
  let end = from;
  for (let next = skipBlanks(text, end); next < text.length; next = skipBlanks(text, end)) {
    const [depth, wordEnd] = [columnOf(text, next) - column, find(BLANK, text, next)];
    const isOwnDash = depth === 0 && parent !== 'list' && text.slice(next, wordEnd) === '-';
    if (depth <= 0 && !isOwnDash) break;
    end = wordEnd;
  }
  return end;
}

export function rootEntry(field: Field): Entry | undefined {
  const span = spanOf(field);
  if (!span) return undefined;
  const { text, start, end } = span;
  const wholeEnd = isFlow(span) ? end : endOfBlock(text, end, columnOf(text, start), 'none');
  return { ...span, end: wholeEnd, field, parent: 'none' };
}

/** In the order of the text. None for an alias. */
export function entriesOf(owner: Entry): Entry[] {
  const { text, field } = owner;
  const parent = Array.isArray(field.value) ? 'list' : 'map';
  const entries = [...field.items().entries(), ...field.entries()].flatMap(([key, child]): Entry[] => {
    const span = spanOf(child);
    return span ? [{ ...span, field: child, key, parent: isFlow(owner) ? 'flow' : parent }] : [];
  });
  if (parent === 'map') entries.sort((left, right) => left.keyStart - right.keyStart);
  if (!entries[0] || isFlow(owner)) return entries;

  let dash = skipProperties(text, owner.start);
  const column = columnOf(text, parent === 'list' ? dash : entries[0].keyStart);
  for (const entry of entries) {
    if (parent === 'list') entry.keyStart = dash;
    const isEmpty = entry.start === entry.end;
    entry.end = endOfBlock(text, isEmpty ? afterIndicator(entry) : entry.end, column, parent);
    if (isEmpty) entry.start = entry.end;
    dash = skipBlanks(text, entry.end);
  }
  return entries;
}

export function endOfKey({ text, keyStart, end }: Span): number {
  const quote = text[keyStart];
  if (quote === '"' || quote === "'") return endOfQuoted(text, keyStart, quote);
  const key = text.slice(keyStart, end + 2).split(/:(?:\s|$)/, 1)[0] ?? '';
  return keyStart + key.trimEnd().length;
}

/** Just after the entry's colon or dash. */
export function afterIndicator(entry: Entry): number {
  return 1 + (entry.parent === 'list' ? entry.keyStart : skipBlanks(entry.text, endOfKey(entry)));
}
