// Hostile CRDs and OpenAPI documents. Each gets a refusal that names a limit, or a finding, within the small heap.
import { expect, test } from 'vitest';
import { many, numberedMap, workloadsText } from '../support/bulk.js';
import { gadget, gadgetCrd, manifest } from '../support/manifests.js';
import { useSmallServer } from './support.js';

const post = useSmallServer();
const ALL = '/v1/check?allKinds=true';
const STEPS = 'steps of work';

const nested = (depth, wrap, inner) => many(depth, () => wrap).reduce((schema, each) => each(schema), inner);
const listOf = (items, rest = {}) => ({ type: 'array', items, ...rest });
const withCrd = (schema, spec) => [gadgetCrd(schema), gadget(spec)];
const patterned = (count, pattern, value) =>
  withCrd(
    { type: 'object', properties: numberedMap(count, (index) => ({ type: 'string', pattern: pattern(index) })) },
    numberedMap(count, () => value),
  );

/** The kind Gadget is the first of the definitions. */
function withDocument(definitions, spec) {
  const identity = [{ group: 'example.com', version: 'v1', kind: 'Gadget' }];
  const root = { type: 'object', additionalProperties: { $ref: 'key0' }, 'x-kubernetes-group-version-kind': identity };
  return [{ openapi: '3.0.0', components: { schemas: { root, ...definitions } } }, gadget(spec)];
}

test.each([
  [
    'a deep schema',
    'levels',
    () =>
      withCrd(
        nested(150, (schema) => ({ not: schema }), {}),
        1,
      ),
  ],
  ['a huge schema', STEPS, () => withCrd({ type: 'object', properties: numberedMap(190_000, () => ({})) }, {})],
  [
    'defaults within defaults',
    STEPS,
    () =>
      withCrd(
        nested(20, (items) => listOf(items, { default: many(50, () => null) }), { type: 'integer', default: 1 }),
        null,
      ),
  ],
  [
    'many defaults for many items',
    STEPS,
    () =>
      withCrd(
        listOf({ type: 'object', properties: numberedMap(5000, () => ({ type: 'integer', default: 1 })) }),
        many(50_000, () => ({})),
      ),
  ],
  [
    'many required fields for many items',
    STEPS,
    () =>
      withCrd(
        listOf({ type: 'object', required: many(20_000, String) }),
        many(50_000, () => ({})),
      ),
  ],
  [
    'many alternatives for many items',
    STEPS,
    () =>
      withCrd(
        listOf({ type: 'integer', oneOf: many(5000, (minimum) => ({ minimum })) }),
        many(50_000, () => 0),
      ),
  ],
  [
    'a long enum for many items',
    STEPS,
    () =>
      withCrd(
        listOf({ type: 'string', enum: many(100_000, String) }),
        many(100_000, () => '99999'),
      ),
  ],
  [
    'a huge choice in an enum',
    STEPS,
    () =>
      withCrd(
        listOf({ type: 'string', enum: ['a'.repeat(2_000_000)] }),
        many(100_000, () => 'b'),
      ),
  ],
  [
    'sets within sets',
    STEPS,
    () =>
      withCrd(
        nested(60, (items) => listOf(items, { 'x-kubernetes-list-type': 'set' }), { type: 'integer' }),
        nested(59, (list) => [list], many(200_000, Number)),
      ),
  ],
  [
    'many keys of a list',
    STEPS,
    () =>
      withCrd(
        listOf(
          { type: 'object' },
          { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': many(100_000, String) },
        ),
        many(100_000, () => ({})),
      ),
  ],
  [
    'a format checked many times',
    STEPS,
    () => withCrd({ type: 'string', allOf: many(10_000, () => ({ format: 'duration' })) }, `1${' '.repeat(1_000_000)}`),
  ],
  ['a pattern that would explode', 'schema-not-evaluated', () => patterned(1, () => '((a{100}){100}){100}', 'a')],
  [
    'a pattern that backtracks elsewhere',
    'invalid-field',
    () => patterned(1, () => '^(a+)+$', `${'a'.repeat(50_000)}!`),
  ],
  ['a large pattern on a long text', STEPS, () => patterned(1, () => '(a?){999}b', 'a'.repeat(2_000_000))],
  ['many large patterns', STEPS, () => patterned(5000, (index) => `[a-z]{999}[0-9]{999}${index}`, 'a')],
  ['many long patterns that do not parse', STEPS, () => patterned(900, (index) => `${'['.repeat(4000)}${index}`, 'a')],
  [
    'many unknown fields among many known',
    STEPS,
    () =>
      withCrd(
        { type: 'object', properties: numberedMap(20_000, () => ({})) },
        numberedMap(100_000, () => 1, 'kez'),
      ),
  ],
  [
    'many wrong values in a built-in kind',
    STEPS,
    () => [manifest('v1', 'ConfigMap', { name: 'a' }, { data: numberedMap(190_000) })],
  ],
  ['a reference to itself', 'valid', () => withDocument({ key0: { $ref: 'key0' } }, { a: 1 })],
  [
    'a long chain of references',
    'valid',
    () =>
      withDocument(
        numberedMap(20_000, (index) => ({
          properties: { next: { $ref: `key${index + 1}` } },
          additionalProperties: {},
        })),
        {},
      ),
  ],
  [
    'a type that holds itself many times',
    'unknown-field',
    () => withDocument({ key0: { properties: numberedMap(2000, () => ({ $ref: 'key0' })) } }, { stranger: 1 }),
  ],
])('%s ends in "%s"', async (_name, ending, make) => {
  const { status, body } = await post(ALL, make());
  const outcome = status === 200 ? [body.results[1].verdict, ...body.findings.map(({ rule }) => rule)] : body.detail;
  expect(outcome).toContain(ending);
});

test('3,000 ordinary Deployments fit the default budget', async () => {
  const { body } = await post(ALL, workloadsText(3000));
  expect(body).toMatchObject({ ok: true, counts: { valid: 3000 } });
});
