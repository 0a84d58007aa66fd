// A CRD's `x-kubernetes-validations`: which rules run on which parts of an object, and what they say.
import { Failure } from '../cel/errors.js';
import { type Compilation, compileExpression, type Expression, SERVER_LIMITS } from '../cel/expression.js';
import { BOOL, objectType, STRING, type Type, typeOf } from '../cel/types.js';
import { CelMap, Optional, type Value } from '../cel/values.js';
import { type FieldError, notEvaluated } from '../field-errors.js';
import { childOf, isObject, type Json, type JsonObject, type Key } from '../json.js';
import type { Meter } from '../meter.js';
import { identityOf, oldItemFinder } from './lists.js';
import { typeOfSchema, valueOfSchema } from './rules-values.js';
import type { Schema, ValidationRule } from './schema.js';

/** High, since a compiled rule and an error both stay in memory. */
const STEPS_PER_CHARACTER = 15;
const STEPS_PER_ERROR = 50;
const MAX_MESSAGE_LENGTH = 1024;
const MAX_SERVER_MESSAGE_LENGTH = 5 * 1024;
const FIELD_PATH_STEP = /\.([^.[\]]+)|\['((?:\\.|[^\\'])*)'\]/gy;

/** A part of the object. `old` is what it was, where the server can tell. */
interface Node {
  readonly schema: Schema;
  readonly path: readonly Key[];
  readonly value: Json;
  readonly old: Json | undefined;
  /** The nearest node above that has an old value. */
  readonly correlated: Node | undefined;
}

const compiled = new WeakMap<ValidationRule, { rule?: Compilation; messageExpression?: Compilation }>();

type RulePart = 'rule' | 'messageExpression';

/** `schema` is the one that the rule stands in. */
export function compileRule(rule: ValidationRule, part: RulePart, schema: Schema, meter: Meter): Compilation {
  const self = typeOfSchema(schema, 'self');
  const oldSelf = rule.optionalOldSelf ? typeOf('optional', self) : self;
  const types = new Map<string, Type>(Object.entries({ self, oldSelf }));
  const environment = { variables: objectType('', (name) => types.get(name)), limits: SERVER_LIMITS };
  return compileExpression(rule[part] ?? '', environment, meter, part === 'rule' ? BOOL : STRING);
}

function compileOnce(rule: ValidationRule, part: RulePart, schema: Schema, meter: Meter): Compilation {
  const known = compiled.get(rule)?.[part];
  if (known) return known;
  meter.charge(STEPS_PER_CHARACTER * Math.min(rule[part]?.length ?? 0, SERVER_LIMITS.expressionBytes));
  const compilation = compileRule(rule, part, schema, meter);
  compiled.set(rule, { ...compiled.get(rule), [part]: compilation });
  return compilation;
}

function oneLine(text: string): string {
  const line = text.slice(0, MAX_MESSAGE_LENGTH).replace(/\s+/g, ' ').trim();
  return text.length > MAX_MESSAGE_LENGTH ? `${line}...` : line;
}

/** `.a['b.c']` is the keys `a` and `b.c`. */
export function keysOfFieldPath(fieldPath = ''): string[] {
  const steps = [...fieldPath.slice(0, MAX_MESSAGE_LENGTH).matchAll(FIELD_PATH_STEP)];
  return steps.map(([, plain, quoted = '']) => plain ?? quoted.replace(/\\(.)/g, '$1'));
}

/** The items of a map list may have changed places. */
function isUnchanged(schema: Schema | undefined, value: Json, old: Json | undefined, meter: Meter): boolean {
  meter.charge(1);
  if (schema?.listType === 'map' && Array.isArray(value) && Array.isArray(old)) {
    const oldItemOf = oldItemFinder(schema, old, meter);
    return (
      value.length === old.length && value.every((item) => isUnchanged(schema.items, item, oldItemOf(item), meter))
    );
  }
  if (!isObject(value) || !isObject(old))
    return old !== undefined && identityOf(value, meter) === identityOf(old, meter);
  const [entries, oldKeys] = [Object.entries(value), Object.keys(old)];
  meter.charge(entries.length + oldKeys.length);
  if (entries.length !== oldKeys.length) return false;
  return entries.every(([key, child]) => isUnchanged(schemaOfKey(schema, key), child, childOf(old, key), meter));
}

function schemaOfKey(schema: Schema | undefined, key: string): Schema | undefined {
  return schema?.properties?.get(key) ?? schema?.additionalProperties;
}

class RuleChecker {
  readonly errors: FieldError[] = [];
  /** As in the server, no rule runs after one that cost too much. */
  private isStopped = false;

  constructor(private readonly meter: Meter) {}

  visit(node: Node): void {
    const { schema, value, old } = node;
    if (value === null) return;
    for (const rule of schema.validations ?? []) {
      if (!this.isStopped) this.run(rule, node);
    }
    if (Array.isArray(value) && schema.items?.hasValidations) {
      const oldItemOf = oldItemFinder(schema, old, this.meter);
      for (const [index, item] of value.entries()) this.visitChild(node, index, schema.items, item, oldItemOf(item));
    } else if (isObject(value)) {
      for (const [key, child] of Object.entries(value)) {
        this.visitChild(node, key, schemaOfKey(schema, key), child, childOf(old, key));
      }
    }
  }

  private visitChild(parent: Node, key: Key, schema: Schema | undefined, value: Json, old: Json | undefined): void {
    this.meter.charge(1);
    if (!schema?.hasValidations) return;
    const correlated = parent.old === undefined ? parent.correlated : parent;
    this.visit({ schema, path: [...parent.path, key], value, old: old ?? undefined, correlated });
  }

  private run(rule: ValidationRule, node: Node): void {
    const { expression, fault } = compileOnce(rule, 'rule', node.schema, this.meter);
    if (!expression) {
      this.report(notEvaluated(node.path, `has a rule that Lotse cannot evaluate: ${fault.message}`));
      return;
    }
    const isTransition = expression.uses.fields.has('oldSelf');
    if (isTransition && node.old === undefined && !rule.optionalOldSelf) return;
    const result = this.evaluate(expression, node, rule.optionalOldSelf);
    if (result instanceof Failure) this.reportFailure(rule, node, result);
    else if (result !== true && (isTransition || !this.isRatcheted(node))) this.reportFalse(rule, node);
  }

  private evaluate(expression: Expression, { schema, value, old }: Node, isOldOptional = false): Value | Failure {
    const variables = new CelMap();
    try {
      variables.set('self', valueOfSchema(value, schema, this.meter));
      const isRead = old !== undefined && expression.uses.fields.has('oldSelf');
      const oldSelf = isRead ? valueOfSchema(old, schema, this.meter) : undefined;
      if (isOldOptional) variables.set('oldSelf', new Optional(oldSelf));
      else if (oldSelf !== undefined) variables.set('oldSelf', oldSelf);
    } catch (error) {
      if (error instanceof Failure) return error;
      throw error;
    }
    return expression.evaluate(variables, this.meter);
  }

  /** An update may keep a value that breaks a rule, as long as it leaves that value alone. */
  private isRatcheted(node: Node): boolean {
    const [first, second] = node.path;
    if (second === undefined && (first === 'apiVersion' || first === 'kind')) return false;
    const compared = node.old === undefined ? node.correlated : node;
    return compared !== undefined && isUnchanged(compared.schema, compared.value, compared.old, this.meter);
  }

  private reportFalse(rule: ValidationRule, node: Node): void {
    const detail = oneLine(rule.message || `failed rule: ${rule.rule}`);
    const path = [...node.path, ...keysOfFieldPath(rule.fieldPath)];
    this.report({ rule: 'schema-rule', path, detail, detailWithValues: this.computedMessage(rule, node) });
  }

  /** The server falls back on `message` when the expression fails, or gives no short line. */
  private computedMessage(rule: ValidationRule, node: Node): string | undefined {
    if (!rule.messageExpression) return undefined;
    const { expression } = compileOnce(rule, 'messageExpression', node.schema, this.meter);
    const result = expression && this.evaluate(expression, node);
    const text = typeof result === 'string' ? result.trim() : '';
    return text === '' || text.length > MAX_SERVER_MESSAGE_LENGTH || text.includes('\n') ? undefined : oneLine(text);
  }

  private reportFailure(rule: ValidationRule, { path }: Node, { kind, message }: Failure): void {
    const name = oneLine(rule.message || rule.rule);
    this.isStopped = kind === 'limit' && message.includes('cost limit');
    const error: FieldError =
      kind === 'invalid'
        ? { rule: 'schema-rule', path, detail: `error evaluating rule: ${name}` }
        : notEvaluated(
            path,
            `has a rule that Lotse cannot evaluate${this.isStopped ? ', nor any after it' : ''}: ${name}`,
          );
    this.report({ ...error, detailWithValues: `${error.detail} (${message})` });
  }

  private report(error: FieldError): void {
    this.meter.charge(STEPS_PER_ERROR + error.path.length + (error.detail.length >> 2));
    this.errors.push(error);
  }
}

/** Both objects are pruned, have their defaults, and fit the schema's types. */
export function checkRules(
  schema: Schema,
  object: JsonObject,
  old: JsonObject | undefined,
  meter: Meter,
): FieldError[] {
  if (!schema.hasValidations) return [];
  const checker = new RuleChecker(meter);
  checker.visit({ schema, path: [], value: object, old, correlated: undefined });
  return checker.errors;
}
