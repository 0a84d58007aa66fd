import { expect, test } from 'vitest';
import { Budget } from '../../src/core/budget.js';
import { manifestSetOf, readSources } from '../../src/manifests/index.js';
import { mutationFor } from '../../src/olm/wanted/admission.js';
import { ask } from '../support/api.js';
import * as c from './cluster-builders.js';
import { patched } from './strict-patch.js';

const { deploymentOf, entry, operator, ownedBy, wanted } = c;

function mutation(object, ...context) {
  const budget = new Budget();
  const [sent, ...known] = readSources([{ content: JSON.stringify([object, ...context]) }], budget).manifests;
  return mutationFor(sent, { known: manifestSetOf(known), budget });
}

/** As the API server shows it on CREATE: no uid and no status. */
const created = (deployments?, metadata = {}) => operator('demo', deployments, { status: null, ...metadata });

test('a CSV gets what patch gives it, once', async () => {
  const context = [wanted('demo'), c.subscriptionOf('demo', { limits: { cpu: '100m' } })];
  const after = patched(created(), mutation(created(), ...context).patch);
  const [{ patchedManifest, changes }] = (await ask('/v1/csv/patch?include=patchedManifest', [created(), ...context]))
    .results;
  expect([after, changes.length]).toEqual([patchedManifest, 2]);
  expect(mutation(after, ...context).patch).toEqual([]);
});

test("another namespace's Subscription lends it nothing", () => {
  const far = c.subscriptionOf('demo', { limits: { memory: '1Gi' } }, 'far');
  expect(mutation(created(), wanted('demo'), far).patch).toMatchObject([{ value: '400m' }]);
});

test.each([
  ['another namespace', created(undefined, { namespace: 'far' })],
  ['a copy', created(undefined, { labels: { 'olm.copiedFrom': 'home' } })],
  ['another operator', operator('other')],
  ['a Deployment of no extension', deploymentOf(entry('demo'))],
  ['a Pod', c.podOf(entry('demo'))],
])('%s is left alone', (_, object) => {
  expect(mutation(object, wanted('demo'))).toEqual({ patch: [], warnings: [] });
});

test.each([
  ['no container "manager"', created([entry('demo', { main: {} })]), [wanted('demo')]],
  ['must be a quantity', created(), [wanted('demo', [{ container: 'manager', requests: { cpu: 'lots' } }])]],
  ['both name', created(), [wanted('demo'), wanted('*')]],
])('it stays unchanged, with a warning: %s', (words, object, context) => {
  expect(mutation(object, ...context)).toEqual({ patch: [], warnings: [expect.stringContaining(words)] });
});

test("an extension's Deployment gets the overrides for its own containers", () => {
  const overrides = [...c.LESS_CPU, { container: 'hook', requests: { cpu: '1m' } }];
  const object = deploymentOf(entry('demo'), ownedBy('demo'));
  const sibling = deploymentOf(entry('hooks', { hook: {} }), ownedBy('demo'));
  const patch = [{ op: 'replace', path: '/spec/template/spec/containers/1/resources/requests/cpu', value: '400m' }];
  expect(mutation(object, c.extension('demo'), sibling, wanted('demo-package', overrides))).toEqual({
    patch,
    warnings: [],
  });
  expect(mutation(object, wanted('demo', overrides))).toEqual({ patch, warnings: [expect.stringContaining('"hook"')] });
});
