import { type ASTNode, Environment, ParseError } from '@marcbachmann/cel-js';
import { excerpt, Refusal, refuse } from './errors.js';
import { fitsInt, Uint, type Value } from './values.js';

const MAX_MEMBERS = 4096;
/** The same as in Kubernetes' parser. */
export const MAX_DEPTH = 250;

const parser = new Environment({
  enableOptionalTypes: true,
  limits: { maxDepth: MAX_DEPTH, maxListElements: MAX_MEMBERS, maxMapEntries: MAX_MEMBERS },
});

const COMMENT = /\/\/[^\n]*/;
const RAW_STRING = /\b[bB]?[rR](?:"""[\s\S]*?"""|'''[\s\S]*?'''|"[^"\r\n]*"|'[^'\r\n]*')/;
const LONG_STRING = /"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''/;
const SHORT_STRING = /"(?:\\.|[^\\"\r\n])*"|'(?:\\.|[^\\'\r\n])*'/;
const COMMENT_OR_STRING = new RegExp(
  `${COMMENT.source}|${RAW_STRING.source}|(?:\\b[bB])?(?:${LONG_STRING.source}|${SHORT_STRING.source})|(["'][\\s\\S]*)`,
  'g',
);
const OPTIONAL_MARK = /\?(?<=[[{,]\s*\?)/g;
const ROOT_DOT = /\.(?=[A-Za-z_])(?<=(?:^|[-+*/%<>=!&|:,([{]|[^.]\?)\s*\.)/g;
const LONE_COMMA = /(?<=[[{])\s*,(?=\s*[\]}])/g;
const JAVASCRIPT_WORD = /\b(?:prototype|__proto__)\b(?!\s*\()/g;
const MESSAGE_NAME = /(?<![\w.])(?!in\b)\.?([A-Za-z_][\w.]*)\s*\{/g;
const WORD_AS_KEY = /\b[a-z]+(?=\s*:)(?<=[{,]\s*[a-z]+)/g;
const BARE_FRACTION = /(?<![\w)\]}"])\.(?=\d)/g;

/** A rule, and the same with its comments and the insides of its strings blanked, so that offsets agree. */
export interface Source {
  text: string;
  code: string;
  /** The offsets of the `?` in `[?x]`, `{?k: v}` and `a[?i]` that no node has claimed yet. */
  optionalMarks: Set<number>;
  /** The type's name in a literal such as `Object.spec{a: 1}`, by the offset of its brace. `code` lacks the names. */
  messageNames: Map<number, string>;
}

function blank(token: string, unclosed: string | undefined, at: number): string {
  if (unclosed) refuse('syntax error: a string is not closed', at);
  return token.startsWith('//') ? ' '.repeat(token.length) : `"${' '.repeat(token.length - 2)}"`;
}

export function sourceOf(text: string): Source {
  const messageNames = new Map<number, string>();
  const code = text
    .replace(COMMENT_OR_STRING, blank)
    .replaceAll('\f', ' ')
    .replace(MESSAGE_NAME, (start: string, name: string, at: number) => {
      messageNames.set(at + start.length - 1, name);
      return '{'.padStart(start.length);
    });
  const optionalMarks = new Set([...code.matchAll(OPTIONAL_MARK)].map((mark) => mark.index));
  return { text, code, optionalMarks, messageNames };
}

/**
 * The library's grammar differs from Kubernetes': it binds `==` looser than `<`, reserves two more words, and lacks
 * `[?x]`, `[,]`, `.5`, `.name` and `Type{}`.
 * So it gets stand-ins of the same length, and the tree is read beside the true text.
 */
function withStandIns(code: string): string {
  return code
    .replace(ROOT_DOT, ' ')
    .replace(OPTIONAL_MARK, ' ')
    .replace(LONE_COMMA, (comma) => ' '.repeat(comma.length))
    .replace(JAVASCRIPT_WORD, (word) => '_'.repeat(word.length))
    .replace(WORD_AS_KEY, (word) =>
      word === 'true' || word === 'false' || word === 'null' ? word : word.toUpperCase(),
    )
    .replace(BARE_FRACTION, '0')
    .replace(/[<>=!]=/g, '<=');
}

export function tooDeep(at: number): Refusal {
  return new Refusal({ kind: 'limit', message: `the rule is nested deeper than ${MAX_DEPTH} levels` }, at);
}

function refuseSyntax(error: ParseError, { text }: Source): never {
  const { start, end } = error.range ?? { start: 0, end: 0 };
  if (error.code === 'limit_exceeded') throw tooDeep(start);
  if (start >= text.length) refuse('syntax error: the rule ends too soon', text.trimEnd().length);
  const found = excerpt(text.slice(start, end));
  if (error.code === 'reserved_identifier') refuse(`syntax error: ${found} is a reserved word`, start);

  if (/macro/.test(error.code)) refuse(`${found} is not a valid argument for this macro`, start);
  refuse(`syntax error: unexpected ${found}`, start);
}

export function parseSource(source: Source): ASTNode {
  const trailingComma = source.code.search(/,\s*\)/);
  if (trailingComma >= 0) refuse('syntax error: unexpected ","', trailingComma);
  try {
    return parser.parse(withStandIns(source.code)).ast;
  } catch (error) {
    if (error instanceof ParseError) refuseSyntax(error, source);
    throw error;
  }
}

/** Reads the escapes of one string or bytes literal. */
function parseQuoted(literal: string, at: number): string | Uint8Array {
  try {
    return parser.parse(literal).ast.args as string | Uint8Array;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const sequence = literal.slice(error.range?.start, error.range?.end);
    return refuse(`syntax error: the string has the invalid escape ${sequence}`, at);
  }
}

const encoder = new TextEncoder();
const WORDS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

function asByteEscapes(text: string): string {
  return Array.from(encoder.encode(text), (byte) => `\\x${byte.toString(16)}`).join('');
}

function readQuoted(literal: string, at: number): string | Uint8Array {
  const text = literal.replace(/\r\n?/g, '\n');
  const isBytes = /^b/i.test(text);
  const raw = /^b?r("""|'''|"|')(.*)\1$/is.exec(text)?.[2];
  if (raw !== undefined) return isBytes ? encoder.encode(raw) : raw;
  // The library would keep only the low byte of each character.
  return parseQuoted(isBytes ? text.replace(/\P{ASCII}+/gu, asByteEscapes) : text, at);
}

/** An int or a double. The sign comes with it because the smallest int has no positive twin. */
export function readNumber(literal: string, sign: 1 | -1, at: number): bigint | number {
  if (literal.startsWith('0X')) refuse('syntax error: a hexadecimal number starts with 0x', at);
  if (!/^(0x|\d+$)/.test(literal)) return sign * Number(literal);
  const value = BigInt(sign) * BigInt(literal);
  return fitsInt(value) ? value : refuse(`the number ${excerpt(literal)} does not fit a 64-bit integer`, at);
}

/** The value of a literal that the parser has accepted. */
export function readLiteral(literal: string, at: number): Value {
  const word = WORDS.get(literal);
  if (word !== undefined) return word;
  if (/["']$/.test(literal)) return readQuoted(literal, at);
  if (!/u$/i.test(literal)) return readNumber(literal, 1, at);
  if (/^(\.|0X)/.test(literal)) refuse(`syntax error: ${excerpt(literal)} is not a uint`, at);
  return new Uint(BigInt(literal.slice(0, -1)));
}
