// A user of the generated client. The test beside it type-checks this file, so it must need no cast.
import type { Client } from 'openapi-fetch';
import type { components, paths } from './lotse-api.js';

type Files = components['schemas']['File'][];

export async function callEveryRoute(lotse: Client<paths>, filesFor: (path: keyof paths) => Files) {
  const overrides = [{ container: 'manager', requests: { cpu: '123m' }, limits: { cpu: null } }];
  const csv = { files: filesFor('/v1/csv/patch'), overrides };
  const patch = await lotse.POST('/v1/csv/patch', { body: { ...csv, include: ['patchedManifest'] } });
  const policy = await lotse.POST('/v1/csv/policy', { body: { ...csv, engine: 'native', namespace: 'ops' } });
  const drift = await lotse.POST('/v1/csv/drift', { body: csv });
  const inspect = await lotse.POST('/v1/csv/inspect', { body: { files: csv.files } });
  const inventory = await lotse.POST('/v1/csv/inventory', { body: { files: filesFor('/v1/csv/inventory') } });
  const simulate = await lotse.POST('/v1/csv/simulate', {
    body: { files: filesFor('/v1/csv/simulate'), namespace: 'ledger' },
  });
  const kasten = await lotse.POST('/v1/kasten/resources', { body: { files: filesFor('/v1/kasten/resources') } });

  const service = filesFor('/v1/ssp/merge');
  const merge = await lotse.POST('/v1/ssp/merge', { params: { query: { redact: true } }, body: { files: service } });
  const extract = await lotse.POST('/v1/ssp/extract', { body: { files: service, previous: service } });
  const set = await lotse.POST('/v1/ssp/set', {
    body: { files: filesFor('/v1/ssp/set'), service: 'ingress', set: 'controller.replicaCount=4' },
  });

  const validate = await lotse.POST('/v1/memcached/validate', { body: { files: filesFor('/v1/memcached/validate') } });
  const options = await lotse.POST('/v1/memcached/options', { params: { query: { class: 'default' } } });

  const profile = await lotse.POST('/v1/cluster-profiles/check', {
    body: { files: filesFor('/v1/cluster-profiles/check') },
  });
  const client = [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }];
  const build = await lotse.POST('/v1/cluster-profiles/build', { body: { name: 'edge', client } });

  const check = await lotse.POST('/v1/check', { body: { files: filesFor('/v1/check'), scopes: ['clusters/*'] } });
  const fix = await lotse.POST('/v1/fix', { body: { files: filesFor('/v1/fix'), unsafe: true } });
  const results = await lotse.GET('/v1/results', { params: { query: { verdicts: ['invalid', 'pending'], limit: 1 } } });
  const chat = await lotse.POST('/v1/chat', { body: { text: 'help' } });
  const rule = await lotse.GET('/v1/rules/{id}', { params: { path: { id: 'csv-drift' } } });
  // @ts-expect-error The spec knows the values that an option takes.
  const refused = await lotse.POST('/v1/check', { body: { manifests: 'a: 1', verdicts: ['fine'] } });

  return {
    fix: fix.data?.results[0]?.fixed[0]?.rule,
    patch: patch.data?.results[0]?.changes.find(({ field }) => field === 'requests.cpu')?.to,
    policy: policy.data?.results[0]?.engine,
    drift: drift.data?.results[0]?.inSync,
    inspect: inspect.data?.results[0]?.copied,
    inventory: inventory.data?.results[0]?.suggestion?.spec.csv,
    simulate: simulate.data?.results[0]?.rules[0]?.outcome,
    kasten: kasten.data?.results[0]?.components[0]?.workload,
    merge: merge.data?.results[0]?.provenance[0]?.source.kind,
    extract: extract.data?.results[0]?.manifests.length,
    set: set.data?.results[0]?.manifests.length,
    validate: validate.data?.results[0]?.conditions[0]?.type,
    options: options.data?.results[0]?.sizes[0]?.cores.min,
    profile: profile.data?.results[0]?.objects[0]?.side,
    build: build.data?.results[0]?.ready,
    check: check.data?.ok,
    results: results.data?.results[0]?.verdict,
    chat: chat.data?.ok,
    rule: rule.data?.severity,
    refused: refused.error?.code,
  };
}
