import { excerpt, fail } from '../errors.js';
import type { Run } from '../scope.js';
import { fitsInt, int, kindOf, TypeValue, type Uint, uint, type Value } from '../values.js';
import { type Overload, overload } from './overload.js';

const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

function fromString(type: string, read: (text: string) => Value | undefined): Overload {
  return overload(`${type}(string): ${type}`, (run, text: string) => {
    run.chargeText(text.length);
    return read(text) ?? fail(`${excerpt(text)} cannot be converted to ${type}`);
  });
}

function readInt(text: string): bigint | undefined {
  return /^[+-]?0*\d{1,19}$/.test(text) && fitsInt(BigInt(text)) ? BigInt(text) : undefined;
}

function readUint(text: string): Uint | undefined {
  return /^0*\d{1,20}$/.test(text) ? uint(BigInt(text)) : undefined;
}

function readBool(text: string): boolean | undefined {
  if (['1', 't', 'T', 'true', 'TRUE', 'True'].includes(text)) return true;
  return ['0', 'f', 'F', 'false', 'FALSE', 'False'].includes(text) ? false : undefined;
}

export function decodeBytes(run: Run, bytes: Uint8Array): string {
  run.chargeText(bytes.length);
  try {
    return decoder.decode(bytes);
  } catch {
    return fail('the bytes are not valid UTF-8');
  }
}

export function encodeString(run: Run, text: string): Uint8Array {
  // A character takes up to three bytes.
  run.chargeText(3 * text.length);
  return encoder.encode(text);
}

export const CONVERSIONS = [
  ...['bool', 'bytes', 'double', 'duration', 'int', 'string', 'timestamp', 'uint'].map((type) =>
    overload(`${type}(${type}): ${type}`, (_, value: Value) => value),
  ),
  overload('dyn(A): dyn', (_, value: Value) => value),
  overload('type(A): type<A>', (_, value: Value) => new TypeValue(kindOf(value))),
  overload('int(uint): int', (_, { value }: Uint) => int(value)),
  overload('int(double): int', (_, value: number) =>
    Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : fail('integer overflow'),
  ),
  overload('uint(int): uint', (_, value: bigint) => uint(value)),
  overload('uint(double): uint', (_, value: number) =>
    value >= 0 && value < 2 ** 64 ? uint(BigInt(Math.trunc(value))) : fail('unsigned integer overflow'),
  ),
  overload('double(int): double', (_, value: bigint) => Number(value)),
  overload('double(uint): double', (_, { value }: Uint) => Number(value)),
  overload('string(bool): string', (_, value: boolean) => String(value)),
  overload('string(int): string', (_, value: bigint) => String(value)),
  overload('string(uint): string', (_, { value }: Uint) => String(value)),
  overload('string(double): string', (_, value: number) => writeDouble(value)),
  overload('string(bytes): string', decodeBytes),
  overload('bytes(string): bytes', encodeString),
  fromString('int', readInt),
  fromString('uint', readUint),
  fromString('double', readDouble),
  fromString('bool', readBool),
];

// Doubles as Go reads and writes them.

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i;

function readHexadecimal(text: string): number {
  const [, sign, whole, fraction = '', exponent] = HEXADECIMAL.exec(text) ?? [];
  const magnitude = Number(`0x${whole}${fraction}`) * 2 ** (Number(exponent) - 4 * fraction.length);
  return sign === '-' ? -magnitude : magnitude;
}

function readDouble(text: string): number | undefined {
  if (/^nan$/i.test(text)) return Number.NaN;
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  const digits = text.replace(/(?<=\d)_(?=\d)/g, '');
  const value = DECIMAL.test(digits) ? Number(digits) : readHexadecimal(digits);
  return Number.isFinite(value) ? value : undefined;
}

function signOf(value: number): string {
  return value < 0 || Object.is(value, -0) ? '-' : '';
}

/** Go's `%g`: the fewest digits, with an exponent from a million up and below 0.0001. */
export function writeDouble(value: number): string {
  if (Number.isNaN(value)) return 'NaN';
  if (!Number.isFinite(value)) return value > 0 ? '+Inf' : '-Inf';
  const [digits, power] = Math.abs(value).toExponential().split('e');
  const exponent = Number(power);
  if (exponent >= -4 && exponent < 6) return `${signOf(value)}${Math.abs(value)}`;
  return `${signOf(value)}${digits}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

/** Go's `%.Nf` for a finite value. Unlike `toFixed`, it rounds a tie to even and never uses an exponent. */
export function writeFixed(value: number, decimals: number): string {
  let numerator = Math.abs(value);
  let doublings = 0;
  for (; !Number.isInteger(numerator); doublings += 1) numerator *= 2;
  const denominator = 1n << BigInt(doublings);
  const scaled = BigInt(numerator) * 10n ** BigInt(decimals);
  const floor = scaled / denominator;
  const roundsUp = 2n * (scaled % denominator) + (floor % 2n) > denominator;
  const digits = String(roundsUp ? floor + 1n : floor).padStart(decimals + 1, '0');
  return signOf(value) + (decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`);
}
