// The fixes that many rules share: quotes, and the spelling of keys, names and quantities.
import type { Budget } from '../core/budget.js';
import { type Fix, safeFix, unsafeFix } from '../core/fix.js';
import type { Field } from '../core/manifest.js';
import { nearestName } from '../core/nearest.js';
import { quote } from '../core/words.js';
import { choicesOf, type FieldError } from '../kube/field-errors.js';
import { equalJson, isObject } from '../kube/json.js';
import { ABOVE_LIMIT, COMPUTE_RESOURCES } from '../kube/validation/resources.js';
import { parentOf, spanOf, writtenField } from './field.js';
import { resolvePlain } from './scalars.js';
import { skipProperties } from './text.js';

const UPPER_CASE = /[A-Z]/;
const AMOUNT_AND_UNIT = /^(\d+(?:\.\d+)?) ?([kmgtp])(i?)(b?)$/i;

/** Makes text of a number or a boolean as it is written, so that `1.10`, `0755` and `yes` stay what they are. */
export function quotingFix(field: Field): Fix | undefined {
  const [{ value }, span] = [field, spanOf(writtenField(field) ?? field)];
  if (typeof value !== 'number' && typeof value !== 'boolean') return undefined;
  // What lies inside an alias has no text. It changes only if the fix at its anchor gives the same value.
  const written = span ? span.text.slice(skipProperties(span.text, span.start), span.end) : String(value);
  // An alias does not show how its value is written.
  if (typeof resolvePlain(written) === 'string') return undefined;
  return safeFix('Put the value in quotes', { set: field, to: written });
}

/** For "3" or "true" where the cluster wants a number or a boolean. */
export function unquotingFix(field: Field): Fix | undefined {
  const { value } = field;
  if (typeof value !== 'string' || !/^(?:true|false|-?(?:0|[1-9]\d{0,14})(?:\.\d{1,15})?)$/.test(value))
    return undefined;
  return safeFix('Remove the quotes', { set: field, to: JSON.parse(value) });
}

/** Safe when only the letter case differs, and only one name fits. Names from the input need a budget. */
function nearest(
  written: string,
  names: Iterable<string>,
  budget?: Budget,
): { name: string; safe: boolean } | undefined {
  function search(): { name: string; safe: boolean } | undefined {
    const all = [...names];
    const name = nearestName(written, all, budget);
    const sameLetters = all.filter((each) => each.toLowerCase() === written.toLowerCase());
    return name === undefined ? undefined : { name, safe: sameLetters.length === 1 && sameLetters[0] === name };
  }
  return budget ? budget.optional(search) : search();
}

/** Renames a key to the nearest of `names`, unless the map has that key already. */
export function keyFix(field: Field, names: Iterable<string>, budget?: Budget): Fix | undefined {
  const { parent, key } = parentOf(field) ?? {};
  const found = typeof key === 'string' ? nearest(key, names, budget) : undefined;
  const to = found && parent?.at(found.name);
  if (!found || !to || to.value !== undefined) return undefined;
  return { title: `Rename the key to ${quote(found.name)}`, safe: found.safe, changes: [{ move: field, to }] };
}

/** Changes a text to the nearest of `names`. */
export function nameFix(field: Field, names: Iterable<string>, budget?: Budget): Fix | undefined {
  const found = typeof field.value === 'string' ? nearest(field.value, names, budget) : undefined;
  return found && { title: `Write ${quote(found.name)}`, safe: found.safe, changes: [{ set: field, to: found.name }] };
}

/** `512mi` can only mean `512Mi`. `512MB` may also mean `512M`, so that is a choice. */
function unitFix(field: Field): Fix | undefined {
  const [, amount, prefix = '', binary, bytes] = AMOUNT_AND_UNIT.exec(String(field.value)) ?? [];
  const to = `${amount}${prefix.toUpperCase()}i`;
  if (amount === undefined || to === field.value || parentOf(field)?.key === 'cpu') return undefined;
  return (binary && bytes !== 'b' ? safeFix : unsafeFix)(`Write the unit as ${prefix.toUpperCase()}i`, {
    set: field,
    to,
  });
}

/** Other manifests may refer to the name, so this is a choice. */
function lowerCaseFix(field: Field): Fix | undefined {
  const { value } = field;
  if (typeof value !== 'string' || !UPPER_CASE.test(value)) return undefined;
  return unsafeFix('Write it in lower case', { set: field, to: value.toLowerCase() });
}

/** For a wrong value whose type is right. Only a new check can tell whether one of these mends it. */
export function spellingFix(field: Field): Fix | undefined {
  return unitFix(field) ?? (/^name(?:space)?$/.test(String(parentOf(field)?.key)) ? lowerCaseFix(field) : undefined);
}

/** Moves a value, unless that would overwrite another. */
export function movingFix(title: string, field: Field, to: Field): Fix | undefined {
  return to.value === undefined ? unsafeFix(title, { move: field, to }) : undefined;
}

/** `block` is a container's `resources`. */
export function limitFix(block: Field, name: string): Fix | undefined {
  const { value } = block.at('requests', name);
  if (value === undefined) return undefined;
  return unsafeFix('Set the limit to the request', { set: block.at('limits', name), to: value });
}

/** An empty selector picks no pod in `policy/v1beta1`, and every pod in `policy/v1`. */
function versionFix(root: Field, to: string): Fix {
  const selector = root.at('spec', 'selector');
  const picksAll = selector.entries().every(([, { value }]) => Object.keys(value ?? {}).length === 0);
  const changesMeaning = root.at('kind').value === 'PodDisruptionBudget' && isObject(selector.value) && picksAll;
  return (changesMeaning ? unsafeFix : safeFix)(`Write ${to} as the apiVersion`, { set: root.at('apiVersion'), to });
}

/** The fix for an error of the API server, whose path starts at `root`. */
export function fixFor(error: FieldError, root: Field): Fix | undefined {
  const { path, remedy, rule, detail } = error;
  const field = root.at(...path);
  if (remedy === 'quote') return quotingFix(field);
  if (remedy === 'unquote') return unquotingFix(field);
  if (remedy && 'replaceWith' in remedy) {
    return path[0] === 'apiVersion' ? versionFix(root, remedy.replaceWith) : nameFix(field, [remedy.replaceWith]);
  }
  if (remedy) {
    const isRenamed = equalJson(path.slice(0, -1), remedy.moveTo.slice(0, -1));
    if (isRenamed) return keyFix(field, [String(remedy.moveTo.at(-1))]);
    return movingFix('Move the field to where it belongs', field, root.at(...remedy.moveTo));
  }
  if (rule !== 'invalid-field') return undefined;
  if (detail === ABOVE_LIMIT) return limitFix(root.at(...path.slice(0, -2)), String(path.at(-1)));
  const resourceName = /^(?:requests|limits)$/.test(String(path.at(-2))) ? keyFix(field, COMPUTE_RESOURCES) : undefined;
  return nameFix(field, choicesOf(error)) ?? resourceName ?? spellingFix(field);
}
