import { cache, cacheClass, OPTIONS, policy, ruled, zoned } from '../memcached/support.js';
import { VALIDATE } from '../support/texts.js';

const sending = (body) => ({ path: VALIDATE, body });
const pair = (classSpec, instanceSpec) => sending([cacheClass(classSpec), cache(instanceSpec)]);

export default {
  'memcached-sizing': pair({}, { cores: 5 }),
  'memcached-override': pair({}, { configuration: { lockMemory: true } }),
  'memcached-topology': pair({}, { group: { size: 2, topology: 'Zonal' } }),
  'memcached-rule': pair(ruled('instance.cpu.cores > 2')),
  'memcached-rule-error': pair(ruled('1 / (instance.cpu.cores - 2) == 1')),
  'memcached-will-not-start': pair({}, { configuration: { maxItemSize: '1M' } }),
  'memcached-few-connections': pair({ configuration: { threads: 5, maxConnections: 30 } }),
  'memcached-class-not-found': sending(cache()),
  'memcached-class-broken': pair({ sizingPolicies: [] }),
  'memcached-class-omitted': sending(cache({ memcachedClassName: undefined })),
  'memcached-built-in-class': sending(cache({ memcachedClassName: 'default' })),
  'memcached-fraction-omitted': sending(cache({ memcachedClassName: 'default' })),
  'memcached-no-choice': { path: OPTIONS, body: { given: { instance: { cpu: { cores: 99 } } } } },
  'memcached-no-headroom': pair(),
  'memcached-lock-memory': pair({ configuration: { lockMemory: true } }),
  'memcached-group-mismatch': pair({}, { type: 'Standalone', group: { size: 2 } }),
  'memcached-unschedulable': pair({ nodeSelector: { pool: 'a' } }, { nodeSelector: { pool: 'b' } }),
  'memcached-placement-dropped': pair({}, { group: { size: 2, topology: 'Ignored' }, nodeSelector: { pool: 'b' } }),
  'class-cores-overlap': pair({ sizingPolicies: [policy(1, 4), policy(4, 8)] }),
  'class-default-topology': pair({ topology: { allowedTopologies: ['Ignored'], defaultTopology: 'Zonal' } }),
  'class-rule-invalid': pair(ruled('instance.cpu.cores <')),
  'class-rule-unsupported': pair(ruled('"%e".format([1.0]) != ""')),
  'class-topology-unusable': pair(zoned(['a'])),
  'class-policy-unsatisfiable': pair({ sizingPolicies: [policy(1, 4, { min: '1Gi', max: '3Gi', step: '4Gi' })] }),
  'class-safety-rules-missing': pair(),
  'class-immutable': sending({ previous: [cacheClass()], manifests: [cacheClass({ overridableConfiguration: [] })] }),
  'class-in-use': sending({ previous: [cacheClass()], manifests: [cache()] }),
};
