// CEL as Kubernetes runs it in a CRD's validation rules. The library only parses: its evaluator cannot be charged
// step by step, and its `||` absorbs whatever is thrown, the end of a request's budget included.
import type { Meter } from '../meter.js';
import { compileSyntax } from './compile.js';
import { Failure, Refusal } from './errors.js';
import { parse } from './parse.js';
import { type Evaluate, Run, type Scope } from './scope.js';
import { MAX_RULE_BYTES } from './source.js';
import { BOOL, commonType, DYN, describe, OPEN_NAME, objectType, type Type } from './types.js';
import { asBool, Struct } from './values.js';

/** The variables that rules may read, as nested objects. */
export interface CelSchema {
  readonly [name: string]: 'int' | 'bool' | 'string' | CelSchema;
}

/** Values for a schema. An int is a bigint within int64, and a field that nobody set is undefined or left out. */
export interface CelVariables {
  readonly [name: string]: bigint | boolean | string | undefined | CelVariables;
}

export interface CelFault {
  /**
   * `invalid`: Kubernetes refuses the rule. `limit`: it is past one of Lotse's limits.
   * `unsupported`: it uses something that Kubernetes has and Lotse does not evaluate, so it may well be right.
   */
  kind: 'invalid' | 'limit' | 'unsupported';
  /** A lower-case phrase with no full stop, which includes the position where there is one. */
  message: string;
  /** The dotted name, when the fault is a variable or field that the schema lacks. */
  unknownName?: string;
}

/** `error` is a lower-case phrase, such as "division by zero". */
export type CelOutcome = boolean | { error: string };

export interface CelProgram {
  /** The dotted names of the int, bool and string variables that the rule mentions, in order, each once. */
  readonly paths: readonly string[];
  /** Throws only what the meter throws. */
  evaluate(variables: CelVariables, meter: Meter): CelOutcome;
}

export type CelCompilation = { program: CelProgram; fault?: undefined } | { fault: CelFault; program?: undefined };

export interface CelEnvironment {
  /** Throws only what the meter throws. */
  compile(expression: string, meter: Meter): CelCompilation;
}

function outcomeOf(evaluate: Evaluate, variables: CelVariables, meter: Meter): CelOutcome {
  meter.charge(1);
  try {
    return asBool(evaluate(new Run(new Struct('', variables), meter)));
  } catch (error) {
    if (error instanceof Failure) return { error: error.message };
    throw error;
  }
}

function programOf(expression: string, root: Type, meter: Meter): CelProgram {
  if (expression.length > MAX_RULE_BYTES || new TextEncoder().encode(expression).length > MAX_RULE_BYTES) {
    throw new Refusal({ kind: 'limit', message: 'the rule is longer than 4 KiB' });
  }
  meter.charge(expression.length);
  if (expression.trim() === '') throw new Refusal({ kind: 'invalid', message: 'the rule is empty' });
  const scope: Scope = {
    root,
    locals: [],
    paths: new Set(),
    typeNames: new Set(),
    meter,
    allowsMixedLiterals: false,
    compile: compileSyntax,
  };
  const { type, evaluate } = compileSyntax(parse(expression), scope);
  if (!commonType(type, BOOL)) {
    throw new Refusal({ kind: 'invalid', message: `the rule must give a bool, but gives ${describe(type)}` });
  }
  // Kubernetes may widen a settled type to dyn, and then refuse a literal that it had accepted.
  if (scope.typeNames.has(DYN.name) && scope.typeNames.has(OPEN_NAME)) {
    const message = 'it has both a value of type dyn and an empty list, map or optional';
    throw new Refusal({ kind: 'unsupported', message });
  }
  return { paths: [...scope.paths], evaluate: (variables, runMeter) => outcomeOf(evaluate, variables, runMeter) };
}

function withPosition({ fault, at }: Refusal, expression: string): CelFault {
  if (at === undefined) return fault;
  const lines = expression.slice(0, at).split('\n');
  const column = [...(lines.at(-1) ?? '')].length + 1;
  const line = expression.trimEnd().includes('\n') ? `line ${lines.length}, ` : '';
  return { ...fault, message: `${fault.message} (at ${line}column ${column})` };
}

function compile(expression: string, root: Type, meter: Meter): CelCompilation {
  try {
    return { program: programOf(expression, root, meter) };
  } catch (error) {
    if (error instanceof Refusal) return { fault: withPosition(error, expression) };
    throw error;
  }
}

/** Declares the variables once; rules are then compiled against them. */
export function celEnvironment(schema: CelSchema): CelEnvironment {
  const root = objectType('', schema);
  return { compile: (expression, meter) => compile(expression, root, meter) };
}
