import { fail } from '../errors.js';
import type { Run } from '../scope.js';
import { kindOf, type Value } from '../values.js';
import { ESCAPES } from './format.js';
import { overload } from './overload.js';

/** What Go calls a space: JavaScript's `trim` leaves U+0085 and takes U+FEFF. */
const SPACE = /\p{White_Space}/u;

/** Sizes and offsets count code points. */
function charactersOf(run: Run, text: string): string[] {
  run.chargeText(2 * text.length);
  return [...text];
}

/** At worst a search compares the whole of `part` at every place. */
function chargeSearch(run: Run, text: string, part: string): void {
  run.chargeText(text.length * (1 + part.length / 16));
}

function checkOffset(offset: bigint, characters: string[]): number {
  if (offset < 0n || offset > characters.length) fail(`index ${offset} is outside a string of ${characters.length}`);
  return Number(offset);
}

function substring(run: Run, text: string, start: bigint, end?: bigint): string {
  const characters = charactersOf(run, text);
  if (end !== undefined && start > end) fail(`a substring cannot start at ${start} and end at ${end}`);
  return characters
    .slice(checkOffset(start, characters), end === undefined ? end : checkOffset(end, characters))
    .join('');
}

function charAt(run: Run, text: string, index: bigint): string {
  const characters = charactersOf(run, text);
  return characters[checkOffset(index, characters)] ?? '';
}

function search(run: Run, direction: 'indexOf' | 'lastIndexOf', text: string, part: string, offset?: bigint): bigint {
  chargeSearch(run, text, part);
  const characters = charactersOf(run, text);
  if (offset !== undefined) {
    if (part === '') return offset;
    if (offset < 0n) fail(`index ${offset} is outside a string of ${characters.length}`);
    if (offset >= characters.length) return -1n;
  }
  const from = offset === undefined ? undefined : characters.slice(0, Number(offset)).join('').length;
  const found = text[direction](part, from);
  return BigInt(found < 0 ? found : charactersOf(run, text.slice(0, found)).length);
}

/** At most `limit` pieces, the last of which holds the rest. A negative limit is no limit. */
function limited(pieces: string[], separator: string, limit: bigint): string[] {
  if (limit < 0n || limit >= pieces.length) return pieces;
  const kept = Number(limit) - 1;
  return limit === 0n ? [] : [...pieces.slice(0, kept), pieces.slice(kept).join(separator)];
}

function split(run: Run, text: string, separator: string, limit = -1n): string[] {
  chargeSearch(run, text, separator);
  const pieces = separator === '' ? charactersOf(run, text) : text.split(separator);
  run.charge(pieces.length);
  return limited(pieces, separator, limit);
}

function join(run: Run, items: Value[], separator = ''): string {
  run.charge(items.length);
  for (const item of items) {
    if (typeof item !== 'string') fail(`join() takes strings, found ${kindOf(item)}`);
    run.chargeText(item.length + separator.length);
  }
  return items.join(separator);
}

function replace(run: Run, text: string, part: string, replacement: string, count = -1n): string {
  // The empty string is also found before the first character and after the last.
  const pieces = part === '' ? ['', ...split(run, text, ''), ''] : split(run, text, part);
  return join(run, limited(pieces, part, count < 0n ? count : count + 1n), replacement);
}

function trim(run: Run, text: string): string {
  const characters = charactersOf(run, text);
  const isKept = (character: string): boolean => !SPACE.test(character);
  return characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join('');
}

function replaceEach(run: Run, text: string, pattern: RegExp, change: (found: string) => string): string {
  run.chargeText(2 * text.length);
  return text.replace(pattern, change);
}

function quote(run: Run, text: string): string {
  const escaped = replaceEach(run, text, /[\p{Cc}\\"]/gu, (found) =>
    ESCAPES.has(found) ? `\\${ESCAPES.get(found)}` : found,
  );
  return `"${escaped}"`;
}

export const STRINGS = [
  ...['size(string): int', 'string::size(): int'].map((signature) =>
    overload(signature, (run, text: string) => BigInt(charactersOf(run, text).length)),
  ),
  overload('string::contains(string): bool', (run, text: string, part: string) => {
    chargeSearch(run, text, part);
    return text.includes(part);
  }),
  ...(['startsWith', 'endsWith'] as const).map((name) =>
    overload(`string::${name}(string): bool`, (run, text: string, part: string) => {
      run.chargeText(part.length);
      return text[name](part);
    }),
  ),
  ...(['indexOf', 'lastIndexOf'] as const).flatMap((name) =>
    ['string', 'string, int'].map((parameters) =>
      overload(`string::${name}(${parameters}): int`, (run, text: string, part: string, offset?: bigint) =>
        search(run, name, text, part, offset),
      ),
    ),
  ),
  overload('string::charAt(int): string', charAt),
  overload('string::substring(int): string', substring),
  overload('string::substring(int, int): string', substring),
  overload('string::split(string): list<string>', split),
  overload('string::split(string, int): list<string>', split),
  overload('string::replace(string, string): string', replace),
  overload('string::replace(string, string, int): string', replace),
  overload('list<string>::join(): string', join),
  overload('list<string>::join(string): string', join),
  overload('string::trim(): string', trim),
  overload('string::lowerAscii(): string', (run, text: string) =>
    replaceEach(run, text, /[A-Z]+/g, (found) => found.toLowerCase()),
  ),
  overload('string::upperAscii(): string', (run, text: string) =>
    replaceEach(run, text, /[a-z]+/g, (found) => found.toUpperCase()),
  ),
  overload('strings.quote(string): string', quote),
];
