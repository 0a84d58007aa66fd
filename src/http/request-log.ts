import type { Context, MiddlewareHandler } from 'hono';
import { requestId } from 'hono/request-id';
import { routePath } from 'hono/route';
import { Problem } from '../core/problem.js';

export type Log = (line: string) => void;

declare module 'hono' {
  interface ContextVariableMap {
    requestBytes?: number;
    replyBytes?: number;
  }
}

/** Only the frames: an error's message may quote the request. */
function framesOf(error: Error): string[] {
  const frames = (error.stack ?? '').slice(String(error).length).split('\n');
  return frames.map((frame) => frame.trim()).filter((frame) => frame.startsWith('at '));
}

function logEntry(c: Context): object {
  const { status } = c.res;
  return {
    id: c.get('requestId'),
    method: c.req.method,
    // The pattern, since a path that matches no route is the caller's text.
    route: routePath(c, -1),
    status,
    requestBytes: c.get('requestBytes') ?? 0,
    replyBytes: c.get('replyBytes') ?? Number(c.res.headers.get('content-length')),
    ...(c.error && !(c.error instanceof Problem) && { error: c.error.name, frames: framesOf(c.error) }),
  };
}

/** Gives each reply its id and standing headers, and logs a line that holds nothing the caller wrote but that id. */
export function identifyAndLog(log: Log | undefined): MiddlewareHandler[] {
  return [
    requestId({ limitLength: 64 }),
    async (c, next) => {
      c.header('cache-control', 'private, no-cache');
      c.header('vary', 'Accept');
      c.header('x-content-type-options', 'nosniff');
      await next();
      log?.(JSON.stringify(logEntry(c)));
    },
  ];
}
