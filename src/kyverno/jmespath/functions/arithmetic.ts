// Kyverno computes with numbers and with quantities, and mixes them only to scale a quantity.
import type { Json } from '../../../kube/json.js';
import {
  addQuantities,
  formatQuantity,
  multiplyQuantity,
  parseQuantity,
  type Quantity,
} from '../../../kube/quantity.js';
import { fail, giveUp } from '../../fault.js';
import { parseDuration, parseNumber, printNumber } from '../../go-values.js';
import { type Builtin, builtin, type CallContext } from './signature.js';

type Operand = number | Quantity;
type Operation = (left: Operand, right: Operand) => Json;

const UNIT = 1_000_000_000n;
const STEPS_PER_OPERATION = 10;

function operandOf(value: Json): Operand {
  if (typeof value === 'number') return value;
  const quantity = typeof value === 'string' && parseQuantity(value);
  if (quantity) return quantity;
  if (typeof value === 'string' && parseDuration(value) !== undefined) giveUp('it computes with durations');
  return fail('an operand is neither a number nor a quantity');
}

function mismatch(): never {
  return fail('the operands do not fit together: "1" is a quantity, and `1` is a number');
}

function nanosOf(factor: number): bigint {
  const text = printNumber(factor);
  const quantity = /\.\d{10}/.test(text) ? undefined : parseQuantity(text);
  return quantity?.nanos ?? giveUp('a factor has more than nine decimals');
}

function exactQuotient(dividend: bigint, divisor: bigint, { format }: Quantity): string {
  if (dividend % divisor !== 0n) giveUp('a result is finer than a quantity can be');
  return formatQuantity({ nanos: dividend / divisor, format });
}

const add: Operation = (left, right) => {
  if (typeof left === 'number') return typeof right === 'number' ? left + right : mismatch();
  return typeof right === 'number' ? mismatch() : formatQuantity(addQuantities(left, right));
};

const subtract: Operation = (left, right) =>
  add(left, typeof right === 'number' ? -right : multiplyQuantity(right, -1));

const multiply: Operation = (left, right) => {
  if (typeof left === 'number') return typeof right === 'number' ? left * right : multiply(right, left);
  return typeof right === 'number' ? exactQuotient(left.nanos * nanosOf(right), UNIT, left) : mismatch();
};

/** Kyverno rounds a quotient by how its operands were written, so only one that needs no rounding is given. */
const divide: Operation = (left, right) => {
  if (right === 0 || (typeof right !== 'number' && right.nanos === 0n)) fail('it divides by zero');
  if (typeof left === 'number') return typeof right === 'number' ? left / right : mismatch();
  if (typeof right !== 'number') return giveUp('Kyverno divides two quantities only approximately');
  const finestDigit = [UNIT, UNIT / 10n, UNIT / 100n, UNIT / 1000n].find((digit) => left.nanos % digit === 0n);
  const divisor = nanosOf(right);
  const isExact = left.format === 'BinarySI' || left.nanos < 1000n * UNIT;
  if (!finestDigit || !isExact || (left.nanos * UNIT) % (divisor * finestDigit) !== 0n) {
    giveUp('Kyverno may round this quotient; multiply() by a fraction is exact');
  }
  return exactQuotient(left.nanos * UNIT, divisor, left);
};

const modulo: Operation = (left, right) => {
  if (typeof left !== 'number' || typeof right !== 'number') giveUp('modulo() is only evaluated on numbers');
  return Number.isInteger(left) && Number.isInteger(right) ? left % right : fail('modulo() takes whole numbers');
};

function operate({ meter }: CallContext, operation: Operation, left: Json, right: Json): Json {
  meter.charge(STEPS_PER_OPERATION);
  return operation(operandOf(left), operandOf(right));
}

function binary(operation: Operation): Builtin {
  return builtin('any, any', (context, left: Json, right: Json) => operate(context, operation, left, right));
}

function sum(context: CallContext, addends: Json[]): Json {
  if (addends.length === 0) fail('sum() needs at least one value');
  return addends.reduce((total, addend) => operate(context, add, total, addend));
}

function toNumber(_: CallContext, value: Json): Json {
  if (typeof value === 'string') return parseNumber(value) ?? null;
  return typeof value === 'number' ? value : null;
}

export const ARITHMETIC = {
  abs: builtin('number', (_, value: number) => Math.abs(value)),
  add: binary(add),
  avg: builtin('numbers', (_, list: number[]) => list.reduce((total, each) => total + each, 0) / list.length),
  ceil: builtin('number', (_, value: number) => Math.ceil(value)),
  divide: binary(divide),
  floor: builtin('number', (_, value: number) => Math.floor(value)),
  modulo: binary(modulo),
  multiply: binary(multiply),
  subtract: binary(subtract),
  sum: builtin('array', sum),
  to_number: builtin('any', toNumber),
};
