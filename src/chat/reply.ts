import { clip, countOf } from '../core/words.js';
import { lastPassing } from '../manifests/index.js';

/** Only `code` may hold callers' text, and every platform shows it as code, where it can ping nobody. */
export interface Section {
  readonly words?: string;
  readonly code?: readonly string[];
}

export interface Reply {
  readonly ok: boolean;
  readonly headline: string;
  readonly sections: readonly Section[];
  /** The whole channel is to see it, and not only who asked. */
  readonly shared?: true;
}

/** How one platform writes a reply, and how much it takes. */
export interface Platform<Output> {
  write(reply: Reply): Output;
  fits(output: Output): boolean;
}

/** Room for a command with its patch, which is of no use when it is cut. */
const MAX_LINE_LENGTH = 2000;
const MAX_LINES = 400;

function lineCount({ code }: Section): number {
  return code?.length ?? 1;
}

function shortened(line: string): string {
  if (line.length <= MAX_LINE_LENGTH) return line;
  const kept = clip(line, MAX_LINE_LENGTH);
  return `${kept} (${countOf(line.length - kept.length + 1, 'more character')} left out)`;
}

function firstLines(reply: Reply, count: number, total: number): Reply {
  const sections: Section[] = [];
  let left = count;
  for (const section of reply.sections) {
    if (left <= 0) break;
    sections.push({ ...section, code: section.code?.slice(0, left).map(shortened) });
    left -= lineCount(section);
  }
  if (count < total) sections.push({ words: `… ${countOf(total - count, 'more line')} left out.` });
  return { ...reply, sections };
}

/** Cuts whole lines before anything is escaped, so that a cut never breaks markup. */
export function fitReply<Output>(reply: Reply, { write, fits }: Platform<Output>): Output {
  const total = reply.sections.reduce((sum, section) => sum + lineCount(section), 0);
  const withLines = (count: number): Output => write(firstLines(reply, count, total));
  const most = Math.min(total, MAX_LINES);
  const whole = withLines(most);
  if (fits(whole)) return whole;
  const count = lastPassing(most, (each) => fits(withLines(each)));
  return count === -1 ? write({ ...reply, sections: [] }) : withLines(count);
}

/** Slack and Mattermost use the same two words. */
export function responseType({ shared }: Reply): string {
  return shared ? 'in_channel' : 'ephemeral';
}

/** The three characters that Slack and Telegram want escaped. Both show any other entity as it is. */
export function escapeEntities(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function decodeEntities(text: string): string {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}
