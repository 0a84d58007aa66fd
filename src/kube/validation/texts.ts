// Grammars that several families share, beyond those of names.

import { dnsSubdomainFault } from '../names.js';
import type { Fault, Fields } from './fields.js';

export const MAX_PORT = 65_535;
export const INT32_MAX = 2 ** 31 - 1;

export function oneOf(...choices: string[]): Fault {
  const quoted = choices.map((choice) => JSON.stringify(choice)).join(', ');
  const detail = choices.length === 1 ? `must be ${quoted}` : `must be one of ${quoted}`;
  return (text) => (choices.includes(text) ? undefined : detail);
}

export function atMost(length: number, fault?: Fault): Fault {
  return (text) => (text.length > length ? `must be at most ${length} characters` : fault?.(text));
}

export const protocolFault = oneOf('TCP', 'UDP', 'SCTP');

export function oneLineFault(text: string): string | undefined {
  return /^[^\r\n]+$/.test(text.trim()) ? undefined : 'must be one line of text';
}

export function notEmptyFault(text: string): string | undefined {
  return text === '' ? 'must not be empty' : undefined;
}

/** A host name whose first part may be "*". */
export function wildcardHostFault(text: string): string | undefined {
  if (!text.includes('*')) return dnsSubdomainFault(text);
  const isWildcard = text.startsWith('*.') && !dnsSubdomainFault(`a${text.slice(1)}`);
  return isWildcard ? undefined : 'must be "*." and then a host name, as in *.example.com';
}

/** A name in the form "example.com/controller". */
export function domainPathFault(text: string): string | undefined {
  const slash = text.indexOf('/');
  const isValid =
    slash > 0 && !dnsSubdomainFault(text.slice(0, slash)) && /^[-\w/.~%!$&'()*+,;=:]+$/.test(text.slice(slash + 1));
  return isValid ? undefined : 'must be a domain and a path, as in example.com/controller';
}

/** One segment of a URL's path, of any length. */
export function segmentFault(text: string): string | undefined {
  return /^\.\.?$|[/%]/.test(text) ? 'must not be "." or "..", nor contain "/" or "%"' : undefined;
}

/** An IANA service name (RFC 6335). */
export function portNameFault(text: string): string | undefined {
  if (/^\d+$/.test(text)) return 'must be a number without quotes, or a name with a letter in it';
  if (text.length > 15) return 'must be at most 15 characters';
  if (/^[a-z0-9]+(-[a-z0-9]+)*$/.test(text) && /[a-z]/.test(text)) return undefined;
  return 'must consist of lower-case letters and digits, with single "-" between them, and have a letter';
}

/** A port's number or its name. */
export function requirePort(owner: Fields, key: string): void {
  if (typeof owner.value[key] === 'string') owner.require(key, portNameFault);
  else owner.requireRange(key, 1, MAX_PORT);
}

/** Checks a count or a percentage, and gives its number. */
export function checkCountOrPercent(owner: Fields, key: string, maxPercent = Infinity): number | undefined {
  const value = owner.value[key];
  if (typeof value !== 'string') return owner.range(key, 0);
  if (!/^\d+%$/.test(value)) {
    owner.invalid(key, 'must be a number without quotes, or a percentage such as 25%');
    return undefined;
  }
  const percent = Number.parseInt(value, 10);
  if (percent > maxPercent) owner.invalid(key, `must be at most ${maxPercent}%`);
  return percent;
}

export function backstepFault(path: string): string | undefined {
  return /(^|\/)\.\.(\/|$)/.test(path) ? 'must not contain ".."' : undefined;
}

/** A path that stays below the folder that it starts in. */
export function relativePathFault(path: string): string | undefined {
  return path.startsWith('/') ? 'must be a relative path' : backstepFault(path);
}

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}
