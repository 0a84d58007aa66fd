import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BUILT_IN_PERMISSIONS } from '../../src/profiles/platform-names.js';
import { CUSTOM_LABELS, KINDS, roles } from '../profiles/arbitraries.js';
import * as p from '../profiles/support.js';
import { ask, findingsOf } from '../support/api.js';
import { SEEDED } from '../support/property.js';
import { type Cluster, startCluster } from './support/cluster.js';

const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const USER = 'cluster-manager';
const ROUNDS = 25;

let cluster: Cluster;
beforeAll(async () => {
  cluster = await startCluster({ controllerManager: true });
});
afterAll(() => cluster?.stop());

async function create(resource, manifest) {
  const { status, body } = await cluster.request('POST', `${RBAC}/${resource}`, manifest);
  expect(status, JSON.stringify(body)).toBe(201);
}

async function isAllowed(group, resource) {
  const { status, body } = await cluster.request('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', {
    spec: { user: USER, resourceAttributes: { verb: 'create', group, resource, namespace: 'east' } },
  });
  expect(status).toBe(201);
  return body.status.allowed;
}

async function deniedByServer() {
  const allowed = await Promise.all(KINDS.map(({ group, resource }) => isAllowed(group, resource)));
  return KINDS.filter((_, index) => !allowed[index]).map(({ kind }) => kind);
}

async function askLotse(manifests) {
  const values = Object.fromEntries(KINDS.map(({ kind, text }) => [kind, text]));
  const report = await ask(p.CHECK, [p.profile('platform'), p.secret(values), ...manifests]);
  const pointers = findingsOf(report, 'profile-permission-denied').map(({ pointer }) => pointer);
  const denied = KINDS.map(({ kind }) => kind).filter((kind) => pointers.includes(`/stringData/${kind}`));
  return { denied, missingRole: report.results[0].missingRole };
}

const stored = async (name) => (await cluster.request('GET', `${RBAC}/clusterroles/${name}`)).body;

const renamed = (role, name) => ({ ...role, metadata: { ...role.metadata, name } });

const bind = (name) =>
  create('clusterrolebindings', {
    metadata: { name: USER },
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name },
    subjects: [{ kind: 'User', name: USER }],
  });

let probes = 0;

/**
 * Waits without asking Lotse what to wait for. Once a new role's rule is in force, the controller has made a pass
 * after all earlier changes, and each pass carries rules up one more level.
 */
async function settle(names) {
  const rulesOf = async () => JSON.stringify((await Promise.all(names.map(stored))).map(({ rules }) => rules));
  for (let before = '', quietPasses = 0; quietPasses < 2; ) {
    probes += 1;
    const resource = `probe-${probes}`;
    await create('clusterroles', p.role(resource, p.AGGREGATED, p.creates('probe.test', resource)));
    await cluster.waitFor('the roles to be aggregated', () => isAllowed('probe.test', resource));
    await cluster.request('DELETE', `${RBAC}/clusterroles/${resource}`);
    const now = (await rulesOf()).replace(/,?\{"verbs":\["create"\],"apiGroups":\["probe.test"\][^}]*\}/g, '');
    quietPasses = now === before ? quietPasses + 1 : 0;
    before = now;
  }
}

test('a SubjectAccessReview agrees with the denials, before and after missingRole is applied', async () => {
  const rounds = fc.sample(fc.tuple(roles, fc.subarray(CUSTOM_LABELS)), { ...SEEDED, numRuns: ROUNDS });
  const outcomes = new Set();
  for (const [round, [given, custom]] of rounds.entries()) {
    // The platform as shipped, with the selectors that its chart makes of roleAggregateLabels.
    const shipped = p.role('shipped', { shipped: 'true' }, { rules: BUILT_IN_PERMISSIONS });
    const manager = p.role(p.MANAGER_ROLE, {}, p.gathers({ shipped: 'true' }, p.AGGREGATED, ...custom));
    // The controller can bring a deleted role back, without its labels, so no name is used twice.
    const created = [manager, shipped, ...given].map((role) => renamed(role, `${role.metadata.name}-${round}`));
    const names = created.map(({ metadata }) => metadata.name);
    for (const role of created) await create('clusterroles', role);
    await bind(names[0]);
    await settle(names);

    const sources = [...given, p.managerPatch('labels', 1, Object.assign({}, ...custom))];
    const { denied, missingRole } = await askLotse(sources);
    expect(denied, JSON.stringify(sources)).toEqual(await deniedByServer());
    expect((await askLotse([renamed(await stored(names[0]), p.MANAGER_ROLE)])).denied, 'from the live role').toEqual(
      denied,
    );
    outcomes.add(denied.join());

    if (missingRole) {
      await create('clusterroles', missingRole);
      await settle(names);
      names.push(missingRole.metadata.name);
      expect(await deniedByServer()).toEqual([]);
      expect((await askLotse([...sources, missingRole])).denied).toEqual([]);
    }
    await cluster.request('DELETE', `${RBAC}/clusterrolebindings/${USER}`);
    for (const name of names) await cluster.request('DELETE', `${RBAC}/clusterroles/${name}`);
  }
  expect(outcomes.size).toBeGreaterThan(5);
});

test('a role is invalid exactly when the API server refuses it', async () => {
  const list = (...values) => fc.constantFrom(undefined, null, [], values, values, values, values);
  const rule = fc.record({
    verbs: list('create'),
    apiGroups: list(''),
    resources: list('pods'),
    nonResourceURLs: fc.constantFrom(undefined, undefined, undefined, [], ['/healthz']),
  });
  const aggregationRule = fc.constantFrom(
    ...Array(6).fill(undefined),
    {},
    { clusterRoleSelectors: [{ matchLabels: { a: 'b' } }] },
    { clusterRoleSelectors: [{ matchExpressions: [{ key: 'a', operator: 'In' }] }] },
  );
  const verdicts = new Set();
  for (const rest of fc.sample(fc.record({ rules: fc.array(rule, { maxLength: 2 }), aggregationRule }), SEEDED)) {
    const role = p.role('Team:Admin', p.AGGREGATED, rest);
    const { status } = await cluster.request('POST', `${RBAC}/clusterroles?dryRun=All`, role);
    const report = await ask(p.CHECK, [p.profile('platform'), p.secret({ a: p.CONFIG_MAP }), role]);
    expect(report.ok, JSON.stringify(role)).toBe(status === 201);
    verdicts.add(report.ok);
  }
  expect(verdicts.size).toBe(2);
});
