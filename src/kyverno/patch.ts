// JSON Patch as Kyverno applies it: `add` creates missing parents, `remove` forgives a missing path,
// and a negative index counts from the end.

import type { Field } from '../core/manifest.js';
import { quote } from '../core/words.js';
import { childOf, equalJson, isObject, type Json, type JsonObject } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import { Draft, PatchFault } from '../kube/patch-draft.js';
import { readEmbedded } from '../manifests/index.js';
import { fail, giveUp } from './fault.js';
import type { ParseCache } from './scope.js';

const INTEGER = /^[+-]?\d+$/;
const MAX_PATH_LENGTH = 100;

/** A place whose parent exists. `path` has plain indexes. */
interface Place {
  readonly parent: Json[] | JsonObject;
  readonly path: string[];
  readonly key: string;
}

function keysOf(pointer: string): string[] {
  const keys = pointer.split('/', MAX_PATH_LENGTH + 2).slice(1);
  if (keys.length === 0 || keys.length > MAX_PATH_LENGTH) giveUp(`the path ${quote(pointer)} is empty or too long`);
  if (keys.slice(0, -1).includes('')) giveUp(`the path ${quote(pointer)} has an empty part`);
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

function indexIn(key: string, length: number): number {
  if (!INTEGER.test(key)) return Number.NaN;
  return Number(key) < 0 ? length + Number(key) : Number(key);
}

function childAt({ parent, key }: Place): Json | undefined {
  return childOf(parent, Array.isArray(parent) ? indexIn(key, parent.length) : key);
}

function pathOf({ parent, path, key }: Place, spare = 0): string[] {
  return [...path, Array.isArray(parent) && key !== '-' ? String(indexIn(key, parent.length + spare)) : key];
}

class Patcher {
  readonly draft: Draft;
  /** Kyverno treats a null that the patch wrote unlike one that was there. */
  private wroteNull = false;

  constructor(
    resource: JsonObject,
    private readonly meter: Meter,
  ) {
    this.draft = new Draft(resource, meter);
  }

  apply({ op, path, from, value }: Operation): void {
    const keys = keysOf(path);
    if (op === 'remove') {
      this.remove(this.find(keys));
    } else if (op === 'replace') {
      this.draft.write('replace', pathOf(this.require(keys)), value);
    } else if (op === 'test') {
      this.test(this.require(keys), value);
    } else if (op === 'add') {
      this.createParents(keys);
      this.draft.write('add', pathOf(this.require(keys), 1), value);
    } else if (op === 'copy') {
      this.draft.copy(pathOf(this.require(keysOf(from))), pathOf(this.require(keys), 1));
    } else {
      const source = pathOf(this.require(keysOf(from)));
      const moved = this.draft.measured(source);
      this.draft.remove(source);
      this.draft.write('add', pathOf(this.require(keys), 1), moved);
    }
    this.wroteNull ||= value === null && op !== 'remove' && op !== 'test';
  }

  private find(keys: readonly string[]): Place | undefined {
    this.meter.charge(keys.length);
    let place: Place | undefined;
    for (const key of keys) {
      const parent: Json | undefined = place ? childAt(place) : this.draft.root;
      if (typeof parent !== 'object' || parent === null) return undefined;
      place = { parent, path: place ? pathOf(place) : [], key };
    }
    return place;
  }

  private require(keys: readonly string[]): Place {
    const place = this.find(keys);
    if (place) return place;
    throw new PatchFault('a part of the path does not exist');
  }

  private remove(place: Place | undefined): void {
    if (!place) return;
    if (Array.isArray(place.parent) && !INTEGER.test(place.key)) throw new PatchFault('the index must be a number');
    if (childAt(place) !== undefined) this.draft.remove(pathOf(place));
  }

  private test(place: Place, expected: Json): void {
    const isAbsentKey = isObject(place.parent) && childAt(place) === undefined;
    const found = isAbsentKey ? null : this.draft.measured(pathOf(place));
    if (!equalJson(found, expected)) throw new PatchFault('the value there is another');
  }

  private nulls(count: number): Json[] {
    this.meter.charge(Math.max(0, count));
    return Array.from({ length: count }, () => null);
  }

  /** A parent becomes a list when the next key is an index. Lists are filled up with nulls to reach an index. */
  private createParents(keys: readonly string[]): void {
    if (this.find(keys)) return;
    for (const [depth, next] of keys.slice(1).entries()) {
      const place = this.require(keys.slice(0, depth + 1));
      const existing = childAt(place);
      if (existing !== undefined && existing !== null) continue;
      const { parent, key } = place;
      if (/[~/]/.test(key) || (key === '-' && Array.isArray(parent)))
        throw new PatchFault(`Kyverno cannot create a parent named ${quote(key)}`);
      if (existing === null && this.wroteNull) giveUp('it adds below a null that the same patch may have written');
      if (INTEGER.test(next) && Number(next) < -1) throw new PatchFault('a new list has no index below -1');
      const padding = Array.isArray(parent) && INTEGER.test(key) ? this.nulls(Number(key) - parent.length) : [];
      const path = pathOf(place, 1);
      for (const filler of padding) this.draft.write('add', [...place.path, '-'], filler);
      const isList = next === '-' || INTEGER.test(next);
      this.draft.write('add', path, isList ? this.nulls(next === '-' ? 0 : Number(next)) : {});
    }
  }
}

function describe({ op, path }: Operation, index: number): string {
  return `operation ${index + 1} of the patch (${op} ${JSON.stringify(path.slice(0, 300))})`;
}

/** The result shares the parts that the patch left alone. */
export function applyOperations(resource: JsonObject, operations: readonly Operation[], meter: Meter): JsonObject {
  const patcher = new Patcher(resource, meter);
  for (const [index, operation] of operations.entries()) {
    try {
      patcher.apply(operation);
    } catch (error) {
      if (!(error instanceof PatchFault)) throw error;
      fail(`${describe(operation, index)} failed: ${error.message}`);
    }
  }
  const { root } = patcher.draft;
  return isObject(root) && root.kind ? root : fail('the patch removes the kind');
}

// From the text of `patchesJson6902` to its operations.

const OPS = ['add', 'remove', 'replace', 'move', 'copy', 'test'] as const;

export interface Operation {
  readonly op: (typeof OPS)[number];
  readonly path: string;
  readonly from: string;
  readonly value: Json;
}

function readOperation(written: Json, index: number): Operation {
  const lacks = (what: string): never => fail(`operation ${index + 1} of the patch needs ${what}`);
  const op = OPS.find((known) => known === childOf(written, 'op')) ?? lacks(`an "op" out of ${OPS.join(', ')}`);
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
  const patch = cache.patches.get(text) ?? parse(text, host, cache);
  cache.patches.set(text, patch);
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
