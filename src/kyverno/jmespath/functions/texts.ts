import { compareText, type Json } from '../../../kube/json.js';
import { fail, giveUp } from '../../fault.js';
import { chargeSearch, chargeText, requireOrder } from '../values.js';
import { builtin, type CallContext } from './signature.js';

export function charactersOf({ meter }: CallContext, text: string): string[] {
  meter.charge(text.length);
  return [...text];
}

function join({ meter }: CallContext, separator: string, parts: string[]): string {
  requireOrder(parts);
  chargeText(separator.length * parts.length, meter);
  return parts.join(separator);
}

function split(context: CallContext, text: string, separator: string): string[] {
  if (separator === '') return charactersOf(context, text);
  chargeSearch(text, separator, context.meter);
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + separator.length)) {
    context.meter.charge(2);
  }
  return text.split(separator);
}

/** A negative count is no limit. An empty `old` is found at both ends and between all characters. */
function replace(context: CallContext, text: string, old: string, fresh: string, count: number): string {
  const parts = old === '' ? ['', ...charactersOf(context, text), ''] : split(context, text, old);
  const replaced = parts.splice(0, count <= -1 ? parts.length : Math.trunc(count) + 1);
  return [join(context, fresh, replaced), ...parts].join(old);
}

function trim(context: CallContext, text: string, unwanted: string): string {
  const cut = new Set(charactersOf(context, unwanted));
  const characters = charactersOf(context, text);
  const start = characters.findIndex((character) => !cut.has(character));
  if (start < 0) return '';
  while (cut.has(characters.at(-1) ?? '')) characters.pop();
  return characters.slice(start).join('');
}

function truncate(context: CallContext, text: string, length: number): string {
  return charactersOf(context, text).slice(0, Math.max(0, length)).join('');
}

/** Go and JavaScript disagree on the case of some letters, and on bytes that are no text. */
function ascii(text: string): string {
  return /^\p{ASCII}*$/u.test(text) ? text : giveUp('this function is only evaluated on ASCII text');
}

function toBoolean(_: CallContext, text: string): boolean {
  return /^(true|false)$/i.test(text) ? text.length === 4 : fail('to_boolean() takes "true" or "false"');
}

function parseJson({ meter }: CallContext, text: string): Json {
  meter.charge(3 * text.length);
  try {
    return JSON.parse(text);
  } catch {
    return fail('parse_json() got text that is not JSON');
  }
}

function decodeBase64(_: CallContext, text: string): string {
  const isPadded = text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);
  return isPadded ? ascii(atob(text)) : giveUp('base64_decode() got text that is not plain base64');
}

export const TEXTS = {
  base64_decode: builtin('string', decodeBase64),
  base64_encode: builtin('string', (_, text: string) => btoa(ascii(text))),
  compare: builtin('string, string', (_, left: string, right: string) => compareText(left, right)),
  ends_with: builtin('string, string', (_, text: string, end: string) => text.endsWith(end)),
  equal_fold: builtin('string, string', (_, left: string, right: string) => {
    return ascii(left).toLowerCase() === ascii(right).toLowerCase();
  }),
  join: builtin('string, strings', join),
  parse_json: builtin('string', parseJson),
  replace: builtin('string, string, string, number', replace),
  replace_all: builtin('string, string, string', (context, text: string, old: string, fresh: string) => {
    return replace(context, text, old, fresh, -1);
  }),
  split: builtin('string, string', split),
  starts_with: builtin('string, string', (_, text: string, start: string) => text.startsWith(start)),
  to_boolean: builtin('string', toBoolean),
  to_lower: builtin('string', (_, text: string) => ascii(text).toLowerCase()),
  to_upper: builtin('string', (_, text: string) => ascii(text).toUpperCase()),
  trim: builtin('string, string', trim),
  trim_prefix: builtin('string, string', (_, text: string, start: string) => {
    return text.startsWith(start) ? text.slice(start.length) : text;
  }),
  truncate: builtin('string, number', truncate),
};
