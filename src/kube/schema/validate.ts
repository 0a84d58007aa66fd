// A pruned and defaulted custom resource against its schema.
import { type FieldError, invalid, notEvaluated, required } from '../field-errors.js';
import { childOf, isObject, type Json, type JsonObject, type Key } from '../json.js';
import { boundsFault, enumFault, type Fault } from './constraints.js';
import { identityOf, namesOf, oldItemFinder, repeatedItems } from './lists.js';
import type { Patterns } from './patterns.js';
import type { Schema } from './schema.js';
import { hasCustomType, hasType, isPlainQuantity, wrongQuantity, wrongType } from './value-types.js';
import { Walk, type WalkOptions } from './walk.js';

const MAX_SHOWN_LENGTH = 300;
const MAX_DESCRIBED_CHOICES = 4;
/** What controller-gen writes for a quantity. A person is better told that than shown it. */
const QUANTITY_PATTERN = String.raw`^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$`;

/** The errors of one alternative. It is undecided when a pattern in it was not evaluated. */
type Outcome = readonly FieldError[];

const isRefusal = ({ rule }: FieldError): boolean => rule !== 'schema-not-evaluated';
const holds = (outcome: Outcome): boolean => outcome.length === 0;
const fails = (outcome: Outcome): boolean => outcome.some(isRefusal);

export class Validation extends Walk {
  /** The errors after which the server does not run the CRD's rules. */
  readonly blocking = new Set<FieldError>();
  /** Repeated items, which ratcheting treats in a way of their own. */
  readonly repeats: FieldError[] = [];
  /** Where whole objects lie inside this one. */
  readonly embedded: Key[][] = [];

  constructor(
    schema: Schema,
    root: JsonObject,
    private readonly patterns: Patterns,
    options: WalkOptions,
  ) {
    super(schema, root, options);
  }

  /** An update may keep a value that the schema forbids, as long as it stays as it was in `old`. */
  visit(schema: Schema, value: Json, old: Json | undefined): void {
    this.meter.charge(1);
    if (this.isTemplate(value)) return;
    const before = this.errors.length;
    this.check(schema, value, old);
    if (this.errors.length === before || old === undefined || this.path.length === 0) return;
    if (identityOf(value, this.meter) === identityOf(old, this.meter)) this.errors.length = before;
  }

  private check(schema: Schema, value: Json, old: Json | undefined): void {
    if (!hasCustomType(schema, value)) {
      this.block(wrongType(schema, value, this.here()));
      return;
    }
    const fault = enumFault(schema, value, this.meter) ?? boundsFault(schema, value, this.partial, this.meter);
    if (fault) this.reportFault(fault, value);
    else if (typeof value === 'string' && schema.pattern) this.checkPattern(schema.pattern, value);
    if (Array.isArray(value)) this.checkList(schema, value, old);
    else if (isObject(value)) this.checkMap(schema, value, old);
    if (value === null) return;
    for (const part of schema.allOf ?? []) this.visit(part, value, undefined);
    if (!this.partial) this.checkAlternatives(schema, value);
  }

  private block(error: FieldError): void {
    this.report(error);
    this.blocking.add(error);
  }

  private reportFault({ detail, blocksRules }: Fault, value: Json): void {
    const error = invalid(this.here(), typeof value === 'object' ? undefined : value, detail);
    if (blocksRules) this.block(error);
    else this.report(error);
  }

  private checkPattern(pattern: string, text: string): void {
    const isQuantity = pattern === QUANTITY_PATTERN;
    const outcome = (isQuantity && isPlainQuantity(text)) || this.patterns.test(pattern, text, this.meter);
    if (outcome === true) return;
    const path = this.here();
    const mismatch = invalid(path, text, `must match ${pattern.slice(0, MAX_SHOWN_LENGTH)}`);
    if (outcome === false) this.report((isQuantity && wrongQuantity(text, path)) || mismatch);
    else this.report(notEvaluated(path, `was not checked against its pattern: ${outcome}`));
  }

  private visitBelow(key: Key, schema: Schema, value: Json, old: Json | undefined): void {
    this.path.push(key);
    this.visit(schema, value, old);
    this.path.pop();
  }

  private checkList(schema: Schema, list: Json[], old: Json | undefined): void {
    const { items, listType } = schema;
    const oldItem = oldItemFinder(schema, old, this.meter);
    if (items) for (const [index, item] of list.entries()) this.visitBelow(index, items, item, oldItem(item));
    if (this.partial || (listType !== 'set' && listType !== 'map')) return;
    for (const error of repeatedItems(schema, list, this.path, this.meter)) this.report(error, this.repeats);
  }

  private checkMap(schema: Schema, map: JsonObject, old: Json | undefined): void {
    const demanded = this.partial ? [] : (schema.required ?? []);
    const keys = Object.keys(map);
    this.meter.charge((demanded.length + keys.length) >> 1);
    for (const key of demanded) {
      if (!Object.hasOwn(map, key)) this.block(required(this.here(key)));
    }
    for (const key of keys) {
      const child = schema.properties?.get(key) ?? schema.additionalProperties;
      if (child) this.visitBelow(key, child, map[key] as Json, childOf(old, key));
    }
    if (schema.embeddedResource && this.path.length > 0) {
      this.meter.charge(10 + this.path.length);
      this.embedded.push(this.here());
    }
  }

  private outcomeOf(alternative: Schema, value: Json): Outcome {
    const before = this.errors.length;
    this.visit(alternative, value, undefined);
    const outcome = this.errors.splice(before);
    for (const error of outcome) this.blocking.delete(error);
    return outcome;
  }

  private checkAlternatives({ anyOf, oneOf, not }: Schema, value: Json): void {
    if (anyOf) this.checkChoice(anyOf, value, false);
    if (oneOf) this.checkChoice(oneOf, value, true);
    if (!not) return;
    const outcome = this.outcomeOf(not, value);
    const fields = namesOf(not.required ?? []);
    const detail = fields && !not.properties ? `must not have ${fields}` : 'has a value that the schema excludes';
    if (holds(outcome)) this.reportFault({ detail }, value);
    else if (!fails(outcome)) this.reportUndecided(outcome);
  }

  private checkChoice(alternatives: readonly Schema[], value: Json, isExclusive: boolean): void {
    // Saves the usual pair, an integer or a string, from making an error for the one that does not apply.
    const fitting = alternatives.filter((alternative) => hasType(alternative, value));
    this.meter.charge(alternatives.length);
    const outcomes = (fitting.length > 0 ? fitting : alternatives).map((each) => this.outcomeOf(each, value));
    const holding = outcomes.filter(holds).length;
    const undecided = outcomes.find((outcome) => !holds(outcome) && !fails(outcome));
    if (holding > 0 && !isExclusive) return;
    if (holding > 1)
      this.reportFault(
        { detail: `must fit exactly one of ${this.describeForms(alternatives)}, but fits ${holding}` },
        value,
      );
    else if (undecided) this.reportUndecided(undecided);
    else if (holding === 0)
      this.reportFault({ detail: `fits none of its allowed forms: ${this.describeFailures(outcomes)}` }, value);
  }

  private reportUndecided([first]: Outcome): void {
    if (first) this.report(first);
  }

  private describeForms(alternatives: readonly Schema[]): string {
    const forms = alternatives.slice(0, 2 * MAX_DESCRIBED_CHOICES).map((each) => each.required?.[0]?.slice(0, 100));
    const areNamed =
      forms.length === alternatives.length && !forms.includes(undefined) && new Set(forms).size === forms.length;
    return areNamed ? `its forms (${forms.join(', ')})` : `its ${alternatives.length} forms`;
  }

  /** "git is required; or http is required" */
  private describeFailures(outcomes: readonly Outcome[]): string {
    const reasons = outcomes.slice(0, MAX_DESCRIBED_CHOICES).flatMap((outcome) => outcome.find(isRefusal) ?? []);
    const phrases = reasons.map(({ path, detail }) => {
      const field = path
        .slice(this.path.length)
        .map((key) => String(key).slice(0, 100))
        .join('.');
      return `${field || 'it'} ${detail}`.slice(0, MAX_SHOWN_LENGTH);
    });
    return phrases.join('; or ') + (outcomes.length > reasons.length ? '; or another' : '');
  }
}
