// The fixes that many rules share: quotes, and the spelling of keys, names and quantities.
import { type Change, type Fix, safeFix, unsafeFix } from '../core/fix.js';
import type { Field } from '../core/manifest.js';
import { nearestName } from '../core/nearest.js';
import { quote } from '../core/words.js';
import { parentOf, spanOf } from './field.js';
import { resolvePlain } from './scalars.js';
import { skipProperties } from './text.js';

const AMOUNT_AND_UNIT = /^(\d+(?:\.\d+)?) ?([kmgtp])(i?)(b?)$/i;

/** Makes text of a number or a boolean as it is written, so that `1.10`, `0755` and `yes` stay what they are. */
export function quotingFix(field: Field): Fix | undefined {
  const [{ value }, span] = [field, spanOf(field)];
  if (!span || (typeof value !== 'number' && typeof value !== 'boolean')) return undefined;
  const written = span.text.slice(skipProperties(span.text, span.start), span.end);
  // An alias does not show how its value is written.
  if (typeof resolvePlain(written) === 'string') return undefined;
  return safeFix('Put the value in quotes', { set: field, to: written });
}

/** For "3" or "true" where the cluster wants a number or a boolean. */
export function unquotingFix(field: Field): Fix | undefined {
  const { value } = field;
  if (typeof value !== 'string' || !/^(?:true|false|0|-?[1-9]\d{0,14})$/.test(value)) return undefined;
  return safeFix('Remove the quotes', { set: field, to: JSON.parse(value) });
}

/** Safe when only the letter case differs, and only one name fits. */
function nearestFix(
  written: string,
  names: Iterable<string>,
  verb: string,
  change: (name: string) => Change,
): Fix | undefined {
  const all = [...names];
  const sameLetters = all.filter((name) => name.toLowerCase() === written.toLowerCase());
  const name = sameLetters[0] ?? nearestName(written, all);
  if (name === undefined || name === written) return undefined;
  return { title: `${verb} ${quote(name)}`, safe: sameLetters.length === 1, changes: [change(name)] };
}

/** Renames a key to the nearest of `names`, unless the map has that key already. */
export function keyFix(field: Field, names: Iterable<string>): Fix | undefined {
  const { parent, key } = parentOf(field) ?? {};
  if (!parent || typeof key !== 'string') return undefined;
  const fix = nearestFix(key, names, 'Rename the key to', (name) => ({ move: field, to: parent.at(name) }));
  const isTaken = fix?.changes.some((change) => 'move' in change && change.to.value !== undefined);
  return isTaken ? undefined : fix;
}

/** Changes a text to the nearest of `names`. */
export function nameFix(field: Field, names: Iterable<string>): Fix | undefined {
  if (typeof field.value !== 'string') return undefined;
  return nearestFix(field.value, names, 'Write', (name) => ({ set: field, to: name }));
}

/** `512mi` can only mean `512Mi`. `512MB` may also mean `512M`, so that is a choice. */
export function unitFix(field: Field): Fix | undefined {
  const [, amount, prefix = '', binary, bytes] = AMOUNT_AND_UNIT.exec(String(field.value)) ?? [];
  const to = `${amount}${prefix.toUpperCase()}i`;
  if (amount === undefined || to === field.value) return undefined;
  return (binary && bytes !== 'b' ? safeFix : unsafeFix)(`Write ${to}`, { set: field, to });
}
