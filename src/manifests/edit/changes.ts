// From the changes of a fix to JSON Patches.
import type { Budget } from '../../core/budget.js';
import type { Change } from '../../core/fix.js';
import type { Field, Manifest } from '../../core/manifest.js';
import type { Key } from '../../kube/json.js';
import type { AnyPatchOperation } from '../../kube/json-patch.js';
import { toPointer } from '../../kube/pointer.js';
import { originsOf, parentOf } from '../field.js';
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
