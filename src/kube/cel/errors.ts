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
  /** No library here has a function of that name, for any arguments. */
  isUnknownFunction?: true;
}

// Neither class extends Error: both are caught within this module, and a stack trace costs more than a whole rule.

/** Why a rule does not compile. `at` is an offset into the rule. */
export class Refusal {
  constructor(
    readonly fault: CelFault,
    readonly at?: number,
  ) {}
}

/** Why an evaluation stopped. Only CEL's own errors (`invalid`) can be absorbed by `||`, `&&`, `all` and `exists`. */
export class Failure {
  constructor(
    readonly message: string,
    readonly kind: CelFault['kind'] = 'invalid',
  ) {}
}

export function refuse(message: string, at: number): never {
  throw new Refusal({ kind: 'invalid', message }, at);
}

export function fail(message: string): never {
  throw new Failure(message);
}

/** For what has an outcome in Kubernetes that Lotse does not know. */
export function cannotEvaluate(message: string): never {
  throw new Failure(message, 'unsupported');
}

/** Does at compile time some work that could also fail at run time. */
export function refuseOnFailure<Result>(at: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Failure) throw new Refusal({ kind: error.kind, message: error.message }, at);
    throw error;
  }
}

const MAX_EXCERPT_LENGTH = 40;

export function excerpt(text: string): string {
  return JSON.stringify(text.length > MAX_EXCERPT_LENGTH ? `${text.slice(0, MAX_EXCERPT_LENGTH)}...` : text);
}
