// Edits of values, as edits of the text that spells them.
import { groupBy } from '../../core/grouping.js';
import type { Field } from '../../core/manifest.js';
import { type Json, type JsonObject, type Key, valueAt } from '../../kube/json.js';
import { toPointer } from '../../kube/pointer.js';
import type { Edit } from '../../kube/resources/edits.js';
import { type Span, skipProperties, spanOf } from '../../manifests/index.js';
import { wholeSpanOf } from './excerpt.js';
import { BLOCK_STYLE, FLOW_STYLE, type MapText, type Splice, type Style } from './styles.js';

/** Undefined for an alias, for what lies inside one, and for a key that `<<` brought. */
function ownSpan(field: Field): Span | undefined {
  const span = wholeSpanOf(field);
  return !span || span.text[span.start] === '*' || span.text.startsWith('<<', span.keyStart) ? undefined : span;
}

function styleOf({ text, start }: Span): Style {
  return text[skipProperties(text, start)] === '{' ? FLOW_STYLE : BLOCK_STYLE;
}

/** Writes a whole value anew, in the style of the map that holds it. */
function replaceValue(root: Field, path: readonly Key[], value: Json): Splice[] | undefined {
  const [holder, entry] = [ownSpan(root.at(...path.slice(0, -1))), ownSpan(root.at(...path))];
  return holder && entry && styleOf(holder).replace(entry, value);
}

function mapText(field: Field): MapText | undefined {
  const span = ownSpan(field);
  const entries = field.entries().flatMap(([, entry]) => spanOf(entry) ?? []);
  return span && { ...span, entries: entries.sort((left, right) => left.keyStart - right.keyStart) };
}

/** The splices for some edits of the entries of one map. Undefined stands for an edit that the text cannot take. */
function splicesInMap(root: Field, edits: readonly Edit[], patched: JsonObject): (Splice[] | undefined)[] {
  const path = edits[0]?.path.slice(0, -1) ?? [];
  const map = mapText(root.at(...path));
  const removed = edits.filter(({ to }) => to === undefined).map((edit) => ownSpan(root.at(...edit.path)));
  if (!map || !removed.every((span) => span !== undefined)) return [undefined];
  if (removed.length === map.entries.length) return [replaceValue(root, path, valueAt(patched, path) ?? {})];

  const style = styleOf(map);
  const added: JsonObject = {};
  const splices: (Splice[] | undefined)[] = [style.remove(map, new Set(removed.map(({ keyStart }) => keyStart)))];
  for (const { path, from, to } of edits) {
    if (to === undefined) continue;
    if (from === undefined) added[String(path.at(-1))] = to;
    else splices.push(replaceValue(root, path, to));
  }
  return Object.keys(added).length === 0 ? splices : [...splices, style.append(map, added)];
}

/** Undefined when an edit lies behind an alias. */
export function splicesFor(root: Field, edits: readonly Edit[], patched: JsonObject): Splice[] | undefined {
  // Where an inner and an outer map end on one line, the inner one's new entries must come first.
  const innerFirst = edits.toSorted((left, right) => right.path.length - left.path.length);
  const byMap = groupBy(innerFirst, ({ path }) => [toPointer(path.slice(0, -1))]);
  const splices = [...byMap.values()].flatMap((group) => splicesInMap(root, group, patched));
  return splices.every((each) => each !== undefined) ? splices.flat() : undefined;
}

export function applySplices(text: string, range: { start: number; end: number }, splices: readonly Splice[]): string {
  let result = '';
  let at = range.start;
  for (const splice of splices.toSorted((left, right) => left.start - right.start || left.end - right.end)) {
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at, range.end);
}
