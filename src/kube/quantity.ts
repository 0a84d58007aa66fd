/** An exact amount, in billionths of a unit: the finest that Kubernetes keeps. */
export interface Quantity {
  readonly nanos: bigint;
  readonly format: 'DecimalSI' | 'BinarySI' | 'DecimalExponent';
}

export const MAX_QUANTITY_LENGTH = 64;
export const MAX_QUANTITY_EXPONENT = 100;

const UNIT = 1_000_000_000n;
const MILLI = 1_000_000n;
const MAX_BINARY_NANOS = (2n ** 63n - 1n) * UNIT;

/** Each suffix is 1000 times the one before it, starting at one nano. */
export const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
/** Each suffix is 1024 times the one before it, starting at one unit. */
const BINARY_SUFFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

// Sign, whole digits, fraction, then a binary suffix, an exponent or a decimal suffix. Each part may be missing.
const GRAMMAR = /^([+-]?)(\d*)(?:\.(\d*))?(?:([KMGTPE]i)|[eE]([+-]?\d+)|([numkMGTPE]?))$/;
// The API server trims the JSON token, so only white space that JSON leaves unescaped goes: no tabs or line breaks.
const PADDING = /^[\p{Zs}\u0085]+|[\p{Zs}\u0085]+$/gu;

/** Reads a quantity as the API server reads a manifest's. `quantityFault` says why one was refused. */
export function parseQuantity(value: string | number): Quantity | undefined {
  const padded = String(value);
  if (padded.length > MAX_QUANTITY_LENGTH) return undefined;
  const match = GRAMMAR.exec(padded) ?? GRAMMAR.exec(padded.replace(PADDING, ''));
  if (!match?.[0]) return undefined;
  const [, sign, whole = '', fraction = '', binary, exponent, decimal = ''] = match;
  const digits = whole + fraction;
  // Kubernetes reads a missing number as zero, except where it leaves int64 arithmetic.
  if (digits === '' && (binary === 'Pi' || binary === 'Ei' || Number(exponent) < -9)) return undefined;
  const mantissa = sign === '-' ? -BigInt(digits) : BigInt(digits);
  if (binary !== undefined) return binaryQuantity(mantissa, fraction.length, binary);
  if (exponent === undefined) {
    return { nanos: shift(mantissa, 3 * DECIMAL_SUFFIXES.indexOf(decimal) - fraction.length), format: 'DecimalSI' };
  }
  if (Math.abs(Number(exponent)) > MAX_QUANTITY_EXPONENT) return undefined;
  return { nanos: shift(mantissa, 9 + Number(exponent) - fraction.length), format: 'DecimalExponent' };
}

/** Only binary quantities are capped at int64, and one below a single unit turns decimal. */
function binaryQuantity(mantissa: bigint, decimals: number, suffix: string): Quantity {
  const nanos = shift(mantissa << BigInt(10 * BINARY_SUFFIXES.indexOf(suffix)), 9 - decimals);
  if (nanos > MAX_BINARY_NANOS) return { nanos: MAX_BINARY_NANOS, format: 'BinarySI' };
  if (nanos < -MAX_BINARY_NANOS) return { nanos: -MAX_BINARY_NANOS, format: 'BinarySI' };
  return { nanos, format: nanos !== 0n && isWithin(nanos, UNIT) ? 'DecimalSI' : 'BinarySI' };
}

/** Multiplies by a power of ten. */
function shift(value: bigint, power: number): bigint {
  return power >= 0 ? value * 10n ** BigInt(power) : divideUp(value, 10n ** BigInt(-power));
}

/** Rounds away from zero, so that asking for a little never gets nothing. */
function divideUp(value: bigint, divisor: bigint): bigint {
  return (value < 0n ? value - divisor + 1n : value + divisor - 1n) / divisor;
}

function isWithin(value: bigint, bound: bigint): boolean {
  return value > -bound && value < bound;
}

/** The canonical spelling: no fraction, and the largest suffix that loses nothing (`0.4` is `400m`). */
export function formatQuantity({ nanos, format }: Quantity): string {
  if (nanos === 0n) return '0';
  if (format === 'BinarySI' && nanos % UNIT === 0n && !isWithin(nanos, 1024n * UNIT)) {
    const [mantissa, steps] = factorOut(nanos / UNIT, 1024n, BINARY_SUFFIXES.length - 1);
    return `${mantissa}${BINARY_SUFFIXES[steps]}`;
  }
  if (format === 'DecimalExponent') {
    const [mantissa, steps] = factorOut(nanos, 1000n, Number.POSITIVE_INFINITY);
    const exponent = 3 * steps - 9;
    return exponent === 0 ? `${mantissa}` : `${mantissa}e${exponent}`;
  }
  // Past the last suffix Kubernetes drops the zeros, so that `1000E` becomes `1`. This keeps the true value.
  const [mantissa, steps] = factorOut(nanos, 1000n, DECIMAL_SUFFIXES.length - 1);
  return `${mantissa}${DECIMAL_SUFFIXES[steps]}`;
}

function factorOut(value: bigint, base: bigint, maxSteps: number): [mantissa: bigint, steps: number] {
  let mantissa = value;
  let steps = 0;
  while (steps < maxSteps && mantissa % base === 0n) {
    mantissa /= base;
    steps += 1;
  }
  return [mantissa, steps];
}

export function compareQuantities(left: Quantity, right: Quantity): -1 | 0 | 1 {
  if (left.nanos === right.nanos) return 0;
  return left.nanos < right.nanos ? -1 : 1;
}

/** The sum has the first addend's format, unless that addend is zero. */
export function addQuantities(left: Quantity, right: Quantity): Quantity {
  return { nanos: left.nanos + right.nanos, format: left.nanos === 0n ? right.format : left.format };
}

/** The factor must be an integer. */
export function multiplyQuantity(quantity: Quantity, factor: bigint | number): Quantity {
  return { nanos: quantity.nanos * BigInt(factor), format: quantity.format };
}

/** Bytes or cores, rounded away from zero, as `Value()` in Kubernetes. */
export function wholeUnits(quantity: Quantity): bigint {
  return divideUp(quantity.nanos, UNIT);
}

/** Thousandths, rounded away from zero, as `MilliValue()` in Kubernetes. */
export function milliUnits(quantity: Quantity): bigint {
  return divideUp(quantity.nanos, MILLI);
}

export function quantityFromUnits(units: bigint | number, format: Quantity['format'] = 'DecimalSI'): Quantity {
  return { nanos: BigInt(units) * UNIT, format };
}

export function quantityFromMillis(millis: bigint | number, format: Quantity['format'] = 'DecimalSI'): Quantity {
  return { nanos: BigInt(millis) * MILLI, format };
}
