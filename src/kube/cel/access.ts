import { chargeKey } from './compare.js';
import { excerpt, fail, Refusal, refuse } from './errors.js';
import { dottedName, type SyntaxOf } from './parse.js';
import type { Run } from './scope.js';
import { type Compiled, constant, type Scope } from './scope.js';
import {
  BOOL,
  commonType,
  current,
  DYN,
  describe,
  INT,
  isDynamic,
  isOpen,
  openType,
  parameterOf,
  type Type,
  typeOf,
} from './types.js';
import { CelMap, kindOf, Optional, Struct, TypeValue, type Value, wholeNumberOf } from './values.js';

const TYPE_NAMES = new Map([
  ...['bool', 'bytes', 'double', 'int', 'list', 'map', 'null_type', 'string', 'type', 'uint'].map(
    (name) => [name, name] as const,
  ),
  ['net.IP', 'ip'],
  ['net.CIDR', 'cidr'],
  ['optional_type', 'optional'],
  ['google.protobuf.Duration', 'duration'],
  ['google.protobuf.Timestamp', 'timestamp'],
]);

/** Reading a field with a shorter name is one step. */
const SHORT_NAME_LENGTH = 64;
const INDEX_KINDS = new Set(['bool', 'double', 'int', 'string', 'uint']);

function compileTypeName(name: string | undefined): Compiled | undefined {
  const kind = TYPE_NAMES.get(name ?? '');
  return kind === undefined ? undefined : constant(typeOf('type', typeOf(kind)), new TypeValue(kind));
}

function typeOfField(owner: Type, field: string, at: number, scope: Scope): Type {
  if (isDynamic(owner)) return DYN;
  if (owner.name === 'map') return parameterOf(owner, 1);
  if (!owner.fields) refuse(`a value of type ${describe(owner)} has no field ${field}`, at);
  const path = owner === scope.environment.variables ? field : `${owner.name}.${field}`;
  const type = owner.fields(field);
  if (!type) throw new Refusal({ kind: 'invalid', message: `unknown variable ${path}`, unknownName: path }, at);
  scope.uses.fields.set(path, type);
  return type;
}

function typeOfItem(owner: Type, index: Type, at: number): Type {
  if (isOpen(owner)) {
    const container = commonType(index, INT) ? typeOf('list', openType()) : typeOf('map', index, openType());
    return typeOfItem(commonType(owner, container) ?? DYN, index, at);
  }
  if (isDynamic(owner)) return DYN;
  if (owner.name === 'list' && commonType(index, INT)) return parameterOf(owner, 0);
  if (owner.name === 'map' && commonType(index, parameterOf(owner, 0))) return parameterOf(owner, 1);
  return refuse(`${describe(owner)} cannot be indexed with ${describe(index)}`, at);
}

function lookUp(run: Run, owner: Value, key: Value): Value | undefined {
  run.charge(1);
  if (owner instanceof CelMap) {
    if (!(owner instanceof Struct && typeof key === 'string' && key.length < SHORT_NAME_LENGTH)) chargeKey(run, key);
    return owner.get(key);
  }
  if (!Array.isArray(owner)) return undefined;
  return owner[Number(wholeNumberOf(key) ?? fail(`a list cannot be indexed with this ${kindOf(key)}`))];
}

function failAsMissing(owner: Value, key: Value): never {
  const path = owner instanceof Struct && typeof key === 'string' && owner.pathOf?.(key.slice(0, 100));
  if (path) fail(`${path} is not set`);
  if (Array.isArray(owner)) fail(`index ${wholeNumberOf(key)} is outside a list of ${owner.length}`);
  const shown = typeof key === 'string' ? excerpt(key) : (wholeNumberOf(key) ?? `of type ${kindOf(key)}`);
  fail(`the ${kindOf(owner)} has no key ${shown}`);
}

/** Once one step of a path is optional, so are all that follow. */
function step(run: Run, owner: Value, key: Value, isOptional: boolean): Value {
  if (owner instanceof Optional) {
    return owner.value === undefined ? owner : new Optional(lookUp(run, owner.value, key));
  }
  const found = lookUp(run, owner, key);
  if (isOptional) return new Optional(found);
  return found === undefined ? failAsMissing(owner, key) : found;
}

function typeOfStep(owner: Type, isOptional: boolean, typeWithin: (owner: Type) => Type): Type {
  if (owner.name === 'optional') return typeOf('optional', typeWithin(parameterOf(owner, 0)));
  return isOptional ? typeOf('optional', typeWithin(owner)) : typeWithin(owner);
}

export function compileName({ name, at }: SyntaxOf<'name'>, scope: Scope): Compiled {
  const slot = scope.locals.findLastIndex((local) => local.name === name);
  const local = scope.locals[slot];
  if (local) return { type: local.type, evaluate: (run) => run.locals[slot] as Value };
  return (
    compileTypeName(name) ?? {
      type: typeOfField(scope.environment.variables, name, at, scope),
      evaluate: (run) => {
        const value = run.variables.get(name);
        return value === undefined ? fail(`${name} is not set`) : value;
      },
    }
  );
}

export function compileSelect(syntax: SyntaxOf<'select'>, scope: Scope): Compiled {
  const { field, isOptional, at } = syntax;
  const typeName = /^[A-Z]/.test(field) ? compileTypeName(dottedName(syntax)) : undefined;
  if (typeName) return typeName;
  const target = scope.compile(syntax.target, scope);
  return {
    type: typeOfStep(target.type, isOptional, (owner) => typeOfField(owner, field, at, scope)),
    evaluate: (run) => step(run, target.evaluate(run), field, isOptional),
  };
}

function isConstant({ constant, members }: Compiled): boolean {
  return constant !== undefined || (members?.every(isConstant) ?? false);
}

export function compileIndex(syntax: SyntaxOf<'index'>, scope: Scope): Compiled {
  const target = scope.compile(syntax.target, scope);
  const index = scope.compile(syntax.index, scope);
  const kind = index.constant === undefined ? index.type.name : kindOf(index.constant);
  if (isConstant(index) && !INDEX_KINDS.has(kind)) refuse(`a constant ${kind} cannot be an index`, syntax.at);
  return {
    type: typeOfStep(current(target.type), syntax.isOptional, (owner) => typeOfItem(owner, index.type, syntax.at)),
    evaluate: (run) => {
      const owner = target.evaluate(run);
      if (owner instanceof Optional && owner.value === undefined) return owner;
      return step(run, owner, index.evaluate(run), syntax.isOptional);
    },
  };
}

export function compileHas({ args: [argument], at }: SyntaxOf<'call'>, scope: Scope): Compiled {
  if (argument?.kind !== 'select' || argument.isOptional) refuse('has() takes a field, as in has(a.b)', at);
  const { evaluate } = compileSelect({ ...argument, isOptional: true }, scope);
  return { type: BOOL, evaluate: (run) => (evaluate(run) as Optional).value !== undefined };
}
