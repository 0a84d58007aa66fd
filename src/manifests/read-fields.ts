import { z } from 'zod';
import { commonRules } from '../core/common-rules.js';
import type { Fix, LazyFix } from '../core/fix.js';
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { clip, listOf } from '../core/words.js';
import type { Key } from '../kube/json.js';
import { nameFix, quotingFix, spellingFix, unquotingFix } from './fixes.js';
import { reportUnknownFields } from './unknown-fields.js';

export interface Reading<Data> {
  /** Undefined when the schema refused the value. */
  data: Data | undefined;
  /** The messages of the `invalid-field` errors that were reported. */
  errors: string[];
}

/** Says why a text is refused, as the functions of `kube/names` do. */
export type TextValidator = (text: string) => string | undefined;

export function textSchema(validate: TextValidator): z.ZodString {
  return z.string().superRefine((text, context) => {
    const message = validate(text);
    if (message !== undefined) context.addIssue({ code: 'custom', message });
  });
}

/** Reports an `invalid-field` error and returns its message. `fault` completes a sentence about the field. */
export function reportInvalid(
  field: Field,
  fault: string,
  { findings }: RequestState,
  hint?: string,
  fix: LazyFix = () => spellingFix(field),
): string {
  const message = `${dottedPath(field.path()) || 'The value'} ${fault}`;
  findings.add(commonRules['invalid-field'], { message, hint, at: field, fix });
  return message;
}

function fixFor(issue: z.core.$ZodIssue, field: Field): Fix | undefined {
  if (issue.code === 'invalid_value') return nameFix(field, issue.values.map(String));
  const types = expectedTypes(issue);
  if (types.length === 0) return spellingFix(field);
  return types.includes('text') ? quotingFix(field) : unquotingFix(field);
}

/**
 * Reads a field by a schema, and reports every wrong and every unknown field in it.
 * A message in the schema completes a sentence about the field, as in "must be a quantity".
 */
export function readFields<Schema extends z.ZodType>(
  field: Field,
  schema: Schema,
  state: RequestState,
): Reading<z.output<Schema>> {
  if (field.manifest) state.findings.markChecked?.(field.manifest);
  reportUnknownFields(field, schema, state);
  const result = schema.safeParse(field.value, { error: wordIssue });
  if (result.success) return { data: result.data, errors: [] };
  const { issues } = result.error;
  state.budget.charge(10 * issues.length);
  const errors = issues.map((issue) => {
    const wrong = field.at(...(issue.path as Key[]));
    return reportInvalid(wrong, issue.message, state, undefined, () => fixFor(issue, wrong));
  });
  return { data: undefined, errors };
}

// A schema's complaints, in our own words.

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  object: 'a map',
  record: 'a map',
  array: 'a list',
};

/** "spec.sizingPolicies[0].cores" */
export function dottedPath(path: readonly Key[]): string {
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${clip(key, 100)}`));
  return steps.join('').replace(/^\./, '');
}

/** Names a value's type and never the value, which may be a secret. */
export function typeNameOf(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value === 'boolean') return 'a boolean';
  return TYPE_NAMES[Array.isArray(value) ? 'array' : typeof value] ?? 'nothing';
}

function expectedTypes(issue: z.core.$ZodIssue | z.core.$ZodRawIssue): string[] {
  if (issue.code === 'invalid_type') return [TYPE_NAMES[issue.expected] ?? issue.expected];
  if (issue.code !== 'invalid_union') return [];
  const alternatives = issue.errors.flat();
  // An alternative that fails further down had the right type.
  return alternatives.some(({ path }) => path.length > 0) ? [] : alternatives.flatMap(expectedTypes);
}

function wrongType(issue: z.core.$ZodRawIssue): string {
  const { input } = issue;
  const expected = [...new Set(expectedTypes(issue))];
  if (expected.length === 0) return 'has a value that is not allowed';
  if (expected.includes('a whole number') && typeof input === 'number') return 'must be a whole number';
  const needsQuotes = expected.includes('text') && (typeof input === 'number' || typeof input === 'boolean');
  return `must be ${listOf(expected, 'or')}, not ${typeNameOf(input)}${needsQuotes ? ': put it in quotes' : ''}`;
}

function bound(word: 'least' | 'most', origin: string, limit: number | bigint): string {
  if (origin !== 'array' && origin !== 'string') return `must be at ${word} ${limit}`;
  if (word === 'least' && limit === 1) return 'must not be empty';
  return `must have at ${word} ${limit} ${origin === 'array' ? 'entries' : 'characters'}`;
}

/** Completes a sentence that starts with the field's name. A schema's own message beats it. */
export function wordIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return 'is required';
  switch (issue.code) {
    case 'invalid_type':
    case 'invalid_union':
      return wrongType(issue);
    case 'invalid_value':
      return `must be ${listOf(issue.values.map(String), 'or')}`;
    case 'too_small':
      return issue.inclusive === false ? `must be above ${issue.minimum}` : bound('least', issue.origin, issue.minimum);
    case 'too_big':
      return issue.inclusive === false ? `must be below ${issue.maximum}` : bound('most', issue.origin, issue.maximum);
    case 'unrecognized_keys':
      return `has no field ${listOf(issue.keys, 'or')}`;
    default:
      return 'has a value that is not allowed';
  }
}
