import { duplicate, type FieldError, forbidden, immutable, invalid, required } from '../field-errors.js';
import { isObject, type Json, type JsonObject, type Key, valueAt } from '../json.js';
import type { Meter } from '../meter.js';

/** Says why a text is refused, completing a sentence that starts with the field's name. It never quotes the text. */
export type Fault = (text: string) => string | undefined;

/** A field of an object, or the way to one further down. */
type Place = string | readonly Key[];

/** No reply shows more, and a list of empty items could otherwise fill the heap with errors. */
const MAX_ERRORS = 1000;
const STEPS_PER_ERROR = 10;
const INT32_MAX = 2 ** 31 - 1;

const NO_FIELDS: JsonObject = Object.freeze({});
const NO_ITEMS: readonly never[] = Object.freeze([]);

/** What the validators of one object share. */
interface Run {
  readonly path: readonly Key[];
  readonly errors: FieldError[];
  readonly meter: Meter;
}

/**
 * One map in an object, with its place and the list that errors go to. It reads as Go decodes: null is the same as
 * absent, and an absent text is "". A value of the wrong type reads as absent and gets no error, since the schema
 * check reports it. Paths are only put together for an error.
 */
export class Fields {
  private constructor(
    readonly value: JsonObject,
    private readonly run: Run,
    private readonly parent?: Fields,
    private readonly key?: string,
    private readonly index?: number,
  ) {}

  /** Gives the errors that `validate` finds in the value at `path`. */
  static validate(
    value: Json | undefined,
    path: readonly Key[],
    meter: Meter,
    validate: (fields: Fields) => void,
  ): FieldError[] {
    const errors: FieldError[] = [];
    if (isObject(value)) validate(new Fields(value, { path, errors, meter }));
    return errors;
  }

  get meter(): Meter {
    return this.run.meter;
  }

  /** Reads another object, such as the one before an update. Its errors go nowhere. */
  reading(value: JsonObject): Fields {
    return new Fields(value, { path: [], errors: [], meter: this.meter });
  }

  has(key: string): boolean {
    return (this.value[key] ?? undefined) !== undefined;
  }

  /** Set to something other than Go's zero value: not "", 0, false or an empty list. */
  filled(key: string): boolean {
    const value = this.value[key];
    return Array.isArray(value) ? value.length > 0 : Boolean(value);
  }

  text(key: string): string {
    const value = this.value[key];
    return typeof value === 'string' ? value : '';
  }

  number(key: string): number | undefined {
    const value = this.value[key];
    return typeof value === 'number' ? value : undefined;
  }

  list(key: string): readonly Json[] {
    const value = this.value[key];
    if (!Array.isArray(value)) return NO_ITEMS;
    this.meter.charge(value.length);
    return value;
  }

  /** The keys of a map whose keys are the author's own, such as labels. */
  keys(): string[] {
    const keys = Object.keys(this.value);
    this.meter.charge(keys.length);
    return keys;
  }

  child(key: string): Fields | undefined {
    const value = this.value[key];
    if (!isObject(value)) return undefined;
    this.meter.charge(1);
    return new Fields(value, this.run, this, key);
  }

  /** A child that Go always has, so that its required fields are missed even when it is left out. */
  struct(key: string): Fields {
    return this.child(key) ?? new Fields(NO_FIELDS, this.run, this, key);
  }

  items(key: string): readonly Fields[] {
    const list = this.list(key);
    if (list.length === 0) return NO_ITEMS;
    return list.map((item, index) => new Fields(isObject(item) ? item : NO_FIELDS, this.run, this, key, index));
  }

  /** A text that must not be empty. */
  require(key: string, fault?: Fault): string {
    const text = this.text(key);
    if (text !== '') this.report(key, fault?.(text));
    else if (!this.has(key) || this.value[key] === '') this.required(key);
    return text;
  }

  /** A text for which "" means unset, or the default. */
  check(key: string, fault: Fault): string {
    const text = this.text(key);
    if (text !== '') this.report(key, fault(text));
    return text;
  }

  /** A text that is a pointer in Go, so that "" is a value like any other. */
  checkIfSet(key: string, fault: Fault): void {
    const value = this.value[key];
    if (typeof value === 'string') this.report(key, fault(value));
  }

  checkEach(key: string, fault: Fault): readonly Json[] {
    const list = this.list(key);
    for (let index = 0; index < list.length; index += 1) {
      const text = list[index] ?? '';
      const detail = typeof text === 'string' ? fault(text) : undefined;
      if (detail) this.invalid([key, index], detail);
    }
    return list;
  }

  requireList(key: string, fault?: Fault): readonly Json[] {
    if (!this.filled(key)) this.required(key, 'must list at least one item');
    return fault ? this.checkEach(key, fault) : this.list(key);
  }

  requireChild(key: string): Fields | undefined {
    if (!this.has(key)) this.required(key);
    return this.child(key);
  }

  range(key: string, min: number, max = Number.POSITIVE_INFINITY): number | undefined {
    const value = this.number(key);
    if (value === undefined || (value >= min && value <= max)) return value;
    const isOpen = max >= INT32_MAX && value < min;
    this.invalid(key, isOpen ? `must be at least ${min}` : `must be between ${min} and ${max}`);
    return value;
  }

  requireRange(key: string, min: number, max?: number): number | undefined {
    if (!this.has(key)) this.required(key);
    return this.range(key, min, max);
  }

  /** Gives the first of `keys` that is set, and refuses the others. */
  atMostOne(keys: readonly string[]): string | undefined {
    let first: string | undefined;
    for (const key of keys) {
      if (!this.has(key)) continue;
      if (first === undefined) first = key;
      else this.forbidden(key, `must not be set together with ${first}`);
    }
    return first;
  }

  exactlyOne(keys: readonly string[]): string | undefined {
    const first = this.atMostOne(keys);
    if (first === undefined) this.required([], `needs one of ${keys.join(', ')}`);
    return first;
  }

  /** Refuses the field when `seen` has its identity already. An empty one has its own error. */
  unique(place: Place, seen: Set<Json>, identity: Json | undefined): void {
    if (identity === undefined || identity === '') return;
    if (seen.has(identity)) this.add(duplicate(this.path(place), this.scalarAt(place)));
    else seen.add(identity);
  }

  uniqueItems(key: string): void {
    const seen = new Set<Json>();
    for (const [index, item] of this.list(key).entries()) this.unique([key, index], seen, item);
  }

  report(place: Place, detail: string | undefined): void {
    if (detail) this.invalid(place, detail);
  }

  invalid(place: Place, detail: string): void {
    this.add(invalid(this.path(place), this.scalarAt(place), detail));
  }

  required(place: Place, detail?: string): void {
    this.add(required(this.path(place), detail));
  }

  /** Also for a value that must not be shown. */
  forbidden(place: Place, detail: string): void {
    this.add(forbidden(this.path(place), detail));
  }

  immutable(place: Place, detail?: string): void {
    this.add(immutable(this.path(place), detail));
  }

  add(error: FieldError): void {
    this.meter.charge(STEPS_PER_ERROR + error.path.length);
    if (this.run.errors.length < MAX_ERRORS && !this.standsForWrongType()) this.run.errors.push(error);
  }

  path(place: Place = NO_ITEMS): Key[] {
    const above = this.parent ? this.parent.path(this.step()) : this.run.path;
    return above.concat(place);
  }

  private step(): Key[] {
    return [this.key ?? '', ...(this.index === undefined ? [] : [this.index])];
  }

  private standsForWrongType(): boolean {
    if (this.value !== NO_FIELDS || !this.parent) return false;
    return (valueAt(this.parent.value, this.step()) ?? null) !== null || this.parent.standsForWrongType();
  }

  private scalarAt(place: Place): Json | undefined {
    const value = valueAt(this.value, typeof place === 'string' ? [place] : place);
    return typeof value === 'object' ? undefined : value;
  }
}
