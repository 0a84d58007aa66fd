// Small kinds that set up a cluster: Namespaces, PriorityClasses, RuntimeClasses, Leases and APIServices.

import type { Json } from '../json.js';
import { dns1035LabelFault, dnsLabelFault, dnsSubdomainFault } from '../names.js';
import type { Fields } from './fields.js';
import { validateLabels } from './labels.js';
import { domainFinalizerFault } from './metadata.js';
import { tolerationKey, validateTolerations } from './pod/placement.js';
import { preemptionFault } from './pod/spec.js';
import { containerResourceFault, validateAmounts } from './resources.js';
import { MAX_PORT } from './texts.js';

const MAX_USER_PRIORITY = 1_000_000_000;
const SYSTEM_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

export function validateNamespace(namespace: Fields, isNew: boolean): void {
  if (isNew) namespace.struct('spec').checkEach('finalizers', domainFinalizerFault);
}

export function validatePriorityClass(priorityClass: Fields): void {
  const metadata = priorityClass.struct('metadata');
  const value = priorityClass.number('value') ?? 0;
  if (!metadata.text('name').startsWith('system-')) {
    if (value > MAX_USER_PRIORITY) priorityClass.invalid('value', `must be at most ${MAX_USER_PRIORITY}`);
  } else if (SYSTEM_PRIORITIES.get(metadata.text('name')) !== value || priorityClass.filled('globalDefault')) {
    metadata.invalid('name', `must not start with "system-", which is kept for Kubernetes' own two classes`);
  }
  priorityClass.checkIfSet('preemptionPolicy', preemptionFault);
}

export function validateRuntimeClass(runtimeClass: Fields): void {
  runtimeClass.require('handler', dnsLabelFault);
  validateAmounts(runtimeClass.child('overhead')?.child('podFixed'), containerResourceFault);
  const scheduling = runtimeClass.struct('scheduling');
  validateLabels(scheduling.child('nodeSelector'));
  validateTolerations(scheduling);
  const seen = new Set<Json>();
  for (const toleration of scheduling.items('tolerations')) toleration.unique([], seen, tolerationKey(toleration));
}

export function validateLease(lease: Fields): void {
  lease.child('spec')?.range('leaseDurationSeconds', 1);
  lease.child('spec')?.range('leaseTransitions', 0);
}

export function validateApiService(apiService: Fields): void {
  const spec = apiService.struct('spec');
  const version = spec.require('version', dns1035LabelFault);
  const group = version === 'v1' ? spec.check('group', dnsSubdomainFault) : spec.require('group', dnsSubdomainFault);
  const metadata = apiService.struct('metadata');
  if (metadata.text('name') !== `${version}.${group}`) {
    metadata.invalid('name', 'must be spec.version, "." and spec.group');
  }
  spec.requireRange('groupPriorityMinimum', 1, 20_000);
  spec.requireRange('versionPriority', 1, 1000);
  const service = spec.child('service');
  service?.require('namespace');
  service?.require('name');
  service?.range('port', 1, MAX_PORT);
  const trust = ['caBundle', 'insecureSkipTLSVerify'].filter((key) => spec.filled(key));
  if (service) spec.atMostOne(trust);
  else for (const key of trust) spec.forbidden(key, 'needs a service');
}
