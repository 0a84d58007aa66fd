// A table with no rows would add no test, and so pass in silence.
import { describe, test } from 'vitest';

for (const runner of [test, describe]) {
  const { each } = runner;
  // Test files share their modules, so this runs many times.
  if (each.name === 'eachOfSome') continue;
  runner.each = function eachOfSome(rows, ...rest) {
    if (rows.length === 0) throw new Error('This table of tests has no rows.');
    return each.call(this, rows, ...rest);
  };
}
