// Each case is the schema of `spec`, a value, perhaps its old value, and where kube-apiserver 1.34 finds a broken rule.
// test/cluster/cel-rules.test.ts asks it again.
import { apiServerVerdict } from '../../../src/kube/api-server.js';
import { SchemaCatalog } from '../../../src/kube/schema/catalog.js';

const [text, int] = [{ type: 'string', maxLength: 40 }, { type: 'integer' }];
const formatted = (format) => ({ ...text, format });
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const mapOf = (additionalProperties) => ({ type: 'object', maxProperties: 9, additionalProperties });
const listOf = (items) => ({ type: 'array', maxItems: 9, items });
const setOf = (items) => ({ ...listOf(items), 'x-kubernetes-list-type': 'set' });
const keyed = (items) => ({
  ...listOf(items),
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['name'],
});
const pairOf = (schema) => object({ a: schema, b: schema });
export const ruled = (schema, ...rules) => ({
  ...schema,
  'x-kubernetes-validations': rules.map((rule) => (typeof rule === 'string' ? { rule } : rule)),
});

const open = { 'x-kubernetes-preserve-unknown-fields': true };
const intOrString = { 'x-kubernetes-int-or-string': true };
const nullable = { ...text, nullable: true };
const item = object({ name: text, size: int }, { required: ['name'] });
const sized = (rule) => ({ ...item, properties: { name: text, size: ruled(int, rule) } });
const embedded = { type: 'object', 'x-kubernetes-embedded-resource': true, ...open };
const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a' } };
const [A1, A2, B1, B2] = ['a1', 'a2', 'b1', 'b2'].map(([name, size]) => ({ name, size: Number(size) }));

const [SAME, SMALL] = ['self == oldSelf', 'self < 2'];
const holds = (name, schema, value, old) => ({ name, schema, value, old, paths: [] });
const breaks = (name, schema, value, old, path = '') => ({ name, schema, value, old, paths: [`spec${path}`] });
const says = (name, rule, message, path) => ({
  ...breaks(
    name,
    ruled(object({ a: int, b: text, m: mapOf(int) }), { rule: 'self.a < 2', ...rule }),
    { a: 2 },
    undefined,
    path,
  ),
  message,
});

const TYPES = [
  breaks(
    'escaped names',
    ruled(object({ 'a-b.c/d': int, x__y: int }), 'self.a__dash__b__dot__c__slash__d == self.x__underscores__y'),
    { 'a-b.c/d': 1, x__y: 2 },
  ),
  holds('a reserved word, both ways', ruled(object({ namespace: text }), 'self.__namespace__ == self.namespace'), {
    namespace: 'a',
  }),
  holds('the keys of a map are not escaped', ruled(mapOf(int), 'self["a-b"] == 1 && !has(self.a__dash__b)'), {
    'a-b': 1,
  }),
  holds(
    '__proto__ as a key',
    ruled(mapOf(int), '"__proto__" in self && !("constructor" in self)'),
    JSON.parse('{"__proto__": 1}'),
  ),
  holds('an int or a string', ruled(pairOf(intOrString), 'type(self.a) == int && self.b == "5%" && self.a != self.b'), {
    a: 5,
    b: '5%',
  }),
  breaks('a string where the rule wants an int', ruled(intOrString, 'self > 1'), '5%'),
  holds('a whole number is a double', ruled({ type: 'number' }, 'self / 2.0 == 1.5'), 3),
  holds('times in two zones', ruled(pairOf(formatted('date-time')), 'self.a == self.b'), {
    a: '2030-01-01T12:00:00Z',
    b: '2030-01-01T14:00:00+02:00',
  }),
  breaks('a time in lower case', ruled(formatted('date-time'), 'self == self'), '2030-01-01t12:00:00z'),
  holds('a date', ruled(formatted('date'), 'self == timestamp("2030-01-31T00:00:00Z")'), '2030-01-31'),
  holds('durations', ruled(pairOf(formatted('duration')), 'self.a == duration("90m") && self.b == duration("216h")'), {
    a: '1.5h',
    b: '1w 2 days',
  }),
  holds('bytes', ruled(formatted('byte'), 'self == b"abc"'), 'YWJj'),
  breaks('bytes with a slash', ruled(formatted('byte'), 'size(self) == 3'), 'YW/j'),
  holds('a null field is absent', ruled(pairOf(nullable), '!has(self.a)'), { a: null }),
  holds('a null in a map is there', ruled(mapOf(nullable), '"a" in self && dyn(self.a) == null'), { a: null }),
  holds('no rule runs on a null', listOf(ruled(nullable, 'false')), [null]),
  breaks('a missing field is an error', ruled(pairOf(int), 'self.a < self.b'), { a: 1 }),
  holds('an error that || absorbs', ruled(pairOf(int), 'self.b > 0 || self.a > 0'), { a: 1 }),
  breaks('a default', ruled(pairOf({ ...int, default: 5 }), 'self.a + self.b < 6'), { a: 1 }),
  holds('an embedded resource', ruled(embedded, 'self.kind == "Pod" && self.metadata.name == "a"'), pod),
  breaks('two variables over a map', ruled(mapOf(int), 'self.all(k, v, size(k) == v)'), { a: 1, b: 2 }),
  breaks('a value of a map', mapOf(ruled(int, SMALL)), { a: 1, b: 2 }, undefined, '[b]'),
];

const LISTS = [
  breaks('order counts in a plain list', ruled(pairOf(listOf(int)), 'self.a == self.b'), { a: [1, 2], b: [2, 1] }),
  holds('order is free in a set', ruled(pairOf(setOf(int)), 'self.a == self.b'), { a: [1, 2], b: [2, 1] }),
  holds('a set counts only on the left', ruled(setOf(text), 'self == ["b", "a"] && ["b", "a"] != self'), ['a', 'b']),
  holds(
    'sets are united',
    ruled(setOf(int), '(self + [3, 1]).map(x, x) == [1, 2, 3] && size([1] + self) == 3'),
    [1, 2],
  ),
  holds('a filtered set is a list', ruled(setOf(int), 'self.filter(x, true) != [2, 1]'), [1, 2]),
  holds('order is free in a map list', ruled(keyed(item), SAME), [A1, B1], [B1, A1]),
  breaks('a changed item of a map list', ruled(keyed(item), SAME), [A1, B2], [B1, A1]),
  holds('map lists are merged', ruled(keyed(item), '(oldSelf + self).map(x, x.size) == [2, 1]'), [B1, A2], [A1]),
  holds('an object in a list', ruled(listOf(item), 'oldSelf.all(x, x in self)'), [B1, A1], [A1]),
];

const MESSAGES = [
  says('no message', {}, 'failed rule: self.a < 2'),
  says('a message', { message: ' too many ' }, 'too many'),
  says('a computed message', { message: 'm', messageExpression: '"%d is too many".format([self.a])' }, '2 is too many'),
  says('a computed message that fails', { message: 'm', messageExpression: 'self.b' }, 'm'),
  says('an empty computed message', { message: 'm', messageExpression: '" "' }, 'm'),
  says('a computed message of two lines', { message: 'm', messageExpression: '"a\\nb"' }, 'm'),
  says('a field path and a reason', { message: 'm', fieldPath: '.b', reason: 'FieldValueRequired' }, 'm', '.b'),
  says(
    'a field path into a map',
    { message: 'm', fieldPath: ".m['x.y']", reason: 'FieldValueForbidden' },
    'm',
    '.m[x.y]',
  ),
];

const first = { rule: 'oldSelf.orValue(0) + 1 == self', optionalOldSelf: true };
const UPDATES = [
  holds('a transition rule on a create', ruled(int, 'self > oldSelf'), 1),
  breaks('a transition rule on an update', ruled(int, SAME), 1, 2),
  breaks('a transition rule is not ratcheted', ruled(int, 'self > oldSelf'), 1, 1),
  holds('a new field, and a removed one', pairOf(ruled(int, SAME)), { a: 1 }, { b: 2 }),
  breaks('an optional old value on a create', ruled(int, first), 2),
  holds('an optional old value on an update', ruled(int, first), 2, 1),
  holds('items are paired by key', keyed(sized(SAME)), [B2, A1], [A1, B2]),
  breaks('a paired item changes', keyed(sized(SAME)), [B1, A2], [A1], '[1].size'),
  breaks('a value of a map changes', mapOf(ruled(int, SAME)), { a: 2 }, { a: 1 }, '[a]'),
  breaks('a preserved field changes', ruled(object({ a: int }, open), SAME), { x: [1] }, { x: [2] }),
  holds('a preserved field is renamed', ruled(object({ a: int }, open), SAME), { x: 1 }, { y: 2 }),
  holds('an object with a null stays', ruled(pairOf(nullable), SAME), { a: null }, { a: null }),
  holds(
    'an escaped field stays',
    ruled(object({ 'a-b': int, namespace: int }), SAME),
    { 'a-b': 1, namespace: 1 },
    { 'a-b': 1, namespace: 1 },
  ),
  holds('a broken value that stays', pairOf(ruled(int, SMALL)), { a: 5, b: 1 }, { a: 5, b: 0 }),
  breaks('a broken value that changes', pairOf(ruled(int, SMALL)), { a: 4 }, { a: 5 }, '.a'),
  breaks('a broken object with another change', ruled(pairOf(int), 'self.a < 2'), { a: 5, b: 1 }, { a: 5 }),
  breaks('an error is not ratcheted', ruled(pairOf(int), 'self.b < 2'), { a: 5 }, { a: 5 }),
  holds('a broken item of a list that stays', listOf(sized(SMALL)), [A2], [A2]),
  breaks('a broken item of a list that grows', listOf(sized(SMALL)), [A2, B1], [A2], '[0].size'),
  holds('a broken item of a map list that grows', keyed(sized(SMALL)), [B1, A2], [A2]),
  holds('a broken map list in another order', ruled(keyed(item), 'size(self) < 2'), [A1, B1], [B1, A1]),
];

const [broken, bounded] = [ruled(int, SMALL), { ...int, maximum: 1 }];
const AFTER_THE_SCHEMA = [
  holds('no rule runs after a missing field', object({ a: broken, b: int }, { required: ['b'] }), { a: 5 }),
  holds('no rule runs after a wrong type', object({ a: broken, b: int }), { a: 5, b: 'x' }),
  breaks('rules run after a passed bound', object({ a: broken, b: bounded }), { a: 5, b: 5 }, undefined, '.a'),
];

export const CASES = [...TYPES, ...LISTS, ...MESSAGES, ...UPDATES, ...AFTER_THE_SCHEMA];

export function crdOf(openAPIV3Schema, kind = 'Case') {
  const plural = `${kind.toLowerCase()}s`;
  const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }];
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.rules.example.com` },
    spec: { group: 'rules.example.com', scope: 'Cluster', names: { kind, plural }, versions },
  };
}

export const resourceOf = (fields, name = 'a') => ({
  apiVersion: 'rules.example.com/v1',
  kind: 'Case',
  metadata: { name },
  ...fields,
});

export function ruleErrorsOf(crd, resource, old, meter = { charge() {} }) {
  const { errors } = apiServerVerdict(resource, { schemas: new SchemaCatalog([crd]), old, meter });
  return errors.filter(({ rule }) => rule.startsWith('schema-'));
}

/** `spec.m[x]` and `spec.m.x` are alike here. */
export const dotted = (path) => path.replaceAll('[', '.').replaceAll(']', '');
