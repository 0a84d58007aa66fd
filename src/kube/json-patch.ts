import { childOf, equalJson, type Json } from './json.js';
import type { Meter } from './meter.js';
import { UNMETERED } from './meter.js';
import { Draft, PatchFault } from './patch-draft.js';
import { parsePointer } from './pointer.js';

/** The operations that Lotse writes. */
export type PatchOperation =
  { op: 'add' | 'replace' | 'test'; path: string; value: Json } | { op: 'remove'; path: string };

export type AnyPatchOperation = PatchOperation | { op: 'move' | 'copy'; from: string; path: string };

/** A fault names the operation by its number and path, and never quotes a value. */
export type PatchResult = { document: Json; fault?: undefined } | { document?: undefined; fault: string };

export const PATCH_OPS = ['add', 'remove', 'replace', 'move', 'copy', 'test'] as const;
const MAX_QUOTED_PATH = 200;

/**
 * Applies a patch strictly by RFC 6902, wholly or not at all. Neither argument is changed, and the result shares
 * the parts that the patch left alone. A caller's patch needs a meter, since each `copy` can double the document.
 */
export function applyPatch(
  document: Json,
  patch: Json | readonly AnyPatchOperation[],
  meter: Meter = UNMETERED,
): PatchResult {
  if (!Array.isArray(patch)) return { fault: 'a patch must be a list of operations' };
  const draft = new Draft(document, meter);
  for (const [index, operation] of patch.entries()) {
    try {
      applyOperation(draft, operation);
    } catch (error) {
      if (!(error instanceof PatchFault)) throw error;
      return { fault: `operation ${index + 1}${describe(operation)} failed: ${error.message}` };
    }
  }
  return { document: draft.root };
}

function applyOperation(draft: Draft, operation: Json): void {
  const op = opOf(operation);
  if (!op) throw new PatchFault(`"op" must be one of ${PATCH_OPS.join(', ')}`);
  const path = pointerIn(operation, 'path');
  if (op === 'remove') draft.remove(path);
  else if (op === 'copy') draft.copy(pointerIn(operation, 'from'), path);
  else if (op === 'move') draft.move(pointerIn(operation, 'from'), path);
  else if (op !== 'test') draft.write(op, path, valueIn(operation));
  else if (!equalJson(valueIn(operation), draft.measured(path))) throw new PatchFault('the value there is another');
}

function opOf(operation: Json): (typeof PATCH_OPS)[number] | undefined {
  return PATCH_OPS.find((known) => known === childOf(operation, 'op'));
}

function pointerIn(operation: Json, field: 'path' | 'from'): string[] {
  const pointer = childOf(operation, field);
  const keys = typeof pointer === 'string' ? parsePointer(pointer) : undefined;
  if (!keys) throw new PatchFault(`"${field}" must be a JSON Pointer, such as /spec/replicas`);
  return keys;
}

function valueIn(operation: Json): Json {
  const value = childOf(operation, 'value');
  if (value === undefined) throw new PatchFault('"value" is missing');
  return value;
}

function describe(operation: Json): string {
  const op = opOf(operation);
  const path = childOf(operation, 'path');
  if (!op || typeof path !== 'string') return '';
  return ` (${op} ${JSON.stringify(path.length > MAX_QUOTED_PATH ? `${path.slice(0, MAX_QUOTED_PATH)}...` : path)})`;
}
