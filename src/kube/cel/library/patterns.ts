import { RE2JS, RE2JSException } from 're2js';
import type { Meter } from '../../meter.js';
import { excerpt, Failure, fail } from '../errors.js';
import type { Run } from '../scope.js';
import type { Value } from '../values.js';
import { type Overload, overload } from './overload.js';

const MAX_PATTERN_LENGTH = 256;
/** Allows about 5,000 instructions. */
const MAX_COST = 100_000;
const STEPS_PER_PATTERN = 200;
const STEPS_PER_INSTRUCTION = 20;
/** `\pL` stands for some 700 ranges. */
const STEPS_PER_UNICODE_CLASS = 2000;
/** To ignore case, the compiler visits every character of a range, up to 125,000 of them. */
const STEPS_PER_FOLDED_RANGE = 50_000;

/** A first alternative that keeps out the one-pass engine, whose tables take 9 MB for `^\pL{900}$`. */
const NEVER = '\\b\\B|';

/** An escape, a class, a counted repetition, or one character. */
const TOKEN = /\\Q.*?(?:\\E|$)|\\[pPx]\{[^}]*\}|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*\]|\{(\d+)(?:,(\d*))?\}|./gsu;

/** About how many instructions the pattern compiles to, found before the memory for them is spent. */
function estimateSize(pattern: string): number {
  const enclosing: number[] = [];
  let size = 0;
  let last = 0;
  for (const [token, least, most] of pattern.matchAll(TOKEN)) {
    if (token === '(') {
      enclosing.push(size);
      size = 0;
    } else if (token === ')') {
      last = size;
      size += enclosing.pop() ?? 0;
    } else if (least === undefined) {
      last = 1;
      size += token.startsWith('\\Q') ? token.length : 1;
    } else {
      // A count above 1,000 is a syntax error, which the compiler finds at no cost.
      const count = Math.max(1, Number(most || least));
      size += count > 1000 ? 0 : last * (count - 1);
    }
  }
  return enclosing.reduce((sum, part) => sum + part, size);
}

function costOfClasses(pattern: string): number {
  const unicodeClasses = pattern.match(/\\p/gi)?.length ?? 0;
  const wideRanges = /\(\?[a-zA-Z]*i/.test(pattern) ? (pattern.match(/-(?:\\x\{|[^\0-\u052f])/g)?.length ?? 0) : 0;
  return unicodeClasses * STEPS_PER_UNICODE_CLASS + wideRanges * STEPS_PER_FOLDED_RANGE;
}

export function compilePattern(pattern: string, meter: Meter, maxLength = MAX_PATTERN_LENGTH): RE2JS {
  if (pattern.length > 2 * maxLength || [...pattern].length > maxLength) {
    throw new Failure(`a pattern is longer than ${maxLength} characters`, 'limit');
  }
  const size = estimateSize(pattern);
  const cost = STEPS_PER_PATTERN + size * STEPS_PER_INSTRUCTION + costOfClasses(pattern);
  if (cost > MAX_COST) throw new Failure(`the pattern ${excerpt(pattern)} is too large`, 'limit');
  meter.charge(cost);
  try {
    return RE2JS.compile(NEVER + pattern);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    const reason = error.message.replace('error parsing regexp: ', '').replace(NEVER, '');
    return fail(`the pattern ${excerpt(pattern)} is not valid RE2: ${reason}`);
  }
}

const STEPS_PER_SEARCH = 5;

/** Up to `limit` matches, as Go finds them. A negative limit is no limit. */
function findAll(run: Run, text: string, regex: RE2JS, limit = -1n): string[] {
  // Unlike `test`, a matcher builds no DFA, whose cache may grow to 8 MB for each pattern.
  const matcher = regex.matcher(text);
  const found: string[] = [];
  let previousEnd = -1;
  while (limit < 0n || found.length < limit) {
    // At worst each search runs every instruction on all that is left of the text.
    run.charge(STEPS_PER_SEARCH);
    run.chargeText((text.length - Math.max(previousEnd, 0) + 1) * regex.programSize());
    if (!matcher.find()) break;
    // An empty match right after another match does not count.
    if (matcher.end() !== previousEnd) found.push(text.slice(matcher.start(), matcher.end()));
    previousEnd = matcher.end();
  }
  return found;
}

/** The pattern is the second argument. A constant one is compiled with the rule. */
function withPattern(
  signature: string,
  apply: (run: Run, text: string, regex: RE2JS, limit?: bigint) => Value,
): Overload {
  return {
    ...overload(signature, (run, text: string, pattern: string, limit?: bigint) =>
      apply(run, text, compilePattern(pattern, run, run.limits.patternLength), limit),
    ),
    prepare: ([subject, pattern], { meter, environment }) => {
      const { patternLength } = environment.limits;
      // Kubernetes checks the first argument of `matches` as a pattern, also where that is the text.
      if (signature.startsWith('matches') && typeof subject?.constant === 'string')
        compilePattern(subject.constant, meter, patternLength);
      if (typeof pattern?.constant !== 'string') return undefined;
      const regex = compilePattern(pattern.constant, meter, patternLength);
      return overload(signature, (run, text: string, _pattern: string, limit?: bigint) =>
        apply(run, text, regex, limit),
      );
    },
  };
}

function matches(run: Run, text: string, regex: RE2JS): boolean {
  return findAll(run, text, regex, 1n).length > 0;
}

export const REGEX = [
  withPattern('matches(string, string): bool', matches),
  withPattern('string::matches(string): bool', matches),
  withPattern('string::find(string): string', (run, text, regex) => findAll(run, text, regex, 1n)[0] ?? ''),
  withPattern('string::findAll(string): list<string>', findAll),
  withPattern('string::findAll(string, int): list<string>', findAll),
];
