import { isEqualTo, orderOf } from '../compare.js';
import { fail } from '../errors.js';
import type { Run } from '../scope.js';
import { type CelMap, Duration, int, kindOf, Uint, uint, type Value } from '../values.js';
import { ORDERED_TYPES } from './operators.js';
import { type Overload, overload } from './overload.js';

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

/** The second of each pair, in the order of the first. */
export function sortedByKey(run: Run, pairs: [key: Value, item: Value][]): Value[] {
  const kinds = new Set(pairs.map(([key]) => kindOf(key)));
  if (kinds.size > 1 || [...kinds].some((kind) => !ORDERED_TYPES.includes(kind))) {
    fail('only values of one ordered type can be sorted');
  }
  const sorted = pairs.toSorted(([left], [right]) => {
    run.charge(1);
    return orderOf(run, left, right) ?? 0;
  });
  return sorted.map(([, item]) => item);
}

function distinct(run: Run, list: Value[]): Value[] {
  return list.filter((item, index) => list.findIndex(isEqualTo(run, item)) === index);
}

function flatten(run: Run, list: Value[], depth = 1n): Value[] {
  if (depth < 0n) fail('flatten() takes no negative depth');
  run.charge(1 + list.length);
  return depth === 0n ? list : list.flatMap((item) => (Array.isArray(item) ? flatten(run, item, depth - 1n) : [item]));
}

function slice(run: Run, list: Value[], start: bigint, end: bigint): Value[] {
  if (start < 0n || start > end || end > list.length)
    fail(`a list of ${list.length} has no slice from ${start} to ${end}`);
  run.charge(Number(end - start));
  return list.slice(Number(start), Number(end));
}

function range(run: Run, count: bigint): Value[] {
  const length = Math.max(0, Number(count));
  run.charge(length);
  return Array.from({ length }, (_, index) => BigInt(index));
}

/** Kubernetes 1.34 runs these in stored expressions, and refuses them in new ones. */
export const NEWER_LIST_FUNCTIONS = ['distinct', 'flatten', 'lists.range', 'reverse', 'slice', 'sort', 'sortBy'];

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
    overload(`list<${type}>::sort(): list<${type}>`, (run, list: Value[]) =>
      sortedByKey(
        run,
        list.map((item) => [item, item]),
      ),
    ),
  ]),
  overload('list<A>::indexOf(A): int', (run, list: Value[], item: Value) =>
    BigInt(list.findIndex(isEqualTo(run, item))),
  ),
  overload('list<A>::lastIndexOf(A): int', (run, list: Value[], item: Value) =>
    BigInt(list.findLastIndex(isEqualTo(run, item))),
  ),
  overload('list<A>::distinct(): list<A>', distinct),
  overload('list<list<A>>::flatten(): list<A>', flatten),
  overload('list<dyn>::flatten(int): list<dyn>', flatten),
  overload('list<A>::reverse(): list<A>', (run, list: Value[]) => slice(run, list, 0n, BigInt(list.length)).reverse()),
  overload('list<A>::slice(int, int): list<A>', slice),
  overload('lists.range(int): list<int>', range),
  overload('sets.contains(list<A>, list<A>): bool', containsAll),
  overload('sets.intersects(list<A>, list<A>): bool', intersects),
  overload(
    'sets.equivalent(list<A>, list<A>): bool',
    (run, left: Value[], right: Value[]) => containsAll(run, left, right) && containsAll(run, right, left),
  ),
];
