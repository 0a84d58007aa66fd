import { type Context, Hono } from 'hono';
import { cors } from 'hono/cors';
import { didYouMean } from '../core/nearest.js';
import { Problem } from '../core/problem.js';
import { quote } from '../core/words.js';
import { type ContextFile, loadSite } from '../pipeline/index.js';
import { guardAccess, type RateLimiter } from './access.js';
import { addAdmissionRoutes } from './admission-routes.js';
import { addChatRoutes } from './chat-routes.js';
import { addInfoRoutes } from './info-routes.js';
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
  app.use(...identifyAndLog(log));
  if (corsOrigins.length > 0) allowOrigins(app, corsOrigins);
  if (apiTokens.length > 0 || rateLimiter) app.use('/v1/*', guardAccess(apiTokens, rateLimiter));
  addInfoRoutes(app);
  addReportRoutes(app, config);
  addChatRoutes(app, env, config);
  addAdmissionRoutes(app, env, config);
  addErrorHandlers(app);
  return app;
}

/** For a runtime that cannot refuse to start: it answers every request with the problem. */
export function createRefusingApp(problem: Problem, log: Log): Hono {
  return new Hono().use(...identifyAndLog(log)).all('*', (c) => sendProblem(c, problem));
}

function sendFailure(error: Error, c: Context): Response {
  if (error instanceof Problem) return sendProblem(c, error);
  const detail = 'This is a fault in Lotse. Please report it with the X-Request-Id of this reply.';
  return sendProblem(c, new Problem('internal-error', detail));
}

/** Answers a wrong method, a wrong path and a failure with a problem. Call it after all routes are added. */
function addErrorHandlers(app: Hono): void {
  const methodByPath = new Map(
    app.routes.filter(({ method }) => method !== 'ALL').map((route) => [route.path, route.method]),
  );
  for (const [path, method] of methodByPath) {
    app.all(path, (c) => {
      c.header('allow', method === 'GET' ? 'GET, HEAD' : method);
      return sendProblem(c, new Problem('method-not-allowed', `This route takes ${method}.`));
    });
  }
  app.notFound((c) => {
    const suggestion = didYouMean(c.req.path, methodByPath.keys()) ?? 'GET /openapi.json lists the routes.';
    return sendProblem(c, new Problem('not-found', `There is no route ${quote(c.req.path)}. ${suggestion}`));
  });
  app.onError(sendFailure);
}
