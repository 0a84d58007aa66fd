// The `{{ }}` variables in a policy's texts.
import { isObject, type Json } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import { giveUp } from './fault.js';
import { chargeText, toText } from './jmespath/values.js';

/** Double braces, with at most one level of single braces inside. */
const BRACES = String.raw`\{\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}\}`;
const VARIABLE = new RegExp(String.raw`(?<!\\)${BRACES}`, 'g');
const ONLY_VARIABLE = new RegExp(`^${BRACES}$`);
const ESCAPED_VARIABLE = new RegExp(String.raw`\\(${BRACES})`, 'g');
const REFERENCE = /(?<!\\)\$\(/;
const ESCAPED_REFERENCE = /\\(\$\([^ ()]+\))/g;

const MAX_TEXT_LENGTH = 256 * 1024;
const MAX_ROUNDS = 10;

export interface Resolver {
  readonly meter: Meter;
  query(expression: string): Json;
}

function expressionIn(variable: string): string {
  return variable.slice(2, -2).replace(/^-/, '').trim();
}

function chargeScan(text: string, meter: Meter): void {
  if (text.length > MAX_TEXT_LENGTH) giveUp(`a text is longer than ${MAX_TEXT_LENGTH} characters`);
  chargeText(text.length, meter);
}

export function withPlaceholders(text: string, placeholder: string): string {
  return text.replace(VARIABLE, placeholder);
}

/** The expressions in a text, as Kyverno checks them in advance: with `null` for a variable inside another. */
export function expressionsIn(text: string, meter: Meter): string[] {
  chargeScan(text, meter);
  if (REFERENCE.test(text))
    giveUp('Kyverno reads $(...) as a reference within the policy; write \\$(...) for plain text');
  const expressions: string[][] = [];
  for (let rest = text; rest.search(VARIABLE) >= 0; rest = withPlaceholders(rest, 'null')) {
    if (expressions.length === MAX_ROUNDS) giveUp(`its variables lie more than ${MAX_ROUNDS} deep in each other`);
    if (expressions.length > 0) chargeScan(rest, meter);
    expressions.push((rest.match(VARIABLE) ?? []).map(expressionIn));
  }
  return expressions.flat();
}

function fill(variable: string, resolver: Resolver): string {
  const text = toText(resolver.query(expressionIn(variable)), resolver.meter);
  chargeScan(text, resolver.meter);
  return variable.startsWith('{{-') ? text.replaceAll('{{', '\\{{') : text;
}

/** A text that is one variable takes its value's type. Variables that a value brings along are filled in too. */
function substituteText(written: string, resolver: Resolver): Json {
  let text = written.replace(ESCAPED_REFERENCE, '$1');
  for (let round = 0; round < MAX_ROUNDS; round += 1) {
    chargeScan(text, resolver.meter);
    if (ONLY_VARIABLE.test(text)) return resolver.query(expressionIn(text));
    if (text.search(VARIABLE) < 0) return text.replace(ESCAPED_VARIABLE, '$1');
    text = text.replace(VARIABLE, (variable) => fill(variable, resolver));
  }
  return giveUp('its variables keep giving further variables');
}

export function substituteToText(written: string, resolver: Resolver): string {
  const value = substituteText(written, resolver);
  return typeof value === 'string' ? value : giveUp('a variable gives no text where Kyverno needs one');
}

export function substitute(value: Json, resolver: Resolver): Json {
  resolver.meter.charge(1);
  if (typeof value === 'string') return substituteText(value, resolver);
  if (Array.isArray(value)) return value.map((item) => substitute(item, resolver));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [substituteToText(key, resolver), substitute(child, resolver)]),
  );
}
