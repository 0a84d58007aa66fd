// From the changes of a fix to JSON Patches.
import type { Budget } from '../../core/budget.js';
import type { Change } from '../../core/fix.js';
import type { Field, Manifest } from '../../core/manifest.js';
import { equalJson, type Key } from '../../kube/json.js';
import type { AnyPatchOperation } from '../../kube/json-patch.js';
import { toPointer } from '../../kube/pointer.js';
import { readEmbedded } from '../embedded.js';
import { isBuilt, originOf, originsOf, parentOf, pathInDocument, writtenField } from '../field.js';
import { type Edit, editsAtDepth } from './editor.js';

/** The way to a field from its manifest, or from the embedded document that it lies in. */
function pathFromRoot(field: Field): { root: Field; path: Key[] } {
  const above = parentOf(field);
  if (!above) return { root: field, path: [] };
  const { root, path } = pathFromRoot(above.parent);
  return { root, path: [...path, above.key] };
}

function operationOf(change: Change, path: string): AnyPatchOperation {
  if ('remove' in change) return { op: 'remove', path };
  if ('move' in change) return { op: 'move', from: toPointer(pathFromRoot(change.move).path), path };
  return { op: change.set.value === undefined ? 'add' : 'replace', path, value: change.to };
}

export function editsFor(changes: readonly Change[]): Edit[] {
  const addedMaps = new Set<string>();
  return changes.map((change) => {
    const { root, path } = pathFromRoot('remove' in change ? change.remove : 'move' in change ? change.to : change.set);
    const patch: AnyPatchOperation[] = [];
    for (let length = 1; length < path.length; length += 1) {
      const above = path.slice(0, length);
      if ((root.at(...above).value ?? null) !== null || addedMaps.has(toPointer(above))) continue;
      addedMaps.add(toPointer(above));
      patch.push({ op: 'add', path: toPointer(above), value: {} });
    }
    return { at: root, patch: [...patch, operationOf(change, toPointer(path))] };
  });
}

/** A patch that any tool can apply to the manifest: a change in embedded YAML replaces its whole string. */
export function patchFor(
  manifest: Manifest,
  changes: readonly Change[],
  budget: Budget,
): AnyPatchOperation[] | undefined {
  const edits = editsAtDepth(editsFor(changes), originsOf(manifest.root).length - 1, budget, {});
  if (!Array.isArray(edits) || edits.some(({ at }) => at.manifest !== manifest)) return undefined;
  return edits.flatMap(({ at, patch }) => patch.map((step) => ({ ...step, path: toPointer(at.path()) + step.path })));
}

/** YAML inside a built string is read again from the string in the source file, once for all fixes. */
function inSourceString(field: Field, host: Field, budget: Budget): Field | undefined {
  const origin = originOf(field);
  const documents = budget.once(origin, () => {
    const written = inSource(host, budget);
    return written ? readEmbedded(written, budget, origin).documents : [];
  });
  const { document, path } = pathInDocument(field);
  return documents[origin.documents.indexOf(document)]?.at(...path);
}

/** Where a source file has a built field, or would have a missing one. */
function inSource(field: Field, budget: Budget): Field | undefined {
  if (!isBuilt(field)) return field;
  const { host } = originOf(field);
  if (host) return inSourceString(field, host, budget);
  const above = parentOf(field);
  if (field.value !== undefined || !above) return writtenField(field);
  const place = inSource(above.parent, budget)?.at(above.key);
  return place?.value === undefined ? place : undefined;
}

/** The same change where kustomize read it. Undefined when no source file holds the whole of the old value. */
export function changeInSource(change: Change, budget: Budget): Change | undefined {
  const built = 'remove' in change ? change.remove : 'move' in change ? change.move : change.set;
  if (!isBuilt(built)) return change;
  const field = inSource(built, budget);
  if (!field || !equalJson(field.value, built.value)) return undefined;
  if ('remove' in change) return { remove: field };
  if ('set' in change) return { set: field, to: change.to };

  // The value stays in the file that it is written in.
  const [from, to] = [pathFromRoot(built).path, pathFromRoot(change.to).path];
  const shared = from.findIndex((key, index) => key !== to[index]);
  const { root, path } = pathFromRoot(field);
  return { move: field, to: root.at(...path.slice(0, shared - from.length), ...to.slice(shared)) };
}
