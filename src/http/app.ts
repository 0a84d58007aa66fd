import { Hono } from 'hono';
import { cors } from 'hono/cors';
import { TrieRouter } from 'hono/router/trie-router';
import { didYouMean } from '../core/nearest.js';
import { Problem } from '../core/problem.js';
import { quote } from '../core/words.js';
import { type ContextFile, loadSite } from '../pipeline/index.js';
import type { Rendered } from '../report/index.js';
import { guardAccess, type RateLimiter } from './access.js';
import { addInfoRoutes } from './info-routes.js';
import { addJobRoutes, type JobRunner } from './job-routes.js';
import { runJob } from './jobs.js';
import { failureReply, renderedReply, send } from './replies.js';
import { identifyAndLog, type LogEntry } from './request-log.js';
import { type Environment, readSettings, type Settings } from './settings.js';

export interface AppOptions {
  /** The `LOTSE_*` settings, such as `process.env`. `LOTSE_CONTEXT` is not read: pass its files as `context`. */
  env?: Environment;
  /** The files of the site context. */
  context?: readonly ContextFile[];
  /** Gets one line of JSON for each request. */
  log?: (line: string) => void;
  rateLimiter?: RateLimiter;
}

interface Routing {
  readonly env: Environment;
  readonly settings: Settings;
  readonly run: JobRunner;
  readonly log?: (entry: LogEntry) => void;
  readonly rateLimiter?: RateLimiter;
  readonly metrics?: () => Promise<Rendered>;
}

function allowOrigins(app: Hono, origins: readonly string[]): void {
  const origin = origins.includes('*') ? '*' : [...origins];
  const allowHeaders = ['Authorization', 'Content-Type', 'If-None-Match', 'X-Request-Id'];
  const exposeHeaders = ['ETag', 'Retry-After', 'X-Request-Id'];
  app.use(cors({ origin, allowMethods: ['GET', 'POST'], allowHeaders, exposeHeaders, maxAge: 600 }));
}

/** Answers a wrong method, a wrong path and a failure with a problem. Call it after all routes are added. */
function addErrorHandlers(app: Hono): void {
  const methodByPath = new Map(
    app.routes.filter(({ method }) => method !== 'ALL').map((route) => [route.path, route.method]),
  );
  for (const [path, method] of methodByPath) {
    app.all(path, (c) => {
      c.header('allow', method === 'GET' ? 'GET, HEAD' : method);
      return send(c, failureReply(new Problem('method-not-allowed', `This route takes ${method}.`)));
    });
  }
  app.notFound((c) => {
    const suggestion = didYouMean(c.req.path, methodByPath.keys()) ?? 'GET /openapi.json lists the routes.';
    return send(c, failureReply(new Problem('not-found', `There is no route ${quote(c.req.path)}. ${suggestion}`)));
  });
  app.onError((error, c) => send(c, failureReply(error)));
}

/** The whole API, but for the work itself, which `run` does. */
export function routeRequests({ env, settings, run, log, rateLimiter, metrics }: Routing): Hono {
  const { apiTokens, corsOrigins, maxBodyBytes } = settings;
  const guard = guardAccess(apiTokens, rateLimiter);
  // The default router matches a little faster, and takes a Worker's first request milliseconds to build.
  const app = new Hono({ router: new TrieRouter() });
  app.use(...identifyAndLog(log));
  if (corsOrigins.length > 0) allowOrigins(app, corsOrigins);
  if (apiTokens.length > 0 || rateLimiter) app.use('/v1/*', guard);
  if (metrics) app.get('/metrics', guard, async (c) => send(c, renderedReply(await metrics())));
  addInfoRoutes(app);
  addJobRoutes(app, { env, maxBodyBytes, run });
  addErrorHandlers(app);
  return app;
}

function asLines(log: AppOptions['log']): Routing['log'] {
  return log && ((entry) => log(JSON.stringify(entry)));
}

/** Throws a `misconfigured` problem when a setting is wrong or the context does not parse. */
export function createApp({ env = {}, context, log, rateLimiter }: AppOptions = {}): Hono {
  const settings = readSettings(env, !!context);
  const site = context && loadSite(context, settings.contextScopes, settings.maxBodyBytes);
  const config = { ...settings, site, loadedAt: new Date().toISOString() };
  return routeRequests({ env, settings, run: (job) => runJob(job, config), log: asLines(log), rateLimiter });
}

/** For a runtime that cannot refuse to start: it answers every request with the problem. */
export function createRefusingApp(problem: Problem, log: AppOptions['log']): Hono {
  return new Hono().use(...identifyAndLog(asLines(log))).all('*', (c) => send(c, failureReply(problem)));
}
