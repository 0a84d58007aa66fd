// Labels, annotations, and the selectors that pick by labels.

import { anyCaseKeyFault, labelKeyFault, labelValueFault } from '../names.js';
import type { Fault, Fields } from './fields.js';
import { byteLength, oneOf } from './texts.js';

const MAX_ANNOTATION_BYTES = 256 * 1024;
const MAX_BYTES_PER_CHARACTER = 3;

const operatorFault = oneOf('In', 'NotIn', 'Exists', 'DoesNotExist');

export function checkKey(map: Fields, key: string, fault: Fault): void {
  const detail = fault(key);
  if (detail) map.forbidden(key, `is not a valid key: it ${detail}`);
}

export function validateLabels(labels: Fields | undefined): void {
  if (!labels) return;
  for (const key of labels.keys()) {
    checkKey(labels, key, labelKeyFault);
    labels.check(key, labelValueFault);
  }
}

/** Whether a map's keys and texts together take more than `maxBytes`. Short ones need not be encoded to tell. */
function exceedsBytes(map: Fields, keys: readonly string[], maxBytes: number): boolean {
  let characters = 0;
  for (const key of keys) characters += key.length + map.text(key).length;
  if (characters * MAX_BYTES_PER_CHARACTER <= maxBytes) return false;
  return keys.reduce((bytes, key) => bytes + byteLength(key) + byteLength(map.text(key)), 0) > maxBytes;
}

export function validateAnnotations(annotations: Fields | undefined): void {
  if (!annotations) return;
  const keys = annotations.keys();
  for (const key of keys) checkKey(annotations, key, anyCaseKeyFault);
  if (exceedsBytes(annotations, keys, MAX_ANNOTATION_BYTES)) {
    annotations.forbidden([], 'must be at most 256 KiB in all');
  }
}

/** In and NotIn need values, and Exists and DoesNotExist take none. */
export function checkValueCount(requirement: Fields, operator: string): void {
  if (operator === 'In' || operator === 'NotIn') {
    if (requirement.filled('values')) return;
    requirement.required('values', `must list at least one value when the operator is ${operator}`);
  } else if ((operator === 'Exists' || operator === 'DoesNotExist') && requirement.filled('values')) {
    requirement.forbidden('values', `must be empty when the operator is ${operator}`);
  }
}

export function validateLabelSelector(selector: Fields | undefined): void {
  if (!selector) return;
  validateLabels(selector.child('matchLabels'));
  for (const requirement of selector.items('matchExpressions')) {
    requirement.require('key', labelKeyFault);
    checkValueCount(requirement, requirement.require('operator', operatorFault));
    requirement.checkEach('values', labelValueFault);
  }
}

export function isEmptySelector(selector: Fields): boolean {
  return !selector.filled('matchExpressions') && selector.struct('matchLabels').keys().length === 0;
}
