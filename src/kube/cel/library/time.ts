import { excerpt, fail } from '../errors.js';
import type { Run } from '../scope.js';
import { Duration, int, type Timestamp, type Value } from '../values.js';
import { type Overload, overload } from './overload.js';
import {
  dateOf,
  floorDivide,
  HOUR,
  MILLISECOND,
  MINUTE,
  offsetOf,
  readDuration,
  readTimestamp,
  SECOND,
  timestamp,
  writeDuration,
  writeTimestamp,
} from './time-text.js';

const STEPS_PER_DATE = 10;
const STEPS_PER_ZONE_LOOKUP = 2000;
const MILLISECONDS_PER_DAY = 86_400_000;

const DURATION_UNITS = { getHours: HOUR, getMinutes: MINUTE, getSeconds: SECOND, getMilliseconds: MILLISECOND };

const DATE_FIELDS: Record<string, (date: Date) => number> = {
  getFullYear: (date) => date.getUTCFullYear(),
  getMonth: (date) => date.getUTCMonth(),
  getDate: (date) => date.getUTCDate(),
  getDayOfMonth: (date) => date.getUTCDate() - 1,
  getDayOfWeek: (date) => date.getUTCDay(),
  getDayOfYear: (date) => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / MILLISECONDS_PER_DAY,
  getHours: (date) => date.getUTCHours(),
  getMinutes: (date) => date.getUTCMinutes(),
  getSeconds: (date) => date.getUTCSeconds(),
  getMilliseconds: (date) => date.getUTCMilliseconds(),
};

function formatterFor(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    const formatter = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    const resolved = formatter.resolvedOptions().timeZone;
    // Intl ignores case, and Go does not.
    return resolved !== timeZone && resolved.toLowerCase() === timeZone.toLowerCase() ? undefined : formatter;
  } catch {
    return undefined;
  }
}

function offsetIn(run: Run, zone: string, nanos: bigint): bigint {
  if (zone === 'UTC' || zone === '') return 0n;
  if (/^[+-]?\d\d?:\d\d?$/.test(zone)) return offsetOf(zone);
  run.charge(STEPS_PER_ZONE_LOOKUP);
  const formatter = /^[A-Z][\w/+-]{1,40}$/.test(zone) ? formatterFor(zone) : undefined;
  if (!formatter) fail(`there is no time zone ${excerpt(zone)}`);
  return offsetOf(formatter.format(dateOf(nanos)).split('GMT')[1] ?? '');
}

function fieldOverloads(name: string, fieldOf: (date: Date) => number): Overload[] {
  return ['', 'string'].map((parameter) =>
    overload(`timestamp::${name}(${parameter}): int`, (run, { nanos }: Timestamp, zone = 'UTC') => {
      run.charge(STEPS_PER_DATE);
      return BigInt(fieldOf(dateOf(nanos + offsetIn(run, zone, nanos))));
    }),
  );
}

function textOverload<From extends Value>(signature: string, convert: (value: From) => Value): Overload {
  return overload(signature, (run, value: From) => {
    run.charge(STEPS_PER_DATE + (typeof value === 'string' ? value.length : 0));
    return convert(value);
  });
}

function between(left: Duration | Timestamp, right: Duration | Timestamp): Duration {
  return new Duration(int(left.nanos - right.nanos));
}

export const TIME = [
  textOverload('duration(string): duration', readDuration),
  textOverload('timestamp(string): timestamp', readTimestamp),
  textOverload('string(duration): string', writeDuration),
  textOverload('string(timestamp): string', writeTimestamp),
  overload('timestamp(int): timestamp', (_, seconds: bigint) => timestamp(seconds * SECOND, 'Z')),
  overload('int(timestamp): int', (_, { nanos }: Timestamp) => floorDivide(nanos, SECOND)),
  overload('int(duration): int', (_, { nanos }: Duration) => nanos),
  overload(
    '+(duration, duration): duration',
    (_, left: Duration, right: Duration) => new Duration(int(left.nanos + right.nanos)),
  ),
  overload('+(timestamp, duration): timestamp', (_, time: Timestamp, { nanos }: Duration) =>
    timestamp(time.nanos + nanos, time.zone),
  ),
  overload('+(duration, timestamp): timestamp', (_, { nanos }: Duration, time: Timestamp) =>
    timestamp(time.nanos + nanos, time.zone),
  ),
  overload('-(duration, duration): duration', (_, left: Duration, right: Duration) => between(left, right)),
  overload('-(timestamp, duration): timestamp', (_, time: Timestamp, { nanos }: Duration) =>
    timestamp(time.nanos - nanos, time.zone),
  ),
  overload('-(timestamp, timestamp): duration', (_, left: Timestamp, right: Timestamp) => between(left, right)),
  ...Object.entries(DATE_FIELDS).flatMap(([name, fieldOf]) => fieldOverloads(name, fieldOf)),
  ...Object.entries(DURATION_UNITS).map(([name, unit]) =>
    overload(`duration::${name}(): int`, (_, { nanos }: Duration) => nanos / unit),
  ),
];
