import type { Json, Key } from './json.js';

/** The rule that an error is reported under. */
export type FieldRule =
  'invalid-field' | 'unknown-field' | 'immutable-field' | 'schema-rule' | 'schema-not-evaluated' | 'api-not-served';

/** One thing that the API server would say about an object. Validators take a path and append these to a list. */
export interface FieldError {
  readonly rule: FieldRule;
  /** From the object's root. It may name a field that is missing. */
  readonly path: readonly Key[];
  /**
   * Completes a sentence that starts with the field's name, with no full stop: "must be at least 1". For
   * `schema-rule` it is the rule's own message. It never quotes a value, since the object may lie inside a Secret.
   */
  readonly detail: string;
  /** Takes the place of `detail` wherever values may be shown, since a CEL rule made it from them. */
  readonly detailWithValues?: string;
  /** The offending value. It is shown after the detail wherever values may be shown. */
  readonly value?: Json;
  /** Whole sentences. It may quote `value`, and is left out wherever that is hidden. */
  readonly hint?: string;
  readonly remedy?: Remedy;
}

/** What would mend an error: quotes added or taken away, another key or level for the field, or another value. */
export type Remedy = 'quote' | 'unquote' | { readonly moveTo: readonly Key[] } | { readonly replaceWith: string };

export function required(path: readonly Key[], detail = 'is required'): FieldError {
  return { rule: 'invalid-field', path, detail };
}

export function invalid(path: readonly Key[], value: Json | undefined, detail: string, hint?: string): FieldError {
  return { rule: 'invalid-field', path, detail, value, hint };
}

export function notSupported(path: readonly Key[], value: Json | undefined, supported: readonly Json[]): FieldError {
  return invalid(path, value, `must be one of ${supported.map((choice) => JSON.stringify(choice)).join(', ')}`);
}

/** The texts that an error offers. Validators pass on only their words, so the choices are read back from those. */
export function choicesOf({ detail }: FieldError): string[] {
  const quoted = /^must be (?:one of )?"/.test(detail) ? detail.match(/"[^"\\]*"/g) : null;
  return quoted?.map((choice) => choice.slice(1, -1)) ?? [];
}

/** The field may not be set here, whatever its value. */
export function forbidden(path: readonly Key[], detail: string): FieldError {
  return { rule: 'invalid-field', path, detail };
}

export function duplicate(path: readonly Key[], value: Json | undefined): FieldError {
  return invalid(path, value, 'must be unique');
}

export function immutable(path: readonly Key[], detail = 'cannot be changed once the object exists'): FieldError {
  return { rule: 'immutable-field', path, detail };
}

/** For a rule or pattern whose outcome is not known. The object may be right or wrong. */
export function notEvaluated(path: readonly Key[], detail: string): FieldError {
  return { rule: 'schema-not-evaluated', path, detail };
}
