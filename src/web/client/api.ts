import type { ProblemDetails } from '../../core/wire.js';
import { isObject } from '../../kube/json.js';
import { type ApiRequest, envelopeOf, formOf } from './request.js';

/** A problem of the API's, or one of ours that reads like it. */
export type Failure = Pick<ProblemDetails, 'title' | 'detail' | 'errors'> & { code?: ProblemDetails['code'] };
export type Reply<Body> = { body: Body; failure?: undefined } | { body?: undefined; failure: Failure };

const PATIENCE_MS = 60_000;

const UNREACHABLE: Failure = {
  title: 'The server cannot be reached',
  detail: 'Nothing is lost. Check that Lotse is running, then try again.',
};

const TOO_SLOW: Failure = {
  title: 'The server did not answer in time',
  detail: 'Nothing is lost. Try again in a moment.',
};

/** The token lives here only, and is gone with the tab. */
export const credentials = { token: '' };

/** Relative to the page, so that Lotse can sit behind a path prefix. */
export function urlOf(path: string): string {
  return new URL(`.${path}`, location.href).href;
}

async function readReply<Body>(response: Response): Promise<Reply<Body>> {
  const type = response.headers.get('content-type') ?? '';
  if (response.ok && type.startsWith('application/json')) return { body: await response.json() };
  const problem: unknown = type.startsWith('application/problem+json') && (await response.json());
  if (isObject(problem) && typeof problem.detail === 'string') return { failure: problem as unknown as Failure };
  const detail = `The reply has status ${response.status} and is no report. A proxy may have answered in place of Lotse.`;
  return { failure: { title: 'The server gave no answer', detail } };
}

async function send<Body>(path: string, init: RequestInit, given?: AbortSignal): Promise<Reply<Body>> {
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE_MS), ...(given ? [given] : [])]);
  const { token } = credentials;
  const headers = { ...init.headers, ...(token && { authorization: `Bearer ${token}` }) };
  try {
    return await readReply(await fetch(urlOf(path), { ...init, headers, signal }));
  } catch {
    return { failure: signal.aborted ? TOO_SLOW : UNREACHABLE };
  }
}

export function get<Body>(path: string, signal?: AbortSignal): Promise<Reply<Body>> {
  return send(path, {}, signal);
}

export function post<Body>(path: string, request: ApiRequest, signal: AbortSignal): Promise<Reply<Body>> {
  const envelope = envelopeOf(request);
  const json = envelope && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(envelope) };
  return send(path, { method: 'POST', ...(json ?? { body: formOf(request) }) }, signal);
}
