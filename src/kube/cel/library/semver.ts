import { compareVersions, parseVersion, type Version } from '../../semver.js';
import { excerpt, fail } from '../errors.js';
import type { Run } from '../scope.js';
import { Opaque } from '../values.js';
import { charged, overload, parsers } from './overload.js';

type Semver = Opaque<Version>;

/** Build metadata takes no part in equality. */
function read(text: string): Semver | undefined {
  const version = parseVersion(text);
  return version && new Opaque('semver', text.split('+', 1).join(''), version);
}

/** Drops a leading "v" and leading zeros, and completes `1` and `1.2`. */
function normalised(text: string): string {
  const [major = '', minor, ...rest] = text.replace(/^v/, '').split('.');
  const parts = [major, minor ?? '0', rest.length > 0 ? rest.join('.') : '0'];
  if (rest.length === 0 && /[+-]/.test(text)) return '';
  return parts.map((part) => (part.length > 1 ? part.replace(/^0*/, '').replace(/^(?!\d)/, '0') : part)).join('.');
}

function readLeniently(run: Run, text: string, normalises: boolean): Semver | undefined {
  return charged(run, text, () => read(normalises ? normalised(text) : text));
}

function compare(run: Run, left: Semver, right: Semver): number {
  run.chargeText(left.identity.length);
  return Math.sign(compareVersions(left.data, right.data));
}

export const SEMVER = [
  ...parsers(['semver', 'isSemver'], 'a semantic version', read),
  overload('semver(string, bool): semver', (run, text: string, normalises: boolean) => {
    return readLeniently(run, text, normalises) ?? fail(`${excerpt(text)} is not a semantic version`);
  }),
  overload('isSemver(string, bool): bool', (run, text: string, normalises: boolean) => {
    return readLeniently(run, text, normalises) !== undefined;
  }),
  ...['major', 'minor', 'patch'].map((name, index) =>
    overload(`semver::${name}(): int`, (_, { data }: Semver) => BigInt.asIntN(64, BigInt(data.release[index] ?? 0))),
  ),
  overload('semver::compareTo(semver): int', (run, left: Semver, right: Semver) => BigInt(compare(run, left, right))),
  overload('semver::isLessThan(semver): bool', (run, left: Semver, right: Semver) => compare(run, left, right) < 0),
  overload('semver::isGreaterThan(semver): bool', (run, left: Semver, right: Semver) => compare(run, left, right) > 0),
];
