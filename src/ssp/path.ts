// The option `path`: the part of the values that a question is about.
import type { Budget } from '../core/budget.js';
import { didYouMean } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { childOf, isObject, type Json, type JsonObject } from '../kube/json.js';
import { parsePointer } from '../kube/pointer.js';
import { type Layer, orderAbove, valuesOf } from './layer.js';
import { sspRules } from './rules.js';
import { pathName } from './values.js';

interface Resolution {
  readonly keys: readonly string[];
  /** How many of the dotted parts those keys account for. */
  readonly used: number;
}

/** As Helm's `--set` reads it: a dot or an index ends a part, and a backslash keeps a dot. */
function dottedParts(text: string): string[] {
  return text
    .replace(/^\.(?:Values\.)?/, '')
    .replace(/\[(\d+)\]/g, '.$1')
    .split(/(?<!\\)\./)
    .map((part) => part.replaceAll('\\.', '.'));
}

/** Keys hold dots too, as annotations do. Of all ways to join the parts, take the one that leads furthest. */
function resolve(parts: readonly string[], start: number, value: Json | undefined, budget: Budget): Resolution {
  let best: Resolution = { keys: [], used: start };
  for (let end = start + 1; isObject(value) && end <= parts.length && best.used < parts.length; end += 1) {
    const key = parts.slice(start, end).join('.');
    budget.charge(end - start);
    const child = childOf(value, key);
    if (child === undefined) continue;
    const rest = resolve(parts, end, child, budget);
    if (rest.used > best.used) best = { keys: [key, ...rest.keys], used: rest.used };
  }
  return best;
}

/** The keys of a JSON Pointer or of a dotted path. */
export function parsePath(text: string, values: JsonObject, budget: Budget): string[] {
  budget.charge(text.length >> 3);
  const pointed = parsePointer(text);
  if (pointed) return pointed;
  const parts = dottedParts(text);
  const { keys, used } = resolve(parts, 0, values, budget);
  return [...keys, ...parts.slice(used)];
}

/** Tells whether one of two paths lies within the other. */
export function overlaps(path: readonly string[], asked: readonly string[]): boolean {
  return path.every((key, index) => index >= asked.length || key === asked[index]);
}

/** Follows a path through maps, and stops early at a leaf or where a key is missing. */
function follow(values: JsonObject, asked: readonly string[]): { depth: number; isMissing: boolean; value: Json } {
  let value: Json = values;
  for (const [depth, key] of asked.entries()) {
    if (!isObject(value)) return { depth, isMissing: false, value };
    const child = childOf(value, key);
    if (child === undefined) return { depth, isMissing: true, value };
    value = child;
  }
  return { depth: asked.length, isMissing: false, value };
}

/** Tells whether some values set a path, a part of it, or a leaf around it. */
export function setsPath(values: JsonObject, path: readonly string[]): boolean {
  return !follow(values, path).isMissing;
}

export function winningOrderAt(asked: readonly string[], patches: readonly Layer[]): number {
  const rivals = patches.filter((patch) => setsPath(valuesOf(patch), asked));
  return orderAbove(rivals.map(({ order }) => order));
}

export function noteIfNotSet(asked: readonly string[], service: string, values: JsonObject, state: RequestState): void {
  const { depth, isMissing, value } = follow(values, asked);
  if (!isMissing) return;
  state.findings.add(sspRules['ssp-path-not-set'], {
    message: `The merged values of ${quote(service)} have nothing at ${pathName(asked, state.budget)}.`,
    hint: didYouMean(asked[depth] ?? '', Object.keys(value ?? {}), state.budget),
  });
}
