import type { Context, Hono } from 'hono';
import type { Operation } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { answer, OPERATIONS, type PipelineConfig, RESULTS, VERSION } from '../pipeline/index.js';
import { hashOf } from '../report/index.js';
import { acceptedFormat, sendAnswer } from './replies.js';
import { queryOf, readSubmission } from './submission.js';

export type ServerConfig = PipelineConfig & { readonly maxBodyBytes: number };

function isCurrent(c: Context, etag: string): boolean {
  const tags = (c.req.header('if-none-match') ?? '').split(',');
  return tags.some((tag) => [etag, `W/${etag}`, '*'].includes(tag.trim()));
}

function sendResults(c: Context, config: PipelineConfig): Response {
  const query = queryOf(c);
  const results = answer(RESULTS, { query }, { ...config, defaultFormat: acceptedFormat(c) });
  const etag = `"${hashOf([VERSION, results.report.contextRevision ?? '', results.format, ...query.flat()])}"`;
  c.header('etag', etag);
  return isCurrent(c, etag) ? c.body(null, 304) : sendAnswer(c, results);
}

function withAdvice(error: unknown, { whenTooLarge }: Operation): unknown {
  if (!whenTooLarge || !(error instanceof Problem) || error.code !== 'limit-exceeded') return error;
  return new Problem(error.code, `${error.detail} ${whenTooLarge}`);
}

/** One route for each row of the table of operations, and `/v1/results`. */
export function addReportRoutes(app: Hono, config: ServerConfig): void {
  for (const operation of OPERATIONS) {
    app.post(operation.path, async (c) => {
      try {
        const submission = await readSubmission(c, operation, config.maxBodyBytes);
        return sendAnswer(c, answer(operation, submission, { ...config, defaultFormat: acceptedFormat(c) }));
      } catch (error) {
        throw withAdvice(error, operation);
      }
    });
  }
  app.get(RESULTS.path, (c) => sendResults(c, config));
}
