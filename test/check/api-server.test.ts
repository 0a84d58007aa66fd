// Where the API server's verdict applies, where its schemas come from, and how it meets the domains' findings.
import { describe, expect, test } from 'vitest';
import { BUNDLE, container, managerCsv, subscription, withSpec } from '../olm/builders.js';
import { BUILD, CHECK as PROFILES, profile, secret } from '../profiles/support.js';
import { apiWith, ask, findingsOf, lineOf, post, rulesOf } from '../support/api.js';
import { cache, many } from '../support/bulk.js';
import { gadget, gadgetCrd, manifest, yamlOf } from '../support/manifests.js';

const ALL = '/v1/check?allKinds=true';
const pod = (rest = {}, name = 'web') =>
  manifest('v1', 'Pod', { name }, { spec: { containers: [container('app', undefined, rest)] } });
const badPod = pod({ imagePullPolicy: 'canary' });
const upTo = (maximum) => gadgetCrd({ type: 'integer', maximum });
const file = (name, ...manifests) => ({ name, content: yamlOf(...manifests) });
const withContext = (...context) => apiWith({ context, env: { LOTSE_PUBLIC: 'true' } });
const verdictsOf = ({ results }, kind) =>
  results.filter(({ resource }) => resource.kind === kind).map(({ verdict }) => verdict);
const faultsOf = ({ findings }) =>
  findings
    .filter(({ severity }) => severity !== 'note')
    .map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);

function openApi(name, group, kind, properties) {
  const header = { apiVersion: { type: 'string' }, kind: { type: 'string' }, metadata: { type: 'object' } };
  const identity = [{ group, kind, version: 'v1' }];
  const schema = {
    type: 'object',
    properties: { ...header, ...properties },
    'x-kubernetes-group-version-kind': identity,
  };
  return { openapi: '3.0.0', paths: {}, components: { schemas: { [name]: schema } } };
}

describe('allKinds', () => {
  test('without it other kinds are skipped, and the text tells how many it would add', async () => {
    const body = [badPod, pod({}, 'fine'), gadget(1), subscription()];
    expect(await ask('/v1/check', body)).toMatchObject({ ok: true, counts: { valid: 1, skipped: 3 } });
    expect((await post('/v1/check?format=text', body)).text).toContain('would check 2 more');
    expect((await ask(ALL, body)).results).toMatchObject([
      { verdict: 'invalid' },
      { verdict: 'valid', checkedBy: ['schema'] },
      { verdict: 'skipped', reason: expect.stringContaining('CRD') },
      { verdict: 'valid', checkedBy: expect.arrayContaining(['schema', 'lotse']) },
    ]);
  });

  test('/v1/results keeps the answers with and without it apart', async () => {
    const { get } = withContext(file('pod.yaml', badPod));
    const answers = [await get('/v1/results'), await get('/v1/results?allKinds=true'), await get('/v1/results')];
    expect(answers.map(({ body }) => body.ok)).toEqual([true, false, true]);
    expect(answers[1].text).not.toContain('canary');
  });

  test('a finding has the line and the value, and a key written twice is told', async () => {
    const text = `${yamlOf(badPod)}kind: Pod\n`;
    const report = await ask(ALL, text);
    expect(rulesOf(report)).toEqual(['invalid-field', 'duplicate-key']);
    expect(report.findings[0]).toMatchObject({
      message: expect.stringContaining('"canary"'),
      location: { line: lineOf(text, 'canary') },
    });
  });

  test('an unknown field is an error, or a warning on request', async () => {
    const body = [{ ...pod(), sepc: {} }];
    expect(faultsOf(await ask(ALL, body))).toEqual(['error unknown-field /sepc']);
    expect(faultsOf(await ask(`${ALL}&fieldValidation=Warn`, body))).toEqual(['warning unknown-field /sepc']);
    expect((await ask(`${ALL}&ignore=unknown-field`, body)).ok).toBe(true);
  });
});

describe('the sources of schemas', () => {
  const text = openApi('com.example.v1.Gadget', 'example.com', 'Gadget', { spec: { type: 'string' } });

  test("the request's CRD beats the context's, which beats an OpenAPI document", async () => {
    const site = withContext(file('crd.yaml', upTo(1)));
    const verdicts = async (api, ...sources) =>
      verdictsOf(await api.ask(ALL, [gadget(2), gadget('a', 'two'), ...sources]), 'Gadget');
    expect(await verdicts({ ask }, text)).toEqual(['invalid', 'valid']);
    expect(await verdicts(site, text)).toEqual(['invalid', 'invalid']);
    expect(await verdicts(site, upTo(2))).toEqual(['valid', 'invalid']);
  });

  test('a Go type in a document is only decoded, and its enums hold', async () => {
    const spec = {
      type: 'object',
      required: ['host'],
      properties: { host: { type: 'string' }, tls: { type: 'string', enum: ['edge'] } },
    };
    const document = openApi('com.github.openshift.api.route.v1.Route', 'route.openshift.io', 'Route', { spec });
    const routes = [{ tls: '' }, { tls: 'Edge' }, { hots: 'a' }].map((each, index) =>
      manifest('route.openshift.io/v1', 'Route', { name: `r${index}` }, { spec: each }),
    );
    const report = await withContext({ name: 'route.json', content: JSON.stringify(document) }).ask(ALL, routes);
    expect(verdictsOf(report, 'Route')).toEqual(['valid', 'invalid', 'invalid']);
  });

  test('each scope judges a shared manifest by its own CRD', async () => {
    const files = [
      file('base/gadget.yaml', gadget(2)),
      file('sites/a/crd.yaml', upTo(2)),
      file('sites/b/crd.yaml', upTo(1)),
    ];
    expect((await ask(`${ALL}&scopes=sites/*`, { files })).findings).toMatchObject([
      { rule: 'invalid-field', scope: 'sites/b' },
    ]);
  });

  test('many scopes that share many manifests fit the budget', async () => {
    const files = [
      file('base/pods.yaml', ...many(500, (index) => pod({}, `p${index}`))),
      ...many(200, (index) => file(`sites/s${index}/pod.yaml`, pod())),
    ];
    expect((await ask(`${ALL}&scopes=sites/*`, { files })).counts.valid).toBe(700);
  });
});

test('previous is compared by name, and by file where a name is not unique', async () => {
  const frozen = (a) => manifest('v1', 'ConfigMap', { name: 'a' }, { immutable: true, data: { a } });
  const previous = [file('prod.yaml', frozen('1')), file('stage.yaml', frozen('2'))];
  const changes = async (files, before) =>
    findingsOf(await ask(ALL, { files, previous: before }), 'immutable-field').map(({ location }) => location.file);
  expect(await changes([file('prod.yaml', frozen('1')), file('stage.yaml', frozen('3'))], previous)).toEqual([
    'stage.yaml',
  ]);
  expect(await changes(previous, previous.slice(0, 1))).toEqual([]);
  expect(await changes([file('moved.yaml', frozen('3'))], previous.slice(0, 1))).toEqual(['moved.yaml']);
});

describe("Lotse's own kinds", () => {
  test('a fault that a domain reports too is told once', async () => {
    for (const body of [
      managerCsv({ requests: { cpu: 'much' } }),
      subscription(undefined, { spec: { source: undefined } }),
      { ...subscription(), spec: undefined },
    ]) {
      expect((await ask('/v1/check', body)).summary.error, JSON.stringify(body)).toBe(1);
    }
    expect(faultsOf(await ask('/v1/check', { ...subscription(), apiVersion: 'operators.coreos.com/v1' }))).toEqual([
      'error api-not-served /apiVersion',
    ]);
  });

  test('a real CRD decides which fields are unknown, unless it takes any', async () => {
    const crdOf = (spec) => {
      const crd = gadgetCrd(spec, { name: 'v1alpha2' }, 'Memcached');
      return { ...crd, spec: { ...crd.spec, group: 'managed-services.deckhouse.io' } };
    };
    const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
    const closed = {
      type: 'object',
      properties: { memcachedClassName: { type: 'string' }, instance: open, tier: { type: 'string' } },
    };
    const instance = cache('a', 'default', 2, '1Gi', { tier: 'gold', size: 1 });
    const unknown = async (...crds) =>
      faultsOf(await ask('/v1/check', [instance, ...crds])).filter((fault) => fault.includes('unknown-field'));
    const guesses = ['warning unknown-field /spec/tier', 'warning unknown-field /spec/size'];
    expect(await unknown()).toEqual(guesses);
    expect(await unknown(crdOf(open))).toEqual(guesses);
    expect(await unknown(crdOf(closed))).toEqual(['error unknown-field /spec/size']);
  });

  test("a bundle's CSV passes through OLM's Go types, and a cluster's does not", async () => {
    const loose = (metadata) =>
      withSpec(managerCsv({ requests: { cpu: 0.5 } }, metadata), {
        displayName: null,
        icon: [{ mediatype: 'image/png' }],
        skipRange: '<1',
      });
    expect(faultsOf(await ask('/v1/check', loose(BUNDLE)))).toEqual(['warning unknown-field /spec/skipRange']);
    expect((await ask('/v1/check', loose({}))).summary.error).toBe(4);
    expect(faultsOf(await ask('/v1/check', withSpec(managerCsv({}, BUNDLE), { keywords: 'a' })))).toEqual([
      'error invalid-field /spec/keywords',
    ]);
  });
});

describe("the objects in a profile's Secrets", () => {
  const bodyOf = (...objects) => [profile('client'), secret({ a: yamlOf(...objects) })];

  test.each([
    ['/v1/check', bodyOf],
    [PROFILES, bodyOf],
    [`${BUILD}?name=edge`, (...objects) => yamlOf(...objects)],
  ])('%s judges them, by the CRDs beside them too, and quotes no value', async (route, make) => {
    const rules = [{ rule: 'self == "a"', messageExpression: '"not " + self' }];
    const objects = [
      badPod,
      pod({ resources: { limits: { memory: '777MB' } } }, 'b'),
      gadget('canary'),
      gadgetCrd({ type: 'string', 'x-kubernetes-validations': rules }),
    ];
    const { findings, ok } = await ask(route, make(...objects));
    expect(ok).toBe(false);
    expect(findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule)).toEqual([
      'invalid-field',
      'invalid-field',
      'schema-rule',
    ]);
    expect(JSON.stringify(findings)).not.toMatch(/canary|777/);
  });

  test('the profile stays ready, and a wrong name is told once', async () => {
    const report = await ask(PROFILES, bodyOf(badPod, pod({}, 'Upper')));
    expect(report.results[0].ready).toBe(true);
    expect(
      rulesOf(report)
        .filter((rule) => /invalid|name/.test(rule))
        .sort(),
    ).toEqual(['invalid-field', 'profile-object-name']);
  });

  test('a misspelt placeholder stays in the name, which the cluster refuses', async () => {
    for (const route of ['/v1/check', PROFILES]) {
      const report = await ask(route, bodyOf(pod({}, '{{ .Clustername }}-web')));
      expect(faultsOf(report).filter((fault) => fault.startsWith('error'))).toEqual([
        'error profile-object-name /stringData/a',
      ]);
    }
  });

  test('a kind with no schema is told once, until its CRD is sent', async () => {
    const notes = async (...crds) =>
      findingsOf(
        await ask(PROFILES, [...bodyOf(gadget(1), gadget(1, 'two'), pod()), ...crds]),
        'profile-kind-unchecked',
      );
    expect(await notes()).toMatchObject([{ message: expect.stringContaining('Gadget') }]);
    expect(await notes(upTo(1))).toEqual([]);
  });

  test('a kind with no schema still has metadata', async () => {
    const labelled = { ...gadget(1), metadata: { name: 'a', labels: { version: 1 } } };
    expect(findingsOf(await ask(PROFILES, bodyOf(labelled)), 'invalid-field')).toHaveLength(1);
  });

  test("those of the site context are judged unmasked, and never by a caller's schema", async () => {
    const inner = manifest('v1', 'Secret', { name: 'db' }, { data: { password: 'YQ==' } });
    const site = withContext(file('secret.yaml', secret({ a: yamlOf(inner, gadget(2), badPod) })));
    for (const route of ['/v1/check', PROFILES]) {
      const errors = findingsOf(await site.ask(route, [profile('client'), upTo(1)]), 'invalid-field');
      expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining('imagePullPolicy')]);
    }
  });
});
