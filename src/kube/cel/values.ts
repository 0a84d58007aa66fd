import { fail } from './errors.js';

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
  | Opaque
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

/** A value of one of Kubernetes' own types, such as an IP address. Two are equal when their `identity` is. */
export class Opaque<Data = unknown> {
  constructor(
    readonly kind: 'ip' | 'cidr' | 'url' | 'semver' | 'format',
    readonly identity: string,
    readonly data: Data,
  ) {}
}

type Entries = Map<Value, [key: Value, value: Value]>;

export class CelMap {
  readonly kind = 'map';
  protected stored: Entries | undefined;

  get entries(): Entries {
    this.stored ??= new Map();
    return this.stored;
  }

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

/** What a literal such as `JSONPatch{op: "add"}` makes. */
export class Message extends CelMap {
  constructor(readonly typeName: string) {
    super();
  }
}

/** A map or object among the variables. Its fields become values only when they are read. */
export abstract class Struct extends CelMap {
  /** What to call a missing field in an error. */
  pathOf?(name: string): string;
  /** Replaces the comparison of entries. */
  equals?(other: CelMap, areEqual: (left: Value, right: Value | undefined) => boolean): boolean;

  protected abstract names(): Iterable<string>;
  protected abstract read(name: string): Value | undefined;

  override get(key: Value): Value | undefined {
    return typeof key === 'string' ? this.read(key) : undefined;
  }

  override get entries(): Entries {
    if (this.stored) return this.stored;
    const entries: Entries = new Map();
    for (const name of this.names()) {
      const value = this.read(name);
      if (value !== undefined) entries.set(name, [name, value]);
    }
    this.stored = entries;
    return entries;
  }
}

/** Lists of `x-kubernetes-list-type` set or map, each with the function that tells its items apart. */
export const keyedLists = new WeakMap<Value[], (item: Value) => string>();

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
