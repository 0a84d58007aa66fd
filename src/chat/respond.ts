import { didYouMean } from '../core/nearest.js';
import { Problem } from '../core/problem.js';
import { quote } from '../core/words.js';
import { findRule, type OptionTexts, type PipelineConfig, withCommandNames } from '../pipeline/index.js';
import { furtherCauses, printableLine } from '../report/index.js';
import { CHAT_COMMANDS, type ChatCommand, USAGE } from './commands.js';
import { type Message, mistakeIn, parseMessage } from './message.js';
import type { Reply, Section } from './reply.js';
import { commandReply } from './run.js';
import { statusReply } from './status.js';

const MAX_SHOWN_CAUSES = 8;
const NOT_UNDERSTOOD = 'That was not understood.';

/** Where the chat platforms differ from a team's own bot, and from each other. */
export interface PlatformOptions {
  readonly checksAllKinds?: boolean;
  /** With a shared reply, the platform shows the channel what was typed, too. */
  readonly sharesCommand?: boolean;
}

const HELP: Section[] = [
  {
    words: 'Write a command, and paste YAML on the lines below it. With a site context, most need no paste.',
    code: USAGE,
  },
  { words: 'Options are key=value, as in the API. Other operations go by their full names, such as csv inspect.' },
];

function notUnderstood(detail: string): Reply {
  return { ok: false, headline: NOT_UNDERSTOOD, sections: [{ code: [printableLine(detail)] }, ...HELP] };
}

function ruleReply(id: string): Reply {
  const { title, severity, basis, description, remedy } = findRule(id);
  const code = [`${id} (${severity}, ${basis})`, description, `Remedy: ${withCommandNames(remedy, '')}`];
  return { ok: true, headline: `${title}.`, sections: [{ code }] };
}

function tooManyWords(word: string): Reply {
  return notUnderstood(`${quote(word)} is one word too many. Start YAML on a new line.`);
}

function withDefaults(options: OptionTexts, defaults: OptionTexts): OptionTexts {
  const given = options.filter(([name]) => name !== 'format');
  return [...given, ...defaults.filter(([name]) => !given.some(([other]) => other === name))];
}

function runCommand(command: ChatCommand, message: Message, config: PipelineConfig, platform: PlatformOptions): Reply {
  const { words, operation, operands, rest, defaults = [] } = command;
  const given = message.words.slice(words.length);
  const surplus = given.slice(operands.length);
  if (surplus[0] !== undefined && !rest) return tooManyWords(surplus[0]);

  const options = given
    .slice(0, operands.length)
    .map((value, index): [string, string] => [operands[index] ?? '', value]);
  for (const [name, value] of message.options) {
    if (rest && name !== 'scope') surplus.push(`${name}=${value}`);
    else options.push([name, value]);
  }
  if (rest && surplus.length > 0) options.push([rest, surplus.join(',')]);
  const allKinds: OptionTexts = platform.checksAllKinds && operation.id === 'check' ? [['allKinds', 'true']] : [];
  return commandReply(command, withDefaults(options, [...defaults, ...allKinds]), message.paste, config);
}

function runStatus({ words: [, name, surplus], options }: Message, config: PipelineConfig): Reply {
  if (name === undefined) return notUnderstood('Name a manifest: status <name>, <namespace>/<name> or <Kind>/<name>.');
  if (surplus !== undefined) return tooManyWords(surplus);
  return statusReply(name, withDefaults(options, [['allKinds', 'true']]), config);
}

function dispatch(message: Message, config: PipelineConfig, platform: PlatformOptions): Reply {
  const words = message.words.map((word) => word.toLowerCase());
  const [first = 'help', second] = words;
  if (first === 'help') return { ok: true, headline: 'Lotse', sections: HELP };
  if (first === 'rule') return second === undefined ? notUnderstood('Name a rule: rule <id>.') : ruleReply(second);
  if (first === 'status') return runStatus(message, config);
  const command = CHAT_COMMANDS.find((each) => each.words.every((word, index) => words[index] === word));
  if (command) return runCommand(command, message, config, platform);
  const firstWords = ['help', 'rule', 'status', 'share', ...CHAT_COMMANDS.flatMap((each) => each.words.slice(0, 1))];
  return notUnderstood(`There is no command ${quote(first)}. ${didYouMean(first, firstWords) ?? ''}`.trim());
}

function problemReply(problem: Problem): Reply {
  const headline = `${problem.toJSON().title}.`;
  if (problem.code === 'empty-body') return { ok: false, headline, sections: HELP };
  const causes = furtherCauses(problem).slice(0, MAX_SHOWN_CAUSES);
  const code = [withCommandNames(problem.detail, ''), ...causes].map(printableLine);
  return { ok: false, headline, sections: [{ code }, { words: 'Send "help" for the commands.' }] };
}

function replyTo(message: Message, config: PipelineConfig, platform: PlatformOptions): Reply {
  const isShared = message.words[0]?.toLowerCase() === 'share';
  const command = isShared ? { ...message, words: message.words.slice(1) } : message;
  const mistake = mistakeIn(command);
  if (mistake !== undefined) return notUnderstood(mistake);
  if (isShared && platform.sharesCommand && command.paste.trim() !== '') {
    const words = 'The channel would see your paste as well, with any password in it. Send it without "share".';
    return { ok: false, headline: 'A paste cannot be shared here.', sections: [{ words }] };
  }
  try {
    const reply = dispatch(command, config, platform);
    // A slip of the hand is nothing for the channel.
    return isShared && reply.headline !== NOT_UNDERSTOOD ? { ...reply, shared: true } : reply;
  } catch (error) {
    if (error instanceof Problem) return problemReply(error);
    throw error;
  }
}

/** Whatever the message is, the answer is a reply. Credentials are always masked. */
export function respond(text: string, config: PipelineConfig, platform: PlatformOptions = {}): Reply {
  const message = parseMessage(text);
  if (!message) return notUnderstood('The first line is too long for a command. Start YAML on a new line.');
  const reply = replyTo(message, config, platform);
  return { ...reply, sections: [...message.repairs.map((words) => ({ words })), ...reply.sections] };
}
