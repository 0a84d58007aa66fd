// String formats. A CRD's are those of Kubernetes' `strfmt`, oddities included; built-in kinds have Go's own.
import { parseAddress, parseCidr } from '../addresses.js';
import { isRequestUri } from '../url.js';

type Format = [description: string, matches: (text: string) => boolean];

const matching = (pattern: RegExp) => (text: string) => pattern.test(text);

function isDate(text: string): boolean {
  // Date would carry 30 February over into March.
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

/** Letter case is free, any character may stand before the fraction, and what follows a second "T" is not read. */
function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t', 2);
  return isDate(date) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)$/.test(time);
}

/** One number with a unit, anywhere in the text, is enough. */
function isDuration(text: string): boolean {
  const unit = /\d\s*(?:(?:ns|us|µs|ms|s|m|h|hr|d|w|wk)(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week)/i;
  return unit.test(text) || /^[+-]?(?:0|\d+\.(?:ns|us|µs|ms|s|m|h))$/.test(text);
}

/** A name of one label may have a dash only after its first character, and the last of several is two or more letters. */
function isHostname(text: string): boolean {
  if (text.length > 255) return false;
  const labels = text.split('.');
  const last = labels.pop() ?? '';
  if (labels.length === 0) return last.length < 64 && /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(last);
  const isLabel = matching(/^(?!-)[\d\p{S}\p{L}-]{1,63}(?<!-)$/u);
  return labels.every(isLabel) && /^\p{L}{2,63}$/u.test(last);
}

/** RFC 5322: `name@host`, alone or in angle brackets after a person's name, and perhaps a comment. */
function isEmail(text: string): boolean {
  const opening = text.lastIndexOf('<');
  const closing = text.indexOf('>', opening);
  const address = opening !== -1 && closing !== -1 ? text.slice(opening + 1, closing) : text.trim();
  const at = address.lastIndexOf('@');
  const local = address.slice(0, Math.max(0, at));
  const [host = ''] = address.slice(at + 1).split('(', 1);
  const areAtoms = (part: string): boolean => part !== '' && !/[\s()<>[\]:;@\\,"]|^\.|\.\.|\.$/.test(part);
  return (areAtoms(local) || /^".+"$/.test(local)) && (areAtoms(host.trimEnd()) || /^\[.+\]$/.test(host));
}

function isMac(text: string): boolean {
  const isGrouped = /^[\da-f]{2}([:-])(?:[\da-f]{2}\1){4,18}[\da-f]{2}$|^(?:[\da-f]{4}\.){2,9}[\da-f]{4}$/i.test(text);
  return isGrouped && [12, 16, 40].includes(text.replace(/[:.-]/g, '').length);
}

function isUuid(version = '[\\da-f]', variant = '[\\da-f]'): (text: string) => boolean {
  return matching(
    new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, 'i'),
  );
}

/** Whether the digits, each weighed by its place, add up to a multiple of `modulus`. X is ten. */
function addsUp(digits: string, modulus: number, weigh: (digit: number, place: number) => number): boolean {
  const weights = [...digits].map((digit, place) => weigh(digit === 'X' ? 10 : Number(digit), place));
  return weights.reduce((sum, weight) => sum + weight, 0) % modulus === 0;
}

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]+/g, '');
  return /^\d{9}[\dX]$/.test(digits) && addsUp(digits, 11, (digit, place) => digit * (place + 1));
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]+/g, '');
  return /^\d{13}$/.test(digits) && addsUp(digits, 10, (digit, place) => digit * (place % 2 === 0 ? 1 : 3));
}

/** Luhn's check. Which issuers' prefixes the server knows is left to it. */
function isCardNumber(text: string): boolean {
  const digits = text.replace(/\D+/g, '');
  const isDoubled = (place: number): boolean => (digits.length - place) % 2 === 0;
  const weigh = (digit: number, place: number): number => (isDoubled(place) ? 2 * digit - (digit > 4 ? 9 : 0) : digit);
  return /^[1-6]\d{12,15}$/.test(digits) && addsUp(digits, 10, weigh);
}

function isRgbColor(text: string): boolean {
  const parts = /^rgb\((.*)\)$/.exec(text)?.[1]?.split(',', 4) ?? [];
  return parts.length === 3 && parts.every((part) => /^(?:0|[1-9]\d{0,2})$/.test(part.trim()) && Number(part) < 256);
}

function isPaddedBase64(text: string): boolean {
  return text.length % 4 === 0 && !/[^A-Za-z\d+/]/.test(text.replace(/==?$/, ''));
}

/** As Go decodes it: line breaks are skipped, and the padding is required. */
function isBase64(text: string): boolean {
  return isPaddedBase64(text.replace(/[\r\n]/g, ''));
}

function isIpv6(text: string): boolean {
  const hasPaddedNumber = (): boolean => /[\da-f]{5}|[:.]0\d+\.|\.0\d/i.test(text);
  return text.includes(':') && parseAddress(text) !== undefined && !hasPaddedNumber();
}

const TIME = 'a time such as 2030-01-31T12:00:00Z';
const FORMATS = new Map<string, Format>([
  ['bsonobjectid', ['24 hexadecimal digits', matching(/^[\da-f]{24}$/i)]],
  ['byte', ['base64', (text) => text !== '' && isPaddedBase64(text)]],
  ['cidr', ['a range of addresses such as 10.0.0.0/8', (text) => parseCidr(text) !== undefined]],
  ['creditcard', ['a card number', isCardNumber]],
  ['date', ['a date such as 2030-01-31', isDate]],
  ['datetime', [TIME, isDateTime]],
  ['duration', ['a duration such as 30s', isDuration]],
  ['email', ['an email address', isEmail]],
  ['hexcolor', ['a colour such as #1e90ff', matching(/^#?(?:[\da-f]{3}){1,2}$/i)]],
  ['hostname', ['a host name such as shop.example.com', isHostname]],
  ['ipv4', ['an IPv4 address', (text) => text.includes('.') && parseAddress(text) !== undefined]],
  ['ipv6', ['an IPv6 address', isIpv6]],
  ['isbn', ['an ISBN', (text) => isIsbn10(text) || isIsbn13(text)]],
  ['isbn10', ['an ISBN of 10 digits', isIsbn10]],
  ['isbn13', ['an ISBN of 13 digits', isIsbn13]],
  ['mac', ['a MAC address', isMac]],
  ['password', ['text', () => true]],
  ['rgbcolor', ['a colour such as rgb(30, 144, 255)', isRgbColor]],
  ['ssn', ['a social security number', matching(/^\d{3}[- ]\d\d[- ]\d{4}$/)]],
  ['uri', ['a URL, or a path that starts with a slash', isRequestUri]],
  ['uuid', ['a UUID', isUuid()]],
  ['uuid3', ['a UUID of version 3', isUuid('3')]],
  ['uuid4', ['a UUID of version 4', isUuid('4', '[89ab]')]],
  ['uuid5', ['a UUID of version 5', isUuid('5', '[89ab]')]],
]);

/** The server passes over a format that it does not know, and over dashes in its name. */
function formatNamed(name: string): Format | undefined {
  return FORMATS.get(name.slice(0, 20).replaceAll('-', ''));
}

export function isKnownFormat(name: string): boolean {
  return formatNamed(name) !== undefined;
}

/** For a CRD's `format`. */
export function formatFault(format: string, text: string): string | undefined {
  const [description, matches] = formatNamed(format) ?? [];
  return !matches || matches(text) ? undefined : `must be ${description}`;
}

export function matchesFormat(format: string, text: string): boolean {
  return formatFault(format, text) === undefined;
}

const GO_TIME = /^(.{10})T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,](\d+))?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

/** For the fields of built-in kinds that Go decodes into bytes or a time. */
export function goFormatFault(format: string, text: string): string | undefined {
  if (format === 'byte') return isBase64(text) ? undefined : 'must be base64';
  if (format !== 'date-time' && format !== 'micro-time') return undefined;
  const [, date = '', fraction] = GO_TIME.exec(text) ?? [];
  if (format === 'date-time') return isDate(date) ? undefined : `must be ${TIME}`;
  return isDate(date) && fraction?.length === 6 ? undefined : 'must be a time such as 2030-01-31T12:00:00.000000Z';
}
