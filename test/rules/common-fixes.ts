import { cacheText, configText, podText } from '../support/texts.js';
import { at, fixesOf } from './support.js';

const cache = (part) => at(cacheText(), part);
const labelled = (label) => cache('  namespace')(`  labels: {a: ${label}}\n  namespace`);

const ALL = 'allKinds=true';
const container = (lines) => `${podText}spec:\n  containers:\n  - name: a\n    image: a\n    ${lines}\n`;
const budget = (selector) => (version) =>
  `apiVersion: ${version}\nkind: PodDisruptionBudget\nmetadata: {name: a}\nspec: {selector: ${selector}}\n`;

export default [
  ...fixesOf(
    'invalid-field',
    container,
    [
      ['safe', 'env: [{name: A, value: 8080}]', 'env: [{name: A, value: "8080"}]'],
      ['safe', 'ports: [{containerPort: "80"}]', 'ports: [{containerPort: 80}]'],
      ['safe', 'imagePullPolicy: always', 'imagePullPolicy: Always'],
      ['safe', 'resources: {limits: {memory: 1gi}}', 'resources: {limits: {memory: 1Gi}}'],
      ['safe', 'resources: {limits: {CPU: 1}}', 'resources: {limits: {cpu: 1}}'],
      [
        'unsafe',
        'resources: {limits: {cpu: 1}, requests: {cpu: 2}}',
        'resources: {limits: {cpu: 2}, requests: {cpu: 2}}',
      ],
    ],
    ALL,
  ),
  ...fixesOf(
    'unknown-field',
    container,
    [
      ['safe', 'workingdir: /a # why', 'workingDir: /a # why'],
      ['unsafe', 'limits:\n      cpu: 1 # why', 'resources:\n      limits:\n        cpu: 1 # why'],
    ],
    ALL,
  ),
  ...fixesOf('api-not-served', budget('{matchLabels: {a: b}}'), [['safe', 'policy/v1beta1', 'policy/v1']], ALL),
  ...fixesOf('api-not-served', budget('{}'), [['unsafe', 'policy/v1beta1', 'policy/v1']], ALL),
  ...fixesOf('invalid-field', labelled, [
    ['safe', '1.10', '"1.10"'],
    ['safe', 'yes', '"yes"'],
    ['safe', '0755', '"0755"'],
  ]),
  ...fixesOf('invalid-field', cache('512Mi'), [
    ['safe', '512mi', '512Mi'],
    ['unsafe', '512MB', '512Mi'],
  ]),
  ...fixesOf('invalid-field', cache('cores: 2'), [['safe', 'cores: "2"', 'cores: 2']]),
  ...fixesOf('invalid-field', cache('name: cache'), [['unsafe', 'name: Cache', 'name: cache']]),
  ...fixesOf('invalid-field', cache('  instance:'), [
    ['safe', '  type: standalone\n  instance:', '  type: Standalone\n  instance:'],
  ]),
  ...fixesOf('unknown-field', cache('memcachedClassName'), [
    ['safe', 'memcachedClassname', 'memcachedClassName'],
    ['unsafe', 'memcacheClassName', 'memcachedClassName'],
  ]),
  ...fixesOf('unknown-kind', cache('kind: Memcached'), [['safe', 'kind: memcached', 'kind: Memcached']]),
  ...fixesOf('unknown-kind', cache('deckhouse.io'), [['unsafe', 'dekhouse.io', 'deckhouse.io']]),
  ...fixesOf('imprecise-integer', configText, [['unsafe', 'a: 9007199254740993', 'a: "9007199254740993"']]),
];
