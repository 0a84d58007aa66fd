import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  addQuantities,
  compareQuantities,
  formatQuantity,
  milliUnits,
  multiplyQuantity,
  parseQuantity,
  type Quantity,
  quantityFromMillis,
  quantityFromUnits,
  wholeUnits,
} from '../../src/kube/quantity.js';
import { quantityFault } from '../../src/kube/quantity-fault.js';
import table from '../answers/quantity.json';

/** The server keeps these spellings as they were sent. Lotse normalises them. */
const NORMALISED = new Map([
  ['4.', '4'],
  ['007', '7'],
  ['01Gi', '1Gi'],
  ['1E3', '1e3'],
  ['1e+3', '1e3'],
  ['1e0', '1'],
  ['1e03', '1e3'],
  ['1.e3', '1e3'],
  ['+1', '1'],
  ['+1Gi', '1Gi'],
  ['+100m', '100m'],
]);
/** The server stores these as 1. Lotse keeps the true value. */
const TRUE_VALUE_KEPT = ['1000E', '1000000000000000000000'];

function quantity(text: string): Quantity {
  const parsed = parseQuantity(text);
  if (!parsed) throw new Error(`${text} is no quantity`);
  return parsed;
}

function nanosOf(milli: string) {
  const [whole, fraction = ''] = milli.split('.');
  return BigInt(whole + fraction.padEnd(6, '0'));
}

describe("the API server's answers", () => {
  test.each(table.cases)('$inputJson', (row) => {
    const parsed = parseQuantity(row.input);
    if (row.inputJson === 'null') {
      // To the server, null means that there is no quantity. Callers decide that before they parse.
      expect([row.canonical, parsed]).toEqual([null, undefined]);
      return;
    }
    expect(parsed !== undefined).toBe(row.valid);
    expect(quantityFault(row.input) === undefined).toBe(row.valid);
    if (!parsed) return;
    const expected = TRUE_VALUE_KEPT.includes(row.input)
      ? ['1000E', 10n ** 30n]
      : [NORMALISED.get(row.input) ?? row.canonical, nanosOf(String(row.milli))];
    expect([formatQuantity(parsed), parsed.nanos]).toEqual(expected);
    if (row.podRequest.valid && !row.canonicalChangesValue) expect(`${milliUnits(parsed)}`).toBe(row.podRequest.milli);
  });

  test('every listed departure is one of the permitted kind', () => {
    const keptAsSent = table.cases.filter((row) => row.canonical === row.input).map((row) => row.input);
    expect(keptAsSent).toEqual(expect.arrayContaining([...NORMALISED.keys()]));
    expect(table.cases.filter((row) => row.canonicalChangesValue).map((row) => row.input)).toEqual(TRUE_VALUE_KEPT);
  });
});

test.each([
  [0.4, '400m'],
  [128974848, '128974848'],
  [1e21, '1e21'],
  [1e-7, '100e-9'],
  [-0, '0'],
  [Number.NaN, undefined],
  [Number.POSITIVE_INFINITY, undefined],
  [1e101, undefined],
])('the number %s reads as %s', (number, expected) => {
  const parsed = parseQuantity(number);
  expect(parsed && formatQuantity(parsed)).toBe(expected);
});

test.each([
  ['400m', '0.41', '810m'],
  ['1Gi', '512Mi', '1536Mi'],
  ['1Ki', '976', '2000'],
  ['1Ki', '1024', '2Ki'],
  ['1024', '1Ki', '2048'],
  ['0', '1Gi', '1Gi'],
  ['1e3', '1k', '2e3'],
  ['1Gi', '1m', '1073741824001m'],
])('%s + %s = %s', (left, right, sum) => {
  expect(formatQuantity(addQuantities(quantity(left), quantity(right)))).toBe(sum);
});

test.each([
  ['0.4', '400m', 0],
  ['512k', '512Ki', -1],
  ['9007199254740993', '9007199254740992', 1],
  ['-1', '1n', -1],
])('%s against %s is %i', (left, right, order) => {
  expect(compareQuantities(quantity(left), quantity(right))).toBe(order);
});

test.each([
  ['1n', 1n, 1n],
  ['1500m', 2n, 1500n],
  ['1Ki', 1024n, 1024000n],
  ['-1500u', -1n, -2n],
  ['0', 0n, 0n],
])('%s rounds away from zero', (text, units, millis) => {
  expect([wholeUnits(quantity(text)), milliUnits(quantity(text))]).toEqual([units, millis]);
});

test('products and constructed quantities have the format that was asked for', () => {
  const made = [
    multiplyQuantity(quantity('512Mi'), 4),
    multiplyQuantity(quantity('1Gi'), 0n),
    quantityFromUnits(524288, 'BinarySI'),
    quantityFromUnits(2000n),
    quantityFromMillis(200),
  ];
  expect(made.map(formatQuantity)).toEqual(['2Gi', '0', '512Ki', '2k', '200m']);
});

test('the canonical spelling reads back as the same amount', () => {
  const nanos = fc
    .tuple(fc.bigInt(-(10n ** 8n), 10n ** 8n), fc.constantFrom(1n, 10n ** 6n, 10n ** 9n, 10n ** 9n * 2n ** 30n))
    .map(([count, unit]) => count * unit);
  const format = fc.constantFrom('DecimalSI', 'BinarySI', 'DecimalExponent');
  fc.assert(
    fc.property(fc.record({ nanos, format }), (amount) => {
      expect(quantity(formatQuantity(amount)).nanos).toBe(amount.nanos);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['1K', 'write 1Ki or 1k'],
  ['1GB', 'write 1Gi or 1G'],
  ['512mi', 'write 512Mi'],
  ['1GiB', 'write 1Gi'],
  ['1 Gi', 'write 1Gi'],
  ['100 m', 'write 100m'],
  ['1,5', 'write 1.5'],
  ['0,500', 'write 0.500'],
  ['1,000', 'write 1000'],
  ['1,5 GB', 'write 1.5Gi or 1.5G'],
  ['2 cores', 'write 2'],
  ['1Gi\n', 'write 1Gi'],
  ['1'.repeat(65), 'at most 64 characters'],
  ['1e101', 'between -100 and 100'],
  ['1e-999999999999', 'between -100 and 100'],
  ['lots', 'such as 400m'],
  ['1.2.3', 'such as 400m'],
  ['', 'such as 400m'],
  [true, 'such as 400m'],
  [null, 'such as 400m'],
])('the fault of %j says "%s"', (value, words) => {
  expect(quantityFault(value)).toContain(words);
});
