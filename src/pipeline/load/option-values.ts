import type { z } from 'zod';
import type { Budget } from '../../core/budget.js';
import { limitExceeded } from '../../core/limits.js';
import type { Field } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import { Problem } from '../../core/problem.js';
import type { ProblemCause } from '../../core/wire.js';
import { itemsOf, listOf, quote } from '../../core/words.js';
import type { Key } from '../../kube/json.js';
import { countValues } from '../../kube/json.js';
import { toPointer } from '../../kube/pointer.js';
import { dottedPath, parseSource, wordIssue } from '../../manifests/index.js';
import { holdsFiles, type OptionInfo } from './options.js';

/** Options as text, from a query, a form, a command line or a chat message. A name may repeat. */
export type OptionTexts = readonly (readonly [name: string, text: string])[];

/** zod keeps an object for each complaint, so it must never be handed an endless list of wrong entries. */
const MAX_OPTION_VALUES = 25_000;

const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
]);

export function invalidOption(detail: string, at?: Field): Problem {
  return new Problem(
    'invalid-option',
    detail,
    at && [{ detail, pointer: toPointer(at.path()), location: at.location() }],
  );
}

export function findOption(name: string, options: ReadonlyMap<string, OptionInfo>, at?: Field): OptionInfo {
  const option = options.get(name);
  if (option) return option;
  const names = [...options.keys()];
  const envelopeKeys = at ? ['manifests', 'files'] : [];
  const suggestion = didYouMean(name, [...names, ...envelopeKeys]) ?? `The options are ${names.join(', ')}.`;
  throw invalidOption(`There is no option ${quote(name)}. ${suggestion}`, at);
}

function parseStructured(name: string, text: string, budget: Budget): unknown {
  const { documents, faults } = parseSource({ content: text }, budget);
  if (faults[0]) throw invalidOption(`The option ${name} must be JSON or YAML. ${faults[0].message}`);
  return documents[0]?.value;
}

/** Text that does not fit the form is left as it is, for the schema to refuse. */
function valueOfText({ name, form }: OptionInfo, text: string, budget: Budget): unknown {
  if (form === 'boolean') return BOOLEANS.get(text.toLowerCase()) ?? text;
  if (form === 'number') return /^-?\d+(?:\.\d+)?$/.test(text) ? Number(text) : text;
  if (form === 'structured') return parseStructured(name, text, budget);
  if (form !== 'list') return text;
  const items: string[] = [];
  for (const item of itemsOf(text)) {
    if (items.push(item) > MAX_OPTION_VALUES) break;
  }
  return items;
}

/** In an envelope or in `.lotse.yaml`, an option may also be spelled as in a query. */
export function valueOfField(option: OptionInfo, { value }: Field, budget: Budget): unknown {
  return typeof value === 'string' && option.form !== 'structured' ? valueOfText(option, value, budget) : value;
}

export function valuesOfTexts(
  texts: OptionTexts,
  options: ReadonlyMap<string, OptionInfo>,
  budget: Budget,
): Map<string, unknown> {
  const values = new Map<string, unknown>();
  for (const [name, text] of texts) {
    const option = findOption(name, options);
    if (holdsFiles(option)) {
      throw invalidOption(`The option ${name} holds files. Send it in an envelope, or as a file part of a form.`);
    }
    const [value, earlier] = [valueOfText(option, text, budget), values.get(name)];
    if (Array.isArray(earlier) && Array.isArray(value)) {
      for (const item of value) earlier.push(item);
    } else if (earlier !== undefined && option.form === 'text' && option.schema.safeParse([]).success) {
      // A text that may be repeated, and that has commas of its own.
      if (Array.isArray(earlier)) earlier.push(value);
      else values.set(name, [earlier, value]);
    } else if (earlier !== undefined && earlier !== value) {
      throw invalidOption(
        `The option ${name} takes one value, and got ${listOf([earlier, value].map(String).map(quote))}.`,
      );
    } else {
      values.set(name, value);
    }
  }
  return values;
}

function causeOf({ code, path, message }: z.core.$ZodIssue, envelope: Field | undefined): ProblemCause {
  if (code === 'unrecognized_keys' && path.length === 0) return { detail: `The request ${message}.` };
  const sentence = path.length === 0 ? message : `The option ${dottedPath(path as Key[])} ${message}`;
  const detail = /[.?]$/.test(sentence) ? sentence : `${sentence}.`;
  if (envelope?.at(String(path[0])).value === undefined) return { detail };
  return { detail, pointer: toPointer(path as Key[]), location: envelope.at(...(path as Key[])).location() };
}

/** A message in the schema completes "The option x ...". One on the whole object is a sentence of its own. */
export function validateOptions<Schema extends z.ZodType>(
  schema: Schema,
  values: ReadonlyMap<string, unknown>,
  envelope?: Field,
): z.output<Schema> {
  const options = Object.fromEntries(values);
  if (countValues(options) > MAX_OPTION_VALUES) throw limitExceeded(MAX_OPTION_VALUES, 'values in the options');
  const result = schema.safeParse(options, { error: wordIssue });
  if (result.success) return result.data;
  const causes = result.error.issues.map((issue) => causeOf(issue, envelope));
  const firstDetails = causes.slice(0, 3).map(({ detail }) => detail);
  throw new Problem('invalid-option', firstDetails.join(' '), causes);
}
