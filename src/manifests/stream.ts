// Cuts a text into documents. Offsets never shift, so locations match the text as it was sent.
import { endOfLine, startOfLine, trimEnd } from './text.js';

export interface Range {
  start: number;
  end: number;
}

export interface Stream extends Range {
  text: string;
  /** The number of blanks before every line. */
  indentation: number;
}

const OPENING_FENCE = /^\s*(`{3,}|~{3,})(?:[ \t]*[\w-]*[ \t]*(?=[\r\n]))?/;

/** A shell's prompt and a command, as in `$ oc get csv -o yaml` or `[me@host ~]# kubectl get ...`, with its `\` lines. */
const PROMPT = String.raw`(?:\(\S{1,40}\) )?(?:\[[^\]\n]{1,200}\]|PS [^\n>]{0,200}|[\w.-]{1,64}@\S{1,200}?(?: \S{1,200} )?|[\w.~/-]{0,200}?)[$#%>❯]`;
const PROMPT_LINE = new RegExp(String.raw`^\s{0,200}(?!#)${PROMPT} +[a-z./](?:[^\r\n]{0,2000}\\\r?\n){0,20}[^\r\n]*`);
const LAST_PROMPT = new RegExp(String.raw`\n[ \t]*${PROMPT}\s*$`);

export function plainStream(text: string): Stream {
  return { text, start: 0, end: text.length, indentation: 0 };
}

function insideFence(text: string): Range {
  const [opening, fence = ''] = OPENING_FENCE.exec(text) ?? [];
  const end = trimEnd(text, 0, text.length) - fence.length;
  if (!opening || end < opening.length || !text.startsWith(fence, end)) return { start: 0, end: text.length };
  return { start: opening.length, end };
}

/** A copy from a terminal may also end with the next prompt. */
function afterPrompt(text: string, { start, end }: Range): Range {
  const [line] = PROMPT_LINE.exec(text.slice(start, Math.min(end, start + 4096))) ?? [];
  if (!line) return { start, end };
  const [last = ''] = LAST_PROMPT.exec(text.slice(Math.max(start + line.length, end - 300), end)) ?? [];
  return { start: start + line.length, end: last === '' ? end : end - last.length + 1 };
}

function commonIndentation(text: string): string {
  const firstWord = text.search(/[^ \t\r\n]/);
  let common = firstWord === -1 ? '' : text.slice(startOfLine(text, firstWord), firstWord);
  for (let start = 0; common !== '' && start < text.length; start = endOfLine(text, start) + 1) {
    const end = endOfLine(text, start);
    if (trimEnd(text, start, end) === start || text.startsWith(common, start)) continue;
    let shared = 0;
    while (text[start + shared] === common[shared]) shared += 1;
    common = common.slice(0, shared);
  }
  return common;
}

/** Sees through what pasting adds: a Markdown fence, a shell's prompt, and the same indentation on every line. */
export function pastedStream(text: string): Stream {
  const { start, end } = afterPrompt(text, insideFence(text));
  const indentation = commonIndentation(text.slice(start, end));
  const spaces = ' '.repeat(indentation.length);
  const spaced = indentation === spaces ? text : text.replaceAll(`\n${indentation}`, `\n${spaces}`);
  return {
    text: spaced.startsWith(indentation) ? spaces + spaced.slice(spaces.length) : spaced,
    start,
    end,
    indentation: spaces.length,
  };
}

/** As kubectl does, it splits at each line that starts with `---`, before any YAML is read. */
export function* documentRanges({ text, start, end, indentation }: Stream): Generator<Range> {
  let from = start;
  for (let at = text.indexOf('---', start); at !== -1 && at + 3 <= end; at = text.indexOf('---', at + 3)) {
    const lineStart = at - indentation;
    const startsLine =
      lineStart === start || /^[\r\n]\uFEFF?$|[\r\n]$/.test(text.slice(Math.max(0, lineStart - 2), lineStart));
    if (!startsLine || !/^(?:[ \t\r\n#]|$)/.test(text.slice(at + 3, Math.min(at + 4, end)))) continue;
    if (lineStart > start) yield { start: from, end: trimByteOrderMark(text, lineStart) };
    from = at + 3;
    while (text[from] === ' ' || text[from] === '\t') from += 1;
  }
  yield { start: Math.min(from, end), end };
}

/** Files joined with `cat` keep their byte order marks. */
function trimByteOrderMark(text: string, end: number): number {
  return text[end - 1] === '\uFEFF' ? end - 1 : end;
}
