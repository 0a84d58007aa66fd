// Small pieces of wording that keep callers' text short and recognisable in messages.

const MAX_QUOTED_LENGTH = 100;
const MAX_LISTED = 12;

export function clip(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function quote(text: string): string {
  return JSON.stringify(clip(text, MAX_QUOTED_LENGTH));
}

/** "a, b and c", or "a, b, ... and 7 more". */
export function listOf(words: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  const shown = words.slice(0, MAX_LISTED).map((word) => clip(word, 3 * MAX_QUOTED_LENGTH));
  if (words.length > MAX_LISTED) shown.push(`${words.length - MAX_LISTED} more`);
  const last = shown.pop() ?? '';
  return shown.length === 0 ? last : `${shown.join(', ')} ${conjunction} ${last}`;
}

export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** The items of `a, b`. A comma within a glob's braces, as in `clusters/{a,b}`, does not end one. */
export function* itemsOf(list: string): Generator<string> {
  let start = 0;
  let depth = 0;
  for (const { 0: symbol, index } of list.matchAll(/[{},]|$/g)) {
    if (symbol === '{') depth += 1;
    else if (symbol === '}') depth = Math.max(0, depth - 1);
    else if (symbol === '' || depth === 0) {
      const item = list.slice(start, index).trim();
      if (item !== '') yield item;
      start = index + 1;
    }
  }
}
