// Equality and order in preconditions. Kyverno tries a text as a duration, then as a quantity, then as the rest.
import { isObject, type Json } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import { compareQuantities, parseQuantity } from '../kube/quantity.js';
import { compareVersions, parseVersion } from '../kube/semver.js';
import { matchesWildcard } from '../kube/wildcard.js';
import { giveUp } from './fault.js';
import { parseDuration, parseNumber, printNumber } from './go-values.js';
import { areEqual } from './jmespath/values.js';

const SECOND = 1e9;
const MAX_VERSION_LENGTH = 256;

function durationOf(value: Json): number | undefined {
  if (typeof value === 'number') return Math.trunc(value) * SECOND;
  return typeof value === 'string' ? parseDuration(value) : undefined;
}

/** A number counts as seconds, but only beside a text that is a duration. */
function durationOrder(key: Json, value: Json): number | undefined {
  if (typeof key !== 'string' && typeof value !== 'string') return undefined;
  const [left, right] = [durationOf(key), durationOf(value)];
  return left === undefined || right === undefined ? undefined : left - right;
}

function quantityOrder(key: Json, value: Json): number | undefined {
  if (typeof key !== 'string' || typeof value !== 'string') return undefined;
  const [left, right] = [parseQuantity(key), parseQuantity(value)];
  return left && right && compareQuantities(left, right);
}

function numberOf(value: Json): number | undefined {
  if (typeof value === 'string') return parseNumber(value);
  return typeof value === 'number' ? value : undefined;
}

function holdsNumber(value: Json): boolean {
  return typeof value === 'object' && value !== null
    ? Object.values(value).some(holdsNumber)
    : typeof value === 'number';
}

function textEquality(key: string, value: Json, meter: Meter): boolean | undefined {
  const order = durationOrder(key, value) ?? quantityOrder(key, value);
  if (order !== undefined) return order === 0;
  if (typeof value !== 'string') return false;
  return value !== '' && parseQuantity(key) ? undefined : matchesWildcard(value, key, meter);
}

/** Undefined where both Equals and NotEquals are false: for a null key, and for a quantity beside another text. */
export function equality(key: Json, value: Json, meter: Meter): boolean | undefined {
  if (key === null) return undefined;
  if (typeof key === 'string') return textEquality(key, value, meter);
  if (typeof key === 'number') return key === numberOf(value);
  if (!areEqual(key, value, meter)) return false;
  if ((Array.isArray(key) || isObject(key)) && holdsNumber(key)) giveUp('it compares lists or maps that hold numbers');
  return true;
}

/** Negative, zero or positive. NaN where Kyverno cannot compare, so that every comparison is false. */
export function order(key: Json, value: Json): number {
  const byUnit = durationOrder(key, value) ?? quantityOrder(key, value);
  if (byUnit !== undefined) return byUnit;
  const number = numberOf(key);
  if (number !== undefined) return durationOrder(number, value) ?? number - (numberOf(value) ?? Number.NaN);
  if (typeof key !== 'string' || typeof value !== 'string') return Number.NaN;
  if (Math.max(key.length, value.length) > MAX_VERSION_LENGTH) return Number.NaN;
  const [left, right] = [parseVersion(key), parseVersion(value)];
  return left && right ? compareVersions(left, right) : Number.NaN;
}

// AnyIn and its relatives. Both sides are compared as texts, and either side may hold wildcards.

const RANGE = /^[-+]?\d[^-]*-[-+]?\d/;

function textOf(value: Json): string {
  if (typeof value === 'object') giveUp('it looks for members among nulls, maps or lists');
  return typeof value === 'number' ? printNumber(value) : String(value);
}

function isAmong(key: string, members: readonly string[], meter: Meter): boolean {
  return members.some((member) => matchesWildcard(member, key, meter) || matchesWildcard(key, member, meter));
}

/** A text stands for a list when it is JSON. Undefined for JSON that is no list of texts. */
function membersIn(text: string, meter: Meter): string[] | undefined {
  if (RANGE.test(text)) giveUp('it tests a range');
  meter.charge(10 + text.length);
  let parsed: Json;
  try {
    parsed = JSON.parse(text) ?? [];
  } catch {
    return [text];
  }
  return Array.isArray(parsed) && parsed.every((item) => typeof item === 'string') ? parsed : undefined;
}

function inText(key: Json, value: string, meter: Meter): boolean[] | undefined {
  if (!Array.isArray(key)) {
    if (matchesWildcard(value, textOf(key), meter)) return [true];
    const members = membersIn(value, meter);
    return members && [members.includes(textOf(key))];
  }
  if (key.length === 1 && textOf(key[0] ?? null) === value) return [true];
  const members = membersIn(value, meter);
  return members && key.map((each) => isAmong(textOf(each), members, meter));
}

/** For each key, whether the value holds it. Undefined for types that make all four operators false. */
export function membership(key: Json, value: Json, meter: Meter): boolean[] | undefined {
  if (typeof key === 'object' && !Array.isArray(key)) return undefined;
  const keys = Array.isArray(key) ? key : [key];
  meter.charge(keys.length + (Array.isArray(value) ? value.length : 0));
  if (typeof value === 'string') return inText(key, value, meter);
  if (typeof value === 'number' && Array.isArray(key)) giveUp('it looks for a list in a number');
  if (!Array.isArray(value)) return undefined;
  const members = value.map(textOf);
  return keys.map((each) => isAmong(textOf(each), members, meter));
}
