// Values under construction. The JSON and the YAML reader both build them here, so both charge and record alike.
import type { Budget } from '../core/budget.js';
import { limitExceeded, MAX_DEPTH } from '../core/limits.js';
import { cloneJson, isObject, type Json, type JsonObject, setKey } from '../kube/json.js';
import type { Extent, Outline } from './outline.js';
import type { Scalar } from './scalars.js';
import { Unreadable } from './syntax-fault.js';

export interface Node extends Extent {
  value: Json;
  /** The next three count aliases as expanded. */
  nodes: number;
  characters: number;
  depth: number;
}

export interface Entry {
  key: string;
  keyStart: number;
  value: Node;
  /** The key is YAML's `<<`. */
  merges: boolean;
}

export function tooDeep(): Error {
  return limitExceeded(MAX_DEPTH, 'levels of nesting');
}

function leaf(value: Json, start: number, end: number, characters: number): Node {
  return { value, start, end, firstChild: 0, childCount: 0, nodes: 1, characters, depth: 0 };
}

export class NodeBuilder {
  constructor(
    private readonly outline: Outline,
    private readonly budget: Budget,
  ) {}

  /** Readers charge each key and scalar as they meet it, so that a long flat list stops at the limit. */
  chargeScalar(characters: number): void {
    this.budget.chargeContent(1, characters);
  }

  scalar(scalar: Scalar, start: number, end: number): Node {
    if (typeof scalar === 'bigint') this.outline.warnings.push({ rule: 'imprecise-integer', offset: start });
    const value = typeof scalar === 'bigint' ? Number(scalar) : scalar;
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw new Unreadable('JSON, and so Kubernetes, has no infinity and no NaN. Put the value in quotes.', start);
    }
    return leaf(value, start, end, typeof value === 'string' ? value.length : 0);
  }

  /** A copy, so that no two places share one object. */
  alias(target: Node, start: number, end: number): Node {
    this.budget.chargeContent(target.nodes, target.characters);
    const node = leaf(cloneJson(target.value), start, end, target.characters);
    node.nodes = target.nodes;
    node.depth = target.depth;
    return node;
  }

  list(items: readonly Node[], start: number, end: number): Node {
    const values = items.map((item) => item.value);
    const node = this.collection(values, start, end);
    for (const item of items) {
      this.outline.add(item);
      absorb(node, item);
    }
    node.childCount = items.length;
    return node;
  }

  /** As in kubectl, whatever comes later wins, be it a repeated key or a `<<`. */
  map(entries: readonly Entry[], start: number, end: number): Node {
    const object: JsonObject = {};
    const node = this.collection(object, start, end);
    let mergedKeys: Set<string> | undefined;
    for (const entry of entries) {
      const { key, keyStart, value } = entry;
      node.nodes += 1;
      node.characters += key.length;
      absorb(node, value);
      if (entry.merges) {
        mergedKeys ??= new Set();
        this.merge(object, entry, mergedKeys);
        continue;
      }
      if (Object.hasOwn(object, key) && !mergedKeys?.delete(key)) {
        this.outline.warnings.push({ rule: 'duplicate-key', offset: keyStart });
      }
      setKey(object, key, value.value);
      this.outline.add(value, key, keyStart);
    }
    node.childCount = this.outline.size - node.firstChild;
    return node;
  }

  private collection(value: Json, start: number, end: number): Node {
    this.budget.chargeContent(1, 0);
    return { value, start, end, firstChild: this.outline.size, childCount: 0, nodes: 1, characters: 0, depth: 1 };
  }

  private merge(object: JsonObject, { keyStart, value }: Entry, mergedKeys: Set<string>): void {
    // Within one list of maps, the first wins.
    const maps = Array.isArray(value.value) ? value.value.toReversed() : [value.value];
    const mergeSite = leaf(null, value.start, value.end, 0);
    for (const map of maps) {
      if (!isObject(map)) throw new Unreadable('The value of "<<" must be a map or a list of maps.', keyStart);
      for (const [key, merged] of Object.entries(map)) {
        this.budget.chargeContent(1, 0);
        setKey(object, key, merged);
        mergedKeys.add(key);
        this.outline.add(mergeSite, key, keyStart);
      }
    }
  }
}

function absorb(parent: Node, child: Node): void {
  parent.nodes += child.nodes;
  parent.characters += child.characters;
  parent.depth = Math.max(parent.depth, child.depth + 1);
  if (parent.depth > MAX_DEPTH) throw tooDeep();
}
