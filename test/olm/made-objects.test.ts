import { expect, test } from 'vitest';
import { ask } from '../support/api.js';
import { BUNDLE, managerCsv } from './builders.js';

/** The faults of a bundle's CSV after `change`, which gets its install spec. */
async function faultsAfter(change) {
  const csv = structuredClone(managerCsv({}, BUNDLE));
  change(csv.spec.install.spec);
  const { findings } = await ask('/v1/check', [csv]);
  return findings
    .filter(({ severity }) => severity !== 'note')
    .map(({ severity, pointer }) => `${severity} ${pointer.replace('/spec/install/spec/', '')}`);
}

test.each([
  [{ annotations: { scrape: true } }, ['error deployments/0/spec/template/metadata/annotations/scrape']],
  [{ anotations: {} }, ['warning deployments/0/spec/template/metadata/anotations']],
  [{ annotations: { scrape: 'true' }, creationTimestamp: null }, []],
])("the pods' metadata %j", async (metadata, faults) => {
  expect(
    await faultsAfter(({ deployments }) => Object.assign(deployments[0].spec.template.metadata, metadata)),
  ).toEqual(faults);
});

const METRICS = { nonResourceURLs: ['/metrics'], verbs: ['get'] };

test.each([
  ['clusterPermissions', 'manager', METRICS, []],
  ['permissions', 'manager', METRICS, ['error permissions/0/rules/0/nonResourceURLs']],
  ['permissions', 'manager', { resources: ['pods'], verbs: ['get'] }, ['error permissions/0/rules/0/apiGroups']],
  ['permissions', 'manager', { apiGroups: [''], resources: ['pods'] }, ['error permissions/0/rules/0/verbs']],
  ['clusterPermissions', 'Manager', METRICS, ['error clusterPermissions/0/serviceAccountName']],
  ['clusterPermissions', undefined, METRICS, ['error clusterPermissions/0/serviceAccountName']],
])('%s of %s with %j', async (key, serviceAccountName, rule, faults) => {
  expect(await faultsAfter((spec) => (spec[key] = [{ serviceAccountName, rules: [rule] }]))).toEqual(faults);
});
