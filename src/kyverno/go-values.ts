// Numbers, durations and versions in text, as Go reads and writes them.
import { quote } from '../core/words.js';
import { Failure } from '../kube/cel/errors.js';
import { readDuration } from '../kube/cel/library/time-text.js';
import { compareText } from '../kube/json.js';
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
  try {
    return Number(readDuration(text).nanos);
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** Outside this range, the text depends on whether Go holds the number as an integer or as a float. */
export function printNumber(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e6)) giveUp(`Kyverno may write the number ${value} with an exponent`);
  return String(value);
}

const MAX_VERSION_LENGTH = 256;
const NUMBER = '(0|[1-9]\\d{0,14})';
const VERSION = new RegExp(`^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-([0-9A-Za-z.-]+))?(?:\\+[0-9A-Za-z.-]+)?$`);
const DIGITS = /^\d+$/;

export interface Version {
  readonly release: readonly string[];
  readonly prerelease: readonly string[];
}

/** Strictly, as Kyverno does: with three parts and no leading "v". */
export function parseVersion(text: string): Version | undefined {
  const match = text.length <= MAX_VERSION_LENGTH && VERSION.exec(text);
  if (!match) return undefined;
  const prerelease = match[4]?.split('.') ?? [];
  return prerelease.some((part) => /^(0\d+)?$/.test(part)) ? undefined : { release: match.slice(1, 4), prerelease };
}

function comparePart(left: string, right: string): number {
  if (DIGITS.test(left) !== DIGITS.test(right)) return DIGITS.test(left) ? -1 : 1;
  return (DIGITS.test(left) && left.length - right.length) || compareText(left, right);
}

function compareParts(left: readonly string[], right: readonly string[]): number {
  for (const [index, part] of left.slice(0, right.length).entries()) {
    const order = comparePart(part, right[index] ?? '');
    if (order !== 0) return order;
  }
  return left.length - right.length;
}

export function compareVersions(left: Version, right: Version): number {
  const order = compareParts(left.release, right.release);
  if (order !== 0) return order;
  const isOneReleased = left.prerelease.length === 0 || right.prerelease.length === 0;
  return isOneReleased
    ? right.prerelease.length - left.prerelease.length
    : compareParts(left.prerelease, right.prerelease);
}
