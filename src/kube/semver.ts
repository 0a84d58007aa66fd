// Semantic versions as Kubernetes and Kyverno read them: strictly, with three parts and no leading "v".
import { compareText } from './json.js';

const VERSION = /^(\d+)\.(\d+)\.(\d+)(?:-([0-9A-Za-z.-]+))?(?:\+([0-9A-Za-z.-]+))?$/;
const DIGITS = /^\d+$/;

export interface Version {
  readonly release: readonly string[];
  readonly prerelease: readonly string[];
}

/** A number has no leading zero, and fits 64 bits. */
function isPart(part: string): boolean {
  if (!DIGITS.test(part)) return part !== '';
  return !/^0./.test(part) && part.length <= 20 && BigInt(part) < 2n ** 64n;
}

export function parseVersion(text: string): Version | undefined {
  const match = VERSION.exec(text);
  if (!match || match[5]?.split('.').includes('')) return undefined;
  const [release, prerelease] = [match.slice(1, 4), match[4]?.split('.') ?? []];
  return release.every(isPart) && prerelease.every(isPart) ? { release, prerelease } : undefined;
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
