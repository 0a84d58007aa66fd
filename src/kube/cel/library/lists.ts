import { isEqualTo, orderOf } from '../compare.js';
import { fail } from '../errors.js';
import type { Run } from '../scope.js';
import {
  asOptional,
  CelMap,
  Duration,
  int,
  kindOf,
  Optional,
  Timestamp,
  Uint,
  uint,
  type Value,
  wholeNumberOf,
} from '../values.js';
import { ORDERED_TYPES } from './operators.js';
import { type Overload, overload } from './overload.js';
import { FIRST_INSTANT } from './time-text.js';

const ZEROS = { int: 0n, uint: new Uint(0n), double: 0, duration: new Duration(0n) };

function add(left: Value, right: Value): Value {
  if (typeof left === 'bigint' && typeof right === 'bigint') return int(left + right);
  if (typeof left === 'number' && typeof right === 'number') return left + right;
  if (left instanceof Uint && right instanceof Uint) return uint(left.value + right.value);
  if (left instanceof Duration && right instanceof Duration) return new Duration(int(left.nanos + right.nanos));
  return fail(`sum() cannot add ${kindOf(left)} and ${kindOf(right)}`);
}

function sum(run: Run, list: Value[], zero: Value): Value {
  run.charge(list.length);
  return list.reduce(add, zero);
}

/** Here Kubernetes passes over items that have no order, such as NaN, without an error. */
function extreme(run: Run, list: Value[], better: 1 | -1): Value {
  run.charge(list.length);
  if (list.length === 0) fail('an empty list has no min() or max()');
  return list.reduce((best, item) => (orderOf(run, item, best) === better ? item : best));
}

function isSorted(run: Run, list: Value[]): boolean {
  run.charge(list.length);
  return list.slice(1).every((item, index) => orderOf(run, list[index] ?? null, item) !== 1);
}

function containsAll(run: Run, list: Value[], wanted: Value[]): boolean {
  return wanted.every((item) => list.some(isEqualTo(run, item)));
}

function intersects(run: Run, left: Value[], right: Value[]): boolean {
  run.charge(left.length);
  return left.some((item) => right.some(isEqualTo(run, item)));
}

function sizeOverloads<Sized extends Value>(type: string, sizeOf: (value: Sized) => number): Overload[] {
  return [`size(${type}): int`, `${type}::size(): int`].map((signature) =>
    overload(signature, (_, value: Sized) => BigInt(sizeOf(value))),
  );
}

export const LISTS = [
  ...sizeOverloads('bytes', (bytes: Uint8Array) => bytes.length),
  ...sizeOverloads('list<A>', (list: Value[]) => list.length),
  ...sizeOverloads('map<A,B>', (map: CelMap) => map.entries.size),
  ...Object.entries(ZEROS).map(([type, zero]) =>
    overload(`list<${type}>::sum(): ${type}`, (run, list: Value[]) => sum(run, list, zero)),
  ),
  ...ORDERED_TYPES.flatMap((type) => [
    overload(`list<${type}>::min(): ${type}`, (run, list: Value[]) => extreme(run, list, -1)),
    overload(`list<${type}>::max(): ${type}`, (run, list: Value[]) => extreme(run, list, 1)),
    overload(`list<${type}>::isSorted(): bool`, isSorted),
  ]),
  overload('list<A>::indexOf(A): int', (run, list: Value[], item: Value) =>
    BigInt(list.findIndex(isEqualTo(run, item))),
  ),
  overload('list<A>::lastIndexOf(A): int', (run, list: Value[], item: Value) =>
    BigInt(list.findLastIndex(isEqualTo(run, item))),
  ),
  overload('sets.contains(list<A>, list<A>): bool', containsAll),
  overload('sets.intersects(list<A>, list<A>): bool', intersects),
  overload(
    'sets.equivalent(list<A>, list<A>): bool',
    (run, left: Value[], right: Value[]) => containsAll(run, left, right) && containsAll(run, right, left),
  ),
];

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
