// A schema's `pattern`, in Go's syntax. It is a caller's text, so it runs in RE2, at a cost that is known beforehand.

import type { RE2JS } from 're2js';
import { cached } from '../cached.js';
import { Failure } from '../cel/errors.js';
import { compilePattern } from '../cel/library/patterns.js';
import type { Meter } from '../meter.js';

const MAX_PATTERN_LENGTH = 4096;
/** At worst every instruction runs on every character. */
const INSTRUCTIONS_PER_STEP = 32;
const STEPS_PER_SEARCH = 5;

/** The patterns of one kind's schema, each compiled when a value first needs it. */
export class Patterns {
  private readonly compiled = new Map<string, RE2JS | Failure>();

  /** Gives text, a lower-case phrase, when it cannot tell. */
  test(pattern: string, text: string, meter: Meter): boolean | string {
    const regex = cached(this.compiled, pattern, () => compileSchemaPattern(pattern, meter));
    if (regex instanceof Failure) return regex.message;
    meter.charge(STEPS_PER_SEARCH + Math.floor((text.length * regex.programSize()) / INSTRUCTIONS_PER_STEP));
    // Unlike `test`, a matcher builds no DFA, whose cache may grow to 8 MB for each pattern.
    return regex.matcher(text).find();
  }
}

export function compileSchemaPattern(pattern: string, meter: Meter): RE2JS | Failure {
  // Estimating its size can take time with the square of its length.
  meter.charge((Math.min(pattern.length, MAX_PATTERN_LENGTH) ** 2) >> 7);
  try {
    return compilePattern(pattern, meter, MAX_PATTERN_LENGTH);
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}
