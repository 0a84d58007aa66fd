// The unit tests hold `simulate` to these recorded answers. Here the real tools must give them again.
import { expect, onTestFinished, test } from 'vitest';
import answers from '../answers/cel-policies.json' with { type: 'json' };
import { CASES } from '../olm/simulate/cel-cases.js';
import { askApiServer, askKyverno } from './simulate-cel-tools.js';
import { startCluster } from './support/cluster.js';

const BATCH_SIZE = 12;
const CRASHES = ['initialisers in a list', 'an initialiser in a map'];

test('the API server answers each MutatingAdmissionPolicy as recorded', async () => {
  const cluster = await startCluster();
  onTestFinished(() => cluster.stop());
  await cluster.createCrds('operators.coreos.com_clusterserviceversions.yaml');
  expect(await askApiServer(cluster, CASES)).toEqual(answers.apiServer);
});

test("Kyverno's CLI answers each MutatingPolicy as recorded", async () => {
  const cases = CASES.filter(({ isForKyverno }) => isForKyverno);
  const runsAlone = ({ title }) => answers.kyverno[title] === 'refused' || CRASHES.includes(title);
  const batches = cases.filter(runsAlone).map((each) => [each]);
  const together = cases.filter((each) => !runsAlone(each));
  while (together.length > 0) batches.push(together.splice(0, BATCH_SIZE));
  const given = {};
  for (const batch of batches) Object.assign(given, await askKyverno(batch));
  expect(given).toEqual(answers.kyverno);
});
