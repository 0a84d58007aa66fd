// Rules that give a bool, over variables that are ints, bools and strings in nested objects.
import type { Meter } from '../meter.js';
import { type CelFault, Failure } from './errors.js';
import { compileExpression, type Expression } from './expression.js';
import type { Limits } from './scope.js';
import { BOOL, objectType, type Type, typeOf } from './types.js';
import { kindOf, Struct, type Value } from './values.js';

export type { CelFault } from './errors.js';

/** Low enough that one costly rule leaves the request most of its work, and no value passes a few megabytes. */
const LIMITS: Limits = { expressionBytes: 4096, patternLength: 256, steps: 100_000 };

/** The variables that rules may read, as nested objects. */
export interface CelSchema {
  readonly [name: string]: 'int' | 'bool' | 'string' | CelSchema;
}

/** Values for a schema. An int is a bigint within int64, and a field that nobody set is undefined or left out. */
export interface CelVariables {
  readonly [name: string]: bigint | boolean | string | undefined | CelVariables;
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

function pathWithin(path: string, name: string): string {
  return path === '' ? name : `${path}.${name}`;
}

function typeOfSchema(path: string, schema: CelSchema): Type {
  return objectType(path, (name) => {
    const field = Object.hasOwn(schema, name) ? schema[name] : undefined;
    return typeof field === 'object' ? typeOfSchema(pathWithin(path, name), field) : field && typeOf(field);
  });
}

class Variables extends Struct {
  constructor(
    private readonly path: string,
    private readonly fields: CelVariables,
  ) {
    super();
  }

  override pathOf(name: string): string {
    return pathWithin(this.path, name);
  }

  protected names(): string[] {
    return Object.keys(this.fields);
  }

  protected read(name: string): Value | undefined {
    const field = Object.hasOwn(this.fields, name) ? this.fields[name] : undefined;
    return typeof field === 'object' ? new Variables(this.pathOf(name), field) : field;
  }
}

function programOf({ uses, evaluate }: Expression): CelProgram {
  return {
    paths: [...uses.fields].filter(([, type]) => !type.fields).map(([path]) => path),
    evaluate: (variables, meter) => {
      const result = evaluate(new Variables('', variables), meter);
      if (typeof result === 'boolean') return result;
      return { error: result instanceof Failure ? result.message : `expected a bool, found ${kindOf(result)}` };
    },
  };
}

/** Declares the variables once; rules are then compiled against them. */
export function celEnvironment(schema: CelSchema): CelEnvironment {
  const environment = { variables: typeOfSchema('', schema), limits: LIMITS };
  return {
    compile: (rule, meter) => {
      const { expression, fault } = compileExpression(rule, environment, meter, BOOL);
      return expression ? { program: programOf(expression) } : { fault };
    },
  };
}
