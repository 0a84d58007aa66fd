// Values for one field of a CRD, with the API server's verdict. The cluster suite asks it for each of them again.
const text = (format) => ({ type: 'string', format });
const integer = { type: 'integer' };
const map = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const listMap = (keys, items) => ({
  type: 'array',
  items,
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': keys,
});
const OPEN = { 'x-kubernetes-preserve-unknown-fields': true };
const inner = (metadata, rest = {}) => ({ apiVersion: 'v1', kind: 'Thing', metadata, ...rest });
const TIME = '2030-01-31T12:00:00';

/** Name: the schema, the values that it takes, and those that it refuses. */
export const VALUE_CASES = {
  int32: [{ type: 'integer', format: 'int32' }, [2 ** 40, -1], [1e19, 0.5, '1']],
  intOrString: [{ 'x-kubernetes-int-or-string': true }, [2 ** 40, '', 'a'], [0.5, true, [], {}]],
  fractionalBounds: [{ type: 'number', minimum: 0.5, maximum: 2.5 }, [0, 0.5, 2.5], [-1, 0.4, 3]],
  exclusiveBounds: [
    { type: 'number', minimum: 0, maximum: 1.5, exclusiveMinimum: true, exclusiveMaximum: true },
    [0.1, 1.4],
    [0, 1, 1.5],
  ],
  tenths: [{ type: 'number', multipleOf: 0.1 }, [0.3, 1.1], [0.35, 3]],
  nullableEnum: [{ type: 'string', nullable: true, enum: ['a', null] }, ['a'], [null, 'b']],
  enumOfLists: [{ type: 'array', items: integer, enum: [[1, 2]] }, [[1, 2]], [[2, 1], []]],
  unanchored: [{ type: 'string', pattern: 'b+' }, ['abc'], ['ac', '']],
  length: [{ type: 'string', minLength: 2, maxLength: 2 }, ['😀😀', 'äö'], ['😀', 'abc']],
  nullItems: [{ type: 'array', items: integer }, [null, []], [[null]]],
  nullableItems: [{ type: 'array', items: { ...integer, nullable: true } }, [[null]], [['a']]],
  defaultedItems: [{ type: 'array', items: { ...integer, default: 1 } }, [[null]], [[{}]]],
  nullValues: [{ type: 'object', additionalProperties: integer, minProperties: 1 }, [{ a: 1, b: null }], [{ b: null }]],
  nestedDefault: [
    map({ a: map({ b: { ...integer, default: 1 } }, { default: { b: 2 }, required: ['b'] }) }, { required: ['a'] }),
    [{}, { a: null }, { a: { b: null } }],
    [{ a: 1 }],
  ],
  nullableRequired: [map({ a: { ...integer, nullable: true } }, { required: ['a'] }), [{ a: null }], [{}]],
  noFields: [{ type: 'object' }, [{}], [{ a: 1 }, { a: null }]],
  anyValues: [
    { type: 'object', additionalProperties: true },
    [{ a: null, b: [1], c: {} }],
    [{ a: { b: 1 } }, { a: [{ b: 1 }] }],
  ],
  openList: [{ type: 'array', items: map({ a: map({}) }), ...OPEN }, [[{ b: 1 }]], [[{ a: { b: 1 } }]]],
  prototypeKeys: [
    map({ constructor: integer }, { required: ['constructor'] }),
    [{ constructor: 1 }],
    [{}, JSON.parse('{"constructor":1,"__proto__":1}')],
  ],
  setOfMaps: [
    {
      type: 'array',
      items: map({ a: integer, b: integer }, { 'x-kubernetes-map-type': 'atomic' }),
      'x-kubernetes-list-type': 'set',
    },
    [[{ a: 1 }, { b: 1 }]],
    [
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
    ],
  ],
  defaultedKey: [listMap(['a'], map({ a: { ...integer, default: 1 } })), [[{}, { a: 2 }]], [[{}, { a: 1 }], [null]]],
  oneOf: [
    map({ a: integer, b: integer }, { oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
    [{ a: 1 }, { a: 1, b: null }],
    [{}, { a: 1, b: 1 }],
  ],
  atMostOne: [
    map(
      { a: integer, b: integer },
      {
        oneOf: [
          { not: { anyOf: [{ required: ['a'] }, { required: ['b'] }] } },
          { required: ['a'] },
          { required: ['b'] },
        ],
      },
    ),
    [{}, { b: 1 }],
    [{ a: 1, b: 1 }],
  ],
  eitherFormat: [{ type: 'string', anyOf: [{ format: 'ipv4' }, { format: 'ipv6' }] }, ['10.0.0.1', '::1'], ['a']],
  embedded: [
    { type: 'object', 'x-kubernetes-embedded-resource': true, ...OPEN },
    [inner({ name: 'A_b' }), inner(null), inner({ creationTimestamp: null }, { spec: 1 })],
    [
      inner({ name: 'a/b' }),
      inner({ labels: { 'a b': 'c' } }),
      inner({ labels: { a: 1 } }),
      inner({ namespace: 'A' }),
      inner({}, { kind: 'A b' }),
      inner({}, { apiVersion: 'a/b/c' }),
      inner({}, { kind: 1 }),
      {},
    ],
  ],
  hostname: [
    text('hostname'),
    ['a', 'a-b', 'a-', 'a.bc', 'ü.de', 'a+b', 'my-host.example.com'],
    ['', 'my-host', 'a.b', 'a.b1', '1.2.3.44', 'a.com.', 'a_b.com', '-a.com'],
  ],
  ipv4: [text('ipv4'), ['01.2.3.4', '::ffff:1.2.3.4'], ['1.2.3', '::1', '']],
  ipv6: [
    text('ipv6'),
    ['::', '::ffff:1.2.3.4', '2001:0db8::01'],
    ['::ffff:01.2.3.4', '00001::1', 'fe80::1%eth0', '1.2.3.4'],
  ],
  cidr: [text('cidr'), ['01.2.3.4/08', '::/0'], ['1.2.3.4/33', '1.2.3.4']],
  mac: [
    text('mac'),
    ['00:00:5e:00:53:01', '00-00-5E-00-53-01', '0000.5e00.5301'],
    ['00:00:5e:00:53', '00:00-5e:00:53:01', '00005e005301'],
  ],
  byte: [text('byte'), ['YQ==', 'YWI='], ['', 'YQ==\n', 'YQ', 'a-_b', '====']],
  email: [
    text('email'),
    ['a@b', 'A B <a@b>', '"a b"@c', 'a@[1.2.3.4]', 'a@b (x)', ' a@b ', 'ü@ü'],
    ['', 'a', 'a@b.', 'a..b@c', 'a b@c', 'a@b, c@d'],
  ],
  uri: [text('uri'), ['/a', 'a:b', '*', 'http://a/b c'], ['', 'a', 'http://a b/', 'http://a:b/']],
  duration: [text('duration'), ['0', '1h30m', '1.s', '1 Days', 'x1s', 'P1D'], ['', '1', '1x', '1y']],
  date: [text('date'), ['2028-02-29'], ['2030-02-29', '2030-1-31', '']],
  dateTime: [
    text('date-time'),
    [`${TIME}Z`, `${TIME}.5+01:00`, `${TIME}z`.toLowerCase()],
    [TIME, '2030-01-31 12:00:00Z', '2030-01-31T24:00:00Z', ''],
  ],
  uuid4: [text('uuid4'), ['123e4567e89b42d3a456426614174000'], ['123e4567-e89b-12d3-a456-426614174000']],
  isbn: [text('isbn'), ['0-8044-2957-X', '978-3-16-148410-0'], ['0-8044-2957-1', '978-3-16-148410-1']],
  card: [text('creditcard'), ['4111-1111-1111-1111'], ['4111111111111112', '0000000000000000']],
  ssn: [text('ssn'), ['123-45-6789'], ['123456789']],
  rgb: [text('rgbcolor'), ['rgb(1, 2,3)'], ['rgb(256,0,0)', 'rgb(01,0,0)']],
  hex: [text('hexcolor'), ['fff', '#1E90FF'], ['#ffff']],
  objectId: [text('bsonobjectid'), ['507f1f77bcf86cd799439011'], ['507f']],
  laterFormat: [text('k8s-short-name'), ['Not a name'], [1, []]],
  listForFormat: [text('byte'), [[], ['a', 1]], [[{ a: 1 }], {}, 1]],
  password: [text('password'), ['', []], [true]],
};

const small = { ...integer, maximum: 1 };
const named = map({ name: { type: 'string' }, size: small, note: { type: 'string' } }, { required: ['name'] });
const set = { type: 'array', items: integer, 'x-kubernetes-list-type': 'set' };

/** Name: the schema, a stored value that breaks it, the updates that it takes, and those that it refuses. */
export const UPDATE_CASES = {
  field: [named, { name: 'a', size: 5 }, [{ name: 'b', size: 5 }], [{ name: 'a', size: 6 }]],
  missing: [named, { size: 1 }, [{ size: 1 }], [{ size: 0 }]],
  mapItem: [
    listMap(['name'], named),
    [{ name: 'a', size: 5 }],
    [[{ name: 'b' }, { name: 'a', size: 5, note: 'x' }]],
    [[{ name: 'b', size: 5 }]],
  ],
  atomicItem: [{ type: 'array', items: small }, [5], [[5]], [[5, 0]]],
  repeats: [set, [1, 1], [[2, 2]], [['a']]],
};
