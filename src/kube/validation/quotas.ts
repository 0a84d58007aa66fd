// ResourceQuotas and LimitRanges.

import type { Json } from '../json.js';
import { labelKeyFault } from '../names.js';
import type { Fields } from './fields.js';
import { checkKey, checkValueCount } from './labels.js';
import {
  COMPUTE_RESOURCES,
  COUNTED_OBJECTS,
  canOvercommit,
  containerResourceFault,
  isHugePages,
  millisOf,
  validateAmounts,
} from './resources.js';
import { oneOf } from './texts.js';

const withSections = (names: string[]): string[] =>
  names.flatMap((name) => [name, `requests.${name}`, `limits.${name}`]);

const QUOTA_RESOURCES = [...withSections(COMPUTE_RESOURCES), ...COUNTED_OBJECTS, 'requests.storage'];
const POD_RESOURCES = [...withSections(['cpu', 'memory']), 'pods'];
const POD_SCOPES = ['Terminating', 'NotTerminating', 'BestEffort', 'NotBestEffort', 'CrossNamespacePodAffinity'];

/** What a quota with that scope can limit, of Kubernetes' own resources. */
function trackedBy(scope: Json): readonly string[] {
  if (scope === 'BestEffort') return ['pods'];
  return scope === 'VolumeAttributesClass' ? ['persistentvolumeclaims', 'requests.storage'] : POD_RESOURCES;
}

const scopeFault = oneOf(...POD_SCOPES, 'PriorityClass', 'VolumeAttributesClass');
const operatorFault = oneOf('In', 'NotIn', 'Exists', 'DoesNotExist');
const existsFault = oneOf('Exists');
const limitTypeFault = oneOf('Pod', 'Container', 'PersistentVolumeClaim');

function isQuotaResource(name: string): boolean {
  return QUOTA_RESOURCES.includes(name) || isHugePages(name.replace(/^requests\./, ''));
}

function quotaResourceFault(name: string): string | undefined {
  if (name.includes('/') || isQuotaResource(name)) return labelKeyFault(name);
  return 'must be a resource such as requests.cpu or pods, or a name with "/", such as count/deployments.apps';
}

function checkScopes(owner: Fields, key: string, scopes: ReadonlySet<Json>, resources: readonly string[]): void {
  if (['BestEffort', 'Terminating'].some((scope) => scopes.has(scope) && scopes.has(`Not${scope}`))) {
    owner.forbidden(key, 'must not have a scope together with its opposite');
  }
  if ([...scopes].some((scope) => resources.some((name) => !trackedBy(scope).includes(name)))) {
    owner.forbidden(key, 'has a scope that does not apply to all of the resources in hard');
  }
}

export function validateResourceQuota(quota: Fields): void {
  const spec = quota.struct('spec');
  const resources = [...validateAmounts(spec.child('hard'), quotaResourceFault).keys()].filter(isQuotaResource);
  checkScopes(spec, 'scopes', new Set(spec.checkEach('scopes', scopeFault)), resources);
  const selector = spec.struct('scopeSelector');
  const scopes = new Set<Json>();
  for (const requirement of selector.items('matchExpressions')) {
    const scope = requirement.require('scopeName', scopeFault);
    scopes.add(scope);
    checkValueCount(
      requirement,
      requirement.require('operator', POD_SCOPES.includes(scope) ? existsFault : operatorFault),
    );
  }
  checkScopes(selector, 'matchExpressions', scopes, resources);
}

const BOUNDS = ['min', 'defaultRequest', 'default', 'max'] as const;

function validateLimit(limit: Fields, name: string, isContainer: boolean): void {
  const stated = BOUNDS.map((bound) => ({ bound, millis: millisOf(limit.child(bound), name) }));
  const [min, request, fallback, max] = stated.map(({ millis }) => millis);
  // Each of the four that is stated must be at least the one before it.
  const rising = stated.flatMap(({ bound, millis }) => (millis === undefined ? [] : [{ bound, millis }]));
  for (const [index, { bound, millis }] of rising.entries()) {
    const next = rising[index + 1];
    if (next && millis > next.millis) limit.struct(bound).invalid(name, `must not be above ${next.bound}`);
  }
  const ratios = limit.struct('maxLimitRequestRatio');
  const ratio = millisOf(ratios, name);
  if (ratio !== undefined && ratio < 1000n) ratios.invalid(name, 'must be at least 1');
  else if (ratio && min && max !== undefined && ratio * min > max * 1000n) {
    ratios.invalid(name, 'must not be above max divided by min');
  }
  const defaultLimit = fallback ?? (isContainer ? max : undefined);
  if (!canOvercommit(name) && request !== undefined && request !== (defaultLimit ?? request)) {
    limit.struct('defaultRequest').invalid(name, 'must equal default, since that resource cannot be overcommitted');
  }
}

export function validateLimitRange(range: Fields): void {
  const types = new Set<Json>();
  for (const limit of range.struct('spec').items('limits')) {
    const type = limit.require('type', (text) => (text.includes('/') ? labelKeyFault(text) : limitTypeFault(text)));
    limit.unique('type', types, type);
    const ofPods = type === 'Pod' || type === 'Container';
    const names = new Set<string>();
    for (const amounts of [...BOUNDS, 'maxLimitRequestRatio'].map((bound) => limit.struct(bound))) {
      for (const name of amounts.keys()) {
        names.add(name);
        if (ofPods || name !== 'storage') checkKey(amounts, name, ofPods ? containerResourceFault : quotaResourceFault);
      }
    }
    for (const name of names) validateLimit(limit, name, type === 'Container');
    for (const key of type === 'Pod' ? ['default', 'defaultRequest'] : []) {
      if (limit.struct(key).keys().length > 0) limit.forbidden(key, 'must not be set when the type is Pod');
    }
    if (type === 'PersistentVolumeClaim' && !['min', 'max'].some((bound) => 'storage' in limit.struct(bound).value)) {
      limit.required([], 'needs min.storage or max.storage when the type is PersistentVolumeClaim');
    }
  }
}
