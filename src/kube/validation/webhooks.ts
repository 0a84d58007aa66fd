// Admission webhooks, and the address of any webhook.

import { BOOL } from '../cel/types.js';
import type { Json } from '../json.js';
import { dns1035LabelFault, dnsSubdomainFault, labelKeyFault } from '../names.js';
import { type Declared, requireExpression } from './admission-expressions.js';
import type { Fault, Fields } from './fields.js';
import { validateLabelSelector } from './labels.js';
import { MAX_PORT, notEmptyFault, oneOf } from './texts.js';

const MAX_TIMEOUT_SECONDS = 30;
const MAX_CONDITIONS = 64;

const operationFault = oneOf('*', 'CREATE', 'UPDATE', 'DELETE', 'CONNECT');
const scopeFault = oneOf('*', 'Cluster', 'Namespaced');
const failurePolicyFault = oneOf('Fail', 'Ignore');
const matchPolicyFault = oneOf('Exact', 'Equivalent');
const sideEffectsFault = oneOf('None', 'NoneOnDryRun');
const reinvocationFault = oneOf('Never', 'IfNeeded');

function urlFault(text: string): string | undefined {
  const [, host, rest = ''] = /^https:\/\/([^/?#]*)(.*)$/is.exec(text) ?? [];
  if (!host || !/^(\[[^\]]*\]|[^\s:[\]\\^`{|}%]*)(:\d*)?$/.test(host.replace(/^.*@/s, ''))) {
    return 'must be "https://" and a host, as in https://example.com/validate';
  }
  return host.includes('@') || /[?#]./s.test(rest) ? 'must not have a user, a query or a fragment' : undefined;
}

function servicePathFault(text: string): string | undefined {
  if (!text.startsWith('/')) return 'must start with "/"';
  const parts = text === '/' ? [] : text.slice(1).replace(/\/$/, '').split('/');
  const fault = parts.map(dnsSubdomainFault).find(Boolean);
  return fault && `has a part that ${fault}`;
}

export function validateClientConfig(config: Fields): void {
  config.exactlyOne(['service', 'url']);
  // A URL may hold a password, so it is not shown.
  const fault = config.has('url') && urlFault(config.text('url'));
  if (fault) config.forbidden('url', fault);
  const service = config.child('service');
  if (!service) return;
  service.require('name');
  service.require('namespace');
  service.range('port', 1, MAX_PORT);
  service.check('path', servicePathFault);
}

export function validateReviewVersions(owner: Fields, key: string): void {
  const versions = owner.requireList(key, dns1035LabelFault);
  owner.uniqueItems(key);
  if (versions.length > 0 && !versions.includes('v1') && !versions.includes('v1beta1')) {
    owner.required(key, 'must list v1 or v1beta1');
  }
}

function requireChoices(rule: Fields, key: string, fault?: Fault): void {
  const choices = rule.requireList(key, fault);
  if (choices.length > 1 && choices.includes('*')) rule.forbidden(key, 'must not list anything else beside "*"');
}

/** "*" stands for all resources, "pods/*" for all that lies below one, and the two can be combined. */
function validateResources(rule: Fields): void {
  const resources = rule.requireList('resources', notEmptyFault).filter((each) => typeof each === 'string');
  const earlier = new Set<string>();
  // As the server does, this only minds a wildcard that comes first.
  const isCovered = (resource: string): boolean => {
    const slash = resource.indexOf('/');
    const covered =
      slash !== -1 && (earlier.has(`${resource.slice(0, slash)}/*`) || earlier.has(`*${resource.slice(slash)}`));
    earlier.add(resource);
    return covered;
  };
  const lastPlain = resources.findLast((resource) => resource !== '' && !resource.includes('/'));
  const overlaps =
    resources.some(isCovered) ||
    (resources.length > 1 && resources.includes('*/*')) ||
    (resources.includes('*') && lastPlain !== '*');
  if (overlaps) rule.forbidden('resources', 'must not list a resource that one of its wildcards covers');
}

export function validateAdmissionRule(rule: Fields): void {
  requireChoices(rule, 'operations', operationFault);
  requireChoices(rule, 'apiGroups');
  requireChoices(rule, 'apiVersions', notEmptyFault);
  validateResources(rule);
  rule.checkIfSet('scope', scopeFault);
}

export function validateMatching(owner: Fields): void {
  owner.checkIfSet('matchPolicy', matchPolicyFault);
  validateLabelSelector(owner.child('namespaceSelector'));
  validateLabelSelector(owner.child('objectSelector'));
}

export function validateConditions(owner: Fields, declared: Declared = {}): void {
  owner.checkIfSet('failurePolicy', failurePolicyFault);
  const conditions = owner.items('matchConditions');
  if (conditions.length > MAX_CONDITIONS) {
    owner.forbidden('matchConditions', `must list at most ${MAX_CONDITIONS} items`);
  }
  const names = new Set<Json>();
  for (const condition of conditions) {
    condition.unique('name', names, condition.require('name', labelKeyFault));
    requireExpression(condition, 'expression', declared, BOOL);
  }
}

function webhookNameFault(text: string): string | undefined {
  const hasThreeParts = text.split('.', 3).length === 3;
  return (
    dnsSubdomainFault(text) ?? (hasThreeParts ? undefined : 'must have three parts or more, as in check.example.com')
  );
}

export function validateWebhooks(configuration: Fields): void {
  const names = new Set<Json>();
  for (const webhook of configuration.items('webhooks')) {
    webhook.unique('name', names, webhook.require('name', webhookNameFault));
    validateClientConfig(webhook.struct('clientConfig'));
    for (const rule of webhook.items('rules')) validateAdmissionRule(rule);
    webhook.require('sideEffects', sideEffectsFault);
    webhook.checkIfSet('reinvocationPolicy', reinvocationFault);
    webhook.range('timeoutSeconds', 1, MAX_TIMEOUT_SECONDS);
    validateReviewVersions(webhook, 'admissionReviewVersions');
    validateMatching(webhook);
    validateConditions(webhook);
  }
}
