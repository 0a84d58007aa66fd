import { chargeKey, equal, isEqualTo, itemsByKey, orderOf } from '../compare.js';
import { fail } from '../errors.js';
import type { Run } from '../scope.js';
import { type CelMap, CelQuantity, int, keyedLists, kindOf, type Uint, uint, type Value } from '../values.js';
import { overload } from './overload.js';

function divide(left: bigint, right: bigint): bigint {
  return right === 0n ? fail('division by zero') : left / right;
}

function remainder(left: bigint, right: bigint): bigint {
  if (right === 0n) fail('modulus by zero');
  // The smallest int modulo -1 is an overflow, as its quotient is.
  if (right === -1n) int(-left);
  return left % right;
}

const INTEGER_OPERATORS: Record<string, (left: bigint, right: bigint) => bigint> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': divide,
  '%': remainder,
};

function joinBytes(run: Run, left: Uint8Array, right: Uint8Array): Uint8Array {
  run.chargeText(left.length + right.length);
  const joined = new Uint8Array(left.length + right.length);
  joined.set(left);
  joined.set(right, left.length);
  return joined;
}

/** A set or a map list on the left takes in the right side by key, and stays what it is. */
function joinLists(run: Run, left: Value[], right: Value[]): Value[] {
  run.charge(left.length + right.length);
  const keyOf = keyedLists.get(left);
  if (!keyOf) return left.concat(right);
  const merged = [...itemsByKey(run, left.concat(right), keyOf).values()];
  keyedLists.set(merged, keyOf);
  return merged;
}

export const ARITHMETIC = [
  overload('+(bytes, bytes): bytes', joinBytes),
  overload('+(double, double): double', (_, left: number, right: number) => left + right),
  overload('-(double, double): double', (_, left: number, right: number) => left - right),
  overload('*(double, double): double', (_, left: number, right: number) => left * right),
  overload('/(double, double): double', (_, left: number, right: number) => left / right),
  overload('-(double): double', (_, value: number) => -value),
  ...Object.entries(INTEGER_OPERATORS).flatMap(([name, operate]) => [
    overload(`${name}(int, int): int`, (_, left: bigint, right: bigint) => int(operate(left, right))),
    overload(`${name}(uint, uint): uint`, (_, left: Uint, right: Uint) => uint(operate(left.value, right.value))),
  ]),
  overload('-(int): int', (_, value: bigint) => int(-value)),
  overload('!(bool): bool', (_, value: boolean) => !value),
  overload('+(string, string): string', (run, left: string, right: string) => {
    run.chargeText(left.length + right.length);
    return left + right;
  }),
  overload('+(list<A>, list<A>): list<A>', joinLists),
];

export const ORDERED_TYPES = ['int', 'uint', 'double', 'bool', 'string', 'bytes', 'duration', 'timestamp'];

/** Numbers of different types can be ordered, though `==` wants both sides alike. */
const ORDERED_PAIRS = [
  'bool, bool',
  ...['int, int', 'int, double', 'int, uint'],
  ...['uint, uint', 'uint, double', 'uint, int'],
  ...['double, double', 'double, int', 'double, uint'],
  ...['string', 'bytes', 'timestamp', 'duration'].map((type) => `${type}, ${type}`),
];

const RELATIONS: Record<string, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

export const COMPARISONS = [
  overload('==(A, A): bool', (run, left: Value, right: Value) => {
    if (left instanceof CelQuantity && right !== null && !(right instanceof CelQuantity))
      fail(`a quantity cannot be compared with ${kindOf(right)}`);
    if (left instanceof CelQuantity && right instanceof CelQuantity && right.isSum)
      fail('== cannot take the result of add() or sub() on its right; use compareTo()');
    return equal(run, left, right);
  }),
  overload('!=(A, A): bool', (run, left: Value, right: Value) => !equal(run, left, right)),
  overload('in(A, list<A>): bool', (run, wanted: Value, list: Value[]) => list.some(isEqualTo(run, wanted))),
  overload('in(A, map<A,B>): bool', (run, key: Value, map: CelMap) => {
    chargeKey(run, key);
    return map.get(key) !== undefined;
  }),
  ...Object.entries(RELATIONS).flatMap(([name, holds]) =>
    ORDERED_PAIRS.map((pair) =>
      overload(`${name}(${pair}): bool`, (run, left: Value, right: Value) =>
        holds(orderOf(run, left, right) ?? fail('NaN cannot be ordered')),
      ),
    ),
  ),
];
