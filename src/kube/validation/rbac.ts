// Roles and their bindings.

import { dnsSubdomainFault } from '../names.js';
import type { Update } from './changes.js';
import type { Fields } from './fields.js';
import { validateLabelSelector } from './labels.js';
import { oneOf, segmentFault } from './texts.js';

const groupFault = oneOf('rbac.authorization.k8s.io');
const roleKindFault = oneOf('Role', 'ClusterRole');
const clusterRoleKindFault = oneOf('ClusterRole');
const subjectKindFault = oneOf('ServiceAccount', 'User', 'Group');

function validateRules(role: Fields, namespaced: boolean): void {
  for (const rule of role.items('rules')) {
    rule.requireList('verbs');
    if (!rule.filled('nonResourceURLs')) {
      if (!rule.filled('apiGroups')) rule.required('apiGroups', 'must list at least one group; the core group is ""');
      rule.requireList('resources');
    } else if (namespaced) {
      rule.forbidden('nonResourceURLs', 'can only be set in a ClusterRole');
    } else if (rule.filled('apiGroups') || rule.filled('resources') || rule.filled('resourceNames')) {
      rule.forbidden('nonResourceURLs', 'must not be in the same rule as apiGroups, resources or resourceNames');
    }
  }
}

export function validateRole(role: Fields): void {
  validateRules(role, true);
}

export function validateClusterRole(role: Fields): void {
  validateRules(role, false);
  const aggregation = role.child('aggregationRule');
  if (!aggregation) return;
  aggregation.requireList('clusterRoleSelectors');
  for (const selector of aggregation.items('clusterRoleSelectors')) validateLabelSelector(selector);
}

function validateBinding(binding: Fields, namespaced: boolean): void {
  const role = binding.struct('roleRef');
  role.check('apiGroup', groupFault);
  role.require('kind', namespaced ? roleKindFault : clusterRoleKindFault);
  role.require('name', segmentFault);
  for (const subject of binding.items('subjects')) {
    if (subject.require('kind', subjectKindFault) !== 'ServiceAccount') {
      subject.require('name');
      subject.check('apiGroup', groupFault);
      continue;
    }
    subject.require('name', dnsSubdomainFault);
    if (subject.filled('apiGroup')) subject.invalid('apiGroup', 'must be "" for a ServiceAccount');
    if (!namespaced) subject.require('namespace');
  }
}

export function validateRoleBinding(binding: Fields): void {
  validateBinding(binding, true);
}

export function validateClusterRoleBinding(binding: Fields): void {
  validateBinding(binding, false);
}

export function validateBindingUpdate(update: Update): void {
  update.at('roleRef').keep('kind', 'name');
}
