// Each fix is confirmed by a new check. That must end, and fit the heap, however many fixes fail.
import { expect, test } from 'vitest';
import { FIX, podWith, withPort } from '../fix/support.js';
import { many } from '../support/bulk.js';
import { stream } from '../support/texts.js';
import { useSmallServer } from './support.js';

const post = useSmallServer();
const SARIF = '/v1/check?allKinds=true&format=sarif';
const inFiles = (count, make) => ({ files: many(count, (n) => ({ name: `${n}.yaml`, content: make(`p${n}`) })) });
const numbers = (count) => `args: [${many(count, String)}]`;
const ballast = (count) =>
  `apiVersion: example.com/v1\nkind: Ballast\nmetadata: {name: a}\nspec: [${'{a: 1},'.repeat(count)}]\n`;

test('1,000 files are fixed at once', async () => {
  const { body } = await post(
    FIX,
    inFiles(1000, (name) => withPort(1, name)),
  );
  expect([body.ok, body.results.length]).toEqual([true, 1000]);
});

test('1,000 fixes that fail do not hold up the one that works', async () => {
  const { files } = inFiles(500, (name) => podWith('imagepullPolicy: Sometimes\nterminationmessagePolicy: Loud', name));
  const { body } = await post(FIX, { files: [...files, { name: 'a.yaml', content: withPort(1) }] });
  expect(body.results).toMatchObject([{ file: 'a.yaml' }]);
});

test.each([
  [
    'one file near the limit on nodes',
    () =>
      stream(ballast(125_000), podWith('Env: [{name: A, value: "1"}]\nargs: [1]\nresources: {Limits: {memory: 1gi}}')),
  ],
  ['many fixes on one line', () => podWith(numbers(20_000))],
  ['many documents that each have a fix', () => stream(...many(1000, (n) => withPort(1, `p${n}`)))],
  [
    'many fixes that no text can take',
    () => stream(...many(1000, (n) => podWith('args: [&a 80]\nports: [{containerPort: *a}]', `p${n}`))),
  ],
])(
  '%s gets a report',
  async (_, text) => {
    for (const path of [FIX, SARIF]) expect((await post(path, text())).status, path).toBe(200);
  },
  180_000,
);
