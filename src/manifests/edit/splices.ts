// From a patched draft to the smallest edits of its text.
import { isObject } from '../../kube/json.js';
import { columnOf, endOfLine, find, lineBreakAt, startOfLine, startOfNextLine, startsLine } from '../text.js';
import { toInlineYaml } from '../write.js';
import { childrenOf, currentValue, type Draft } from './draft.js';
import { afterIndicator, type Entry, endOfKey, firstCharacter, isFlow, isMerged } from './entries.js';
import { flowText, type Indentation, inlineText, type Splice, spliceLiteralBlock } from './style.js';

/** A child of a draft. An item's key is its index. */
type Child = [key: string | number, draft: Draft];

const WORD = /\S/g;

function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}

export function applySplices(text: string, splices: readonly Splice[], start = 0, end: number = text.length): string {
  let [result, at] = ['', start];
  for (const splice of splices.toSorted((left, right) => left.start - right.start || left.end - right.end)) {
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at, end);
}

function childList(draft: Draft): Child[] {
  return typeof draft.value === 'object' && draft.value !== null ? [...childrenOf(draft).entries()] : [];
}

/** Entries of a block at `column`. The first line has no indentation, since it goes where that stands already. */
function blockText(children: readonly Child[], column: number, indentation: Indentation): string {
  const entries = children.map(([key, draft]) => {
    const [indicator, parent] = typeof key === 'number' ? ['-', 'list'] : [`${toInlineYaml(key)}:`, 'map'];
    return indicator + blockValue(draft, parent, column, indentation);
  });
  return entries.join(`\n${' '.repeat(column)}`);
}

/** What follows the colon or the dash of a block's entry. */
function blockValue(draft: Draft, parent: string, column: number, indentation: Indentation): string {
  if (draft.source?.parent === parent && !isMerged(draft.source))
    return movedText(draft, draft.source, column, indentation);
  const children = childList(draft);
  if (children.length === 0) return ` ${toInlineYaml(currentValue(draft))}`;
  if (parent === 'list') return ` ${blockText(children, column + 2, indentation)}`;
  const inner = column + (isObject(draft.value) ? indentation.map : indentation.list);
  return `\n${' '.repeat(inner)}${blockText(children, inner, indentation)}`;
}

/** A moved value takes its comments along. */
function movedText(draft: Draft, source: Entry, column: number, indentation: Indentation): string {
  const { text, keyStart, end } = source;
  const splices = spliceValue(draft, source, false, indentation);
  const moved = applySplices(text, splices, afterIndicator(source), endOfLine(text, end)).replace(/\r\n?/g, '\n');
  const shift = column - columnOf(text, keyStart);
  return moved.replace(/\n( *)(?=[^\n])/g, (_, blanks) => `\n${' '.repeat(Math.max(0, blanks.length + shift))}`);
}

function withLineBreaks(lines: string, { text, keyStart }: Entry): string {
  return lines.replaceAll('\n', lineBreakAt(text, keyStart));
}

/** Writes a value anew. Its anchor and the comment on its key's line stay. */
function rewrite(draft: Draft, place: Entry, quoted: boolean, indentation: Indentation): Splice[] {
  const { text, keyStart, start, end, parent } = place;
  const value = currentValue(draft);
  const literal = spliceLiteralBlock(place, value);
  if (literal) return [literal];

  const anchor = /^&[^\s,[\]{}]+/.exec(text.slice(start, end))?.[0].concat(' ') ?? '';
  const inline = anchor + inlineText(value, firstCharacter(place), place, quoted);
  const isBlock = childList(draft).length > 0 && parent !== 'flow' && !(parent === 'none' && isFlow(place));
  const wasBlock = typeof place.field.value === 'object' && place.field.value !== null && !isFlow(place);
  if (!isBlock && start === end) return [insertion(afterIndicator(place), ` ${inline}`)];
  if (!isBlock && (!wasBlock || parent === 'flow' || parent === 'none')) return [{ start, end, text: inline }];

  const column = columnOf(text, keyStart);
  if (parent === 'none')
    return [{ start, end, text: withLineBreaks(blockText(childList(draft), column, indentation), place) }];
  const lines = isBlock ? blockValue(draft, parent, column, indentation) : ` ${inline}`;
  const firstLine = lines.slice(0, endOfLine(lines, 0));
  const rest = withLineBreaks(lines.slice(firstLine.length), place);
  const from = afterIndicator(place);
  if (start === end || text[find(WORD, text, from)] !== '#') {
    return [{ start: from, end, text: firstLine }, insertion(endOfLine(text, end), rest)];
  }
  return [insertion(from, firstLine), { start: endOfLine(text, from), end: endOfLine(text, end), text: rest }];
}

/** Takes out the entries that are not `kept`, of which there is at least one. */
function removals(written: readonly Entry[], kept: ReadonlySet<Entry | undefined>): Splice[] {
  const [firstKept, lastKept] = [
    written.findIndex((each) => kept.has(each)),
    written.findLastIndex((each) => kept.has(each)),
  ];

  function fromFlow({ text, keyStart, end }: Entry, index: number): [number, number] {
    // An entry takes the comma after it along. Past the last one that stays, it takes the comma before it.
    const gap: [number, number] =
      index < lastKept ? [end, written[index + 1]?.keyStart ?? end] : [written[index - 1]?.end ?? end, keyStart];
    if (!text.slice(...gap).includes('#')) return [Math.min(keyStart, gap[0]), Math.max(end, gap[1])];
    return [keyStart, text[end] === ',' && index < written.length - 1 ? end + 1 : end];
  }

  function fromBlock({ text, keyStart, end }: Entry, index: number): [number, number] {
    const lineStart = startOfLine(text, keyStart);
    if (index > firstKept) return [lineStart - lineBreakAt(text, lineStart - 1).length, endOfLine(text, end)];
    if (startsLine(text, written[0]?.keyStart ?? 0)) return [lineStart, startOfNextLine(text, end)];
    // The map starts after a dash, so what follows moves up.
    return [keyStart, find(WORD, text, endOfLine(text, end))];
  }

  return written.flatMap((entry, index) => {
    if (kept.has(entry)) return [];
    const [start, end] = entry.parent === 'flow' ? fromFlow(entry, index) : fromBlock(entry, index);
    return [{ start, end, text: '' }];
  });
}

/** New keys go to the end of their map. New items go after the item before them, or before the first that stays. */
function additions(draft: Draft, owner: Entry, quoted: boolean, indentation: Indentation): Splice[] {
  const [children, written] = [childList(draft), draft.written ?? []];
  const { text, keyStart, parent } = written[0] ?? owner;
  const firstKept = children.find(([, { place }]) => place)?.[1].place?.keyStart ?? keyStart;
  const [column, lineBreak] = parent === 'flow' ? [0, ''] : [columnOf(text, keyStart), lineBreakAt(text, keyStart)];
  const ownLine = /(?:\r\n?|\n)[ \t]*$/.exec(text.slice(owner.start, keyStart))?.[0];
  const separator = parent === 'flow' ? `,${ownLine ?? ' '}` : lineBreak + ' '.repeat(column);
  const after = ({ end }: Entry): number => (parent === 'flow' ? end : endOfLine(text, end));

  function entryText([key, child]: Child): string {
    if (parent !== 'flow') return blockText([[key, child]], column, indentation).replaceAll('\n', lineBreak);
    return (typeof key === 'number' ? '' : `${flowText(key, quoted)}: `) + flowText(currentValue(child), quoted);
  }

  let at = isObject(draft.value) ? after(written.at(-1) ?? owner) : undefined;
  return children.flatMap(([key, child]) => {
    if (child.place && typeof key === 'number') at = after(child.place);
    if (child.place) return [];
    const entry = entryText([key, child]);
    return [at === undefined ? insertion(firstKept, entry + separator) : insertion(at, separator + entry)];
  });
}

function rename(key: string, place: Entry): Splice {
  const { text, keyStart } = place;
  return { start: keyStart, end: endOfKey(place), text: inlineText(key, text.charAt(keyStart), place, false) };
}

/**
 * The edits that make `place` hold the draft. With `quoted`, new text is JSON.
 * What lies behind an alias or a `<<` gets none: it changes with its anchor, or not at all.
 */
export function spliceValue(draft: Draft, place: Entry, quoted: boolean, indentation: Indentation): Splice[] {
  if (isMerged(place)) return [];
  if (draft.source !== place) return rewrite(draft, place, quoted, indentation);
  if (!draft.children || firstCharacter(place) === '*') return [];
  const [children, written] = [childList(draft), draft.written ?? []];
  const kept = new Set([...children.flatMap(([, child]) => child.place ?? []), ...written.filter(isMerged)]);
  const keys = new Set(children.map(([key]) => key));
  const losesMergedKey = written.some((entry) => isMerged(entry) && !keys.has(entry.key ?? ''));
  if (kept.size === 0 || losesMergedKey) return rewrite({ ...draft, source: undefined }, place, quoted, indentation);

  const isQuoted = (entry: Entry = place): boolean =>
    entry.text[entry.keyStart] === '"' || (quoted && isFlow(place) && !isObject(draft.value));
  const changes = children.flatMap(([key, child]) => {
    if (!child.place) return [];
    const splices = spliceValue(child, child.place, isQuoted(child.place), indentation);
    return child.isRenamed ? [rename(String(key), child.place), ...splices] : splices;
  });
  return [...changes, ...removals(written, kept), ...additions(draft, place, isQuoted(written[0]), indentation)];
}
