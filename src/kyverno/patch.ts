// JSON Patch as Kyverno applies it: `add` creates missing parents, `remove` forgives a missing path,
// and a negative index counts from the end.

import { quote } from '../core/words.js';
import { childOf, equalJson, isObject, type Json, type JsonObject } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import { Draft, PatchFault } from '../kube/patch-draft.js';
import { fail, giveUp } from './fault.js';
import type { Operation } from './patch-text.js';

const INTEGER = /^[+-]?\d+$/;
const MAX_PATH_LENGTH = 100;

/** A place whose parent exists. `path` has plain indexes. */
export interface Place {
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

export function childAt({ parent, key }: Place): Json | undefined {
  return childOf(parent, Array.isArray(parent) ? indexIn(key, parent.length) : key);
}

export function pathOf({ parent, path, key }: Place, spare = 0): string[] {
  return [...path, Array.isArray(parent) && key !== '-' ? String(indexIn(key, parent.length + spare)) : key];
}

export class Patcher {
  readonly draft: Draft;
  /** Kyverno treats a null that the patch wrote unlike one that was there. */
  private wroteNull = false;

  constructor(
    resource: JsonObject,
    readonly meter: Meter,
  ) {
    this.draft = new Draft(resource, meter);
  }

  apply({ op, path, from, value }: Operation): void {
    const keys = keysOf(path);
    if (op === 'remove') {
      this.remove(this.find(keys));
    } else if (op === 'replace') {
      this.replace(this.require(keys), value);
    } else if (op === 'test') {
      this.test(this.require(keys), value);
    } else if (op === 'add') {
      this.createParents(keys);
      this.draft.write('add', pathOf(this.require(keys), 1), value);
    } else if (op === 'copy') {
      this.copy(this.require(keysOf(from)), pathOf(this.require(keys), 1));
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

  protected replace(place: Place, value: Json): void {
    this.draft.write('replace', pathOf(place), value);
  }

  protected copy(source: Place, path: string[]): void {
    this.draft.copy(pathOf(source), path);
  }

  protected remove(place: Place | undefined): void {
    if (!place) return;
    if (Array.isArray(place.parent) && !INTEGER.test(place.key)) throw new PatchFault('the index must be a number');
    if (childAt(place) !== undefined) this.draft.remove(pathOf(place));
  }

  protected holds(place: Place, expected: Json): boolean {
    const isAbsentKey = isObject(place.parent) && childAt(place) === undefined;
    const found = isAbsentKey ? null : this.draft.measured(pathOf(place));
    return equalJson(found, expected);
  }

  protected test(place: Place, expected: Json): void {
    if (!this.holds(place, expected)) throw new PatchFault('the value there is another');
  }

  private nulls(count: number): Json[] {
    this.meter.charge(Math.max(0, count));
    return Array.from({ length: count }, () => null);
  }

  /** A parent becomes a list when the next key is an index. Lists are filled up with nulls to reach an index. */
  protected createParents(keys: readonly string[]): void {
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
export function applyOperations(patcher: Patcher, operations: readonly Operation[]): JsonObject {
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
