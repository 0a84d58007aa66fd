import type { Budget } from '../core/budget.js';
import type { Field } from '../core/manifest.js';
import { isMasked, maskedField, originOf, type Span, spanOf, unmasked, writtenField } from './field.js';
import { type Parsed, parseStream } from './parse.js';
import { plainStream } from './stream.js';
import { countLines, endOfLine, isBlank, type Locate, skipProperties } from './text.js';

/** The text to read when it is not the string's own: decoded from base64, or with placeholders filled in. */
export interface DerivedText {
  text: string;
  /** Maps an offset in `text` to one in the string. Without it, every location is the string's own. */
  offsetInHost?: (offset: number) => number;
}

function locateInHost(string: Field, { offsetInHost }: DerivedText): Locate {
  let offsets: Uint32Array | undefined;
  return (start, end) => {
    const host = writtenField(string) ?? string;
    const span = spanOf(host);
    if (span && offsetInHost) offsets ??= offsetsInText(String(host.value), span);
    if (!offsets || !offsetInHost) return host.location();
    const last = offsets.length - 1;
    const from = offsets[Math.min(offsetInHost(start), last)] ?? 0;
    return originOf(host).locate(from, offsets[Math.min(offsetInHost(end), last)] ?? from);
  };
}

/** The values come from the masked text, and the lines from the real one. */
function readMasked(host: Field, budget: Budget): Parsed {
  const real = unmasked(host);
  const { documents, faults } = readEmbedded(real, budget);
  const shown =
    real.value === host.value ? documents : readEmbedded(host, budget, { text: String(host.value) }).documents;
  return {
    faults,
    documents: documents.map((each, index) => maskedField(each, shown[index]?.value ?? null, host.manifest)),
  };
}

/** Reads the YAML inside a string. Its fields keep the string's manifest and pointer, and have lines of their own. */
export function readEmbedded(host: Field, budget: Budget, derived?: DerivedText): Parsed {
  if (!derived && isMasked(host)) return readMasked(host, budget);
  const content = derived ?? { text: String(host.value), offsetInHost: (offset: number) => offset };
  const { file, fromContext } = originOf(host);
  budget.chargeLines(countLines(content.text));
  return parseStream(
    plainStream(content.text),
    { locate: locateInHost(host, content), file, fromContext, host, offsetInHost: content.offsetInHost },
    budget,
  );
}

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[\s\S])/y;
const BLANK_ESCAPE = /^\\(?:[nrt\s]|(?:x|u00|U000000)(?:20|0[9aAdD]))$/;

/** How many characters at `at` spell one character of the value. */
function writtenLength(text: string, at: number, quote: string): number {
  if (quote === "'") return text[at] === "'" ? 2 : 1;
  ESCAPE.lastIndex = at;
  return quote === '"' && ESCAPE.test(text) ? ESCAPE.lastIndex - at : 1;
}

function skipEscapedBlanks(text: string, from: number, quote: string): number {
  let at = from;
  for (;;) {
    const length = writtenLength(text, at, quote);
    const isBlankEscape = length > 1 && BLANK_ESCAPE.test(text.slice(at, at + length));
    if (!isBlankEscape && !isBlank(text.charCodeAt(at))) return at;
    at += length;
  }
}

/**
 * For each offset in a string's value, the offset in the text that spells the string. Styles differ only in blanks
 * and escapes, so pairing up the other characters works for all of them. Undefined for an alias.
 */
function offsetsInText(value: string, { text, start, end }: Span): Uint32Array | undefined {
  const contentStart = skipProperties(text, start);
  const style = text.charAt(contentStart);
  if (style === '*') return undefined;
  const quote = style === '"' || style === "'" ? style : '';
  let at = style === '|' || style === '>' ? endOfLine(text, contentStart) : contentStart + quote.length;

  const offsets = new Uint32Array(value.length + 1);
  for (let index = 0; index < value.length; index += 1) {
    const isVisible = !isBlank(value.charCodeAt(index));
    if (isVisible) at = skipEscapedBlanks(text, at, quote);
    offsets[index] = Math.min(at, end);
    if (!isVisible) continue;
    const length = writtenLength(text, at, quote);
    // One `\U` escape spells both halves of a surrogate pair.
    const spellsNextToo = length === 10 && (value.codePointAt(index) ?? 0) > 0xffff;
    if (!spellsNextToo) at += length;
  }
  offsets[value.length] = Math.min(at, end);
  return offsets;
}
