import { Failure } from './errors.js';

/** Gives undefined for a field that the object does not have. */
export type FieldTypes = (name: string) => Type | undefined;

/** A static type. An object is named by its dotted path and has `fields`; A and B are type parameters. */
export interface Type {
  name: string;
  parameters: Type[];
  /** How many names it takes to write the type down. */
  size: number;
  fields?: FieldTypes;
  /** What an open type has become. */
  settled?: Type;
}

/** `map(x, {x: x})` doubles a type, so a short rule could otherwise build one that is too large to compare. */
const MAX_TYPE_SIZE = 100;

export function typeOf(name: string, ...parameters: Type[]): Type {
  const size = parameters.reduce((sum, parameter) => sum + parameter.size, 1);
  if (size > MAX_TYPE_SIZE) throw new Failure('the rule nests its lists and maps too deeply', 'limit');
  return { name, parameters, size };
}

export const BOOL = typeOf('bool');
export const INT = typeOf('int');
export const STRING = typeOf('string');
export const DYN = typeOf('dyn');
const OPEN_NAME = '_';

/** What one `[]`, `{}` or `optional.none()` holds. It becomes the first type that it meets, for the whole rule. */
export function openType(): Type {
  return typeOf(OPEN_NAME);
}

export function isOpen(type: Type): boolean {
  return type.name === OPEN_NAME;
}

/** The type with all that is known by now of the open types in it. */
export function current(type: Type): Type {
  if (type.settled) return current(type.settled);
  return type.parameters.length === 0 ? type : typeOf(type.name, ...type.parameters.map(current));
}

export function objectType(path: string, fields: FieldTypes): Type {
  return { ...typeOf(path), fields };
}

export function isDynamic(type: Type): boolean {
  return isOpen(type) || type.name === 'dyn';
}

export function parameterOf(type: Type, index: number): Type {
  return type.parameters[index] ?? DYN;
}

export function describe(type: Type): string {
  if (isOpen(type)) return 'dyn';
  if (type.fields) return `object ${type.name}`;
  return type.parameters.length === 0 ? type.name : `${type.name}<${type.parameters.map(describe).join(', ')}>`;
}

export function isTypeParameter(type: Type): boolean {
  return type.name === 'A' || type.name === 'B';
}

// Whether types fit each other. Asking settles the open types among them.

/** The open types that were settled, so that an overload which does not fit can open them again. */
type Trail = Type[];
type Merge = (left: Type, right: Type, trail: Trail) => Type | undefined;

const NULLABLE = new Set(['duration', 'timestamp', 'optional', 'quantity', 'ip', 'cidr', 'url', 'semver', 'format']);

function isNullable(type: Type): boolean {
  return type.fields !== undefined || NULLABLE.has(type.name);
}

function latest(type: Type): Type {
  return type.settled ? latest(type.settled) : type;
}

function holds(type: Type, open: Type): boolean {
  return type === open || type.parameters.some((parameter) => holds(parameter, open));
}

function settle(open: Type, type: Type, trail: Trail): Type | undefined {
  if (holds(current(type), open)) return undefined;
  open.settled = type;
  trail.push(open);
  return type;
}

function mergeParameters(left: Type, right: Type, merge: Merge, trail: Trail): Type | undefined {
  if (left === right) return left;
  if (isOpen(right)) return settle(right, left, trail);
  if (isOpen(left)) return settle(left, right, trail);
  if (left.name !== right.name) return undefined;
  if (left.parameters.length === 0) return left;
  const merged = left.parameters.map((parameter, index) => merge(parameter, parameterOf(right, index), trail));
  return merged.every((parameter) => parameter !== undefined) ? typeOf(left.name, ...merged) : undefined;
}

/** The type of both, when they are the same. The items of a literal must be. */
export function sameType(left: Type, right: Type, trail: Trail = []): Type | undefined {
  return mergeParameters(latest(left), latest(right), sameType, trail);
}

/** The type that covers both, when one can stand for the other. */
export function commonType(one: Type, other: Type, trail: Trail = []): Type | undefined {
  const [left, right] = [latest(one), latest(other)];
  if (left.name === 'type' && right.name === 'type') return left;
  if (left.name === 'null_type' && isNullable(right)) return right;
  if (right.name === 'null_type' && isNullable(left)) return left;
  const merged = mergeParameters(left, right, commonType, trail);
  return merged ?? (left.name === 'dyn' || right.name === 'dyn' ? DYN : undefined);
}

/** What the type parameters of one overload stand for. */
type Bindings = Map<string, Type>;

function substitute(type: Type, bindings: Bindings): Type {
  if (!isTypeParameter(type)) return typeOf(type.name, ...type.parameters.map((each) => substitute(each, bindings)));
  const bound = bindings.get(type.name) ?? openType();
  bindings.set(type.name, bound);
  return bound;
}

function fits(declared: Type, given: Type, bindings: Bindings, trail: Trail): boolean {
  const actual = latest(given);
  if (isTypeParameter(declared)) {
    const bound = commonType(bindings.get(declared.name) ?? actual, actual, trail);
    if (bound) bindings.set(declared.name, bound);
    return bound !== undefined;
  }
  if (isOpen(actual)) return commonType(substitute(declared, bindings), actual, trail) !== undefined;
  if (declared.name === 'dyn') return true;
  if (actual.name === 'dyn') return declared.parameters.every((each) => fits(each, actual, bindings, trail));
  if (declared.name !== actual.name) return actual.name === 'null_type' && isNullable(declared);
  return declared.parameters.every((each, index) => fits(each, parameterOf(actual, index), bindings, trail));
}

/** The type that a signature gives for these arguments. Undefined, with nothing settled, when they do not fit. */
export function resultFor(
  { parameters, result }: { parameters: Type[]; result: Type },
  args: Type[],
): Type | undefined {
  if (parameters.length !== args.length) return undefined;
  const bindings: Bindings = new Map();
  const trail: Trail = [];
  if (parameters.every((parameter, index) => fits(parameter, args[index] ?? DYN, bindings, trail))) {
    return substitute(result, bindings);
  }
  for (const open of trail) open.settled = undefined;
  return undefined;
}
