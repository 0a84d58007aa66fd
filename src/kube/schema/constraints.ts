// What a schema demands of one value, apart from its type and from what lies inside it.
import { isObject, type Json } from '../json.js';
import type { Meter } from '../meter.js';
import { formatFault } from './formats.js';
import { identityOf } from './lists.js';
import type { Schema } from './schema.js';
import { rangeFault } from './value-types.js';

const CHARACTERS_PER_STEP = 16;
const MAX_LISTED_CHOICES = 12;
const MAX_SHOWN_LENGTH = 60;

export interface Fault {
  readonly detail: string;
  /** After such a fault the server does not run the CRD's rules, which rely on types and sizes. */
  readonly blocksRules?: boolean;
}

function listChoices(choices: readonly Json[], meter: Meter): string {
  const shown = choices
    .slice(0, MAX_LISTED_CHOICES)
    .map((choice) => identityOf(choice, meter).slice(0, MAX_SHOWN_LENGTH));
  if (choices.length > shown.length) shown.push(`or ${choices.length - shown.length} more`);
  return `${shown.length > 1 ? 'one of ' : ''}${shown.join(', ')}`;
}

/** Null is in no enum, even in one that lists it. */
export function enumFault({ enum: choices }: Schema, value: Json, meter: Meter): Fault | undefined {
  if (!choices) return undefined;
  meter.charge(1 + (choices.length >> 3) * (typeof value === 'string' ? 1 + (value.length >> 8) : 1));
  const identity = typeof value === 'object' ? identityOf(value, meter) : undefined;
  const isListed = identity
    ? choices.some((choice) => identityOf(choice, meter) === identity)
    : choices.includes(value);
  return isListed && value !== null
    ? undefined
    : { detail: `must be ${listChoices(choices, meter)}`, blocksRules: true };
}

function sizeFault(
  size: number,
  least: number | undefined,
  most: number | undefined,
  unit: [string, string],
): Fault | undefined {
  const counted = (count: number): string => `${count} ${unit[count === 1 ? 0 : 1]}`;
  if (most !== undefined && size > most) return { detail: `must have at most ${counted(most)}`, blocksRules: true };
  if (least === undefined || size >= least) return undefined;
  return { detail: least === 1 ? 'must not be empty' : `must have at least ${counted(least)}` };
}

function countCharacters(text: string): number {
  let count = text.length;
  for (let index = 0; index < text.length; index += 1) {
    if ((text.charCodeAt(index) & 0xfc00) === 0xdc00) count -= 1;
  }
  return count;
}

function textFault({ minLength, maxLength, format }: Schema, text: string, meter: Meter): Fault | undefined {
  if (minLength === undefined && maxLength === undefined && format === undefined) return undefined;
  meter.charge(1 + Math.floor(text.length / CHARACTERS_PER_STEP));
  const detail = format && formatFault(format, text);
  if (detail) return { detail, blocksRules: true };
  return sizeFault(countCharacters(text), minLength, maxLength, ['character', 'characters']);
}

function isMultiple(value: number, factor: number): boolean {
  if (Number.isInteger(value)) return value % Math.trunc(factor) === 0;
  const quotient = value / factor;
  return Math.abs(quotient - Math.round(quotient)) <= 1e-9 * Math.abs(quotient);
}

/** For a whole number the server cuts the fraction off the bounds and the factor. It ignores `format: int32`. */
function numberFault(schema: Schema, value: number): string | undefined {
  const { type, intOrString, minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  const cut = (bound: number): number => (Number.isInteger(value) ? Math.trunc(bound) : bound);
  if (minimum !== undefined && (exclusiveMinimum ? value <= cut(minimum) : value < cut(minimum))) {
    return `must be ${exclusiveMinimum ? 'above' : 'at least'} ${minimum}`;
  }
  if (maximum !== undefined && (exclusiveMaximum ? value >= cut(maximum) : value > cut(maximum))) {
    return `must be ${exclusiveMaximum ? 'below' : 'at most'} ${cut(maximum)}`;
  }
  if (multipleOf !== undefined && !isMultiple(value, multipleOf)) {
    const quirk = cut(multipleOf) === 0 ? ', which the API server grants of no whole number' : '';
    return `must be a multiple of ${multipleOf}${quirk}`;
  }
  return type === 'integer' || intOrString ? rangeFault(value, 64) : undefined;
}

/** The first bound, length or format that the value breaks. A part of a list or a map cannot be too small. */
export function boundsFault(schema: Schema, value: Json, partial: boolean, meter: Meter): Fault | undefined {
  if (typeof value === 'string') return textFault(schema, value, meter);
  if (typeof value === 'number') {
    const detail = numberFault(schema, value);
    return detail === undefined ? undefined : { detail };
  }
  const { minItems, maxItems, minProperties, maxProperties } = schema;
  if (Array.isArray(value))
    return sizeFault(value.length, partial ? undefined : minItems, maxItems, ['entry', 'entries']);
  if (!isObject(value) || (minProperties === undefined && maxProperties === undefined)) return undefined;
  return sizeFault(Object.keys(value).length, partial ? undefined : minProperties, maxProperties, ['field', 'fields']);
}
