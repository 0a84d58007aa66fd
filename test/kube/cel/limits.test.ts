import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { answerOf, compile, evaluate, FURTHER_ANSWERS } from './support.js';

const HUNDRED = `[${Array.from({ length: 100 }, (_, index) => index)}]`;
const inLoops = (body) => `${HUNDRED}.all(a, ${HUNDRED}.all(b, ${HUNDRED}.all(c, ${body})))`;
const withDoubled = (seed, times, body) => `[${seed}]${'.map(x, x + x)'.repeat(times)}.all(x, ${body})`;
const withTree = (body) => `[dyn(1)]${'.map(x, dyn([x, x]))'.repeat(60)}.all(x, ${body})`;

function meterOf(limit = Number.POSITIVE_INFINITY, thrown = undefined) {
  return {
    steps: 0,
    charge(steps) {
      this.steps += steps;
      // Only once, so that a throw which is absorbed would go unnoticed by later charges.
      if (this.steps > limit && this.steps - steps <= limit) throw thrown;
    },
  };
}

describe('limits at compile time', () => {
  it.each([
    ['a long rule', `"${'a'.repeat(4090)}" != ""`, 'longer than 4 KiB'],
    ['a rule that is long in bytes', `"${'é'.repeat(2100)}" != ""`, 'longer than 4 KiB'],
    ['brackets', `${'('.repeat(2000)}true${')'.repeat(2000)}`, 'deeper than 250'],
    ['a long sum', `${'1+'.repeat(2000)}1 > 0`, 'deeper than 250'],
    ['signs', `${'-'.repeat(4000)}1 > 0`, 'deeper than 250'],
    ['a type that doubles', `[1]${'.map(x, {x: x})'.repeat(60)}.size() > 0`, 'too deeply'],
    ['a long pattern', `"a".matches("${'a'.repeat(257)}")`, 'longer than 256'],
    ['a large pattern', `"a".matches("(?:${'ab'.repeat(100)}){1000}")`, 'too large'],
  ])('refuses %s', (_, expression, message) => {
    expect(compile(expression).fault).toEqual({ kind: 'limit', message: expect.stringContaining(message) });
  });

  it.each([
    ['4 KiB', `"${'a'.repeat(4088)}" != ""`],
    ['a long chain of ||', `${'2<1||'.repeat(800)}true`],
    ['a pattern of 256 characters', `!"a".matches("${'a'.repeat(256)}")`],
  ])('takes %s', (_, expression) => {
    expect(evaluate(expression)).toBe(true);
  });
});

describe('the cost limit of one evaluation', () => {
  it.each([
    ['nested comprehensions', inLoops('true')],
    ['absorbed errors', inLoops('1 / 0 == 1 || true')],
    ['a doubling string', withDoubled('"a"', 40, 'true')],
    ['doubling bytes', withDoubled('b"a"', 40, 'true')],
    ['a doubling list', withDoubled('[1]', 40, 'true')],
    ['replace', withDoubled('"a"', 12, 'x.replace("", x) != ""')],
    ['join', withDoubled('"a"', 12, 'x.split("").join(x) != ""')],
    ['sets', withDoubled('[1]', 12, '!sets.intersects(x, x.map(y, 2))')],
    ['a costly pattern', withDoubled('"a"', 12, '!x.matches("(a?){500}b")')],
    ['searches that each read to the end', withDoubled('"a"', 12, 'x.findAll("a*b|a") != []')],
    ['comparing a tree of shared parts', withTree('x == x')],
    ['formatting a tree of shared parts', withTree('"%s".format([x]) != ""')],
  ])('stops %s, and || does not absorb that', (_, expression) => {
    const meter = meterOf();
    expect(evaluate(`${expression} || true`, meter)).toEqual({ error: expect.stringContaining('cost limit') });
    expect(meter.steps).toBeLessThanOrEqual(100_001);
  });

  it('gives no verdict on a quantity that is past the limits', () => {
    expect(evaluate('!isQuantity("1e999999999") || true')).toEqual({ error: expect.stringContaining('exponent') });
  });
});

describe('the meter', () => {
  it('is charged a few steps for a plain rule', () => {
    const meter = meterOf();
    expect(evaluate('configuration.maxItemSize <= (instance.memory.size / 2)', meter)).toBe(true);
    expect(meter.steps).toBe(6);
  });

  it.each([
    '1 + 1 == 3 || true',
    '1 + 1 == 2 && false',
    '[1, 2].exists(x, x + 1 == 3)',
    '[1, 2].all(x, x + 1 == 2)',
    'string(b"abcdefgh") == "" || "a".matches("a" + "") || "a".matches("b")',
  ])('throws through %s at every step', (expression) => {
    const thrown = new Error('over budget');
    for (const work of [compile, evaluate]) {
      const whole = meterOf();
      work(expression, whole);
      expect(whole.steps).toBeGreaterThan(0);
      for (let limit = 0; limit < whole.steps; limit += 1) {
        expect(() => work(expression, meterOf(limit, thrown))).toThrow(thrown);
      }
    }
  });
});

it('answers any splice of two rules without throwing', () => {
  const rule = fc.constantFrom(...FURTHER_ANSWERS.map(({ expression }) => expression));
  const splice = fc.tuple(rule, fc.nat(40), rule, fc.nat(40));
  const splices = fc.sample(splice, { seed: 1, numRuns: 5000 });
  const answers = new Set(splices.map(([head, end, tail, start]) => answerOf(head.slice(0, end) + tail.slice(start))));
  // Splices that were all refused would try only the parser.
  expect([...answers]).toEqual(expect.arrayContaining(['true', 'false', 'error', 'refused']));
});
