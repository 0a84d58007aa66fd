import { fixesOf } from './support.js';

const API = 'apiVersion: ops.shturval.tech/v1beta2';
const config = (spec) => `${API}\nkind: ShturvalServiceConfig\nmetadata: {name: web}\nspec: {${spec}}\n---\n`;
const patch = (spec, metadata = 'name: mine') =>
  `${API}\nkind: ShturvalServicePatch\nmetadata: {${metadata}}\nspec:\n  shturvalServiceConfigName: web\n  ${spec}\n---\n`;

const BASE = config('chart: web, customvalues: {hosts: [a], port: 1, password: hunter2}');
const values = (lines) => BASE + patch(`patchOrder: 10001\n  customvalues:\n    ${lines}`);
const asText = (lines) => BASE + patch(`patchOrder: 10001\n  customvalues: |\n    # Ours.\n    ${lines}`);
const against = (other) => (order) => BASE + other + patch(`${order}\n  customvalues: {port: 3}`);
const SYSTEM = patch(
  'patchOrder: 10000\n  customvalues: {port: 2}',
  'name: system, labels: {generated-by: cluster-manager}',
);

const schema = { properties: { replicas: { type: 'integer' }, tag: { type: 'string' }, pull: { enum: ['Always'] } } };
const CHART = Object.entries({
  'Chart.yaml': 'name: web\nversion: 1.0.0',
  'values.yaml': 'image: {tag: a}\nnodes: {zone: a}\nreplicaCount: 1',
  'values.schema.json': JSON.stringify(schema),
  'charts/db/Chart.yaml': 'name: db',
  'charts/db/values.yaml': 'retention: 7d',
}).map(([name, content]) => ({ name: `web/${name}`, content }));
const withChart = (cases) => cases.map((each) => ({ ...each, beside: CHART }));

export default [
  ...fixesOf('ssp-list-replaced', values, [['unsafe', 'hosts: [b]', 'hosts: [a, b]']]),
  ...fixesOf('ssp-cannot-delete', values, [['unsafe', 'a: 1\n    port: null', 'a: 1']]),
  ...fixesOf('ssp-large-number', asText, [['unsafe', 'limit: 5000000', 'limit: "5000000"']]),
  ...fixesOf('ssp-shadowed-by-system', against(SYSTEM), [['unsafe', 'patchOrder: 5', 'patchOrder: 10001']]),
  ...fixesOf('ssp-unpredictable-conflict', against(patch('patchOrder: 5\n  customvalues: {port: 2}', 'name: a')), [
    ['unsafe', 'patchOrder: 5', 'patchOrder: 6'],
  ]),
  ...fixesOf('ssp-manual-mode', (mode) => config(mode) + patch('patchOrder: 1'), [
    ['unsafe', 'mode: manual', 'mode: auto'],
  ]),
  ...fixesOf('ssp-service-not-found', (name) => BASE + patch('patchOrder: 1').replace('Name: web', name), [
    ['safe', 'Name: Web', 'Name: web'],
  ]),
  ...withChart([
    ...fixesOf('ssp-unknown-chart-key', asText, [
      ['safe', 'replicacount: 2', 'replicaCount: 2'],
      ['unsafe', 'replicaCont: 2', 'replicaCount: 2'],
      ['unsafe', 'a: 1\n    image.tag: b', 'a: 1\n    image:\n      tag: b'],
      ['unsafe', 'a: 1\n    retention: 1d', 'a: 1\n    db:\n      retention: 1d'],
    ]),
    ...fixesOf('ssp-empty-map', values, [['unsafe', 'nodes: {}', 'nodes:\n      zone: null']]),
    ...fixesOf('ssp-chart-schema', values, [
      ['safe', 'replicas: "2"', 'replicas: 2'],
      ['safe', 'tag: 1.10', 'tag: "1.10"'],
      ['safe', 'pull: always', 'pull: Always'],
    ]),
  ]),
];
