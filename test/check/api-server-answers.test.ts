// The recorded verdicts of a real API server, asked through the route.
import { expect, test } from 'vitest';
import table from '../answers/api-server.json' with { type: 'json' };
import { ask } from '../support/api.js';

/** OLM refuses more than the API server does, under other rules or as `invalid-field`. */
const ONLY_THE_SERVERS = ['unknown-field', 'schema-rule', 'api-not-served'];

/** The table's CSVs went to the server as they are, and not through OLM as a bundle's would. */
const stored = (manifest) =>
  manifest.kind === 'ClusterServiceVersion' ? { ...manifest, metadata: { uid: '1', ...manifest.metadata } } : manifest;

async function answerTo({ manifest, old, crd }) {
  const crds = table.crds.filter(({ metadata }) => metadata.name === crd);
  const body = { manifests: [stored(manifest), ...crds], ...(old && { previous: [stored(old), ...crds] }) };
  const { results, findings } = await ask('/v1/check?allKinds=true', body);
  return { result: results[0], errors: findings.filter(({ severity }) => severity === 'error') };
}

const isNear = (pointer, named) => `${pointer}/`.startsWith(`${named}/`) || pointer === named.replace(/\/[^/]*$/, '');

test.each(table.cases.filter(({ accepted }) => accepted))('accepts $name', async (row) => {
  const { result, errors } = await answerTo(row);
  expect(result.checkedBy).toContain('schema');
  expect(errors.filter(({ rule }) => row.group !== 'olm' || ONLY_THE_SERVERS.includes(rule))).toEqual([]);
});

test.each(table.cases.filter(({ accepted }) => !accepted))('refuses $name', async (row) => {
  const { errors } = await answerTo(row);
  const near = errors.filter(({ pointer }) => row.errors.some((named) => isNear(pointer, named.pointer)));
  expect(near, JSON.stringify(errors)).not.toEqual([]);
});
