import { Failure, refuse } from './errors.js';
import type { Syntax, SyntaxOf } from './parse.js';
import { type Compiled, compileCondition, type Evaluate, type Run, type Scope, withLocal } from './scope.js';
import { BOOL, commonType, describe, openType, parameterOf, type Type, typeOf } from './types.js';
import { asBool, asOptional, Optional } from './values.js';

/**
 * CEL's `||` (where true is decisive) and `&&` (where false is) over `count` terms.
 * A decisive term wins over an error in any other term, before or after it.
 */
export function decide(run: Run, decisive: boolean, count: number, termAt: (index: number) => Evaluate): boolean {
  let undecided: ReturnType<Run['attempt']> = !decisive;
  for (let index = 0; index < count; index += 1) {
    run.charge(1);
    const result = run.attempt(termAt(index));
    if (result === decisive) return decisive;
    if (typeof undecided === 'boolean') undecided = result;
  }
  if (undecided instanceof Failure) throw undecided;
  return asBool(undecided);
}

export function compileLogic(syntax: SyntaxOf<'logic'>, scope: Scope): Compiled {
  const terms = syntax.terms.map((term) => compileCondition(term, scope));
  const decisive = syntax.operator === '||';
  const termAt = (index: number): Evaluate => terms[index] as Evaluate;
  return { type: BOOL, evaluate: (run) => decide(run, decisive, terms.length, termAt) };
}

export function compileChoice(syntax: SyntaxOf<'choice'>, scope: Scope): Compiled {
  const condition = compileCondition(syntax.condition, scope);
  const ifTrue = scope.compile(syntax.ifTrue, scope);
  const ifFalse = scope.compile(syntax.ifFalse, scope);
  const type = commonType(ifTrue.type, ifFalse.type);
  if (!type) refuse(`the branches of ?: differ: ${describe(ifTrue.type)} and ${describe(ifFalse.type)}`, syntax.at);
  return {
    type,
    evaluate: (run) => {
      run.charge(1);
      return asBool(condition(run)) ? ifTrue.evaluate(run) : ifFalse.evaluate(run);
    },
  };
}

function expectType(wanted: Type, found: Type, at: number): Type {
  return commonType(wanted, found) ?? refuse(`expected ${describe(wanted)}, found ${describe(found)}`, at);
}

function compileOptional(syntax: Syntax, scope: Scope): Compiled {
  const { type, evaluate } = scope.compile(syntax, scope);
  return { type: expectType(typeOf('optional', openType()), type, syntax.at), evaluate };
}

/** `or` and `orValue` evaluate their argument only when it is needed. */
function compileFallback(target: Syntax, argument: Syntax, unwraps: boolean, scope: Scope): Compiled {
  const optional = compileOptional(target, scope);
  const fallback = scope.compile(argument, scope);
  return {
    type: expectType(unwraps ? parameterOf(optional.type, 0) : optional.type, fallback.type, argument.at),
    evaluate: (run) => {
      run.charge(1);
      const first = asOptional(optional.evaluate(run));
      if (first.value === undefined) return fallback.evaluate(run);
      return unwraps ? first.value : first;
    },
  };
}

function compileMapping(target: Syntax, variable: Syntax, body: Syntax, wraps: boolean, outer: Scope): Compiled {
  const optional = compileOptional(target, outer);
  const scope = withLocal(outer, variable, parameterOf(optional.type, 0));
  const result = wraps ? scope.compile(body, scope) : compileOptional(body, scope);
  return {
    type: wraps ? typeOf('optional', result.type) : result.type,
    evaluate: (run) => {
      run.charge(1);
      const first = asOptional(optional.evaluate(run));
      if (first.value === undefined) return first;
      run.locals[outer.locals.length] = first.value;
      return wraps ? new Optional(result.evaluate(run)) : result.evaluate(run);
    },
  };
}

/** Gives undefined when the call is not `or`, `orValue`, `optMap` or `optFlatMap`. */
export function compileOptionalMacro({ name, target, args }: SyntaxOf<'call'>, scope: Scope): Compiled | undefined {
  const [first, second] = args;
  if (!target || !first || args.length > 2) return undefined;
  if (!second) {
    return name === 'or' || name === 'orValue' ? compileFallback(target, first, name === 'orValue', scope) : undefined;
  }
  if (name !== 'optMap' && name !== 'optFlatMap') return undefined;
  return compileMapping(target, first, second, name === 'optMap', scope);
}
