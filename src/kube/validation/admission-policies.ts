// ValidatingAdmissionPolicies and their bindings.

import { BOOL, STRING } from '../cel/types.js';
import type { Json } from '../json.js';
import { dns1035LabelFault, dnsSubdomainFault, labelKeyFault } from '../names.js';
import { requireExpression } from './admission-expressions.js';
import type { Fields } from './fields.js';
import { validateLabelSelector } from './labels.js';
import { oneLineFault, oneOf, segmentFault } from './texts.js';
import { validateAdmissionRule, validateConditions, validateMatching } from './webhooks.js';

const reasonFault = oneOf('Forbidden', 'Invalid', 'RequestEntityTooLarge');
const actionFault = oneOf('Deny', 'Warn', 'Audit');
const notFoundFault = oneOf('Allow', 'Deny');

function validateMatchResources(match: Fields | undefined): void {
  if (!match) return;
  validateMatching(match);
  for (const rule of [...match.items('resourceRules'), ...match.items('excludeResourceRules')]) {
    validateAdmissionRule(rule);
    rule.checkEach('resourceNames', segmentFault);
    rule.uniqueItems('resourceNames');
  }
}

function identifierFault(text: string): string | undefined {
  return /^[A-Za-z_]\w*$/.test(text)
    ? undefined
    : 'must consist of letters, digits and "_", and not start with a digit';
}

function groupVersionFault(text: string): string | undefined {
  const slash = text.indexOf('/');
  return (slash > 0 ? dnsSubdomainFault(text.slice(0, slash)) : undefined) ?? dns1035LabelFault(text.slice(slash + 1));
}

export function validateAdmissionPolicy(policy: Fields): void {
  const spec = policy.struct('spec');
  const match = spec.requireChild('matchConstraints');
  match?.requireList('resourceRules');
  validateMatchResources(match);
  spec.child('paramKind')?.require('apiVersion', groupVersionFault);
  spec.child('paramKind')?.require('kind', (kind) => dns1035LabelFault(kind.toLowerCase()));
  if (!spec.filled('validations') && !spec.filled('auditAnnotations')) {
    spec.required([], 'needs validations or auditAnnotations');
  }
  // A variable sees only those before it.
  const declared = { hasParams: spec.has('paramKind'), variables: new Set<string>() };
  for (const variable of spec.items('variables')) {
    requireExpression(variable, 'expression', declared);
    declared.variables.add(variable.require('name', identifierFault));
  }
  validateConditions(spec, declared);
  for (const validation of spec.items('validations')) {
    requireExpression(validation, 'expression', declared, BOOL);
    validation.check('message', oneLineFault);
    if (validation.filled('messageExpression')) requireExpression(validation, 'messageExpression', declared, STRING);
    validation.checkIfSet('reason', reasonFault);
  }
  const keys = new Set<Json>();
  for (const annotation of spec.items('auditAnnotations')) {
    annotation.unique(
      'key',
      keys,
      annotation.require('key', (key) => labelKeyFault(`policy/${key}`)),
    );
    requireExpression(annotation, 'valueExpression', declared);
  }
}

export function validateAdmissionPolicyBinding(binding: Fields): void {
  const spec = binding.struct('spec');
  spec.require('policyName', dnsSubdomainFault);
  validateMatchResources(spec.child('matchResources'));
  const actions = spec.requireList('validationActions', actionFault);
  spec.uniqueItems('validationActions');
  if (actions.includes('Deny') && actions.includes('Warn')) {
    spec.forbidden('validationActions', 'must not have both Deny and Warn');
  }
  const parameters = spec.child('paramRef');
  if (!parameters) return;
  if (parameters.filled('name') === parameters.has('selector')) {
    parameters.required([], 'needs either a name or a selector');
  }
  parameters.check('name', segmentFault);
  validateLabelSelector(parameters.child('selector'));
  parameters.require('parameterNotFoundAction', notFoundFault);
}
