// The CSV's own text, cut out of its file, with the patch in it.
import type { Manifest } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import type { JsonObject } from '../../kube/json.js';
import { type Edit, operationOf } from '../../kube/resources/edits.js';
import {
  applySplices,
  endOfLine,
  isMasked,
  lineBreakAt,
  readsAs,
  rootEntry,
  type Span,
  spanOf,
  splicesFor,
  startOfLine,
  startOfNextLine,
  toYaml,
} from '../../manifests/index.js';
import { patchRules } from './result.js';

interface Excerpt {
  readonly start: number;
  readonly end: number;
  /** The blanks to take from each line, for a manifest that stood inside a list. */
  readonly indentation: number;
  readonly ending: string;
}

const SEPARATOR = /^[ \t\uFEFF]*(?:---|\.\.\.)(?:\s|$)/;
const FENCE = /^\s*(?:```|~~~)/;
const NO_CONTENT = /^\s*(?:#|%|$)/;
const MORE_ON_THE_LINE = /[ \t]*[^\s#]/y;

type Line = { readonly text: string; readonly boundary: number };

function* linesAbove(text: string, lineStart: number): Generator<Line> {
  for (let boundary = lineStart; boundary > 0; ) {
    const start = startOfLine(text, boundary - (text.startsWith('\r\n', boundary - 2) && boundary > 1 ? 2 : 1));
    yield { text: text.slice(start, boundary), boundary };
    boundary = start;
  }
}

function* linesBelow(text: string, lineStart: number): Generator<Line> {
  for (let boundary = lineStart; boundary < text.length; ) {
    const next = startOfNextLine(text, boundary);
    yield { text: text.slice(boundary, next), boundary };
    boundary = next;
  }
}

/**
 * Where a document ends in one direction: at its separator when another document lies beyond, else at the text's edge.
 * Undefined when content comes first, so that the manifest is no document of its own.
 */
function documentEdge(lines: Iterable<Line>, edgeOfText: number): number | undefined {
  let separator: number | undefined;
  for (const { text, boundary } of lines) {
    if (SEPARATOR.test(text)) separator ??= boundary;
    else if (FENCE.test(text)) return separator ?? boundary;
    else if (!NO_CONTENT.test(text)) return separator;
  }
  return edgeOfText;
}

/** Thousands of manifests may share one line, so this does not look for its ends. */
function liesWithinLine({ text, start, end }: Span): boolean {
  MORE_ON_THE_LINE.lastIndex = end;
  return MORE_ON_THE_LINE.test(text) && !/[\r\n]/.test(text.slice(start, end));
}

/** A document comes with the comments around it. An item of a list comes alone. */
function excerptOf(span: Span): Excerpt {
  const { text, start, end } = span;
  if (liesWithinLine(span)) return { start, end, indentation: 0, ending: '\n' };
  const lineStart = startOfLine(text, start);
  const [before, after] = [text.slice(lineStart, start), text.slice(end, endOfLine(text, end))];
  const endsLine = NO_CONTENT.test(after);
  if (before.trim() === '' && endsLine) {
    const top = documentEdge(linesAbove(text, lineStart), 0);
    const bottom = documentEdge(linesBelow(text, startOfNextLine(text, end)), text.length);
    if (top !== undefined && bottom !== undefined) return { start: top, end: bottom, indentation: 0, ending: '' };
  }
  const indentation = /^[ -]*/.exec(before)?.[0].length ?? 0;
  return { start, end: endsLine ? end + after.length : end, indentation, ending: lineBreakAt(text, start) };
}

function dedent(text: string, indentation: number): string {
  return indentation === 0 ? text : text.replace(/\n +/g, (blanks) => `\n${blanks.slice(1 + indentation)}`);
}

function splicedText({ root }: Manifest, edits: readonly Edit[]): string | undefined {
  const span = rootEntry(root);
  if (!span) return undefined;
  const splices = splicesFor({ at: root, patch: edits.map(operationOf) }, { map: 2, list: 2 });
  const { start, end, indentation, ending } = excerptOf(span);
  return dedent(applySplices(span.text, splices, start, end), indentation) + ending;
}

/** JSON on one line, as programs send it, has no layout to keep. */
function isMinified({ root }: Manifest): boolean {
  const span = spanOf(root);
  return !!span && span.text.startsWith('{"', span.start) && !span.text.slice(span.start, span.end).includes('\n');
}

export function patchedYaml(csv: Manifest, edits: readonly Edit[], patched: JsonObject, state: RequestState): string {
  if (isMinified(csv) || isMasked(csv.root)) return toYaml(patched);
  // Reading it back catches what no offset shows, such as an anchor that another container shares.
  const text = splicedText(csv, edits);
  if (text !== undefined && readsAs(text, [patched], state.budget)) return text;
  state.findings.add(patchRules['csv-yaml-rewritten'], {
    message: `${csv.name} was written anew, without its comments, since its text cannot take the change in place.`,
    at: csv.root.at(...(edits[0]?.path ?? [])),
  });
  state.budget.reserveJson(patched);
  return toYaml(patched);
}
