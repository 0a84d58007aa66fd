import { z } from 'zod';
import { commonRules } from '../core/common-rules.js';
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import type { Key } from '../kube/json.js';
import { dottedPath, wordIssue } from './issues.js';
import { reportUnknownFields } from './unknown-fields.js';

export interface Reading<Data> {
  /** Undefined when the schema refused the value. */
  data: Data | undefined;
  /** The messages of the `invalid-field` errors that were reported. */
  errors: string[];
}

/** Says why a text is refused, as the functions of `kube/names` do. */
export type Grammar = (text: string) => string | undefined;

export function textSchema(grammar: Grammar): z.ZodString {
  return z.string().superRefine((text, context) => {
    const message = grammar(text);
    if (message !== undefined) context.addIssue({ code: 'custom', message });
  });
}

/** Reports an `invalid-field` error and returns its message. `fault` completes a sentence about the field. */
export function reportInvalid(field: Field, fault: string, { findings }: RequestState, hint?: string): string {
  const message = `${dottedPath(field.path()) || 'The value'} ${fault}`;
  findings.add(commonRules['invalid-field'], { message, hint, at: field });
  return message;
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
  const errors = issues.map(({ path, message }) => reportInvalid(field.at(...(path as Key[])), message, state));
  return { data: undefined, errors };
}
