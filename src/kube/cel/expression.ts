// CEL as Kubernetes runs it. The library only parses: its evaluator cannot be charged step by step, and its `||`
// absorbs whatever is thrown, the end of a request's budget included.
import type { Meter } from '../meter.js';
import { compileSyntax } from './compile.js';
import { type CelFault, Failure, Refusal } from './errors.js';
import { parse } from './parse.js';
import { type Environment, type Limits, Run, type Scope, type Uses } from './scope.js';
import { commonType, describe, type Type } from './types.js';
import type { CelMap, Value } from './values.js';

/** For the expressions of CRDs and admission policies. The API server stops one at a cost of a million too. */
export const SERVER_LIMITS: Limits = { expressionBytes: 32 * 1024, patternLength: 2048, steps: 1_000_000 };

const MAX_MESSAGE_LENGTH = 600;

export interface Expression {
  readonly type: Type;
  readonly uses: Uses;
  /** Throws only what the meter throws. */
  evaluate(variables: CelMap, meter: Meter): Value | Failure;
}

export type Compilation = { expression: Expression; fault?: undefined } | { fault: CelFault; expression?: undefined };

function expressionOf(text: string, environment: Environment, meter: Meter, result: Type | undefined): Expression {
  const { limits } = environment;
  if (text.length > limits.expressionBytes || new TextEncoder().encode(text).length > limits.expressionBytes) {
    throw new Refusal({ kind: 'limit', message: `the rule is longer than ${limits.expressionBytes / 1024} KiB` });
  }
  meter.charge(text.length);
  if (text.trim() === '') throw new Refusal({ kind: 'invalid', message: 'the rule is empty' });
  const uses: Uses = { fields: new Map(), functions: new Set(), hasDyn: false, hasEmptyMember: false };
  const scope: Scope = { environment, locals: [], uses, meter, allowsMixedLiterals: false, compile: compileSyntax };
  const { type, evaluate } = compileSyntax(parse(text), scope);
  if (result && !commonType(type, result)) {
    const message = `the rule must give a ${describe(result)}, but gives ${describe(type)}`;
    throw new Refusal({ kind: 'invalid', message });
  }
  // Kubernetes may widen a settled type to dyn, and then refuse a literal that it had accepted.
  if (uses.hasDyn && uses.hasEmptyMember) {
    const message = 'it has both a value of type dyn and an empty list, map or optional';
    throw new Refusal({ kind: 'unsupported', message });
  }
  return {
    type,
    uses,
    evaluate: (variables, runMeter) => {
      runMeter.charge(1);
      try {
        return evaluate(new Run(variables, limits, runMeter));
      } catch (error) {
        if (error instanceof Failure) return error;
        throw error;
      }
    },
  };
}

function withPosition({ fault, at }: Refusal, text: string): CelFault {
  if (at === undefined) return fault;
  // A name in the message can be as long as the expression.
  const message =
    fault.message.length > MAX_MESSAGE_LENGTH ? `${fault.message.slice(0, MAX_MESSAGE_LENGTH)}...` : fault.message;
  const lines = text.slice(0, at).split('\n');
  const column = [...(lines.at(-1) ?? '')].length + 1;
  const line = text.trimEnd().includes('\n') ? `line ${lines.length}, ` : '';
  return { ...fault, message: `${message} (at ${line}column ${column})` };
}

/** Checks the types, with `result` if given. Throws only what the meter throws. */
export function compileExpression(text: string, environment: Environment, meter: Meter, result?: Type): Compilation {
  // An expression may be kept after its request, and must not hold on to that request's budget.
  let lent: Meter | undefined = meter;
  try {
    return { expression: expressionOf(text, environment, { charge: (steps) => lent?.charge(steps) }, result) };
  } catch (error) {
    if (error instanceof Refusal) return { fault: withPosition(error, text) };
    throw error;
  } finally {
    lent = undefined;
  }
}
