import fc from 'fast-check';
import { expect, test } from 'vitest';
import { oddYaml } from './odd-yaml.js';
import { readBothWays } from './readers.js';

test('the block reader gives the values, places and charges of the full reader', () => {
  const outcomes = fc.sample(oddYaml, { numRuns: 5000, seed: 1 }).map((text) => ({ text, ...readBothWays(text) }));
  expect(outcomes.filter(({ actual, expected }) => actual !== expected).slice(0, 3)).toEqual([]);
  expect(outcomes.filter(({ isQuick }) => isQuick).length).toBeGreaterThan(1000);
});

test.each([
  ['lists at the column of their key', 'a:\n- b: 1\n  c:\n  - 2\n- - 3\nd:\n', true],
  ['comments', '# a\na: 1 # b\n\n  # c\nb: # d\n  c: "2"\n', true],
  ['texts of several lines', 'a: |\n  b: 1\n\n  # c\nd: one\n  two\ne: [1,\n  2]\n', true],
  ['a long word', `a: ${'iVBORw0K+/'.repeat(400_000)}=\n`, true],
  ['an anchor', 'a: 1\na: 2\nb: &x 1\nc: *x\n', false],
  ['a fault', 'a: 1\n b: 2\n', false],
  ['deep nesting', `a:\n${'- '.repeat(200)}b\n`, false],
])('%s', (_, text, isTaken) => {
  const { actual, expected, isQuick } = readBothWays(text);
  expect({ actual, isQuick }).toEqual({ actual: expected, isQuick: isTaken });
});
