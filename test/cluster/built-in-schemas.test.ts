// `npm run update:schemas` writes schemas/built-in.json from what this test reads of a real API server.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { builtInSchemas, OLM_CRDS } from './built-in-schemas.js';
import { type Cluster, startCluster } from './support/cluster.js';

let cluster: Cluster;
beforeAll(async () => {
  cluster = await startCluster();
  await cluster.createCrds(...OLM_CRDS);
});
afterAll(() => cluster?.stop());

test('the built-in schemas are those of the API server', async () => {
  await expect(await builtInSchemas(cluster)).toMatchFileSnapshot('../../schemas/built-in.json');
});
