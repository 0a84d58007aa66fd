import { cacheText, configText } from '../support/texts.js';
import { at, fixesOf } from './support.js';

const cache = (part) => at(cacheText(), part);
const labelled = (label) => cache('  namespace')(`  labels: {a: ${label}}\n  namespace`);

export default [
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
