import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Problem } from '../core/problem.js';
import { type Answer, fails, render } from '../pipeline/index.js';
import type { Rendered } from '../report/index.js';

/** What the log says of a fault in Lotse. It has no message, since that may quote the request. */
export interface Fault {
  readonly error: string;
  readonly frames: readonly string[];
}

export interface Reply {
  readonly status: number;
  readonly mediaType?: string;
  readonly body?: Uint8Array<ArrayBuffer>;
  readonly etag?: string;
  readonly fault?: Fault;
}

export const EMPTY_REPLY: Reply = { status: 200 };

const encoder = new TextEncoder();

export function renderedReply({ mediaType, body }: Rendered, status = 200): Reply {
  return { status, mediaType, body: encoder.encode(body) };
}

export function jsonReply(value: unknown): Reply {
  return renderedReply({ mediaType: 'application/json', body: JSON.stringify(value) });
}

export function answerReply(answer: Answer): Reply {
  return renderedReply(render(answer), fails(answer.report, answer.failOn) ? 422 : 200);
}

/** Undefined for a problem, which is the request's fault. */
export function faultOf(error: unknown): Fault | undefined {
  if (!(error instanceof Error) || error instanceof Problem) return undefined;
  const lines = (error.stack ?? '').slice(String(error).length).split('\n');
  return { error: error.name, frames: lines.map((line) => line.trim()).filter((line) => line.startsWith('at ')) };
}

export function failureReply(error: unknown): Reply {
  const detail = 'This is a fault in Lotse. Please report it with the X-Request-Id of this reply.';
  const problem = error instanceof Problem ? error : new Problem('internal-error', detail);
  const rendered = { mediaType: 'application/problem+json', body: JSON.stringify(problem) };
  return { ...renderedReply(rendered, problem.status), fault: faultOf(error) };
}

export function send(c: Context, reply: Reply): Response {
  const { status, mediaType, body, etag } = reply;
  c.set('reply', reply);
  if (etag !== undefined) c.header('etag', etag);
  if (!body || !mediaType) return c.body(null, status as ContentfulStatusCode);
  const contentType = mediaType.endsWith('json') ? mediaType : `${mediaType}; charset=utf-8`;
  return c.body(body, status as ContentfulStatusCode, { 'content-type': contentType });
}
