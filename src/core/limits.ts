import { Problem } from './problem.js';

const MIB = 1024 * 1024;

export const DEFAULT_MAX_BODY_BYTES = 4 * MIB;
/** Dense files have more nodes and documents per byte than the default limits expect. */
export const BODY_BYTES_PER_FILE_BYTE = 4;
export const MAX_DEPTH = 100;
export const MAX_FINDINGS = 1000;

/** Counts rather than times, because a Worker's clock stands still while it computes. */
const DEFAULT_LIMITS = {
  nodes: 400_000,
  characters: 8 * MIB,
  documents: 20_000,
  lines: 400_000,
  replyBytes: 16 * MIB,
  steps: 3_000_000,
  optionalSteps: 1_000_000,
};
export type Limits = typeof DEFAULT_LIMITS;

/** The limits grow with the body limit. They do not shrink with it: a small body may need a normal reply. */
export function limitsFor(maxBodyBytes: number): Limits {
  const factor = Math.max(1, maxBodyBytes / DEFAULT_MAX_BODY_BYTES);
  const scaled = Object.entries(DEFAULT_LIMITS).map(([name, limit]) => [name, Math.ceil(limit * factor)]);
  return Object.fromEntries(scaled);
}

/** `what` completes "the limit of 20,000 ...". */
export function limitExceeded(limit: number, what: string): Problem {
  return new Problem('limit-exceeded', `The request exceeds the limit of ${limit.toLocaleString('en-US')} ${what}.`);
}
