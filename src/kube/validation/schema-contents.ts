// What a CRD's schema holds in other languages: patterns, defaults and CEL rules. The server tries each of them.

import { Failure } from '../cel/errors.js';
import { type FieldRule, invalid, notEvaluated } from '../field-errors.js';
import type { Json, JsonObject } from '../json.js';
import { compileSchemaPattern, Patterns } from '../schema/patterns.js';
import { pruneAndDefault } from '../schema/prune.js';
import { readCustomSchema, readRule } from '../schema/read.js';
import { checkRules, compileRule, keysOfFieldPath } from '../schema/rules.js';
import type { Schema } from '../schema/schema.js';
import { Validation } from '../schema/validate.js';
import type { Fields } from './fields.js';
import { oneLineFault, oneOf } from './texts.js';

const RULES = 'x-kubernetes-validations';
/** Reading a schema is priced for one that stays in memory, and these do not. */
const READING_DISCOUNT = 8;

const DEFAULT_FAULTS: Partial<Record<FieldRule, string>> = {
  'unknown-field': 'is not in the schema',
  'schema-rule': "breaks one of the schema's own rules",
};

const reasonFault = oneOf('FieldValueInvalid', 'FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate');

function schemaAt(schema: Schema, fieldPath: string): Schema | undefined {
  const keys = keysOfFieldPath(fieldPath);
  const step = (above: Schema | undefined, key: string): Schema | undefined =>
    above?.properties?.get(key) ?? above?.additionalProperties;
  return keys.length > 0 ? keys.reduce(step, schema) : undefined;
}

/** `isCorrelated` tells whether the server can find the old value of this field in an update. */
function validateRule(rule: Fields, schema: Schema, isCorrelated: boolean): void {
  const text = rule.require('rule');
  if (!rule.check('message', oneLineFault) && /[\r\n]/.test(text.trim())) {
    rule.required('message', 'is required for a rule of several lines');
  }
  rule.checkIfSet('reason', reasonFault);
  rule.check('fieldPath', (path) =>
    schemaAt(schema, path) ? undefined : 'must lead to a field of the schema, as in .spec.size',
  );
  for (const key of ['rule', 'messageExpression'] as const) {
    if (!rule.filled(key)) continue;
    const { expression, fault } = compileRule(readRule(rule.value), key, schema, rule.meter);
    if (fault?.kind === 'invalid')
      rule.add(invalid(rule.path(key), undefined, 'does not compile', `CEL says: ${fault.message}.`));
    else if (fault) rule.add(notEvaluated(rule.path(key), 'is an expression that Lotse cannot compile'));
    if (key !== 'rule' || !expression) continue;
    if (!expression.uses.fields.has('oldSelf')) {
      if (rule.has('optionalOldSelf')) rule.forbidden('optionalOldSelf', 'needs a rule that uses oldSelf');
    } else if (!isCorrelated) rule.forbidden('rule', 'cannot use oldSelf below a list that is not a map');
  }
}

/** Checks the schemas of one CRD. They repeat their patterns often. */
export class SchemaContents {
  private readonly seenPatterns = new Map<string, Failure | undefined>();
  private readonly patterns = new Patterns();

  /** `known` is this schema if it was read along with one above it. Otherwise it is read only when needed. */
  visit(fields: Fields, known?: Schema, isCorrelated = true, isRoot = true): void {
    const schema = known ?? (fields.has('default') || fields.filled(RULES) ? read(fields, isRoot) : undefined);
    if (fields.filled('pattern')) this.checkPattern(fields);
    if (schema?.default !== undefined) this.checkDefault(fields, schema, schema.default);
    if (schema) for (const rule of fields.items(RULES)) validateRule(rule, schema, isCorrelated);
    const properties = fields.struct('properties');
    for (const name of properties.keys()) {
      this.visit(properties.struct(name), schema?.properties?.get(name), isCorrelated, false);
    }
    const [values, items] = [fields.child('additionalProperties'), fields.child('items')];
    if (values) this.visit(values, schema?.additionalProperties, isCorrelated, false);
    if (items) this.visit(items, schema?.items, isCorrelated && fields.text('x-kubernetes-list-type') === 'map', false);
  }

  private checkPattern(fields: Fields): void {
    const pattern = fields.text('pattern');
    if (!this.seenPatterns.has(pattern)) this.seenPatterns.set(pattern, patternFailure(pattern, fields));
    const failure = this.seenPatterns.get(pattern);
    if (failure?.kind === 'invalid')
      fields.invalid('pattern', "must be a pattern in Go's syntax, with no lookahead or back references");
    else if (failure) fields.add(notEvaluated(fields.path('pattern'), 'is a pattern that is too large for Lotse'));
  }

  private checkDefault(fields: Fields, schema: Schema, value: Json): void {
    const validation = new Validation(schema, {}, this.patterns, { meter: fields.meter });
    // This only finds unknown fields. The server judges the default as written, without the defaults inside it.
    pruneAndDefault(schema, value, validation);
    if (validation.errors.length === 0) validation.visit(schema, value, undefined);
    const errors =
      validation.errors.length > 0
        ? validation.errors
        : checkRules(schema, value as JsonObject, undefined, fields.meter);
    for (const { rule, path, detail, value: found } of errors) {
      if (rule === 'schema-not-evaluated') continue;
      fields.add(invalid(fields.path(['default', ...path]), found, DEFAULT_FAULTS[rule] ?? detail));
    }
  }
}

function read(fields: Fields, isRoot: boolean): Schema {
  const meter = { charge: (steps: number): void => fields.meter.charge(Math.ceil(steps / READING_DISCOUNT)) };
  const embeddedResource = isRoot || fields.filled('x-kubernetes-embedded-resource');
  return { ...readCustomSchema(fields.value, meter), embeddedResource };
}

function patternFailure(pattern: string, { meter }: Fields): Failure | undefined {
  const compiled = compileSchemaPattern(pattern, meter);
  return compiled instanceof Failure ? compiled : undefined;
}
