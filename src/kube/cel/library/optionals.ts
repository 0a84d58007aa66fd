import { fail } from '../errors.js';
import type { Run } from '../scope.js';
import { asOptional, CelMap, Duration, Optional, Timestamp, type Value, wholeNumberOf } from '../values.js';
import { overload } from './overload.js';
import { FIRST_INSTANT } from './time-text.js';

function isZero(value: Value): boolean {
  if (Array.isArray(value) || value instanceof Uint8Array) return value.length === 0;
  if (value instanceof CelMap) return value.entries.size === 0;
  if (value instanceof Duration) return value.nanos === 0n;
  if (value instanceof Timestamp) return value.nanos === FIRST_INSTANT;
  return value === null || value === false || value === '' || wholeNumberOf(value) === 0n;
}

function unwrap(run: Run, list: Value[]): Value[] {
  run.charge(list.length);
  return list.map((item) => asOptional(item).value).filter((value) => value !== undefined);
}

export const OPTIONALS = [
  overload('optional.of(A): optional<A>', (_, value: Value) => new Optional(value)),
  overload(
    'optional.ofNonZeroValue(A): optional<A>',
    (_, value: Value) => new Optional(isZero(value) ? undefined : value),
  ),
  overload('optional.none(): optional<A>', () => new Optional(undefined)),
  overload('optional.unwrap(list<optional<A>>): list<A>', unwrap),
  overload('list<optional<A>>::unwrapOpt(): list<A>', unwrap),
  overload('optional<A>::hasValue(): bool', (_, { value }: Optional) => value !== undefined),
  overload('optional<A>::value(): A', (_, { value }: Optional) =>
    value === undefined ? fail('the optional has no value') : value,
  ),
  overload('list<A>::first(): optional<A>', (_, list: Value[]) => new Optional(list[0])),
  overload('list<A>::last(): optional<A>', (_, list: Value[]) => new Optional(list.at(-1))),
];
