import { didYouMean } from '../core/nearest.js';
import { Problem } from '../core/problem.js';
import { countOf, quote } from '../core/words.js';
import { type Answer, answer, findRule, type PipelineConfig } from '../pipeline/index.js';
import { blockText, findingText, furtherCauses, printableLine, verdictLine } from '../report/index.js';
import { CHAT_COMMANDS, type ChatCommand, USAGE } from './commands.js';
import { type Message, mistakeIn, parseMessage } from './message.js';
import type { Reply, Section } from './reply.js';

const MAX_SHOWN_FINDINGS = 8;

const HELP: Section[] = [
  {
    words: 'Write a command, and paste YAML on the lines below it. With a site context, most need no paste.',
    code: USAGE,
  },
  { words: 'Options are key=value, as in the API. Other operations go by their full names, such as csv inspect.' },
];

function notUnderstood(detail: string): Reply {
  return { ok: false, headline: 'That was not understood.', sections: [{ code: [printableLine(detail)] }, ...HELP] };
}

function ruleReply(id: string): Reply {
  const { title, severity, basis, description, remedy } = findRule(id);
  const code = [`${id} (${severity}, ${basis})`, description, `Remedy: ${remedy}`];
  return { ok: true, headline: `${title}.`, sections: [{ code }] };
}

function reportReply({ report, blocks }: Answer): Reply {
  const shown = report.findings.slice(0, MAX_SHOWN_FINDINGS);
  const { error, warning, note } = report.summary;
  const leftOut = (report.truncated ? error + warning + note : report.findings.length) - shown.length;
  const results = blocks().map((block) => blockText(block));
  const sections: Section[] = [
    ...(shown.length > 0 ? [{ code: shown.flatMap((finding) => findingText(finding).split('\n')) }] : []),
    ...(leftOut > 0 ? [{ words: `… ${countOf(leftOut, 'more finding')} left out.` }] : []),
    ...(results.length > 0 ? [{ code: results.join('\n\n').split('\n') }] : []),
  ];
  return { ok: report.ok, headline: verdictLine(report), sections };
}

function runCommand({ words, operation, operands }: ChatCommand, message: Message, config: PipelineConfig): Reply {
  const given = message.words.slice(words.length);
  const surplus = given[operands.length];
  if (surplus !== undefined) return notUnderstood(`${quote(surplus)} is one word too many. Start YAML on a new line.`);
  const query = [
    ...given.map((value, index): [string, string] => [operands[index] ?? '', value]),
    ...message.options.filter(([name]) => name !== 'format'),
  ];
  const inChat = { ...config, alwaysRedact: true, defaultFormat: 'text' } as const;
  return reportReply(answer(operation, { query, body: { content: message.paste } }, inChat));
}

function dispatch(message: Message, config: PipelineConfig): Reply {
  const words = message.words.map((word) => word.toLowerCase());
  const [first = 'help', second] = words;
  if (first === 'help') return { ok: true, headline: 'Lotse', sections: HELP };
  if (first === 'rule') return second === undefined ? notUnderstood('Name a rule: rule <id>.') : ruleReply(second);
  const command = CHAT_COMMANDS.find((each) => each.words.every((word, index) => words[index] === word));
  if (command) return runCommand(command, message, config);
  const firstWords = ['help', 'rule', ...CHAT_COMMANDS.flatMap((each) => each.words.slice(0, 1))];
  return notUnderstood(`There is no command ${quote(first)}. ${didYouMean(first, firstWords) ?? ''}`.trim());
}

function problemReply(problem: Problem): Reply {
  const headline = `${problem.toJSON().title}.`;
  if (problem.code === 'empty-body') return { ok: false, headline, sections: HELP };
  const causes = furtherCauses(problem).slice(0, MAX_SHOWN_FINDINGS);
  const code = [problem.detail, ...causes].map(printableLine);
  return { ok: false, headline, sections: [{ code }, { words: 'Send "help" for the commands.' }] };
}

function replyTo(message: Message, config: PipelineConfig): Reply {
  const mistake = mistakeIn(message);
  if (mistake !== undefined) return notUnderstood(mistake);
  try {
    return dispatch(message, config);
  } catch (error) {
    if (error instanceof Problem) return problemReply(error);
    throw error;
  }
}

/** Whatever the message is, the answer is a reply. Credentials are always masked. */
export function respond(text: string, config: PipelineConfig): Reply {
  const message = parseMessage(text);
  if (!message) return notUnderstood('The first line is too long for a command. Start YAML on a new line.');
  const reply = replyTo(message, config);
  if (!message.hadCurlyQuotes) return reply;
  return { ...reply, sections: [{ words: 'Curly quotes were straightened.' }, ...reply.sections] };
}
