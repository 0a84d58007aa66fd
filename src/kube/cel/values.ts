import { fail } from './errors.js';
import type { CelVariables } from './index.js';

/** An int is a bigint, a double a number, and bytes a Uint8Array. */
export type Value =
  | null
  | boolean
  | bigint
  | number
  | string
  | Uint8Array
  | Value[]
  | Uint
  | CelMap
  | Struct
  | Optional
  | Duration
  | Timestamp
  | CelQuantity
  | TypeValue;

export class Uint {
  readonly kind = 'uint';
  constructor(readonly value: bigint) {}
}

export class Optional {
  readonly kind = 'optional';
  constructor(readonly value: Value | undefined) {}
}

export class Duration {
  readonly kind = 'duration';
  constructor(readonly nanos: bigint) {}
}

export class Timestamp {
  readonly kind = 'timestamp';
  /** `zone` is `Z` or an offset such as `+02:00`, which `string()` gives back. */
  constructor(
    readonly nanos: bigint,
    readonly zone: string,
  ) {}
}

export class CelQuantity {
  readonly kind = 'quantity';
  /** Kubernetes holds a quantity as an int64 times 10^`scale` where it can. Otherwise there is no scale. */
  constructor(
    readonly nanos: bigint,
    readonly scale: number | undefined,
    /** Kubernetes cannot compare with the result of `add` or `sub` on the right: `==` fails, and `!=` is true. */
    readonly isSum = false,
  ) {}
}

export class TypeValue {
  readonly kind = 'type';
  constructor(readonly name: string) {}
}

/** An object among the variables. `path` is its dotted name. */
export class Struct {
  readonly kind = 'object';
  constructor(
    readonly path: string,
    private readonly fields: CelVariables,
  ) {}

  pathOf(name: string): string {
    return this.path === '' ? name : `${this.path}.${name}`;
  }

  get(name: string): Value | undefined {
    const field = Object.hasOwn(this.fields, name) ? this.fields[name] : undefined;
    return typeof field === 'object' ? new Struct(this.pathOf(name), field) : field;
  }

  toMap(): CelMap {
    const map = new CelMap();
    for (const name of Object.keys(this.fields)) {
      const field = this.get(name);
      if (field !== undefined) map.set(name, field);
    }
    return map;
  }
}

export class CelMap {
  readonly kind = 'map';
  readonly entries = new Map<Value, [key: Value, value: Value]>();

  get(key: Value): Value | undefined {
    return Number.isNaN(key) ? undefined : this.entries.get(wholeNumberOf(key) ?? key)?.[1];
  }

  set(key: Value, value: Value): void {
    if (key instanceof Uint8Array) fail('bytes cannot be the key of a map');
    this.entries.set(wholeNumberOf(key) ?? key, [key, value]);
  }

  delete(key: Value): void {
    this.entries.delete(wholeNumberOf(key) ?? key);
  }
}

/** 1, 1u and 1.0 are the same key and the same index. */
export function wholeNumberOf(value: Value): bigint | undefined {
  if (typeof value === 'bigint') return value;
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value) : undefined;
  return value instanceof Uint ? value.value : undefined;
}

/** The name of the value's type, without parameters. */
export function kindOf(value: Value): string {
  if (typeof value === 'bigint') return 'int';
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'number') return 'double';
  if (value === null) return 'null_type';
  if (Array.isArray(value)) return 'list';
  return value instanceof Uint8Array ? 'bytes' : value.kind;
}

const MAX_INT = 2n ** 63n - 1n;
const MIN_INT = -(2n ** 63n);
const MAX_UINT = 2n ** 64n - 1n;

export function fitsInt(value: bigint): boolean {
  return value >= MIN_INT && value <= MAX_INT;
}

export function int(value: bigint): bigint {
  return fitsInt(value) ? value : fail('integer overflow');
}

export function uint(value: bigint): Uint {
  return value >= 0n && value <= MAX_UINT ? new Uint(value) : fail('unsigned integer overflow');
}

export function asBool(value: Value): boolean {
  return typeof value === 'boolean' ? value : fail(`expected a bool, found ${kindOf(value)}`);
}

export function asOptional(value: Value): Optional {
  return value instanceof Optional ? value : fail(`expected an optional, found ${kindOf(value)}`);
}
