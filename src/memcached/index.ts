import type { CheckedManifest, Domain, Input } from '../core/operation.js';
import { assess } from './assess.js';
import { Classes } from './class/classes.js';
import { checkHistory, instancesUnderChangedClasses } from './class/history.js';
import { classNameOf } from './instance.js';
import { memcachedOptions } from './options.js';
import { memcachedRules } from './rules.js';
import { memcachedValidate } from './validate.js';
import { MEMCACHED, MEMCACHED_CLASS } from './values.js';

function* checkMemcached(input: Input): Generator<CheckedManifest> {
  const classes = new Classes(input);
  checkHistory(input);
  for (const manifest of input.manifests.ofKind(MEMCACHED_CLASS)) yield { manifest };
  for (const manifest of [...input.manifests.ofKind(MEMCACHED), ...instancesUnderChangedClasses(input)]) {
    yield { manifest, pending: assess(manifest, classNameOf(manifest), classes, input).verdict === 'pending' };
  }
}

export const memcached = {
  kinds: [MEMCACHED, MEMCACHED_CLASS],
  rules: memcachedRules,
  operations: [memcachedValidate, memcachedOptions],
  check: checkMemcached,
  // An instance that waited for its class may turn out wrong, which is no fault of the class.
  onlyWarns: ({ rule, resource }, { kind }) =>
    kind === MEMCACHED_CLASS.kind && resource?.kind === MEMCACHED.kind && rule !== 'class-in-use',
} as const satisfies Domain;
