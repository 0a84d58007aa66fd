import { clip, countOf, listOf } from '../../../core/words.js';
import { isObject, type Json } from '../../../kube/json.js';
import type { Meter } from '../../../kube/meter.js';
import { fail, giveUp } from '../../fault.js';
import { chargeText, typeOf } from '../values.js';
import { ARITHMETIC } from './arithmetic.js';
import { COLLECTIONS } from './collections.js';
import { PATTERNS } from './patterns.js';
import type { Argument, CallContext } from './signature.js';
import { TEXTS } from './texts.js';

const STEPS_PER_CALL = 5;

const FUNCTIONS = new Map(Object.entries({ ...ARITHMETIC, ...COLLECTIONS, ...PATTERNS, ...TEXTS }));

function hasType(value: Argument, type: string): boolean {
  if (typeof value === 'function') return type === '&';
  if (type !== 'strings' && type !== 'numbers') return type === 'any' || type === typeOf(value);
  return Array.isArray(value) && value.every((item) => `${typeof item}s` === type);
}

/** Pays for one pass over an argument. A function that does more, or builds more, pays for that itself. */
function chargePass(value: Argument, meter: Meter): void {
  if (Array.isArray(value)) {
    for (const item of value) chargeText(typeof item === 'string' ? item.length : 0, meter);
  } else if (isObject(value)) {
    meter.charge(2 * Object.keys(value).length);
  } else if (typeof value === 'string') {
    chargeText(value.length, meter);
  }
}

export function callFunction(name: string, values: readonly Argument[], context: CallContext): Json {
  const known = FUNCTIONS.get(name) ?? giveUp(`Lotse has no function ${clip(name, 100)}()`);
  const { parameters, isVariadic } = known;
  if (isVariadic ? values.length < parameters.length : values.length !== parameters.length) {
    fail(`${name}() takes ${countOf(parameters.length, 'argument')}, not ${values.length}`);
  }
  for (const [index, value] of values.entries()) {
    chargePass(value, context.meter);
    const types = parameters[Math.min(index, parameters.length - 1)] ?? [];
    if (types.some((type) => hasType(value, type))) continue;
    const given = typeof value === 'function' ? 'an expression' : typeOf(value);
    fail(`argument ${index + 1} of ${name}() must be of type ${listOf(types, 'or')}, not ${given}`);
  }
  context.meter.charge(STEPS_PER_CALL);
  const result = known.apply(context, values);
  return typeof result === 'number' && !Number.isFinite(result) ? fail(`${name}() gives no finite number`) : result;
}
