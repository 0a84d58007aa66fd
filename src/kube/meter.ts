/** Counts work as it is done, and throws when there has been too much. */
export interface Meter {
  charge(steps: number): void;
  /** Runs work that a verdict can do without, from an allowance of its own. Gives undefined once that is used up. */
  optional?<Value>(work: () => Value): Value | undefined;
}

/** For work that no caller's input can make large, or that has no limit. */
export const UNMETERED: Meter = { charge: () => undefined };
