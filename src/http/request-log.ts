import type { MiddlewareHandler } from 'hono';
import { requestId } from 'hono/request-id';
import { routePath } from 'hono/route';
import type { Fault, Reply } from './replies.js';

declare module 'hono' {
  interface ContextVariableMap {
    requestBytes?: number;
    reply?: Reply;
  }
}

/** It holds nothing that the caller wrote but the id. */
export interface LogEntry extends Partial<Fault> {
  readonly time: string;
  readonly id: string;
  readonly method: string;
  /** The pattern, since a path may hold a secret, or be the caller's text. */
  readonly route: string;
  readonly status: number;
  /** A Worker's clock stands still while it computes, so there it counts only the waiting. */
  readonly durationMs: number;
  readonly requestBytes: number;
  readonly replyBytes: number;
}

/** Gives each reply its id and standing headers, and logs it. */
export function identifyAndLog(log: ((entry: LogEntry) => void) | undefined): MiddlewareHandler[] {
  return [
    requestId({ limitLength: 64 }),
    async (c, next) => {
      const start = performance.now();
      c.header('cache-control', 'private, no-cache');
      c.header('vary', 'Accept');
      c.header('x-content-type-options', 'nosniff');
      await next();
      const reply = c.get('reply');
      log?.({
        time: new Date().toISOString(),
        id: c.get('requestId'),
        method: c.req.method,
        route: routePath(c, -1),
        status: c.res.status,
        durationMs: Math.round(10 * (performance.now() - start)) / 10,
        requestBytes: c.get('requestBytes') ?? 0,
        replyBytes: reply?.body?.length ?? 0,
        ...reply?.fault,
      });
    },
  ];
}
