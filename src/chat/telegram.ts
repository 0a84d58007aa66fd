import { z } from 'zod';
import { COMMAND_PREFIX } from './message.js';
import { escapeEntities, fitReply, type Reply } from './reply.js';

const MAX_LENGTH = 4096;

const messageSchema = z.object({
  text: z.string().regex(COMMAND_PREFIX),
  chat: z.object({ id: z.number() }),
  is_topic_message: z.boolean().optional(),
  message_thread_id: z.number().optional(),
});
export type TelegramMessage = z.infer<typeof messageSchema>;

/** The update's message, if it is a `/lotse` command from one of the listed chats. */
export function telegramCommand(update: unknown, chatIds: readonly string[]): TelegramMessage | undefined {
  const message = z.object({ message: messageSchema }).safeParse(update).data?.message;
  return message && chatIds.includes(String(message.chat.id)) ? message : undefined;
}

function write({ headline, sections }: Reply): string {
  const parts = sections.flatMap(({ words, code }) => [
    words && escapeEntities(words),
    code && `<pre>${escapeEntities(code.join('\n'))}</pre>`,
  ]);
  return [`<b>${escapeEntities(headline)}</b>`, ...parts].filter(Boolean).join('\n');
}

/** A call of `sendMessage` as the webhook's own response, so that Lotse needs no bot token and no outbound request. */
export function telegramReply(reply: Reply, message: TelegramMessage): object {
  return {
    method: 'sendMessage',
    chat_id: message.chat.id,
    ...(message.is_topic_message && { message_thread_id: message.message_thread_id }),
    parse_mode: 'HTML',
    text: fitReply(reply, { write, fits: (html) => html.length <= MAX_LENGTH }),
  };
}
