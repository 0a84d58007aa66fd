import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesWildcard } from '../../src/kube/wildcard.js';
import { meterOf } from './meters.js';

test.each([
  ['', '', true],
  ['', 'a', false],
  ['*', '', true],
  ['?', '', false],
  ['k10*', 'k10-operator', true],
  ['k10', 'k10-operator', false],
  ['*.v?', 'a.b.v1', true],
  ['a.b', 'a-b', false],
  ['[a]', 'a', false],
  ['A', 'a', false],
  ['?', '🙂', true],
  ['*??', '🙂', false],
  ['a*b', 'a\n/b', true],
])('%j against %j is %s', (pattern, text, expected) => {
  expect(matchesWildcard(pattern, text, meterOf())).toBe(expected);
});

test('agrees with a regular expression', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'a', 'b', '*', '?', '🙂'), maxLength: 6 });
  let matches = 0;
  const property = fc.property(texts, texts, (pattern, text) => {
    const expression = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`, 'u');
    expect(matchesWildcard(pattern, text, meterOf())).toBe(expression.test(text));
    if (expression.test(text)) matches += 1;
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(matches).toBeGreaterThan(200);
});

test('many stars cost little, and the worst case is charged', () => {
  expect(matchesWildcard(`${'*a'.repeat(100)}b`, 'a'.repeat(250), meterOf(100))).toBe(false);
  expect(() => matchesWildcard(`*${'a'.repeat(1000)}b`, 'a'.repeat(100_000), meterOf(10_000))).toThrow('too much work');
});
