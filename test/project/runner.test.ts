import { describe, expect, test } from 'vitest';

test('a table with no rows is refused', () => {
  expect(() => test.each([])).toThrow('no rows');
  expect(() => describe.each([])).toThrow('no rows');
});

test.fails('a test with no assertion fails', () => {});
