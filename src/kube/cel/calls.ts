import { fail, Refusal } from './errors.js';
import { type Overload, overloadsOf } from './library/index.js';
import { dottedName, type Syntax, type SyntaxOf } from './parse.js';
import { type Compiled, constant, type Evaluate, Run, type Scope } from './scope.js';
import { DYN, describe, isDynamic, isTypeParameter, resultFor, sameType, type Type } from './types.js';
import { CelMap, kindOf, type Value } from './values.js';

/** Kubernetes works these out at compile time when their argument is constant, and refuses the rule if that fails. */
const CONVERSIONS = new Set([
  'bool',
  'bytes',
  'double',
  'duration',
  'dyn',
  'int',
  'string',
  'timestamp',
  'type',
  'uint',
]);

interface Call {
  name: string;
  isMethod: boolean;
  /** The receiver comes first. */
  args: Syntax[];
}

/** In `sets.contains(a, b)`, `sets` is part of the name and not a receiver. */
function callOf({ name, target, args }: SyntaxOf<'call'>, { environment }: Scope): Call {
  if (!target) return { name, isMethod: false, args };
  const qualified = `${dottedName(target)}.${name}`;
  if (overloadsOf(qualified, environment).length > 0) return { name: qualified, isMethod: false, args };
  return { name, isMethod: true, args: [target, ...args] };
}

function mismatch({ name, isMethod }: Call, types: string[]): string {
  if (name === 'in' || !/^\w/.test(name)) return `the operator ${name} does not take ${types.join(' and ')}`;
  if (!isMethod) return `there is no function ${name}(${types.join(', ')})`;
  return `there is no function ${types[0]}.${name}(${types.slice(1).join(', ')})`;
}

/** Like Kubernetes, this judges a list by its first item. */
function hasType(value: Value | undefined, type: Type | undefined): boolean {
  if (value === undefined || !type || isDynamic(type) || isTypeParameter(type)) return true;
  return kindOf(value) === type.name && (!Array.isArray(value) || hasType(value[0], type.parameters[0]));
}

/** The values have the last word, since `dyn` and `null` let through what the types did not promise. */
function dispatch(call: Call, overloads: Overload[], args: Compiled[]): Evaluate {
  return (run) => {
    run.charge(1);
    const values = args.map((argument) => argument.evaluate(run));
    const chosen = overloads.find(({ parameters }) =>
      values.every((value, index) => hasType(value, parameters[index])),
    );
    return chosen ? chosen.apply(run, ...values) : fail(mismatch(call, values.map(kindOf)));
  };
}

/** Most of a rule is an operator between two ints, where there is nothing to choose. */
function betweenInts([only]: Overload[], [left, right, third]: Compiled[]): Evaluate | undefined {
  if (!only || left?.type.name !== 'int' || right?.type.name !== 'int' || third) return undefined;
  return (run) => {
    run.charge(1);
    return only.apply(run, left.evaluate(run), right.evaluate(run));
  };
}

/** What Kubernetes works out at compile time. */
function fold({ name }: Call, [first, second]: Compiled[], evaluate: Evaluate, scope: Scope): Value | undefined {
  if (CONVERSIONS.has(name) && first?.constant !== undefined) {
    return evaluate(new Run(new CelMap(), scope.environment.limits, scope.meter));
  }
  // It does not look at the left side, which may be an error.
  return name === 'in' && second?.type.name === 'list' && second.members?.length === 0 ? false : undefined;
}

export function compileCall(syntax: SyntaxOf<'call'>, outer: Scope): Compiled {
  const call = callOf(syntax, outer);
  const declared = overloadsOf(call.name, outer.environment);
  outer.uses.functions.add(call.name);
  const scope = call.name === 'format' ? { ...outer, allowsMixedLiterals: true } : outer;
  const args = call.args.map((argument) => scope.compile(argument, scope));
  const types = args.map((argument) => argument.type);
  const fitting = declared.flatMap((overload) => {
    const type = overload.isMethod === call.isMethod && resultFor(overload, types);
    return type ? [{ type, overload: overload.prepare?.(args, scope) ?? overload }] : [];
  });
  const [first] = fitting;
  if (!first) {
    const message = mismatch(call, types.map(describe));
    throw new Refusal(
      { kind: 'invalid', message, ...(declared.length === 0 && { isUnknownFunction: true }) },
      syntax.at,
    );
  }

  const type = fitting.every((other) => sameType(other.type, first.type)) ? first.type : DYN;
  const overloads = fitting.map(({ overload }) => overload);
  const evaluate = betweenInts(overloads, args) ?? dispatch(call, overloads, args);
  const value = fold(call, args, evaluate, scope);
  return value === undefined ? { type, evaluate } : constant(type, value);
}
