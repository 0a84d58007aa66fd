// The rules by which a Job fails or succeeds early.

import { labelKeyFault } from '../names.js';
import type { Fields } from './fields.js';
import { oneOf } from './texts.js';

const MAX_RULES = 20;
const MAX_EXIT_CODES = 255;

const actionFault = oneOf('FailJob', 'FailIndex', 'Ignore', 'Count');
const operatorFault = oneOf('In', 'NotIn');
const statusFault = oneOf('True', 'False', 'Unknown');

function rulesOf(policy: Fields): readonly Fields[] {
  const rules = policy.items('rules');
  if (rules.length > MAX_RULES) policy.forbidden('rules', `must list at most ${MAX_RULES} rules`);
  return rules;
}

function validateExitCodes(codes: Fields, containers: ReadonlySet<string>): void {
  const operator = codes.require('operator', operatorFault);
  if (codes.has('containerName') && !containers.has(codes.text('containerName'))) {
    codes.invalid('containerName', "must name one of the pod's containers");
  }
  const values = codes.requireList('values').map((value) => (typeof value === 'number' ? value : 0));
  if (values.length > MAX_EXIT_CODES) codes.forbidden('values', `must list at most ${MAX_EXIT_CODES} codes`);
  if (operator === 'In' && values.includes(0)) codes.forbidden('values', 'must not list 0 when the operator is In');
  if (values.some((value, index) => value <= (values[index - 1] ?? -Infinity))) {
    codes.forbidden('values', 'must be in rising order, with no code twice');
  }
}

export function validateFailurePolicy(policy: Fields, spec: Fields, pod: Fields): void {
  const containers = new Set(
    [...pod.items('containers'), ...pod.items('initContainers')].map((each) => each.text('name')),
  );
  for (const rule of rulesOf(policy)) {
    if (rule.require('action', actionFault) === 'FailIndex' && !spec.has('backoffLimitPerIndex')) {
      rule.invalid('action', 'needs backoffLimitPerIndex to be set');
    }
    if (rule.has('onExitCodes') === rule.filled('onPodConditions')) {
      rule.required([], 'needs either onExitCodes or onPodConditions');
    }
    const codes = rule.child('onExitCodes');
    if (codes) validateExitCodes(codes, containers);
    for (const condition of rule.items('onPodConditions')) {
      condition.require('type', labelKeyFault);
      condition.check('status', statusFault);
    }
  }
}

/** How many indexes a list such as "1,3-5" has. Undefined unless they rise and stay below `completions`. */
function countIndexes(text: string, completions: number): number | undefined {
  let count = 0;
  let previous = -1;
  for (const interval of text === '' ? [] : text.split(',')) {
    const [, from, to] = /^\+?(\d+)(?:-\+?(\d+))?$/.exec(interval) ?? [];
    const [first, last] = [Number(from), Number(to ?? from)];
    if (!(first > previous && last < completions && (to === undefined || last > first))) return undefined;
    count += last - first + 1;
    previous = last;
  }
  return count;
}

export function validateSuccessPolicy(policy: Fields, completions: number): void {
  policy.requireList('rules');
  for (const rule of rulesOf(policy)) {
    if (!rule.has('succeededIndexes') && !rule.has('succeededCount')) {
      rule.required([], 'needs succeededIndexes or succeededCount');
    }
    const indexes = rule.has('succeededIndexes')
      ? countIndexes(rule.text('succeededIndexes'), completions)
      : completions;
    if (indexes === undefined) {
      rule.invalid('succeededIndexes', 'must list rising indexes below completions, as in "1,3-5"');
    }
    if ((rule.range('succeededCount', 0) ?? 0) > (indexes ?? completions)) {
      rule.invalid('succeededCount', 'must not be more than there are completions or succeededIndexes');
    }
  }
}
