import type { Context, Hono } from 'hono';
import * as chat from '../chat/index.js';
import { Budget } from '../core/budget.js';
import { limitsFor } from '../core/limits.js';
import { Problem } from '../core/problem.js';
import { isObject, type JsonObject } from '../kube/json.js';
import { parseSource } from '../manifests/index.js';
import { validateOptions } from '../pipeline/index.js';
import { isSameSecret } from './access.js';
import { readBody } from './body.js';
import { sendJson } from './replies.js';
import type { ServerConfig } from './report-routes.js';
import { type Environment, listSetting, textSetting } from './settings.js';

/** Slack's check of the certificate is a form with two short fields. */
const MAX_SSL_CHECK_BYTES = 1024;

function secretOf(env: Environment, name: string): string {
  const secret = textSetting(env, name);
  if (secret === undefined) throw new Problem('not-found', `This chat platform is not set up: ${name} is not set.`);
  return secret;
}

function demandProof(given: string | null | undefined, ...expected: (string | undefined)[]): void {
  if (given && expected.filter((each) => each !== undefined && isSameSecret(given, each)).length > 0) return;
  throw new Problem('unauthorized', 'The proof is missing or wrong.');
}

/** Picks one field without splitting the whole form, which may be unverified and a million fields long. */
function formField(body: Uint8Array, name: 'text' | 'token' | 'ssl_check'): string | null {
  const [field = ''] = new RegExp(`(?:^|&)${name}=[^&]*`).exec(new TextDecoder().decode(body)) ?? [];
  return new URLSearchParams(field).get(name);
}

function jsonObjectIn(body: Uint8Array, maxBodyBytes: number): JsonObject | undefined {
  const value = parseSource({ content: body }, new Budget(limitsFor(maxBodyBytes))).documents[0]?.value;
  return isObject(value) ? value : undefined;
}

async function ownBot(c: Context, config: ServerConfig): Promise<Response> {
  const body = await readBody(c, config.maxBodyBytes);
  const request = jsonObjectIn(body, config.maxBodyBytes);
  const code = body.length === 0 ? 'empty-body' : 'unreadable-input';
  if (!request) throw new Problem(code, 'The body must be a JSON object such as {"text": "help"}.');
  const { text, maxLength } = validateOptions(chat.chatRequestSchema, new Map(Object.entries(request)));
  const reply = chat.respond(text, config);
  return sendJson(c, { ok: reply.ok, text: chat.markdownReply(reply, maxLength), shared: reply.shared });
}

async function slack(c: Context, env: Environment, config: ServerConfig): Promise<Response> {
  const secret = secretOf(env, 'LOTSE_SLACK_SIGNING_SECRET');
  const body = await readBody(c, config.maxBodyBytes);
  if (body.length <= MAX_SSL_CHECK_BYTES && formField(body, 'ssl_check') === '1') return c.body(null, 200);
  const timestamp = c.req.header('x-slack-request-timestamp') ?? '';
  demandProof(c.req.header('x-slack-signature'), chat.slackSignature(secret, timestamp, body, Date.now()));
  const text = chat.slackText(formField(body, 'text') ?? '');
  return sendJson(c, chat.slackReply(chat.respond(text, config, { checksAllKinds: true, sharesCommand: true })));
}

async function mattermost(c: Context, env: Environment, config: ServerConfig): Promise<Response> {
  secretOf(env, 'LOTSE_MATTERMOST_TOKEN');
  const body = await readBody(c, config.maxBodyBytes);
  const token = /^Token +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ?? formField(body, 'token');
  // Each team's command has a token of its own.
  demandProof(token, ...listSetting(env, 'LOTSE_MATTERMOST_TOKEN'));
  const reply = chat.respond(formField(body, 'text') ?? '', config, { checksAllKinds: true });
  return sendJson(c, chat.mattermostReply(reply));
}

async function telegram(c: Context, env: Environment, config: ServerConfig): Promise<Response> {
  const secret = secretOf(env, 'LOTSE_TELEGRAM_SECRET');
  demandProof(c.req.header('x-telegram-bot-api-secret-token'), secret);
  const update = jsonObjectIn(await readBody(c, config.maxBodyBytes), config.maxBodyBytes);
  const bot = { chatIds: listSetting(env, 'LOTSE_TELEGRAM_CHATS'), name: textSetting(env, 'LOTSE_TELEGRAM_BOT') };
  const reply = chat.telegramReply(update, bot, config);
  // Telegram sends an update again and again until it gets a 200.
  return reply ? sendJson(c, reply) : c.body(null, 200);
}

export function addChatRoutes(app: Hono, env: Environment, config: ServerConfig): void {
  app.post('/v1/chat', (c) => ownBot(c, config));
  app.post('/v1/chat/slack', (c) => slack(c, env, config));
  app.post('/v1/chat/mattermost', (c) => mattermost(c, env, config));
  app.post('/v1/chat/telegram', (c) => telegram(c, env, config));
}
