import { readdirSync } from 'node:fs';
import yaml from 'js-yaml';
import { exampleEnvelope, OPERATIONS } from '../../src/pipeline/index.js';
import * as cluster from '../olm/cluster-builders.js';
import * as bulk from '../support/bulk.js';
import { yamlOf } from '../support/manifests.js';
import { readShared, sharedPath } from '../support/shared.js';
import { cacheText, stream } from '../support/texts.js';
import { nextSerial } from './timing.js';

export const PATCH = '/v1/csv/patch?container=manager&requests=cpu=400m';
export const VALIDATE = '/v1/memcached/validate';
export const ALL_KINDS = '/v1/check?allKinds=true';
export const ALL_KINDS_WORK = 'Check 3,000 Deployments with `allKinds`';

export const kastenCsv = readShared('corpus/csv/k10-kasten-operator-rhmp.9.0.1.yaml');

export const vendorExample = (name) => readShared(`vendor-docs/examples/${name}.yaml`).replace(/\n?$/, '\n');

const ownExample = (id) =>
  stream(...exampleEnvelope(OPERATIONS.find((each) => each.id === id)).files.map(({ content }) => content));

const serviceConfigs = readdirSync(sharedPath('corpus/shturval'))
  .filter((name) => name.startsWith('ssc-'))
  .map((name) => readShared(`corpus/shturval/${name}`).replace(/\n?$/, '\n'));

/** What people send to each main route. */
export const REAL_INPUTS = [
  [PATCH, kastenCsv],
  ['/v1/ssp/merge', stream(...serviceConfigs, vendorExample('ssp-v1beta2'))],
  [VALIDATE, stream(vendorExample('class-production'), ownExample('memcachedValidate'))],
  [
    '/v1/cluster-profiles/check',
    stream(...['profile-client', 'profile-platform', 'secret-for-profile'].map(vendorExample)),
  ],
];

/** Each needs a suggestion of its own. */
export const misfitsText = (count) =>
  stream(
    ...bulk.many(count, (index) =>
      cacheText({ name: `cache-${index}`, cores: 99 }).replace('512Mi', `${100 + index}Mi`),
    ),
  );

/** A small body whose CEL rule takes most of the steps that a request may have. */
export function smallHeavyText() {
  const list = `[${bulk.many(25, String)}]`;
  const rule = `${list}.all(a, ${list}.all(b, ${list}.all(c, a + b + c >= 0)))`;
  const caches = bulk.many(15, (index) => bulk.cache(`cache-${index}`, 'slow', 2, `${256 + index}Mi`));
  return yamlOf(bulk.cacheClass('slow', { validations: [{ rule, message: 'Never shown' }] }), ...caches);
}

/** Kasten's CSV as the API server sends it when OLM creates it. */
export function kastenReview() {
  const csv = yaml.load(kastenCsv);
  const object = { ...csv, metadata: { ...csv.metadata, namespace: 'kasten-io' } };
  const request = { uid: 'SERIAL', operation: 'CREATE', namespace: 'kasten-io', object };
  const text = JSON.stringify({ apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', request });
  return () => text.replace('SERIAL', String(nextSerial()));
}

const csvs = (count) =>
  yamlOf(
    ...bulk.many(count, (index) =>
      bulk.csv(`operator-${index}`, [
        bulk.deployment('main', [bulk.container('proxy', 10), bulk.container('manager', 50)]),
      ]),
    ),
  );

/** A CSV in a namespace of its own, with a Deployment, a Pod and a sample of use for each of its deployments. */
function running(csv, index) {
  const workloads = csv.spec.install.spec.deployments.flatMap((entry) => {
    const usages = entry.spec.template.spec.containers.map(({ name }) => [name, ['3141592n']]);
    return [
      cluster.deploymentOf(entry, { labels: { 'olm.owner': csv.metadata.name } }),
      cluster.podOf(entry, { phase: 'Running' }),
      cluster.sample(entry.name, Object.fromEntries(usages)),
    ];
  });
  const placed = (each) => ({ ...each, metadata: { ...each.metadata, namespace: `operator-${index}` } });
  return [{ ...csv, status: { phase: 'Succeeded' } }, ...workloads].map(placed);
}

const dumpOf = (csvs) =>
  yaml.dump(
    { apiVersion: 'v1', kind: 'List', items: csvs.flatMap(running) },
    { noRefs: true, noArrayIndent: true, lineWidth: -1 },
  );

export const corpusDump = () =>
  dumpOf(
    readdirSync(sharedPath('corpus/csv'))
      .filter((name) => name.endsWith('.yaml'))
      .map((name) => yaml.load(readShared(`corpus/csv/${name}`), { json: true, schema: yaml.CORE_SCHEMA })),
  );

const operators = (count) =>
  dumpOf(
    bulk.many(count, (index) =>
      bulk.csv(`operator-${index}`, [
        bulk.deployment('controller-manager', [bulk.container('proxy', 2), bulk.container('manager', 10)]),
      ]),
    ),
  );

const settings = (count) => ({ settings: bulk.numberedMap(count, (index) => `value of setting ${index}`) });

const services = (count) =>
  yamlOf(
    ...bulk
      .many(count, (index) => [
        bulk.serviceConfig(`service-${index}`, settings(40)),
        bulk.servicePatch(`tuning-${index}`, `service-${index}`, 10_100, settings(20)),
      ])
      .flat(),
  );

const secrets = (count) =>
  yamlOf(
    bulk.profile('edge', 'a'),
    ...bulk.many(count, (index) => bulk.secret(`extra-${index}`, 'a', bulk.configMapText(`map-${index}`, 20))),
  );

const repository = (tenths) =>
  stream(csvs(15 * tenths), services(25 * tenths), bulk.cachesText(300 * tenths), secrets(100 * tenths));

/** Each makes that many tenths of an input near the limit on bytes, on nodes or on the reply. */
export const SCALABLE_INPUTS = [
  [PATCH, (tenths) => csvs(60 * tenths)],
  ['/v1/csv/inventory', (tenths) => operators(60 * tenths)],
  ['/v1/ssp/merge', (tenths) => services(120 * tenths)],
  [VALIDATE, (tenths) => bulk.cachesText(1400 * tenths)],
  ['/v1/cluster-profiles/check', (tenths) => secrets(400 * tenths)],
  ['/v1/check', repository],
];
