import type { Problem } from '../core/problem.js';
import type { Block } from '../core/view.js';
import type { Finding, Severity } from '../core/wire.js';
import { foldedFindings, placeOf, type ReportDocument, truncationNotice, verdictLine } from './document.js';

/** Adds colour to our own words. */
export type Paint = (text: string, meaning: Severity | 'ok' | 'heading') => string;

const unpainted: Paint = (text) => text;

/** One very long cell must not push every row's next column out of sight. */
const MAX_COLUMN_WIDTH = 60;

function alignedTable(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printableLine));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, Math.min(row[column]?.length ?? 0, MAX_COLUMN_WIDTH)), 0),
  );
  const lines = cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
  return lines.map((line) => line.trimEnd()).join('\n');
}

export function findingText(finding: Finding, paint: Paint = unpainted): string {
  const { severity, message, rule, hint } = finding;
  const place = placeOf(finding);
  const prefix = place === undefined ? '' : `${printableLine(place)}: `;
  const line = `${prefix}${paint(severity, severity)}: ${printableLine(message)} [${rule}]`;
  return hint === undefined ? line : `${line}\n  ${printableLine(hint)}`;
}

/** One line for each cause of a problem that its detail does not tell already. */
export function furtherCauses({ detail, errors }: Problem): string[] {
  const untold = errors.filter((cause) => !detail.includes(cause.detail));
  return untold.map((cause) => [placeOf(cause), cause.detail].filter(Boolean).join(': '));
}

export function blockText(block: Block, paint: Paint = unpainted): string {
  switch (block.type) {
    case 'heading':
      return paint(`${block.title} ${printableLine(block.subject)}`, 'heading');
    case 'sentence':
      return block.text;
    case 'facts':
      return alignedTable(block.facts.map(([label, value]) => [`${label}:`, value]));
    case 'table':
      return alignedTable([block.columns.map((column) => column.toUpperCase()), ...block.rows]);
    case 'code': {
      const code = printableLines(block.text).trimEnd();
      return block.title === undefined ? code : `${block.title}:\n${code.replace(/^(?=.)/gm, '  ')}`;
    }
  }
}

export function renderText(document: ReportDocument, paint: Paint = unpainted): string {
  const { report, blocks } = document;
  const sections = [
    foldedFindings(document)
      .map((finding) => findingText(finding, paint))
      .join('\n'),
    truncationNotice(report),
    ...blocks().map((block) => blockText(block, paint)),
    paint(verdictLine(report), report.ok ? 'ok' : 'error'),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

/** Callers' text must not move a terminal's cursor, colour it, or reorder what a reader sees. */
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Cs}\u2028\u2029\ufffe\uffff]/gu;
const SHORT_ESCAPES = new Map([
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

function escaped(character: string): string {
  return SHORT_ESCAPES.get(character) ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function printableLine(text: string): string {
  return text.replace(CONTROLS, escaped);
}

/** Keeps line breaks and tabs. */
export function printableLines(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(CONTROLS, (character) => (character === '\n' || character === '\t' ? character : escaped(character)));
}
