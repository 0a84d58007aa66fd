import { describe, expect, test } from 'vitest';
import { CASES, crdOf, dotted, resourceOf, ruled, ruleErrorsOf } from './rule-cases.js';

function errorsOf(schema, value, old, meter) {
  const crd = crdOf({ type: 'object', properties: { spec: schema } });
  return ruleErrorsOf(crd, resourceOf({ spec: value }), old === undefined ? old : resourceOf({ spec: old }), meter);
}

const numbers = { type: 'array', items: { type: 'integer' } };

function counter() {
  return {
    steps: 0,
    charge(steps) {
      this.steps += steps;
    },
  };
}

test.each(CASES)('$name', ({ schema, value, old, paths, message }) => {
  const errors = errorsOf(schema, value, old);
  expect(errors.map(({ rule, path }) => [rule, path.join('.')])).toEqual(
    paths.map((path) => ['schema-rule', dotted(path)]),
  );
  if (message) expect(errors[0].detailWithValues ?? errors[0].detail).toBe(message);
});

test('a rule at the root sees the kind and the name', () => {
  const crd = crdOf(ruled({ type: 'object' }, 'self.kind == "Case" && self.metadata.name.startsWith("a")'));
  expect(ruleErrorsOf(crd, resourceOf({}, 'ab'))).toEqual([]);
  expect(ruleErrorsOf(crd, resourceOf({}, 'ba'))).toMatchObject([{ rule: 'schema-rule', path: [] }]);
});

test.each([{ rule: 'false', messageExpression: 'self' }, { rule: 'int(self) > 0' }])(
  'a value stays out of the detail of %j',
  (rule) => {
    const [{ detail, detailWithValues }] = errorsOf(ruled({ type: 'string' }, rule), 'hunter2');
    expect([detail.includes('hunter2'), detailWithValues.includes('hunter2')]).toEqual([false, true]);
  },
);

describe('what cannot be evaluated is said', () => {
  test.each(['self.newerFunction()', 'self.size() >', '"%e".format([1.0]) == ""', `${' '.repeat(40_000)}true`])(
    'rule %#',
    (rule) => {
      const rules = errorsOf(ruled(numbers, rule, 'false'), [1]).map(({ rule }) => rule);
      expect(rules).toEqual(['schema-not-evaluated', 'schema-rule']);
    },
  );

  test('a costly rule ends the run', () => {
    const [meter, costly] = [counter(), 'self.all(a, self.all(b, self.all(c, a + b + c >= 0)))'];
    const errors = errorsOf(ruled(numbers, costly, costly), [...Array(1000).keys()], undefined, meter);
    expect(errors).toMatchObject([
      { rule: 'schema-not-evaluated', detailWithValues: expect.stringContaining('cost limit') },
    ]);
    expect(meter.steps).toBeLessThan(1_100_000);
  });
});

test('a rule is compiled once, and only when a value needs it', () => {
  const schema = { type: 'array', items: ruled({ type: 'integer' }, `self >= 0${' '.repeat(1000)}`) };
  const [none, one, many] = [0, 1, 50].map((length) => {
    const meter = counter();
    errorsOf(schema, [...Array(length).keys()], undefined, meter);
    return meter.steps;
  });
  expect(none).toBeLessThan(one / 10);
  expect(many).toBeLessThan(one * 1.2);
});
