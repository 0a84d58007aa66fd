import type { Block } from '../core/view.js';
import type { Finding } from '../core/wire.js';
import { foldedFindings, placeOf, type ReportDocument, truncationNotice, verdictLine } from './document.js';
import { printableLine, printableLines } from './text.js';

function findingItem(finding: Finding): string {
  const { severity, rule, message, hint } = finding;
  const place = placeOf(finding);
  const head = `- **${severity}** ${codeSpan(rule)}${place === undefined ? '' : ` at ${codeSpan(place)}`}`;
  const hintLine = hint === undefined ? '' : `\n  - Hint: ${codeSpan(hint)}`;
  return `${head}: ${codeSpan(message)}${hintLine}`;
}

/** A bar ends a cell even inside code. Renderers disagree on a backslash before an escaped bar, so that is doubled. */
function cell(text: string): string {
  return codeSpan(text).replace(/\\+\|?|\|/g, (found) =>
    found.endsWith('|') ? `${found.slice(0, -1).repeat(2)}\\|` : found,
  );
}

function tableRow(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

function blockMarkdown(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `### ${block.title} ${codeSpan(block.subject)}`;
    case 'sentence':
      return block.text;
    case 'facts':
      return block.facts.map(([label, value]) => `- ${label}: ${codeSpan(value)}`).join('\n');
    case 'table': {
      const rows = block.rows.map((row) => row.map(cell));
      return [block.columns, block.columns.map(() => '---'), ...rows].map(tableRow).join('\n');
    }
    case 'code': {
      const code = codeFence(block.text, block.language);
      return block.title === undefined ? code : `${block.title}:\n\n${code}`;
    }
  }
}

export function renderMarkdown(document: ReportDocument): string {
  const { report, blocks } = document;
  const sections = [
    `**${verdictLine(report)}**`,
    foldedFindings(document).map(findingItem).join('\n'),
    truncationNotice(report),
    ...blocks().map(blockMarkdown),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function backticksAround(text: string, atLeast: number): string {
  let longest = 0;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return '`'.repeat(Math.max(atLeast, longest + 1));
}

/** Code is the only place in Markdown where callers' text can be neither markup, nor a link, nor a mention. */
function codeSpan(text: string): string {
  if (text === '') return '';
  const line = printableLine(text);
  const ticks = backticksAround(line, 1);
  const padding = /^[` ]|[` ]$/.test(line) ? ' ' : '';
  return ticks + padding + line + padding + ticks;
}

export function codeFence(text: string, language: string): string {
  const fence = backticksAround(text, 3);
  return `${fence}${language}\n${printableLines(text).trimEnd()}\n${fence}`;
}
