// Changes valid objects one field at a time, and compares Lotse's verdict with that of a real API server.
// For a longer run, or other changes: LOTSE_MUTATIONS=20000 LOTSE_SEED=7 npx vitest run --project cluster api-server-verdict
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createApp } from '../../src/http/app.js';
import { CASES, OK } from '../kube/validation/cases.js';
import { mutationsOf, SEEDS } from '../kube/validation/mutations.js';
import { SEEDED } from '../support/property.js';
import type { Cluster } from './support/cluster.js';
import { dumpOf, refusalOf, startPlainCluster, store } from './support/dry-runs.js';

const COUNT = Number(process.env.LOTSE_MUTATIONS ?? 3000);
const SEED = Number(process.env.LOTSE_SEED ?? SEEDED.seed);
const TIMEOUT = 240_000 + 100 * COUNT;
const AT_ONCE = 8;

const DEFINITIONS = SEEDS.filter(({ kind }) => kind === 'CustomResourceDefinition');
const app = createApp({});

let cluster: Cluster;
beforeAll(async () => {
  cluster = await startPlainCluster();
  for (const definition of DEFINITIONS) await store(cluster, definition);
  const gadget = SEEDS.find(({ kind }) => kind === 'Gadget');
  await cluster.waitFor('the CRDs to be served', async () => (await refusalOf(cluster, gadget)) === '');
});
afterAll(() => cluster?.stop());

/** Lotse's reason to refuse an object, or "". */
async function faultOf(object, old?) {
  const beside = object.kind === 'Gadget' ? DEFINITIONS : [];
  const body = JSON.stringify({ manifests: [object, ...beside], ...(old && { previous: [old, ...beside] }) });
  const reply = await app.request('/v1/check?allKinds=true&context=false', { method: 'POST', body });
  const { findings } = await reply.json();
  return findings.find(({ severity }) => severity === 'error')?.message ?? '';
}

/** Each sort of change gets an equal share, or odd texts would crowd out the rest. */
function sample(mutations, count) {
  const sorts = [...new Set(mutations.map(({ sort }) => sort))];
  return sorts.flatMap((sort) => {
    const all = mutations.filter((each) => each.sort === sort);
    const order = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: all.length });
    const shuffled = [...all.keys()].sort((left, right) => order[left] - order[right]);
    return shuffled.slice(0, count / sorts.length).map((index) => all[index]);
  });
}

/** Only a real create checks the number of a node port. */
const showsInDryRun = ({ sort, path }) => sort !== 'odd number' || !/nodePort$/i.test(path.at(-1));

async function compare(title, mutations) {
  const waiting = mutations.filter(showsInDryRun);
  const [falseAlarms, misses] = [[], []];
  let [accepted, refused] = [0, 0];
  const work = async () => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const object = next.make();
      const [refusal, fault] = await Promise.all([refusalOf(cluster, object, next.stored), faultOf(object, next.old)]);
      if (refusal === '') accepted += 1;
      if (refusal) refused += 1;
      if (refusal === '' && fault) falseAlarms.push(`${next.title} -> ${fault}`);
      if (refusal && !fault) misses.push(`${next.title} -> ${refusal.slice(0, 300)}`);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const summary = `${title}: ${falseAlarms.length} false alarms in ${accepted}; ${misses.length} misses in ${refused}`;
  console.info([summary, ...misses.sort()].join('\n'));
  return { falseAlarms, accepted, found: 1 - misses.length / refused };
}

test('the server agrees with each case of the unit tests', async () => {
  for (const [title, object, expected] of CASES) {
    const refusal = await refusalOf(cluster, object);
    expect(refusal === '', `${title}: ${refusal}`).toBe(expected === OK);
  }
});

test('new objects: no false alarm, and 95% of the refusals', { timeout: TIMEOUT }, async () => {
  for (const seed of SEEDS) expect([await refusalOf(cluster, seed), await faultOf(seed)]).toEqual(['', '']);
  const { falseAlarms, accepted, found } = await compare('New objects', sample(SEEDS.flatMap(mutationsOf), COUNT));
  expect(falseAlarms).toEqual([]);
  expect(accepted).toBeGreaterThan(COUNT / 10);
  expect(found).toBeGreaterThanOrEqual(0.95);
});

/** With another name or namespace, it would be another object. */
const keepsIdentity = ({ path }) => !/^metadata(\.name(space)?)?$/.test(path.join('.'));

test('updates: no false alarm, and 95% of the refusals', { timeout: TIMEOUT }, async () => {
  const mutations = [];
  for (const seed of SEEDS.filter(({ metadata }) => metadata.name)) {
    if (!DEFINITIONS.includes(seed)) await store(cluster, seed);
    const stored = await dumpOf(cluster, seed);
    // A dump passes on its own, and so does the file that it came from, applied again.
    expect([await faultOf(stored), await faultOf(seed, stored)]).toEqual(['', '']);
    // A file can only replace an object to which the server added nothing that must stay.
    const versions = (await refusalOf(cluster, seed, stored)) === '' ? [stored, seed] : [stored];
    for (const old of versions) {
      mutations.push(
        ...mutationsOf(old)
          .filter(keepsIdentity)
          .map((each) => ({ ...each, old, stored })),
      );
    }
  }
  const { falseAlarms, accepted, found } = await compare('Updates', sample(mutations, COUNT / 2));
  expect(falseAlarms).toEqual([]);
  expect(accepted).toBeGreaterThan(COUNT / 20);
  expect(found).toBeGreaterThanOrEqual(0.95);
});
