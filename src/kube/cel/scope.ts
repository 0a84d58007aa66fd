import type { Meter } from '../meter.js';
import { Failure, refuse } from './errors.js';
import type { Overload } from './library/overload.js';
import type { Syntax } from './parse.js';
import { BOOL, commonType, describe, type Type } from './types.js';
import type { CelMap, Value } from './values.js';

const CHARACTERS_PER_STEP = 4;
/** Throwing and catching takes about as long as this many steps. */
const STEPS_PER_ABSORBED_FAILURE = 20;

export interface Limits {
  readonly expressionBytes: number;
  readonly patternLength: number;
  /** For one evaluation. */
  readonly steps: number;
}

/** What an expression may use, beyond Kubernetes' libraries. */
export interface Environment {
  /** The type of an object that holds the variables. */
  readonly variables: Type;
  readonly limits: Limits;
  readonly functions?: readonly Overload[];
  /** The type behind the name in a literal such as `JSONPatch{op: "add"}`. */
  readonly messageType?: (name: string) => Type | undefined;
}

/** What an expression mentions. */
export interface Uses {
  /** Variables and the fields of typed objects, by their dotted names. */
  readonly fields: Map<string, Type>;
  readonly functions: Set<string>;
  /** Whether a part has or holds the type `dyn`. */
  hasDyn: boolean;
  /** Whether an empty list, map or optional stands beside other members of a literal. */
  hasEmptyMember: boolean;
}

export type Evaluate = (run: Run) => Value;

/** The state of one evaluation. */
export class Run implements Meter {
  /** The variables of the comprehensions that are under way, outermost first. */
  readonly locals: Value[] = [];
  private steps = 0;

  constructor(
    readonly variables: CelMap,
    readonly limits: Limits,
    private readonly meter: Meter,
  ) {}

  /** Work is charged before it is done, so what passes the rule's own limit costs the request nothing. */
  charge(steps: number): void {
    this.steps += steps;
    if (this.steps > this.limits.steps) {
      const limit = this.limits.steps.toLocaleString('en-US');
      throw new Failure(`the rule passes the cost limit of ${limit} steps for one evaluation`, 'limit');
    }
    this.meter.charge(steps);
  }

  chargeText(characters: number): void {
    this.charge(Math.floor(characters / CHARACTERS_PER_STEP));
  }

  /** Gives CEL's own errors as a result. Anything else, such as what the meter throws, passes through. */
  attempt(evaluate: Evaluate): Value | Failure {
    try {
      return evaluate(this);
    } catch (error) {
      if (!(error instanceof Failure) || error.kind !== 'invalid') throw error;
      this.charge(STEPS_PER_ABSORBED_FAILURE);
      return error;
    }
  }
}

/** A part of a rule, type-checked and ready to run. */
export interface Compiled {
  type: Type;
  evaluate: Evaluate;
  /** Its value, when it is a literal or a conversion of one. */
  constant?: Value;
  /** What is written between its brackets, when it is a list or a map literal. */
  members?: Compiled[];
}

/** What a part of a rule is compiled in. */
export interface Scope {
  environment: Environment;
  /** The variables of the comprehensions around it. Each one's index is its place in `Run.locals`. */
  locals: { name: string; type: Type }[];
  uses: Uses;
  meter: Meter;
  /** The items of a literal must share a type, except within a call of `format`. */
  allowsMixedLiterals: boolean;
  compile(syntax: Syntax, scope: Scope): Compiled;
}

export function constant(type: Type, value: Value): Compiled {
  return { type, constant: value, evaluate: () => value };
}

export function compileCondition(syntax: Syntax, scope: Scope): Evaluate {
  const { type, evaluate } = scope.compile(syntax, scope);
  if (!commonType(type, BOOL)) refuse(`expected a bool, found ${describe(type)}`, syntax.at);
  return evaluate;
}

export function withLocal(scope: Scope, variable: Syntax, type: Type): Scope {
  if (variable.kind !== 'name') refuse('the variable of a macro must be a plain name', variable.at);
  return { ...scope, locals: [...scope.locals, { name: variable.name, type }] };
}
