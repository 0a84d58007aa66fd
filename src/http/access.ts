import type { Context, MiddlewareHandler } from 'hono';
import { Problem } from '../core/problem.js';
import { hashOf } from '../report/index.js';
import { failureReply, send } from './replies.js';

/** The shape of Cloudflare's `ratelimits` binding. */
export interface RateLimiter {
  limit(options: { key: string }): Promise<{ success: boolean }>;
}

/** The longest period that the binding can be given. It does not tell which one it has. */
const RETRY_AFTER_SECONDS = '60';

/** The rules are public, and the chat platforms and the API server bring proofs of their own. */
const NEEDS_NO_TOKEN = /^\/v1\/(?:rules(?:\/[^/]+)?|chat\/(?:slack|mattermost|telegram)|admission\/[^/]+\/\w+)$/;

/** Compares hashes, so the time taken tells nothing of the secret, not even its length. */
export function isSameSecret(given: string, secret: string): boolean {
  const [left, right] = [hashOf([given]), hashOf([secret])];
  let difference = 0;
  for (let index = 0; index < left.length; index += 1) difference |= left.charCodeAt(index) ^ right.charCodeAt(index);
  return difference === 0;
}

function verifiedToken(c: Context, tokens: readonly string[]): string | undefined {
  const given = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
  return given === undefined ? undefined : tokens.filter((token) => isSameSecret(given, token))[0];
}

async function isOverRate(c: Context, limiter: RateLimiter, token: string | undefined): Promise<boolean> {
  const address = c.req.header('cf-connecting-ip') ?? 'unknown';
  const { success } = await limiter.limit({ key: token ? `token:${hashOf([token])}` : `address:${address}` });
  return !success;
}

/** The rate limit comes first, so that it also slows down whoever guesses tokens. */
export function guardAccess(tokens: readonly string[], limiter: RateLimiter | undefined): MiddlewareHandler {
  return async (c, next) => {
    const token = verifiedToken(c, tokens);
    if (limiter && (await isOverRate(c, limiter, token))) {
      c.header('retry-after', RETRY_AFTER_SECONDS);
      return send(c, failureReply(new Problem('rate-limited', `Try again in ${RETRY_AFTER_SECONDS} seconds.`)));
    }
    if (tokens.length === 0 || token !== undefined || NEEDS_NO_TOKEN.test(c.req.path)) return next();
    c.header('www-authenticate', 'Bearer');
    return send(c, failureReply(new Problem('unauthorized', 'Send a valid token as "Authorization: Bearer <token>".')));
  };
}
