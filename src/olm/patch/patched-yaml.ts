// The CSV's own text with the edits in it. No writer reproduces comments and layout, so the text is spliced.
import { Budget } from '../../core/budget.js';
import type { Manifest } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { equalJson, type JsonObject } from '../../kube/json.js';
import type { Edit } from '../../kube/resources/edits.js';
import { parseSource, spanOf, toYaml } from '../../manifests/index.js';
import { dedent, excerptOf, wholeSpanOf } from './excerpt.js';
import { patchRules } from './result.js';
import { applySplices, splicesFor } from './splices.js';

const STEPS_PER_READING = 50;
const CHARACTERS_PER_STEP = 8;

/** The reading counts as work. Its nodes and lines were counted once already, so they go to a budget of their own. */
function readsAs(text: string, expected: JsonObject, { budget }: RequestState): boolean {
  budget.charge(STEPS_PER_READING + Math.ceil(text.length / CHARACTERS_PER_STEP));
  const { documents, faults } = parseSource({ content: text }, new Budget(budget.limits));
  return faults.length === 0 && documents.length === 1 && equalJson(documents[0]?.value, expected);
}

function splicedText({ root }: Manifest, edits: readonly Edit[], patched: JsonObject): string | undefined {
  const span = wholeSpanOf(root);
  const splices = splicesFor(root, edits, patched);
  if (!span || !splices) return undefined;
  const excerpt = excerptOf(span);
  return dedent(applySplices(span.text, excerpt, splices), excerpt.indentation) + excerpt.ending;
}

/** JSON on one line, as programs send it, has no layout to keep. */
function isMinified({ root }: Manifest): boolean {
  const span = spanOf(root);
  return !!span && span.text.startsWith('{"', span.start) && !span.text.slice(span.start, span.end).includes('\n');
}

export function patchedYaml(csv: Manifest, edits: readonly Edit[], patched: JsonObject, state: RequestState): string {
  if (isMinified(csv)) return toYaml(patched);
  // Reading it back catches what no offset shows, such as an anchor that another container shares.
  const text = splicedText(csv, edits, patched);
  if (text !== undefined && readsAs(text, patched, state)) return text;
  state.findings.add(patchRules['csv-yaml-rewritten'], {
    message: `${csv.name} was written anew, without its comments, since its text cannot take the change in place.`,
    at: csv.root.at(...(edits[0]?.path ?? [])),
  });
  state.budget.reserveJson(patched);
  return toYaml(patched);
}
