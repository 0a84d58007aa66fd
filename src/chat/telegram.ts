import { z } from 'zod';
import type { PipelineConfig } from '../pipeline/index.js';
import { escapeEntities, fitReply, type Reply } from './reply.js';
import { respond } from './respond.js';

const MAX_LENGTH = 4096;
/** A client splits a long paste at a line's end, so the first part falls somewhat short of the limit. */
const PROBABLY_CUT_LENGTH = 3800;
const POSSIBLY_CUT_LENGTH = MAX_LENGTH / 2;

/** Telegram asks every bot to answer `/start` and `/help`. */
const COMMAND = /^\s*\/(lotse|start|help)(?:@(\w+))?(?=\s|$)/i;

const messageSchema = z.object({
  text: z.string().optional(),
  caption: z.string().optional(),
  chat: z.object({ id: z.number() }),
  is_topic_message: z.boolean().optional(),
  message_thread_id: z.number().optional(),
});
const updateSchema = z.object({ message: messageSchema, edited_message: messageSchema }).partial();

export interface TelegramBot {
  readonly chatIds: readonly string[];
  /** Its user name. Without it, a command for any bot is answered. */
  readonly name: string | undefined;
}

const USE_ANOTHER_WAY = 'Use "lotse check" or the playground, or ask about the site context with "status <name>".';

const FILE_SENT: Reply = {
  ok: false,
  headline: 'Lotse cannot open files in Telegram.',
  sections: [{ words: `Paste a short manifest as text below the command. For a long one: ${USE_ANOTHER_WAY}` }],
};

const PROBABLY_CUT: Reply = {
  ok: false,
  headline: 'The message was probably cut, so nothing was checked.',
  sections: [{ words: `Telegram splits a text at 4,096 characters. Send fewer manifests. ${USE_ANOTHER_WAY}` }],
};

function replyTo(text: string, config: PipelineConfig): Reply {
  if (text.length >= PROBABLY_CUT_LENGTH && text.length <= MAX_LENGTH) return PROBABLY_CUT;
  const reply = respond(text, config, { checksAllKinds: true });
  if (text.length < POSSIBLY_CUT_LENGTH) return reply;
  const words = 'If Telegram sent your text as several messages, this covers only the first.';
  return { ...reply, sections: [{ words }, ...reply.sections] };
}

function write({ headline, sections }: Reply): string {
  const parts = sections.flatMap(({ words, code }) => [
    words && escapeEntities(words),
    code && `<pre>${escapeEntities(code.join('\n'))}</pre>`,
  ]);
  return [`<b>${escapeEntities(headline)}</b>`, ...parts].filter(Boolean).join('\n');
}

/**
 * A call of `sendMessage` as the webhook's own response, so that Lotse needs no bot token and no outbound request.
 * Undefined unless the update is a command for this bot from one of its chats.
 */
export function telegramReply(update: unknown, bot: TelegramBot, config: PipelineConfig): object | undefined {
  const { data } = updateSchema.safeParse(update);
  const message = data?.message ?? data?.edited_message;
  const [, command, addressee] = COMMAND.exec(message?.text ?? message?.caption ?? '') ?? [];
  if (!message || !command || !bot.chatIds.includes(String(message.chat.id))) return undefined;
  if (addressee && bot.name && addressee.toLowerCase() !== bot.name.replace(/^@/, '').toLowerCase()) return undefined;

  const text = command.toLowerCase() === 'lotse' ? message.text : 'help';
  const reply = text === undefined ? FILE_SENT : replyTo(text, config);
  return {
    method: 'sendMessage',
    chat_id: message.chat.id,
    ...(message.is_topic_message && { message_thread_id: message.message_thread_id }),
    parse_mode: 'HTML',
    text: fitReply(reply, { write, fits: (html) => html.length <= MAX_LENGTH }),
  };
}
