import { z } from 'zod';

/** A chat message: a command line, then pasted YAML. */
export interface Message {
  readonly words: readonly string[];
  readonly options: readonly [name: string, value: string][];
  readonly paste: string;
  /** What was changed in the text, so that the reply can say it. */
  readonly repairs: readonly string[];
}

const MAX_COMMAND_LENGTH = 4096;

const COMMAND_PREFIX = /^\s*\/lotse(?:@\w+)?(?=\s|$)/i;
const TOKEN = /(?:"[^"]*"|'[^']*'|\S)+/g;

/** Phones and chat clients curl quotes as they are typed, and YAML would take them as part of the value. */
function straighten(text: string): string {
  return text.replace(/[“”„‟]/g, '"').replace(/[‘’‚‛]/g, "'");
}

/** As in a shell, quotes around a word or around the value of `a.b=` are no part of it. */
function unquote(text: string): string {
  return text.replace(/^([^="']*=)?(["'])(.*)\2$/, '$1$3');
}

/** Undefined when the first line is far too long to be a command. */
export function parseMessage(sent: string): Message | undefined {
  const straight = straighten(sent);
  const text = straight.replace(COMMAND_PREFIX, '').trimStart();
  const endOfCommand = /[\r\n]|```|$/.exec(text)?.index ?? text.length;
  if (endOfCommand > MAX_COMMAND_LENGTH) return undefined;

  const words: string[] = [];
  const options: [string, string][] = [];
  for (const token of text.slice(0, endOfCommand).match(TOKEN) ?? []) {
    const [, name, value] = /^(\w+)=(.*)$/.exec(token) ?? [];
    if (name === undefined || value === undefined) words.push(unquote(token));
    else options.push([name, unquote(value)]);
  }
  const pasted = text.slice(endOfCommand).replace(/^\r?\n/, '');
  // Slack puts these into pasted text by itself, so the sender could not take them out.
  const paste = pasted.replaceAll('\u00a0', ' ');
  const repairs = [
    ...(straight === sent ? [] : ['Curly quotes were straightened.']),
    ...(paste === pasted ? [] : ['Non-breaking spaces were read as plain ones.']),
  ];
  return { words, options, paste, repairs };
}

function isOneCodeBlock(text: string): boolean {
  const fence = /^`{3,}/.exec(text)?.[0];
  return fence !== undefined && text.endsWith(fence) && !text.slice(0, -fence.length).includes(`\n${fence}`);
}

/** Mistakes in the shape of a message, which would otherwise read as an unknown command or a syntax error. */
export function mistakeIn({ words: [first], paste }: Message): string | undefined {
  const startsWithYaml = first === undefined ? paste !== '' : /^(?:\w+:$|---|[#{[])/.test(first);
  if (startsWithYaml) return 'Put a command before the paste, such as check.';
  if (!/^```/m.test(paste) || isOneCodeBlock(paste.trim())) return undefined;
  return 'Put all the YAML into one code block, with no text around it.';
}

export const chatRequestSchema = z
  .strictObject({
    text: z.string().describe('A command line, then pasted YAML. `help` lists the commands.'),
    maxLength: z.int().min(1).default(4000).describe('The most characters that the reply may have.'),
  })
  .meta({ id: 'ChatRequest' });

export const chatReplySchema = z
  .object({
    shared: z.literal(true).optional().describe('The command began with `share`: post the reply to the channel.'),
    ok: z.boolean().describe("The report's `ok`. False when the message could not be answered."),
    text: z.string().describe("Markdown, with the caller's text only in code and credentials masked."),
  })
  .meta({ id: 'ChatReply' });
