// Numbers and durations in text, as Go reads and writes them.
import { quote } from '../core/words.js';
import { parseDuration as parseGoDuration } from '../kube/cel/library/time-text.js';
import { giveUp } from './fault.js';

const MAX_LENGTH = 400;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const UNUSUAL_NUMBER = /^[+-]?(?:inf|infinity|nan|0x[\da-f._]+p[+-]?\d+)$/i;

export function parseNumber(text: string): number | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (UNUSUAL_NUMBER.test(text)) giveUp(`Go reads ${quote(text)} as a number, which Lotse does not`);
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** In nanoseconds. `800m` is 800 minutes, and a bare `0` is no duration to Kyverno. */
export function parseDuration(text: string): number | undefined {
  if (text.length > MAX_LENGTH || !/^[+-]?[\d.].*[smh]$/.test(text)) return undefined;
  const duration = parseGoDuration(text);
  return duration && Number(duration.nanos);
}

/** Outside this range, the text depends on whether Go holds the number as an integer or as a float. */
export function printNumber(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e6)) giveUp(`Kyverno may write the number ${value} with an exponent`);
  return String(value);
}
