// Where pods may run: node selectors, affinity, tolerations and spread.

import type { Json } from '../../json.js';
import { dnsLabelFault, dnsSubdomainFault, labelKeyFault, labelValueFault } from '../../names.js';
import { PREFERRED, REQUIRED } from '../../placement/terms.js';
import type { Fields } from '../fields.js';
import { checkValueCount, validateLabelSelector, validateLabels } from '../labels.js';
import { oneOf } from '../texts.js';

const nodeOperatorFault = oneOf('In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt');
const fieldOperatorFault = oneOf('In', 'NotIn');
const nodeFieldFault = oneOf('metadata.name');
const tolerationOperatorFault = oneOf('Equal', 'Exists');
const taintEffectFault = oneOf('NoSchedule', 'PreferNoSchedule', 'NoExecute');
const unsatisfiableFault = oneOf('DoNotSchedule', 'ScheduleAnyway');
const inclusionFault = oneOf('Honor', 'Ignore');

/** In a preference, the server takes any text as a value. */
function validateNodeTerm(term: Fields, isPreference: boolean): void {
  for (const requirement of term.items('matchExpressions')) {
    requirement.require('key', labelKeyFault);
    const operator = requirement.require('operator', nodeOperatorFault);
    checkValueCount(requirement, operator);
    if ((operator === 'Gt' || operator === 'Lt') && requirement.list('values').length !== 1) {
      requirement.required('values', `must list exactly one value when the operator is ${operator}`);
    }
    if (!isPreference) requirement.checkEach('values', labelValueFault);
  }
  for (const requirement of term.items('matchFields')) {
    requirement.require('key', nodeFieldFault);
    requirement.require('operator', fieldOperatorFault);
    const nodes = requirement.checkEach('values', dnsSubdomainFault);
    if (nodes.length !== 1) requirement.required('values', 'must list exactly one node');
  }
}

export function validateNodeSelector(selector: Fields | undefined): void {
  if (!selector) return;
  selector.requireList('nodeSelectorTerms');
  for (const term of selector.items('nodeSelectorTerms')) validateNodeTerm(term, false);
}

/** Keys whose values are taken from the pod's own labels, and added to the selector. */
function validateLabelKeys(term: Fields, key: string): readonly Json[] {
  const keys = term.checkEach(key, labelKeyFault);
  if (keys.length > 0 && !term.has('labelSelector')) term.required('labelSelector', `is required beside ${key}`);
  return keys;
}

function validatePodTerm(term: Fields): void {
  term.require('topologyKey', labelKeyFault);
  validateLabelSelector(term.child('labelSelector'));
  validateLabelSelector(term.child('namespaceSelector'));
  term.checkEach('namespaces', dnsLabelFault);
  const mismatched = new Set(validateLabelKeys(term, 'mismatchLabelKeys'));
  for (const [index, key] of validateLabelKeys(term, 'matchLabelKeys').entries()) {
    if (mismatched.has(key)) term.invalid(['matchLabelKeys', index], 'must not be in mismatchLabelKeys too');
  }
}

function validatePodAffinity(affinity: Fields | undefined): void {
  if (!affinity) return;
  for (const term of affinity.items(REQUIRED)) validatePodTerm(term);
  for (const preference of affinity.items(PREFERRED)) {
    preference.requireRange('weight', 1, 100);
    validatePodTerm(preference.struct('podAffinityTerm'));
  }
}

function validateAffinity(affinity: Fields): void {
  const nodes = affinity.struct('nodeAffinity');
  validateNodeSelector(nodes.child(REQUIRED));
  for (const preference of nodes.items(PREFERRED)) {
    preference.requireRange('weight', 1, 100);
    validateNodeTerm(preference.struct('preference'), true);
  }
  validatePodAffinity(affinity.child('podAffinity'));
  validatePodAffinity(affinity.child('podAntiAffinity'));
}

/** Tolerations that differ only in their seconds count as the same. */
export function tolerationKey(toleration: Fields): string {
  return ['key', 'operator', 'value', 'effect'].map((key) => toleration.text(key)).join();
}

export function validateTolerations(owner: Fields): void {
  for (const toleration of owner.items('tolerations')) {
    toleration.check('key', labelKeyFault);
    const effect = toleration.check('effect', taintEffectFault);
    if (toleration.check('operator', tolerationOperatorFault) !== 'Exists') {
      if (!toleration.filled('key')) toleration.invalid('operator', 'must be Exists when there is no key');
      toleration.check('value', labelValueFault);
    } else if (toleration.filled('value')) {
      toleration.invalid('operator', 'must be Equal when there is a value');
    }
    if (toleration.has('tolerationSeconds') && effect !== 'NoExecute') {
      toleration.invalid('effect', 'must be NoExecute when tolerationSeconds is set');
    }
  }
}

function validateSpread(spec: Fields): void {
  const seen = new Set<Json>();
  for (const constraint of spec.items('topologySpreadConstraints')) {
    constraint.requireRange('maxSkew', 1);
    const key = constraint.require('topologyKey');
    const action = constraint.require('whenUnsatisfiable', unsatisfiableFault);
    constraint.unique('topologyKey', seen, key && `${action}/${key}`);
    if (constraint.range('minDomains', 1) !== undefined && action !== 'DoNotSchedule') {
      constraint.invalid('minDomains', 'needs whenUnsatisfiable to be DoNotSchedule');
    }
    constraint.checkIfSet('nodeAffinityPolicy', inclusionFault);
    constraint.checkIfSet('nodeTaintsPolicy', inclusionFault);
    validateLabelKeys(constraint, 'matchLabelKeys');
    validateLabelSelector(constraint.child('labelSelector'));
  }
}

/** `spec` is a pod's, or anything else with these four fields of one. */
export function validatePlacement(spec: Fields): void {
  validateLabels(spec.child('nodeSelector'));
  const affinity = spec.child('affinity');
  if (affinity) validateAffinity(affinity);
  validateTolerations(spec);
  if (spec.has('topologySpreadConstraints')) validateSpread(spec);
}

/** In a new Pod, the server adds each of `matchLabelKeys` that the Pod has to the selector, which must not name it yet. */
export function validateMergedKeys(spec: Fields, labels: Fields): void {
  const affinities = ['podAffinity', 'podAntiAffinity'].map((key) => spec.struct('affinity').struct(key));
  const terms = affinities.flatMap((affinity) => [
    ...affinity.items(REQUIRED),
    ...affinity.items(PREFERRED).map((preference) => preference.struct('podAffinityTerm')),
  ]);
  for (const term of [...terms, ...spec.items('topologySpreadConstraints')]) {
    const selector = term.struct('labelSelector');
    const named = new Set([
      ...selector.struct('matchLabels').keys(),
      ...selector.items('matchExpressions').map((each) => each.text('key')),
    ]);
    term.checkEach('matchLabelKeys', (key) =>
      named.has(key) && Object.hasOwn(labels.value, key) ? 'must not be in labelSelector too' : undefined,
    );
  }
}
