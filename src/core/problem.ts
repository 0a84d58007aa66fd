import type { ProblemCause, ProblemDetails } from './wire.js';

export const PROBLEMS = {
  'empty-body': { status: 400, title: 'The request has no manifests' },
  'unreadable-input': { status: 400, title: 'The input cannot be read' },
  'invalid-option': { status: 400, title: 'An option is wrong' },
  unauthorized: { status: 401, title: 'The request is not authorized' },
  'not-found': { status: 404, title: 'There is nothing here' },
  'method-not-allowed': { status: 405, title: 'The method is not allowed' },
  'limit-exceeded': { status: 413, title: 'A limit was exceeded' },
  'unsupported-encoding': { status: 415, title: 'The content encoding is not supported' },
  'nothing-to-do': { status: 422, title: 'No manifest suits this route' },
  'no-single-result': { status: 422, title: 'There is no single result to give as it is' },
  'rate-limited': { status: 429, title: 'There were too many requests' },
  'internal-error': { status: 500, title: 'Lotse failed' },
  overloaded: { status: 503, title: 'Lotse is too busy' },
  misconfigured: { status: 503, title: 'Lotse is not set up correctly' },
} as const;
export type ProblemCode = keyof typeof PROBLEMS;

const MAX_CAUSES = 20;

/** Thrown when a request cannot be answered. Everything in it is safe to show to the caller. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly status: (typeof PROBLEMS)[ProblemCode]['status'];
  readonly errors: ProblemCause[];

  constructor(
    readonly code: ProblemCode,
    readonly detail: string,
    errors: readonly ProblemCause[] = [],
  ) {
    super(detail);
    this.status = PROBLEMS[code].status;
    this.errors = errors.slice(0, MAX_CAUSES);
  }

  toJSON(): ProblemDetails {
    const { code, status, detail, errors } = this;
    const type = `urn:lotse:problem:${code}`;
    return { type, title: PROBLEMS[code].title, status, detail, code, ...(errors.length > 0 && { errors }) };
  }
}
