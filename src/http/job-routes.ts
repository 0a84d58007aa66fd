// The routes that do real work. Each checks its caller's proof, reads the body and hands a job on.
import type { Context, Hono } from 'hono';
import { parseAccept } from 'hono/utils/accept';
import { slackSignature } from '../chat/index.js';
import { Problem } from '../core/problem.js';
import { OPERATIONS, type OptionTexts, RESULTS } from '../pipeline/index.js';
import { type Format, REPORT_FORMATS } from '../report/index.js';
import { isSameSecret } from './access.js';
import { readBody } from './body.js';
import { type Job, withAdvice } from './jobs.js';
import { EMPTY_REPLY, type Reply, send } from './replies.js';
import { type Environment, listSetting, textSetting } from './settings.js';
import { formField } from './submission.js';

export type JobRunner = (job: Job, c: Context) => Reply | Promise<Reply>;

interface Routing {
  readonly env: Environment;
  readonly maxBodyBytes: number;
  readonly run: JobRunner;
}

const NEGOTIABLE_FORMATS = ['json', 'yaml', 'text', 'markdown', 'sarif'] as const;

/** Slack's check of the certificate is a form with two short fields. */
const MAX_SSL_CHECK_BYTES = 1024;

/** The format that `Accept` prefers. Anything that it does not name by its full type is JSON. */
function acceptedFormat(c: Context): Format {
  for (const { type, q } of parseAccept(c.req.header('accept') ?? '')) {
    const format = NEGOTIABLE_FORMATS.find((each) => REPORT_FORMATS[each].mediaType === type.toLowerCase());
    if (q > 0 && (format || type === '*/*')) return format ?? 'json';
  }
  return 'json';
}

function queryOf({ req: request }: Context): OptionTexts {
  const start = request.url.indexOf('?');
  return start === -1 ? [] : [...new URLSearchParams(request.url.slice(start))];
}

function secretOf(env: Environment, name: string): string {
  const secret = textSetting(env, name);
  if (secret === undefined) throw new Problem('not-found', `This route is not set up: ${name} is not set.`);
  return secret;
}

function demandProof(given: string | null | undefined, ...expected: (string | undefined)[]): void {
  if (given && expected.filter((each) => each !== undefined && isSameSecret(given, each)).length > 0) return;
  throw new Problem('unauthorized', 'The proof is missing or wrong.');
}

function addReportRoutes(app: Hono, { maxBodyBytes, run }: Routing): void {
  for (const { id: name, path } of OPERATIONS) {
    app.post(path, async (c) => {
      const body = await readBody(c, maxBodyBytes).catch((error) => Promise.reject(withAdvice(error, name)));
      const contentType = c.req.header('content-type');
      return send(c, await run({ name, body, contentType, query: queryOf(c), acceptedFormat: acceptedFormat(c) }, c));
    });
  }
  app.get(RESULTS.path, async (c) => {
    const ifNoneMatch = c.req.header('if-none-match');
    return send(
      c,
      await run({ name: 'results', ifNoneMatch, query: queryOf(c), acceptedFormat: acceptedFormat(c) }, c),
    );
  });
  app.get('/v1/context', async (c) => send(c, await run({ name: 'context' }, c)));
}

export function addJobRoutes(app: Hono, routing: Routing): void {
  const { env, maxBodyBytes, run } = routing;
  const handOn = async (c: Context, name: string, body?: Uint8Array): Promise<Response> =>
    send(c, await run({ name, body: body ?? (await readBody(c, maxBodyBytes)) }, c));

  addReportRoutes(app, routing);
  app.post('/v1/chat', (c) => handOn(c, 'chat'));

  app.post('/v1/chat/slack', async (c) => {
    const secret = secretOf(env, 'LOTSE_SLACK_SIGNING_SECRET');
    const body = await readBody(c, maxBodyBytes);
    if (body.length <= MAX_SSL_CHECK_BYTES && formField(body, 'ssl_check') === '1') return send(c, EMPTY_REPLY);
    const timestamp = c.req.header('x-slack-request-timestamp') ?? '';
    demandProof(c.req.header('x-slack-signature'), slackSignature(secret, timestamp, body, Date.now()));
    return handOn(c, 'slack', body);
  });

  app.post('/v1/chat/mattermost', async (c) => {
    secretOf(env, 'LOTSE_MATTERMOST_TOKEN');
    const body = await readBody(c, maxBodyBytes);
    const token = /^Token +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? formField(body, 'token');
    // Each team's command has a token of its own.
    demandProof(token, ...listSetting(env, 'LOTSE_MATTERMOST_TOKEN'));
    return handOn(c, 'mattermost', body);
  });

  app.post('/v1/chat/telegram', (c) => {
    demandProof(c.req.header('x-telegram-bot-api-secret-token'), secretOf(env, 'LOTSE_TELEGRAM_SECRET'));
    return handOn(c, 'telegram');
  });

  // The API server sends no token and allows no query, so its proof is a part of the path.
  for (const hook of ['validate', 'mutate']) {
    app.post(`/v1/admission/:secret/${hook}`, (c) => {
      demandProof(c.req.param('secret'), secretOf(env, 'LOTSE_ADMISSION_SECRET'));
      return handOn(c, hook);
    });
  }
}
