// From the text of `patchesJson6902` to its operations.

import type { Field } from '../core/manifest.js';
import { cached } from '../kube/cached.js';
import { childOf, type Json } from '../kube/json.js';
import { PATCH_OPS } from '../kube/json-patch.js';
import { readEmbedded } from '../manifests/index.js';
import { fail, giveUp } from './fault.js';
import type { ParseCache } from './scope.js';

export interface Operation {
  readonly op: (typeof PATCH_OPS)[number];
  readonly path: string;
  readonly from: string;
  readonly value: Json;
}

export function readOperation(written: Json, index: number): Operation {
  const lacks = (what: string): never => fail(`operation ${index + 1} of the patch needs ${what}`);
  const op =
    PATCH_OPS.find((known) => known === childOf(written, 'op')) ?? lacks(`an "op" out of ${PATCH_OPS.join(', ')}`);
  const [path, from, value] = ['path', 'from', 'value'].map((key) => childOf(written, key));
  if (typeof path !== 'string') return lacks('a "path"');
  if ((op === 'move' || op === 'copy') && typeof from !== 'string') lacks('a "from"');
  if ((op === 'add' || op === 'replace') && value === undefined) lacks('a "value"');
  if (op === 'test' && value === undefined) giveUp('a "test" operation has no value');
  return { op, path, from: typeof from === 'string' ? from : '', value: value ?? null };
}

function parse(text: string, host: Field, { budget }: ParseCache): Json {
  budget.charge(text.length >> 1);
  const { documents, faults } = readEmbedded(host, budget, { text });
  if (faults[0]) fail(`the patch is not valid YAML: ${faults[0].message.replace(/\.$/, '')}`);
  if (documents.length > 1) giveUp('the patch holds several YAML documents');
  return documents[0]?.value ?? [];
}

export function readPatch(text: string, host: Field, cache: ParseCache): Operation[] {
  const patch = cached(cache.patches, text, () => parse(text, host, cache));
  if (!Array.isArray(patch)) return fail('the patch must be a list of operations');
  cache.budget.charge(patch.length);
  return patch.map(readOperation);
}

/** Kyverno takes a patch that starts with a bracket for JSON, and does not try YAML. */
export function requireJsonIfBracketed(text: string): void {
  if (!text.startsWith('[')) return;
  try {
    JSON.parse(text);
  } catch {
    fail('a patch that starts with "[" must be strict JSON');
  }
}
