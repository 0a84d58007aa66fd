import {
  DECIMAL_SUFFIXES,
  MAX_QUANTITY_EXPONENT,
  MAX_QUANTITY_LENGTH,
  parseQuantity,
  quantityFromUnits,
} from '../../quantity.js';
import { orderOfNumbers } from '../compare.js';
import { excerpt, Failure, fail } from '../errors.js';
import type { Run } from '../scope.js';
import { CelQuantity, fitsInt } from '../values.js';
import { overload } from './overload.js';

const STEPS_PER_QUANTITY = 10;
const NANO_SCALE = -9;
const PARTS = /^[+-]?0*(\d*)(?:\.(\d*))?([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+|)$/;
/** The most digits before each binary suffix that Kubernetes reads into an int64. */
const BINARY_DIGITS = new Map(Object.entries({ Ki: 11, Mi: 8, Gi: 5, Ti: 2, Pi: 0, Ei: 0 }));

/** `isInteger` goes by how a quantity was written, not by its value: neither `1000m` nor `1.5Gi` is an integer. */
function scaleOf(text: string): number | undefined {
  const [, whole = '', fraction = '', suffix = ''] = PARTS.exec(text) ?? [];
  const digits = Math.max(1, whole.length) + fraction.length;
  const binaryDigits = BINARY_DIGITS.get(suffix);
  if (binaryDigits !== undefined) return fraction === '' && digits <= binaryDigits ? 0 : undefined;
  const exponent = suffix.length > 1 ? Number(suffix.slice(1)) : NANO_SCALE + 3 * DECIMAL_SUFFIXES.indexOf(suffix);
  const scale = exponent - fraction.length;
  return digits <= 18 && scale >= NANO_SCALE ? scale : undefined;
}

function read(run: Run, text: string): CelQuantity | undefined {
  run.charge(STEPS_PER_QUANTITY);
  run.chargeText(text.length);
  // Unlike a manifest's field, this takes no padding.
  if (!/^[\w.+-]+$/.test(text)) return undefined;
  // Kubernetes has neither limit, so "no quantity" could be the wrong answer.
  if (
    text.length > MAX_QUANTITY_LENGTH ||
    Number(/^[+-]?[\d.]*e[+-]?(\d+)$/i.exec(text)?.[1]) > MAX_QUANTITY_EXPONENT
  ) {
    throw new Failure(
      `a quantity may have ${MAX_QUANTITY_LENGTH} characters and an exponent within ${MAX_QUANTITY_EXPONENT}`,
      'limit',
    );
  }
  const quantity = parseQuantity(text);
  return quantity && new CelQuantity(quantity.nanos, scaleOf(text));
}

function digitsAt(nanos: bigint, scale: number): bigint {
  return nanos / 10n ** BigInt(scale - NANO_SCALE);
}

function add(left: CelQuantity, right: CelQuantity): CelQuantity {
  const nanos = left.nanos + right.nanos;
  if (left.scale === undefined || right.scale === undefined) return new CelQuantity(nanos, undefined);
  if (right.nanos === 0n) return left;
  if (left.nanos === 0n) return right;
  const scale = Math.min(left.scale, right.scale);
  const fits = [left.nanos, right.nanos, nanos].every((amount) => fitsInt(digitsAt(amount, scale)));
  return new CelQuantity(nanos, fits ? scale : undefined);
}

function addTimes(run: Run, left: CelQuantity, right: CelQuantity | bigint, sign: bigint): CelQuantity {
  run.charge(STEPS_PER_QUANTITY);
  // Negating the smallest int wraps around in Go.
  const addend =
    typeof right === 'bigint'
      ? new CelQuantity(quantityFromUnits(BigInt.asIntN(64, sign * right)).nanos, 0)
      : new CelQuantity(sign * right.nanos, right.scale);
  const { nanos, scale } = add(left, addend);
  return new CelQuantity(nanos, scale, true);
}

function integerOf({ nanos, scale }: CelQuantity): bigint | undefined {
  const units = digitsAt(nanos, 0);
  return scale !== undefined && scale >= 0 && fitsInt(units) ? units : undefined;
}

/** The same operations as in Go, so that the rounding agrees. */
function approximate({ nanos, scale = NANO_SCALE }: CelQuantity): number {
  const power = Number(`1e${Math.abs(scale)}`);
  return Number(digitsAt(nanos, scale)) * (scale < 0 ? 1 / power : power);
}

function compare(left: bigint, right: bigint): bigint {
  return BigInt(orderOfNumbers(left, right) ?? 0);
}

export const QUANTITIES = [
  overload(
    'quantity(string): quantity',
    (run, text: string) => read(run, text) ?? fail(`${excerpt(text)} is not a quantity`),
  ),
  overload('isQuantity(string): bool', (run, text: string) => read(run, text) !== undefined),
  overload('sign(quantity): int', (_, { nanos }: CelQuantity) => compare(nanos, 0n)),
  overload('quantity::isInteger(): bool', (_, quantity: CelQuantity) => integerOf(quantity) !== undefined),
  overload(
    'quantity::asInteger(): int',
    (_, quantity: CelQuantity) => integerOf(quantity) ?? fail('the quantity is not an integer as it is written'),
  ),
  overload('quantity::asApproximateFloat(): double', (_, quantity: CelQuantity) => approximate(quantity)),
  overload('quantity::compareTo(quantity): int', (_, left: CelQuantity, right: CelQuantity) =>
    compare(left.nanos, right.nanos),
  ),
  overload(
    'quantity::isLessThan(quantity): bool',
    (_, left: CelQuantity, right: CelQuantity) => left.nanos < right.nanos,
  ),
  overload(
    'quantity::isGreaterThan(quantity): bool',
    (_, left: CelQuantity, right: CelQuantity) => left.nanos > right.nanos,
  ),
  ...['quantity', 'int'].flatMap((type) => [
    overload(`quantity::add(${type}): quantity`, (run, left: CelQuantity, right: CelQuantity | bigint) =>
      addTimes(run, left, right, 1n),
    ),
    overload(`quantity::sub(${type}): quantity`, (run, left: CelQuantity, right: CelQuantity | bigint) =>
      addTimes(run, left, right, -1n),
    ),
  ]),
];
