import type { Context } from 'hono';
import { parseAccept } from 'hono/utils/accept';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Problem } from '../core/problem.js';
import { type Answer, fails, render } from '../pipeline/index.js';
import { type Format, REPORT_FORMATS, type Rendered } from '../report/index.js';

const encoder = new TextEncoder();

const NEGOTIABLE_FORMATS = ['json', 'yaml', 'text', 'markdown', 'sarif'] as const;

/** The format that `Accept` prefers. Anything that it does not name by its full type is JSON. */
export function acceptedFormat(c: Context): Format {
  for (const { type, q } of parseAccept(c.req.header('accept') ?? '')) {
    const format = NEGOTIABLE_FORMATS.find((each) => REPORT_FORMATS[each].mediaType === type.toLowerCase());
    if (q > 0 && (format || type === '*/*')) return format ?? 'json';
  }
  return 'json';
}

export function sendRendered(c: Context, { mediaType, body }: Rendered, status: ContentfulStatusCode = 200): Response {
  const contentType = mediaType.endsWith('json') ? mediaType : `${mediaType}; charset=utf-8`;
  const bytes = encoder.encode(body);
  c.set('replyBytes', bytes.length);
  return c.body(bytes, status, { 'content-type': contentType });
}

export function sendJson(c: Context, value: unknown): Response {
  return sendRendered(c, { mediaType: 'application/json', body: JSON.stringify(value) });
}

export function sendAnswer(c: Context, answer: Answer): Response {
  return sendRendered(c, render(answer), fails(answer.report, answer.failOn) ? 422 : 200);
}

export function sendProblem(c: Context, problem: Problem): Response {
  return sendRendered(c, { mediaType: 'application/problem+json', body: JSON.stringify(problem) }, problem.status);
}
