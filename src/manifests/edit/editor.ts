// The one editor of YAML and JSON text: only what a patch changes is written anew.
import { Budget } from '../../core/budget.js';
import { groupBy } from '../../core/grouping.js';
import type { Field } from '../../core/manifest.js';
import { equalJson, type Json } from '../../kube/json.js';
import { type AnyPatchOperation, applyPatch } from '../../kube/json-patch.js';
import { toPointer } from '../../kube/pointer.js';
import { type Origin, originOf, originsOf, pathInDocument } from '../field.js';
import { parseSource } from '../parse.js';
import { countOpened, draftOf } from './draft.js';
import { isFlow, rootEntry } from './entries.js';
import { applySplices, spliceValue } from './splices.js';
import { type Indentation, indentationOf, type Splice } from './style.js';

/** A JSON Patch whose paths start at a field: a manifest's root, say, which may lie in a `List` or inside a string. */
export interface Edit {
  readonly at: Field;
  readonly patch: readonly AnyPatchOperation[];
}

/** `refusal` says why in a clause, and quotes no value. */
type Refused = { text?: undefined; splices?: undefined; refusal: string };
export type Edited = { text: string; splices: Splice[]; refusal?: undefined } | Refused;

interface Options {
  /** Where an anchor shares a changed value, its aliases are written out. Without this, such an edit is refused. */
  readonly writeOutAliases?: boolean;
}

const STEPS_PER_READING = 50;
const CHARACTERS_PER_STEP = 8;
const CHARACTERS_PER_EDITING_STEP = 3;
const STEPS_PER_ENTRY = 15;
const ENCODED = 'the YAML inside the string is encoded, or the change touches a placeholder';
const NOT_IN_PLACE = 'an anchor shares the value, a key is written twice, or the layout cannot take the change';

/** Not checked: read the result back with `readsAs`. The patch must fit the field's value. */
export function splicesFor({ at, patch }: Edit, indentation: Indentation, budget?: Budget): Splice[] {
  const root = rootEntry(at);
  if (!root) return [];
  const draft = draftOf(root, patch);
  budget?.charge(STEPS_PER_ENTRY * countOpened(draft));
  return spliceValue(draft, root, isFlow(root), indentation);
}

/** The reading counts as work. Its nodes and lines were counted once already, so they go to a budget of their own. */
function readBack(text: string, budget: Budget): readonly Field[] {
  budget.charge(STEPS_PER_READING + Math.ceil(text.length / CHARACTERS_PER_STEP));
  return parseSource({ content: text }, new Budget(budget.limits)).documents;
}

export function readsAs(text: string, expected: Json[], budget: Budget): boolean {
  return equalJson(
    readBack(text, budget).map(({ value }) => value ?? null),
    expected,
  );
}

function replacement(at: Field, value: Json): Edit {
  return { at, patch: [{ op: 'replace', path: '', value }] };
}

/** The same edit, with paths that start at its document. */
function fromDocument({ at, patch }: Edit): Edit {
  const { document, path } = pathInDocument(at);
  const prefix = toPointer(path);
  const steps = patch.map((step) => ({
    ...step,
    path: prefix + step.path,
    ...('from' in step && { from: prefix + step.from }),
  }));
  return { at: document, patch: steps };
}

/** The string's new value. Where placeholders were filled in, the splices must stay clear of them. */
function editedString({ host, text, offsetInHost }: Origin, splices: readonly Splice[]): string | undefined {
  if (!offsetInHost) return undefined;
  const written = String(host?.value);
  const moved = splices.map((each) => ({ ...each, start: offsetInHost(each.start), end: offsetInHost(each.end) }));
  const cuts = (from: string, all: readonly Splice[]): string[] => all.map(({ start, end }) => from.slice(start, end));
  return equalJson(cuts(written, moved), cuts(text, splices)) ? applySplices(written, moved) : undefined;
}

/** Edits that lie in more than `depth` strings become new values of those strings. */
export function editsAtDepth(
  edits: readonly Edit[],
  depth: number,
  budget: Budget,
  options: Options,
): Edit[] | Refused {
  const strings: Edit[] = [];
  for (const [embedded, inner] of groupBy(edits, ({ at }) => [originsOf(at)[depth + 1]])) {
    const own = editsAtDepth(inner, depth + 1, budget, options);
    const edited = Array.isArray(own) ? editDocuments(embedded.text, own.map(fromDocument), budget, options) : own;
    if (edited.text === undefined) return edited;
    const value = editedString(embedded, edited.splices);
    if (value === undefined || !embedded.host) return { refusal: ENCODED };
    strings.push(replacement(embedded.host, value));
  }
  return [...strings, ...edits.filter(({ at }) => originsOf(at).length === depth + 1)];
}

function editDocuments(text: string, edits: readonly Edit[], budget: Budget, options: Options): Edited {
  if (!edits[0]) return { text, splices: [] };
  budget.charge(Math.ceil(text.length / CHARACTERS_PER_EDITING_STEP));
  const byDocument = groupBy(edits, ({ at }) => [at]);
  const indentation = indentationOf(text);
  const expected: Json[] = [];
  const splices: Splice[][] = [];
  for (const at of originOf(edits[0].at).documents) {
    const patch = byDocument.get(at)?.flatMap((edit) => edit.patch) ?? [];
    const { document, fault } = applyPatch(at.value ?? null, patch, budget);
    if (fault !== undefined) return { refusal: fault };
    expected.push(document);
    if (patch.length > 0) splices.push(splicesFor({ at, patch }, indentation, budget));
  }
  // Reading it back catches what no position shows, such as an anchor that another value shares.
  const edited = applySplices(text, splices.flat());
  if (readsAs(edited, expected, budget)) return { text: edited, splices: splices.flat() };
  const documents = options.writeOutAliases ? readBack(edited, budget) : [];
  if (documents.length !== expected.length) return { refusal: NOT_IN_PLACE };
  const corrections = documents.map((at, index) => replacement(at, expected[index] ?? null));
  const result = editDocuments(edited, corrections, budget, {});
  return result.text === undefined
    ? result
    : { ...result, splices: [{ start: 0, end: text.length, text: result.text }] };
}

/**
 * Applies all of the edits in order, or none. Their fields come from one reading of `text`, which has no byte order
 * mark. Comments, quotes, indentation and line ends stay, and JSON stays JSON.
 */
export function editYaml(text: string, edits: readonly Edit[], budget: Budget, options: Options = {}): Edited {
  const own = editsAtDepth(edits, 0, budget, options);
  return Array.isArray(own) ? editDocuments(text, own.map(fromDocument), budget, options) : own;
}

/** Only the splices, of edits that `editYaml` has taken. It costs what the edits touch, and not the whole text. */
export function splicesOfEdits(edits: readonly Edit[], indentation: Indentation, budget: Budget): Splice[] {
  const own = editsAtDepth(edits, 0, budget, {});
  const byDocument = groupBy(Array.isArray(own) ? own.map(fromDocument) : [], ({ at }) => [at]);
  return [...byDocument].flatMap(([at, ofDocument]) => {
    const patch = ofDocument.flatMap((edit) => edit.patch);
    return applyPatch(at.value ?? null, patch, budget).fault ? [] : splicesFor({ at, patch }, indentation, budget);
  });
}
