// Small requests that ask for much work or a huge reply. Each gets a refusal that names a limit, or an error.
import { expect, test } from 'vitest';
import * as bulk from '../support/bulk.js';
import { manifest, yamlOf } from '../support/manifests.js';
import { CHECK, configText, MERGE, VALIDATE } from '../support/texts.js';
import { useSmallServer } from './support.js';

const post = useSmallServer();
const { many, numberedMap, cache, cacheClass, serviceConfig, servicePatch, profile, secret } = bulk;

const PATCH = '/v1/csv/patch?container=*&requests=cpu=400m';
const PROFILES = '/v1/cluster-profiles/check';

/** The limit that refused a request, or the rules of its findings. */
const endingOf = ({ status, body }) => (status === 413 ? body.detail : body.findings.map(({ rule }) => rule));

const withRule = (rule, count = 1) => [
  cacheClass('a', { validations: [{ message: 'no', rule }] }),
  ...many(count, (index) => cache(`c${index}`, 'a', 2, `${1000 + index}Mi`)),
];
const nested = (depth, inner) =>
  many(depth, (level) => `[${many(50, String)}].all(v${level}, `).join('') + inner + ')'.repeat(depth);
const doubled = (start) => `[${start}]${'.map(v, v + v)'.repeat(40)}.size() > 0`;

function simulated(expression) {
  const patchesJson6902 = `- {op: add, path: /metadata/labels, value: {a: "{{ ${expression} }}"}}`;
  const match = { any: [{ resources: { kinds: ['ClusterServiceVersion'] } }] };
  const spec = { rules: [{ name: 'grow', match, mutate: { patchesJson6902 } }] };
  return [
    manifest('kyverno.io/v1', 'ClusterPolicy', { name: 'grow' }, { spec }),
    bulk.csv('a', [bulk.deployment('a', [bulk.container('a')])]),
  ];
}

const nodeSelectorTerms = many(1500, (index) => ({ matchExpressions: [{ key: `k${index}`, operator: 'Exists' }] }));
const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
const longName = (index) => `${'a'.repeat(200)}${index}`;

test.each([
  ['nested CEL comprehensions', 'memcached-rule-error', VALIDATE, () => withRule(nested(6, 'true'))],
  [
    'a costly rule on many instances',
    'steps of work',
    VALIDATE,
    () => withRule(nested(2, 'instance.memory.size > 0'), 5000),
  ],
  ['string growth in CEL', 'memcached-rule-error', VALIDATE, () => withRule(doubled('"ab"'))],
  ['list growth in CEL', 'memcached-rule-error', VALIDATE, () => withRule(doubled('[1]'))],
  ['a costly pattern', 'class-rule-invalid', VALIDATE, () => withRule('"a".matches("((a{100}){100}){100}")')],
  [
    'many missing fields',
    'checked fields',
    CHECK,
    () => many(15, (n) => cache(`c${n}`, 'a', 2, '1Gi', { topologySpreadConstraints: many(24_000, () => ({})) })),
  ],
  ['a huge exponent', 'invalid-field', VALIDATE, () => cache('c', 'default', 2, '1e100000000')],
  [
    'affinity terms by affinity terms',
    'bytes in a reply',
    VALIDATE,
    () => [cacheClass('a', { affinity }), cache('c', 'a', 2, '1Gi', { affinity })],
  ],
  [
    'classes by instances',
    'memcached-sizing',
    VALIDATE,
    () => many(3000, (n) => [cacheClass(`k${n}`), cache(`c${n}`, `k${n}`, 5 + n)]).flat(),
  ],
  [
    'profiles by Secrets',
    'bytes in a reply',
    PROFILES,
    () => many(2000, (n) => [profile(`p${n}`, 'a'), secret(`s${n}`, 'a', bulk.configMapText(`m${n}`))]).flat(),
  ],
  [
    'costly globs',
    'steps of work',
    CHECK,
    () => ({
      exclude: many(5000, (n) => `**/${'*a'.repeat(30)}${n}`),
      files: many(2000, (n) => ({ name: `${longName(n)}/a.yaml`, content: 'a: 1' })),
    }),
  ],
])('%s ends with: %s', async (_, ending, path, make) => {
  expect(endingOf(await post(path, make()))).toContain(ending);
});

test.each([
  ['string', 'steps of work', `'ab'${" | join('', [@, @])".repeat(40)}`],
  ['list', 'policy-not-evaluated', `[@]${' | [@, @][]'.repeat(40)} | length(@)`],
  ['shared list', 'policy-not-evaluated', `@${' | [@, @]'.repeat(40)} | to_string(@)`],
])('%s growth in JMESPath ends with: %s', async (_, ending, expression) => {
  expect(endingOf(await post('/v1/csv/simulate', simulated(expression)))).toContain(ending);
});

test.each([
  [
    'patches by leaves',
    'ssp-unpredictable-conflict',
    MERGE,
    () => [
      serviceConfig('web', numberedMap(20_000)),
      ...many(5000, (n) => servicePatch(`p${n}`, 'web', null, { key1: n })),
    ],
  ],
  [
    'near-miss names by names',
    'ssp-service-not-found',
    MERGE,
    () => many(3000, (n) => [serviceConfig(longName(n), {}), servicePatch(`p${n}`, `${longName(n)}x`, 1, {})]).flat(),
  ],
  [
    'CSVs by Subscriptions',
    'csv-subscription-simpler',
    PATCH,
    () =>
      many(3000, (n) => [
        bulk.csv(`a${n}`, [bulk.deployment('a', [bulk.container('a')])]),
        bulk.subscription(`b${n}`),
      ]).flat(),
  ],
  [
    'containers by settings',
    'steps of work',
    '/v1/csv/inspect?include=deployments',
    () => [
      bulk.csv('a', [
        bulk.deployment(
          'a',
          many(1500, (n) => bulk.container(`c${n}`)),
        ),
      ]),
      bulk.subscription('a', { env: bulk.container('a', 5000).env }),
    ],
  ],
])('%s ends with: %s', async (_, ending, path, make) => {
  expect(endingOf(await post(path, make()))).toContain(ending);
});

test('YAML inside a Secret inside a Secret is read, and charged at each level', async () => {
  const inSecrets = (depth, text) =>
    depth === 0 ? text : yamlOf(profile('edge', 'a'), secret('inner', 'a', inSecrets(depth - 1, text)));
  const { body } = await post(CHECK, inSecrets(2, yamlOf(cache('c', 'default', 99))));
  expect(body.findings.map(({ rule }) => rule)).toContain('memcached-sizing');
  expect((await post(CHECK, inSecrets(40, `# ${'x'.repeat(1_000_000)}\n`))).body.detail).toMatch(/limit of \d/);
});

test('a CSV of 1.3 MB is patched', async () => {
  const deployments = many(20, (n) => bulk.deployment(`d${n}`, [bulk.container('manager', 700)]));
  const text = yamlOf(bulk.csv('large', deployments));
  expect(text.length).toBeGreaterThan(1_300_000);
  const { body } = await post(`${PATCH}&include=patchedManifest,patchedYaml`, text);
  expect(body.results[0].changes).toHaveLength(20);
});

test.each([VALIDATE, CHECK])('%s judges 10,000 instances', async (path) => {
  const { body } = await post(path, bulk.cachesText(10_000));
  expect([body.results.length, body.summary.error]).toEqual([10_000, 2000]);
});

test('20,000 keys in one map are merged', async () => {
  const { body } = await post(
    MERGE,
    yamlOf(serviceConfig('web', numberedMap(20_000)), servicePatch('p', 'web', 1, numberedMap(20_000))),
  );
  expect(body.results[0].provenance).toHaveLength(20_000);
});

const deep = (inner) => `${'{a: '.repeat(90)}${inner}${'}'.repeat(90)}`;

test.each([
  ['many short values deep inside', deep(`[${'1,'.repeat(300_000)}]`)],
  ['many keys deep inside', deep(`{${many(35_000, (index) => `k${index}: 1`)}}`)],
  ['a string of very many lines', `"${'x\\n'.repeat(1_300_000)}"`],
  ['a long string that needs quotes', `"- ${'x'.repeat(4_000_000)}"`],
])('%s can be written as YAML and as text', async (_, value) => {
  for (const format of ['yaml', 'text']) {
    expect((await post(`${MERGE}?format=${format}`, configText(`a: ${value}`))).status).toBe(200);
  }
});
