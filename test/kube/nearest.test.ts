import { expect, test } from 'vitest';
import { findNearest } from '../../src/kube/nearest.js';

const KINDS = ['Memcached', 'MemcachedClass'];

test.each(['Memcahced', 'MEMCACHED', 'Ｍｅｍｃａｃｈｅｄ'])('%s is a misspelling', (name) => {
  expect(findNearest(name, KINDS)).toBe('Memcached');
});

test.each(['Memcached', 'Redis'])('%s is no misspelling', (name) => {
  expect(findNearest(name, KINDS)).toBeUndefined();
});
