import type { Hono } from 'hono';
import { PACKED_CONTEXT } from './context.generated.js';
import { Problem } from './core/problem.js';
import type { RateLimiter } from './http/access.js';
import { createApp, createRefusingApp } from './http/app.js';
import type { Environment } from './http/settings.js';
import { warmUp } from './http/warm-up.js';

type Bindings = Environment & { RATE_LIMITER?: RateLimiter };

function log(line: string): void {
  console.log(line);
}

function appFor(bindings: Bindings): Hono {
  if (bindings.LOTSE_CONTEXT && !PACKED_CONTEXT) {
    const detail = 'A Worker gets its site context when it is built. Set LOTSE_CONTEXT for "npm run deploy".';
    return createRefusingApp(new Problem('misconfigured', detail), log);
  }
  const env = { LOTSE_CONTEXT_SCOPES: PACKED_CONTEXT?.scopes, ...bindings };
  // A chart's archive is packed as base64.
  const context = PACKED_CONTEXT?.files.map(({ name, content, base64 = '' }) => ({
    name,
    content: content ?? Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
  }));
  try {
    return createApp({ env, context, log, rateLimiter: bindings.RATE_LIMITER });
  } catch (error) {
    if (error instanceof Problem) return createRefusingApp(error, log);
    throw error;
  }
}

await warmUp();

const apps = new WeakMap<Bindings, Hono>();

export default {
  fetch(request: Request, bindings: Bindings): Response | Promise<Response> {
    const app = apps.get(bindings) ?? appFor(bindings);
    apps.set(bindings, app);
    return app.fetch(request);
  },
};
