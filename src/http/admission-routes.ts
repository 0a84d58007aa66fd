import type { Context, Hono } from 'hono';
import { admit, type HOOKS, readReview, type Webhook } from '../admission/index.js';
import { Problem } from '../core/problem.js';
import { isSameSecret } from './access.js';
import { readBody } from './body.js';
import { sendJson } from './replies.js';
import type { ServerConfig } from './report-routes.js';
import { choiceSetting, type Environment, textSetting } from './settings.js';

function webhookOf(env: Environment, config: ServerConfig): Webhook {
  const isEnforcing = choiceSetting(env, 'LOTSE_ADMISSION_MODE', ['warn', 'enforce']) === 'enforce';
  const scope = textSetting(env, 'LOTSE_ADMISSION_SCOPE');
  return { ...config, alwaysRedact: true, isEnforcing, query: scope === undefined ? [] : [['scope', scope]] };
}

/** The API server sends no token and allows no query, so its proof is a part of the path. */
export function addAdmissionRoutes(app: Hono, env: Environment, config: ServerConfig): void {
  const secret = textSetting(env, 'LOTSE_ADMISSION_SECRET');
  const webhook = webhookOf(env, config);

  async function review(c: Context, hook: keyof typeof HOOKS): Promise<Response> {
    if (!secret) throw new Problem('not-found', 'The webhooks are not set up: LOTSE_ADMISSION_SECRET is not set.');
    if (!isSameSecret(c.req.param('secret') ?? '', secret)) {
      throw new Problem('unauthorized', 'The secret in the path is wrong.');
    }
    const request = readReview(await readBody(c, config.maxBodyBytes), config.maxBodyBytes);
    const logFault = (error: Error): void => {
      c.error = error;
    };
    return sendJson(c, admit(hook, request, webhook, logFault));
  }

  app.post('/v1/admission/:secret/validate', (c) => review(c, 'validate'));
  app.post('/v1/admission/:secret/mutate', (c) => review(c, 'mutate'));
}
