import { Hono } from 'hono';
import { cors } from 'hono/cors';
import type { Problem } from '../core/problem.js';
import { type ContextFile, loadSite } from '../pipeline/index.js';
import { guardAccess, type RateLimiter } from './access.js';
import { addChatRoutes } from './chat-routes.js';
import { addInfoRoutes } from './info-routes.js';
import { addPageRoutes } from './page-routes.js';
import { addRefusals } from './refusals.js';
import { sendProblem } from './replies.js';
import { addReportRoutes } from './report-routes.js';
import { identifyAndLog, type Log } from './request-log.js';
import { type Environment, readSettings } from './settings.js';

export interface AppOptions {
  /** The `LOTSE_*` settings, such as `process.env`. `LOTSE_CONTEXT` is not read: pass its files as `context`. */
  env?: Environment;
  /** The files of the site context. */
  context?: readonly ContextFile[];
  /** Gets one line of JSON for each request. */
  log?: Log;
  rateLimiter?: RateLimiter;
}

function allowOrigins(app: Hono, origins: readonly string[]): void {
  const origin = origins.includes('*') ? '*' : [...origins];
  const allowHeaders = ['Authorization', 'Content-Type', 'If-None-Match', 'X-Request-Id'];
  const exposeHeaders = ['ETag', 'Retry-After', 'X-Request-Id'];
  app.use(cors({ origin, allowMethods: ['GET', 'POST'], allowHeaders, exposeHeaders, maxAge: 600 }));
}

/** Throws a `misconfigured` problem when a setting is wrong or the context does not parse. */
export function createApp({ env = {}, context, log, rateLimiter }: AppOptions = {}): Hono {
  const { maxBodyBytes, alwaysRedact, apiTokens, corsOrigins, contextScopes } = readSettings(env, !!context);
  const config = { site: context && loadSite(context, contextScopes, maxBodyBytes), maxBodyBytes, alwaysRedact };

  const app = new Hono();
  app.use(identifyAndLog(log));
  if (corsOrigins.length > 0) allowOrigins(app, corsOrigins);
  if (apiTokens.length > 0 || rateLimiter) app.use('/v1/*', guardAccess(apiTokens, rateLimiter));
  addInfoRoutes(app);
  addPageRoutes(app);
  addReportRoutes(app, config);
  addChatRoutes(app, env, config);
  addRefusals(app);
  return app;
}

/** For a runtime that cannot refuse to start: it answers every request with the problem. */
export function createRefusingApp(problem: Problem, log: Log): Hono {
  return new Hono().use(identifyAndLog(log)).all('*', (c) => sendProblem(c, problem));
}
