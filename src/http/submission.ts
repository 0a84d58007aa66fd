import type { Context } from 'hono';
import type { Operation } from '../core/operation.js';
import type { OptionTexts, Submission } from '../pipeline/index.js';
import { readBody } from './body.js';
import { readForm } from './form.js';

export function queryOf({ req: request }: Context): OptionTexts {
  const start = request.url.indexOf('?');
  return start === -1 ? [] : [...new URLSearchParams(request.url.slice(start))];
}

/** Only a form is told by its `Content-Type`: curl labels every other body as a URL-encoded form. */
export async function readSubmission(c: Context, operation: Operation, maxBytes: number): Promise<Submission> {
  const bytes = await readBody(c, maxBytes);
  const query = queryOf(c);
  const contentType = c.req.header('content-type') ?? '';
  if (bytes.length === 0) return { query };
  if (!/^\s*multipart\/form-data\b/i.test(contentType)) return { query, body: { content: bytes } };
  return { query, ...readForm(bytes, contentType, operation, maxBytes) };
}
