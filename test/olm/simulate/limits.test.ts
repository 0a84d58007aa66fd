import { expect, test } from 'vitest';
import { post } from '../../support/api.js';
import { kyvernoPolicyOf } from './cel-cases.js';
import { adding, csvWith, policyWith, SIMULATE, when } from './support.js';

const numbers = Array.from({ length: 2000 }, (_, index) => index);
const csv = csvWith(
  [{ name: 'manager' }],
  {},
  { numbers, text: 'a'.repeat(100_000), echo: '{{ request.object.spec.echo }} ' },
);
const [NUMBERS, TEXT] = ['numbers', 'text'].map((key) => `request.object.spec.${key}`);

const computing = (expression) => ({ mutate: adding('/spec/a', `{{ ${expression} }}`) });
const repeating = (step, end = 'length(@)') => computing(`${TEXT}${` | ${step}`.repeat(40)} | ${end}`);
const looping = (body) => ({ mutate: { foreach: [{ list: NUMBERS, foreach: [{ list: NUMBERS, ...body }] }] } });

test.each([
  ['a text that doubles', repeating("join('', [@, @])")],
  ['a list that doubles', repeating('[@, @][]')],
  ['a shared value that is written out', repeating('[@, @]', 'to_string(@)')],
  ['a shared value that is compared', repeating('{a: @, b: @}', '@ == @')],
  ['a text that squares', computing(`${TEXT} | replace_all(@, 'a', @)`)],
  ['a replacement that squares', computing(`${TEXT} | regex_replace_all('a+', @, replace_all(@, 'a', '$0'))`)],
  ['a long separator', computing(`${TEXT} | join(@, split(@, ''))`)],
  ['a text that is quoted again and again', repeating('to_string([@])')],
  ['loops in loops', looping({ preconditions: when('a', 'Equals', 'b'), ...adding('/spec/a', 1) })],
  ['patches in loops', looping(adding('/spec/a{{ elementIndex0 }}/{{ elementIndex1 }}x', 1))],
  ['a list that is filled up to an index', { mutate: adding('/spec/numbers/999999999/a', 1) }],
  [
    'copies of copies',
    {
      mutate: {
        patchesJson6902: numbers
          .slice(0, 40)
          .map((n) => `- {op: copy, from: /spec, path: /spec/a${n}}\n`)
          .join(''),
      },
    },
  ],
  [
    'members times members',
    {
      ...computing(TEXT),
      preconditions: when(
        `{{ ${NUMBERS} }}`,
        'AnyIn',
        numbers.map((n) => `x${n}`),
      ),
    },
  ],
])('%s is stopped', async (_, rule) => {
  expect((await post(SIMULATE, [policyWith([rule]), csv])).body).toMatchObject({ code: 'limit-exceeded' });
});

test.each([
  ['a value that names itself', computing('request.object.spec.echo')],
  ['deep brackets', computing(`${'('.repeat(3000)}${TEXT}${')'.repeat(3000)}`)],
  ['a deep value', computing(`${TEXT}${' | [[[[[[@]]]]]]'.repeat(40)}`)],
  ['a huge pattern', computing(`regex_match('(a{900}){900}', ${TEXT})`)],
])('%s is not evaluated', async (_, rule) => {
  const { body } = await post(SIMULATE, [policyWith([rule]), csv]);
  expect(body.results[0].rules).toMatchObject([{ outcome: 'not-evaluated' }]);
});

const patching = (expression) => ({ patchType: 'JSONPatch', jsonPatch: { expression } });
const writing = (value) => patching(`[JSONPatch{op: "add", path: "/spec/a", value: ${value}}]`);
const inCel = (spec) => [kyvernoPolicyOf({ name: 'a', spec }), csv];
const CUBE = 'object.spec.numbers.all(a, object.spec.numbers.all(b, object.spec.numbers.all(c, true)))';

test.each([
  ['a shared value that is written out', [writing(`[dyn(1)]${'.map(x, dyn([x, x]))'.repeat(60)}`)]],
  [
    'copies of copies',
    [patching('object.spec.numbers.map(n, JSONPatch{op: "copy", from: "/spec", path: "/spec/a" + string(n)})')],
  ],
  ['costly mutations', Array(10).fill(writing(CUBE))],
  ['long mutations', Array(30).fill(writing(`[${Array(4000).fill('1+1')}]`))],
])('in CEL, %s: the request is stopped', async (_, mutations) => {
  expect((await post(SIMULATE, inCel({ mutations }))).body).toMatchObject({ code: 'limit-exceeded' });
});

test.each([
  ['a costly expression', CUBE],
  ['a text that doubles', `[object.spec.text + ""]${'.map(x, x + x)'.repeat(40)}`],
  ['a deep value', `[dyn(1)]${'.map(x, dyn([[[[[x]]]]]))'.repeat(60)}`],
])('in CEL, %s is not evaluated', async (_, value) => {
  const { body } = await post(SIMULATE, inCel({ mutations: [writing(value)] }));
  expect(body.results[0].rules).toMatchObject([{ outcome: 'not-evaluated' }]);
});

test('in CEL, a long chain of variables needs no deep stack', async () => {
  const variables = numbers.map((n) => ({ name: `v${n}`, expression: n === 0 ? '0' : `variables.v${n - 1} + 1` }));
  const { body } = await post(SIMULATE, inCel({ variables, mutations: [writing('variables.v1999')] }));
  expect(body.results[0].patch).toEqual([{ op: 'add', path: '/spec/a', value: 1999 }]);
});
