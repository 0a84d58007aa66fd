// Values under construction. The JSON and the YAML reader both build them here, so both charge and record alike.
import type { Budget } from '../core/budget.js';
import { limitExceeded, MAX_DEPTH } from '../core/limits.js';
import { cloneJson, isObject, type Json, type JsonObject, setKey } from '../kube/json.js';
import type { Position, Positions } from './positions.js';
import { keyOf, resolvePlain, resolveTagged, type Scalar } from './scalars.js';
import { ParseError } from './syntax-fault.js';

export interface Node extends Position {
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

/** Builds one document. */
export class NodeBuilder {
  private readonly firstRow: number;
  private readonly firstWarning: number;
  private nodes = 0;
  private characters = 0;

  constructor(
    private readonly positions: Positions,
    private readonly budget: Budget,
  ) {
    this.firstRow = positions.size;
    this.firstWarning = positions.warnings.length;
  }

  /** Takes back what a reader built and charged before it gave up, so that another one can start afresh. */
  discard(): void {
    this.positions.truncate(this.firstRow, this.firstWarning);
    this.charge(-this.nodes, -this.characters);
  }

  /** Readers charge each key and scalar as they meet it, so that a long flat list stops at the limit. */
  chargeScalar(characters: number): void {
    this.charge(1, characters);
  }

  scalar(scalar: Scalar, start: number, end: number): Node {
    if (typeof scalar === 'bigint') this.positions.warnings.push({ rule: 'imprecise-integer', offset: start });
    const value = typeof scalar === 'bigint' ? Number(scalar) : scalar;
    if (typeof value === 'number' && !Number.isFinite(value)) {
      throw new ParseError('JSON, and so Kubernetes, has no infinity and no NaN. Put the value in quotes.', start);
    }
    return leaf(value, start, end, typeof value === 'string' ? value.length : 0);
  }

  /** A copy, so that no two places share one object. */
  alias(target: Node, start: number, end: number): Node {
    this.charge(target.nodes, target.characters);
    const node = leaf(cloneJson(target.value), start, end, target.characters);
    node.nodes = target.nodes;
    node.depth = target.depth;
    return node;
  }

  list(items: readonly Node[], start: number, end: number): Node {
    const values = items.map((item) => item.value);
    const node = this.collection(values, start, end);
    for (const item of items) {
      this.positions.add(item);
      addSizes(node, item);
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
      addSizes(node, value);
      if (entry.merges) {
        mergedKeys ??= new Set();
        this.merge(object, entry, mergedKeys);
        continue;
      }
      if (Object.hasOwn(object, key) && !mergedKeys?.delete(key)) {
        this.positions.warnings.push({ rule: 'duplicate-key', offset: keyStart });
      }
      setKey(object, key, value.value);
      this.positions.add(value, key, keyStart);
    }
    node.childCount = this.positions.size - node.firstChild;
    return node;
  }

  private charge(nodes: number, characters: number): void {
    this.nodes += nodes;
    this.characters += characters;
    this.budget.chargeContent(nodes, characters);
  }

  private collection(value: Json, start: number, end: number): Node {
    this.charge(1, 0);
    return { value, start, end, firstChild: this.positions.size, childCount: 0, nodes: 1, characters: 0, depth: 1 };
  }

  private merge(object: JsonObject, { keyStart, value }: Entry, mergedKeys: Set<string>): void {
    // Within one list of maps, the first wins.
    const maps = Array.isArray(value.value) ? value.value.toReversed() : [value.value];
    const mergeSite = leaf(null, value.start, value.end, 0);
    for (const map of maps) {
      if (!isObject(map)) throw new ParseError('The value of "<<" must be a map or a list of maps.', keyStart);
      for (const [key, merged] of Object.entries(map)) {
        this.charge(1, 0);
        setKey(object, key, merged);
        mergedKeys.add(key);
        this.positions.add(mergeSite, key, keyStart);
      }
    }
  }
}

function addSizes(parent: Node, child: Node): void {
  parent.nodes += child.nodes;
  parent.characters += child.characters;
  parent.depth = Math.max(parent.depth, child.depth + 1);
  if (parent.depth > MAX_DEPTH) throw tooDeep();
}

/** A scalar keeps its text until its parent shows whether it is a key or a value. */
export interface PendingScalar {
  text: string | null;
  tag: string | null;
  start: number;
  end: number;
}
export type Child = Node | PendingScalar;

export function nothingAt(offset: number): PendingScalar {
  return { text: null, tag: null, start: offset, end: offset };
}

export function retagged(child: Child, tag: string | null): Child {
  return tag === null || 'value' in child ? child : { ...child, tag };
}

export function resolve({ text, tag, start }: PendingScalar): Scalar {
  if (tag === null) return text;
  const scalar = tag === '?' ? resolvePlain(text ?? '') : resolveTagged(text ?? '', tag);
  if (scalar === undefined) throw new ParseError('A value does not fit its "!!" tag.', start);
  return scalar;
}

export function isMergeKey(key: Child): boolean {
  return 'text' in key && key.text === '<<' && key.tag !== null && /^\?$|:merge$/.test(key.tag);
}

export function keyFrom(key: Child): string {
  if ('value' in key) throw new ParseError('A key is a map or a list, and must be text.', key.start);
  const scalar = resolve(key);
  if (scalar === null) throw new ParseError('A key is empty or null. Put it in quotes.', key.start);
  return typeof scalar === 'string' ? scalar : keyOf(scalar, key.text ?? '');
}
