import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import { chatReplySchema, chatRequestSchema } from '../../chat/index.js';
import { jsonObjectSchema } from '../../core/wire.js';
import { jsonReply, problemReplies, WITH_TOKEN } from './schemas.js';

const FORM = 'application/x-www-form-urlencoded';

const PLATFORM = {
  method: 'post' as const,
  tags: ['chat'],
  security: [],
  responses: {
    200: jsonReply("The reply in the platform's own form, or an empty body where none is due.", jsonObjectSchema),
    ...problemReplies(401, 404, 413, 429),
  },
};

export function chatRoutes(): RouteConfig[] {
  const command = z.object({ text: z.string() });
  return [
    {
      method: 'post',
      path: '/v1/chat',
      operationId: 'chat',
      tags: ['chat'],
      security: WITH_TOKEN,
      summary: 'Answer a chat message',
      description: "For a team's own bot: text in, short Markdown out. A message that is not understood gets help.",
      request: {
        body: {
          content: { 'application/json': { schema: chatRequestSchema, example: { text: 'rule memcached-sizing' } } },
        },
      },
      responses: { 200: jsonReply('The reply.', chatReplySchema), ...problemReplies(400, 401, 413, 429) },
    },
    {
      ...PLATFORM,
      path: '/v1/chat/slack',
      operationId: 'chatSlack',
      summary: "Slack's slash command",
      description: 'Slack signs each request with `LOTSE_SLACK_SIGNING_SECRET`. While that is not set, this is a 404.',
      request: {
        headers: z.object({ 'x-slack-signature': z.string(), 'x-slack-request-timestamp': z.string() }),
        body: { content: { [FORM]: { schema: command, example: { text: 'help' } } } },
      },
    },
    {
      ...PLATFORM,
      path: '/v1/chat/mattermost',
      operationId: 'chatMattermost',
      summary: "Mattermost's slash command",
      description:
        'The field `token`, or `Authorization: Token`, must be one of `LOTSE_MATTERMOST_TOKEN`. Unset, this is a 404.',
      request: {
        body: {
          content: { [FORM]: { schema: command.extend({ token: z.string().optional() }), example: { text: 'help' } } },
        },
      },
    },
    {
      ...PLATFORM,
      path: '/v1/chat/telegram',
      operationId: 'chatTelegram',
      summary: "A Telegram bot's webhook",
      description:
        'The header must be `LOTSE_TELEGRAM_SECRET`, and only chats in `LOTSE_TELEGRAM_CHATS` get an answer.',
      request: {
        headers: z.object({ 'x-telegram-bot-api-secret-token': z.string() }),
        body: {
          content: {
            'application/json': {
              schema: jsonObjectSchema,
              example: { message: { chat: { id: -100 }, text: '/lotse help' } },
            },
          },
        },
      },
    },
  ];
}
