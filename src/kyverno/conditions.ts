import type { Field } from '../core/manifest.js';
import { clip, quote } from '../core/words.js';
import type { Json } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import { equality, membership, order } from './comparisons.js';
import { giveUp, within } from './fault.js';
import { type Resolver, substitute } from './templates.js';

type Operator = (key: Json, value: Json, meter: Meter) => boolean;

const STEPS_PER_CONDITION = 10;

const equals: Operator = (key, value, meter) => equality(key, value, meter) === true;
const notEquals: Operator = (key, value, meter) => equality(key, value, meter) === false;

/** The deprecated In and NotIn differ from their successors in all but the plain case. */
function isListed(key: Json, value: Json, meter: Meter): boolean {
  if (typeof key !== 'string' || !Array.isArray(value)) giveUp('In and NotIn are only evaluated on a text and a list');
  return membership(key, value, meter)?.includes(true) === true;
}

const OPERATORS = new Map<string, Operator>([
  ['Equal', equals],
  ['Equals', equals],
  ['NotEqual', notEquals],
  ['NotEquals', notEquals],
  ['GreaterThan', (key, value) => order(key, value) > 0],
  ['GreaterThanOrEquals', (key, value) => order(key, value) >= 0],
  ['LessThan', (key, value) => order(key, value) < 0],
  ['LessThanOrEquals', (key, value) => order(key, value) <= 0],
  ['AnyIn', (key, value, meter) => membership(key, value, meter)?.includes(true) === true],
  ['AllIn', (key, value, meter) => membership(key, value, meter)?.includes(false) === false],
  ['AnyNotIn', (key, value, meter) => membership(key, value, meter)?.includes(false) === true],
  ['AllNotIn', (key, value, meter) => membership(key, value, meter)?.includes(true) === false],
  ['In', isListed],
  ['NotIn', (key, value, meter) => !isListed(key, value, meter)],
]);

const DURATION_OPERATORS = ['GreaterThan', 'GreaterThanOrEquals', 'LessThan', 'LessThanOrEquals'].map(
  (name) => `Duration${name}`,
);

export const OPERATOR_NAMES = [...OPERATORS.keys(), ...DURATION_OPERATORS];

/** A condition that does not hold, with the values that it had. */
export interface FailedCondition {
  readonly at: Field;
  readonly text: string;
}

function describe(value: Json): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'a list' : 'a map';
}

function check(condition: Field, resolver: Resolver): FailedCondition | undefined {
  resolver.meter.charge(STEPS_PER_CONDITION);
  const side = (field: Field): Json => within(field, () => substitute(field.value ?? null, resolver));
  const [key, value] = [side(condition.at('key')), side(condition.at('value'))];
  const name = String(condition.at('operator').value);
  return within(condition, () => {
    const operator = OPERATORS.get(name) ?? giveUp(`Lotse does not evaluate the operator ${clip(name, 100)}`);
    if (operator(key, value, resolver.meter)) return undefined;
    return { at: condition, text: `${describe(key)} ${name} ${describe(value)} is false` };
  });
}

function itemsOf(conditions: Field, { meter }: Resolver): Field[] {
  const items = conditions.items();
  meter.charge(items.length);
  return items;
}

function checkAll(conditions: Field, resolver: Resolver): FailedCondition | undefined {
  for (const condition of itemsOf(conditions, resolver)) {
    const unmet = check(condition, resolver);
    if (unmet) return unmet;
  }
  return undefined;
}

function checkAny(conditions: Field, resolver: Resolver): FailedCondition | undefined {
  if (!Array.isArray(conditions.value)) return undefined;
  let unmet: FailedCondition | undefined = { at: conditions, text: 'an empty "any" never holds' };
  for (const condition of itemsOf(conditions, resolver)) {
    unmet = check(condition, resolver);
    if (!unmet) break;
  }
  return unmet;
}

/** Each of `any` and `all` stops as soon as it is decided, but both are always read. */
export function checkPreconditions(preconditions: Field, resolver: Resolver): FailedCondition | undefined {
  if (Array.isArray(preconditions.value)) return checkAll(preconditions, resolver);
  const [any, all] = [checkAny(preconditions.at('any'), resolver), checkAll(preconditions.at('all'), resolver)];
  return any ?? all;
}

export function conditionsIn(preconditions: Field): Field[] {
  return [preconditions, preconditions.at('any'), preconditions.at('all')].flatMap((list) => list.items());
}
