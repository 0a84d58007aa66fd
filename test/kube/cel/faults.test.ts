import { describe, expect, it } from 'vitest';
import { compile, evaluate } from './support.js';

describe('a rule that Kubernetes refuses', () => {
  it.each([
    [' ', 'the rule is empty'],
    ['configuration.threads <', 'syntax error: the rule ends too soon (at column 24)'],
    ['configuration.threads = 7', 'syntax error: unexpected "=" (at column 23)'],
    ['true &&\n  instance.memory.size > 4Gi', 'syntax error: unexpected "Gi" (at line 2, column 27)'],
    ['"😀" == "a', 'syntax error: a string is not closed (at column 8)'],
    ['"a".matches("\\d")', 'syntax error: the string has the invalid escape \\d (at column 13)'],
    ['configuration.threads + 1', 'the rule must give a bool, but gives int'],
    ['instance.cpu.cores == 4.0', 'the operator == does not take int and double (at column 20)'],
    ['[].all(x, x > 1 && x == "a")', 'the operator == does not take int and string (at column 22)'],
    ['true || {b"a": 1}.size() == 1', 'bytes cannot be the key of a map (at column 9)'],
    ['"a".upper() == "A"', 'there is no function string.upper() (at column 5)'],
    ['"a".matches("(a")', 'the pattern "(a" is not valid RE2: missing closing ): `(a` (at column 5)'],
  ])('%j', (expression, message) => {
    expect(compile(expression).fault).toMatchObject({ kind: 'invalid', message });
  });

  it.each([
    ['memory > 1', 'memory'],
    ['instance.memory.sise > 1', 'instance.memory.sise'],
    ['has(configuration.__proto__)', 'configuration.__proto__'],
  ])('names the unknown variable in %s', (expression, unknownName) => {
    expect(compile(expression).fault).toMatchObject({ kind: 'invalid', unknownName });
  });
});

describe('what Kubernetes has and Lotse does not evaluate', () => {
  it.each(['[[], [1]] != [[dyn(1)]]', '"%e".format([1.0]) != ""', 'google.protobuf.Int64Value{value: 1} == 1'])(
    '%s',
    (expression) => {
      expect(compile(expression).fault?.kind).toBe('unsupported');
    },
  );
});

describe('an evaluation error', () => {
  it.each([
    ['1 / (instance.cpu.cores - 4) > 0', 'division by zero'],
    ['instance.memory.size * instance.memory.size > 0', 'integer overflow'],
    ['configuration.maxConnections > 0', 'configuration.maxConnections is not set'],
    ['{"a": 1}[configuration.slabMinSize] > 0', 'the map has no key "Short"'],
    ['dyn(1)', 'expected a bool, found int'],
  ])('%s', (expression, error) => {
    expect(evaluate(expression)).toEqual({ error });
  });
});

describe('the variables that a rule mentions', () => {
  it.each([
    [
      'configuration.threads < instance.cpu.cores * configuration.threads',
      ['configuration.threads', 'instance.cpu.cores'],
    ],
    ['has(configuration.threads) || instance.?cpu.?cores.hasValue()', ['configuration.threads', 'instance.cpu.cores']],
    ['[instance.cpu].all(cpu, cpu.cores > 1)', ['instance.cpu.cores']],
    ['[{"threads": 1}].all(configuration, configuration.threads == 1)', []],
  ])('%s', (expression, paths) => {
    expect(compile(expression).program?.paths).toEqual(paths);
  });
});
