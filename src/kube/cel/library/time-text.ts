// Durations and timestamps as Go reads and writes them.

import { excerpt, fail } from '../errors.js';
import { Duration, fitsInt, Timestamp } from '../values.js';

export const MILLISECOND = 1_000_000n;
export const SECOND = 1000n * MILLISECOND;
export const MINUTE = 60n * SECOND;
export const HOUR = 60n * MINUTE;
/** Timestamps run from the year 1 to the year 9999. */
export const FIRST_INSTANT = -62_135_596_800n * SECOND;
const END_OF_TIME = 253_402_300_800n * SECOND;

const UNITS = new Map(
  Object.entries({
    ns: 1n,
    us: 1000n,
    '\u00b5s': 1000n,
    '\u03bcs': 1000n,
    ms: MILLISECOND,
    s: SECOND,
    m: MINUTE,
    h: HOUR,
  }),
);
const DURATION_PART = /(?=\.?\d)0*(\d{0,19})(?:\.(\d*))?([^\d.]+)/gy;
const RFC_3339 = /^(\d{4}-\d\d-\d\d)T(\d\d?)(:\d\d:\d\d)(?:[.,](\d+))?(Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/;

export function floorDivide(value: bigint, unit: bigint): bigint {
  return value / unit - (value % unit < 0n ? 1n : 0n);
}

export function timestamp(nanos: bigint, zone: string): Timestamp {
  return nanos >= FIRST_INSTANT && nanos < END_OF_TIME ? new Timestamp(nanos, zone) : fail('timestamp overflow');
}

/** A sign, then one or more numbers with a unit each: `-1h30.5m`. */
export function parseDuration(text: string): Duration | undefined {
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return new Duration(0n);
  let nanos = 0n;
  let length = 0;
  for (const [part, whole = '', fraction = '', name = ''] of unsigned.matchAll(DURATION_PART)) {
    const unit = UNITS.get(name);
    if (!unit) return undefined;
    const digits = fraction.slice(0, 18);
    nanos += BigInt(whole) * unit + BigInt(Math.trunc(Number(digits) * (Number(unit) / 10 ** digits.length)));
    length += part.length;
  }
  const signed = text.startsWith('-') ? -nanos : nanos;
  return length > 0 && length === unsigned.length && fitsInt(signed) ? new Duration(signed) : undefined;
}

export function readDuration(text: string): Duration {
  return parseDuration(text) ?? fail(`${excerpt(text)} cannot be converted to duration`);
}

const UNIT_WORDS: [RegExp, bigint][] = [
  [/^(?:ns$|nano)/i, 1n],
  [/^(?:[uµ]s$|micro)/i, 1000n],
  [/^(?:ms$|milli)/i, MILLISECOND],
  [/^(?:s$|sec)/i, SECOND],
  [/^(?:m$|min)/i, MINUTE],
  [/^(?:hr?$|hour)/i, HOUR],
  [/^(?:d$|day)/i, 24n * HOUR],
  [/^(?:wk?$|week)/i, 7n * 24n * HOUR],
];

/** A CRD's format `duration`, which also adds up every `2 days` or `1w` that it finds in a text. */
export function readLenientDuration(text: string): Duration {
  const parts = [...text.matchAll(/(?<!\d)(\d{1,18})\s*([a-zµ]+)/gi)].flatMap(([, count = '', word = '']) =>
    UNIT_WORDS.filter(([pattern]) => pattern.test(word)).map(([, unit]) => BigInt(count) * unit),
  );
  if (parts.length === 0) return readDuration(text);
  return (
    parseDuration(text) ??
    new Duration(
      BigInt.asIntN(
        64,
        parts.reduce((sum, part) => sum + part),
      ),
    )
  );
}

function secondsOf({ nanos }: Duration): number {
  return Number(nanos / SECOND) + Number(nanos % SECOND) / 1e9;
}

export function writeDuration(duration: Duration): string {
  const seconds = secondsOf(duration);
  return `${Math.abs(seconds) < 1e-6 ? seconds.toFixed(9).replace(/\.?0+$/, '') : seconds}s`;
}

/** How far `Z` or `-08:00` is ahead of UTC, in nanoseconds. */
export function offsetOf(zone: string): bigint {
  const [hours = '', minutes = '', seconds = ''] = zone.replace(/^[Z+-]/, '').split(':');
  const offset = BigInt(hours) * HOUR + BigInt(minutes) * MINUTE + BigInt(seconds) * SECOND;
  return zone.startsWith('-') ? -offset : offset;
}

export function dateOf(nanos: bigint): Date {
  return new Date(Number(floorDivide(nanos, MILLISECOND)));
}

export function readTimestamp(text: string): Timestamp {
  const [, day, hour = '', rest, fraction = '', zone = 'Z'] = RFC_3339.exec(text) ?? [];
  const written = `${day}T${hour.padStart(2, '0')}${rest}.000Z`;
  const date = new Date(written);
  // Date would carry 30 February over into March.
  if (!day || date.toJSON() !== written) fail(`${excerpt(text)} cannot be converted to timestamp`);
  const offset = offsetOf(zone);
  const nanos = BigInt(date.getTime()) * MILLISECOND + BigInt(fraction.slice(0, 9).padEnd(9, '0'));
  return timestamp(nanos - offset, offset === 0n ? 'Z' : zone);
}

export function writeTimestamp({ nanos, zone }: Timestamp): string {
  const clock = dateOf(nanos + offsetOf(zone))
    .toISOString()
    .slice(0, -'.000Z'.length);
  const fraction = String(nanos - floorDivide(nanos, SECOND) * SECOND).padStart(9, '0');
  return `${clock}${`.${fraction}`.replace(/\.?0+$/, '')}${zone}`;
}
