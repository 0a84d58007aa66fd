import type { Field } from '../core/manifest.js';

/** Why a rule gives no result. It is no Error, since it is always caught and a stack trace is costly. */
export class Fault {
  /** The innermost part of the policy that was being evaluated. */
  at: Field | undefined;

  constructor(
    readonly outcome: 'error' | 'not-evaluated',
    readonly message: string,
  ) {}
}

/** Kyverno fails here. */
export function fail(message: string): never {
  throw new Fault('error', message);
}

/** What Kyverno does here is not known. */
export function giveUp(message: string): never {
  throw new Fault('not-evaluated', message);
}

/** Runs work that belongs to one part of a policy, so that a fault in it gets that place. */
export function within<Value>(field: Field, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (error instanceof Fault) error.at ??= field;
    throw error;
  }
}

/** Gives a fault as a value. The end of the budget is no fault, and passes through. */
export function attempt<Value>(work: () => Value): Value | Fault {
  try {
    return work();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}
