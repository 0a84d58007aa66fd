import { expect, test } from 'vitest';
import * as c from '../olm/cluster-builders.js';
import { apiWith } from '../support/api.js';
import { yamlOf } from '../support/manifests.js';

/** The later its number, the more an operator reserves in vain. */
function idleOperator(number) {
  const name = `op${number}x`;
  const entry = c.entry(name, { manager: c.requesting(`${number}00m`) });
  return [c.operator(name, [entry]), c.sample(name, { manager: ['1m'] })];
}

async function say(text, ...manifests) {
  const context = manifests.length > 0 ? [{ name: 'site.yaml', content: yamlOf(...manifests) }] : [];
  return (await apiWith({ env: { LOTSE_PUBLIC: 'true' }, context }).post('/v1/chat', { text })).body;
}

const namesIn = ({ text }) => [...text.matchAll(/ops\/op(\d+)x/g)].map(([, number]) => Number(number));
const twelve = Array.from({ length: 12 }, (_, index) => idleOperator(index + 1)).flat();

test('operators gives the ten of the site context that could give back most', async () => {
  const reply = await say('operators', ...twelve);
  expect(namesIn(reply)).toEqual([12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
  expect(reply).toMatchObject({ ok: true, text: expect.stringContaining('The first 10 of 12') });
});

test.each([
  ['a pattern', 'operators csv=op1*', [12, 11, 10, 1]],
  ['a paste', `operators\n${yamlOf(...idleOperator(20))}`, [20]],
])('%s narrows it', async (_, text, names) => {
  expect(namesIn(await say(text, ...twelve))).toEqual(names);
});

test('a ClusterExtension is listed beside the CSVs', async () => {
  const owned = c.deploymentOf(c.entry('op2x'), c.ownedBy('op2x'));
  expect(namesIn(await say('operators', ...idleOperator(1), c.extension('op2x'), owned))).toEqual([1, 2]);
});

test('with no operator anywhere, it is not ok', async () => {
  expect(await say('operators')).toMatchObject({ ok: false, text: expect.stringContaining('There is no CSV at all') });
});
