import type { FieldError } from '../field-errors.js';
import type { JsonObject, Key } from '../json.js';
import type { Meter } from '../meter.js';
import type { Schema } from './schema.js';

/** High, since each error stays in memory. */
const STEPS_PER_ERROR = 50;

export interface WalkOptions {
  readonly meter: Meter;
  /** The object is only a part of one: nothing is required, and text with `{{` stands for any value. */
  readonly partial?: boolean;
}

/** One pass over an object. The path changes as it goes, so that a valid object costs no allocation. */
export class Walk {
  readonly path: Key[] = [];
  readonly errors: FieldError[] = [];
  readonly meter: Meter;
  readonly partial: boolean;

  constructor(
    readonly rootSchema: Schema,
    readonly root: JsonObject,
    { meter, partial = false }: WalkOptions,
  ) {
    this.meter = meter;
    this.partial = partial;
  }

  here(...below: Key[]): Key[] {
    return [...this.path, ...below];
  }

  report(error: FieldError, list = this.errors): void {
    this.meter.charge(STEPS_PER_ERROR + error.path.length);
    list.push(error);
  }

  isTemplate(value: unknown): boolean {
    return this.partial && typeof value === 'string' && value.includes('{{');
  }
}
