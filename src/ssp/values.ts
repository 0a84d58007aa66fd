import type { Budget } from '../core/budget.js';
import { commonRules } from '../core/common-rules.js';
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import type { ValueChange } from '../core/wire.js';
import { clip, quote } from '../core/words.js';
import { childOf, compareText, equalJson, isObject, type Json, type JsonObject, type Key } from '../kube/json.js';
import { toPointer } from '../kube/pointer.js';
import { dottedPath, type Parsed, reportParseWarnings, typeNameOf } from '../manifests/index.js';
import type { Layer } from './layer.js';

export interface LeafChange {
  /** The walk goes on to change this array, so copy it to keep it. */
  readonly path: readonly string[];
  readonly from: Json | undefined;
  readonly to: Json | undefined;
}

/** A map with keys. Everything else is a leaf, also a list and an empty map. */
export function isBranch(value: Json | undefined): value is JsonObject {
  if (!isObject(value)) return false;
  for (const _ in value) return true;
  return false;
}

/** Visits each leaf that differs. A leaf that becomes a map is one removal, and an addition for each new leaf. */
export function forEachChange(
  before: JsonObject,
  after: JsonObject,
  budget: Budget,
  visit: (change: LeafChange) => void,
): void {
  const path: string[] = [];

  function compareKey(key: string, old: Json | undefined, current: Json | undefined): void {
    budget.charge(1);
    if (old === current) return;
    path.push(key);
    const [oldBranch, from] = isBranch(old) ? [old, undefined] : [undefined, old];
    const [branch, to] = isBranch(current) ? [current, undefined] : [undefined, current];
    if (!equalJson(from, to)) visit({ path, from, to });
    if (oldBranch ?? branch) compareMaps(oldBranch ?? {}, branch ?? {});
    path.pop();
  }

  function compareMaps(old: JsonObject, current: JsonObject): void {
    for (const key of Object.keys(old)) compareKey(key, old[key], childOf(current, key));
    for (const key of Object.keys(current)) {
      if (!Object.hasOwn(old, key)) compareKey(key, undefined, current[key]);
    }
  }

  compareMaps(before, after);
}

export function listChanges(before: JsonObject, after: JsonObject, budget: Budget): ValueChange[] {
  const changes: ValueChange[] = [];
  forEachChange(before, after, budget, ({ path, from, to }) => {
    const change = { pointer: toPointer(path), ...(from !== undefined && { from }), ...(to !== undefined && { to }) };
    budget.reserveJson(change);
    changes.push(change);
  });
  return changes;
}

export function leavesOf(values: Record<string, unknown>, budget: Budget): { path: string[]; value: Json }[] {
  const leaves: { path: string[]; value: Json }[] = [];
  forEachChange({}, values as JsonObject, budget, ({ path, to = null }) => {
    budget.charge(path.length);
    leaves.push({ path: [...path], value: to });
  });
  return leaves;
}

function spell(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(spell).join()}]`;
  if (!isObject(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  const keys = Object.keys(value).sort(compareText);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${spell(value[key])}`).join()}}`;
}

/** Equal for equal values. With it, many values are compared at the cost of reading each once. */
export function fingerprint(value: Json | undefined, budget: Budget): string {
  const text = spell(value);
  budget.charge(1 + (text.length >> 5));
  return text;
}

/** Equal for two values at one path that agree. Maps always do: they are compared key by key, further down. */
export function agreementKey(value: Json | undefined, budget: Budget): string {
  return isObject(value) ? '{}' : fingerprint(value, budget);
}

export interface ValuesReading {
  /** A map. Undefined when there are no values, or when they cannot be read. */
  readonly values: Field | undefined;
  readonly isReadable: boolean;
}

export const NO_VALUES: ValuesReading = { values: undefined, isReadable: true };
export const UNREADABLE: ValuesReading = { values: undefined, isReadable: false };

/** Takes parsed text as a Helm values file: one map, or nothing. `subject` starts the sentence of a finding. */
export function readValues(
  { documents, faults }: Parsed,
  subject: string,
  state: RequestState,
  host?: Field,
): ValuesReading {
  const invalid = commonRules['invalid-field'];
  for (const { message, location } of faults) {
    const hint = 'Correct the YAML at this place.';
    state.findings.add(invalid, { message: `${subject} cannot be read. ${message}`, hint, at: host, location });
  }
  if (faults.length > 0) return UNREADABLE;

  const [values, surplus] = documents;
  if (!values) return NO_VALUES;
  if (surplus) {
    const message = `${subject} must be one YAML document, not ${documents.length}`;
    state.findings.add(invalid, { message, hint: 'Join the documents into one map.', at: surplus });
    return UNREADABLE;
  }
  if (!isObject(values.value)) {
    const message = `${subject} must hold a map, not ${typeNameOf(values.value)}`;
    state.findings.add(invalid, { message, hint: 'Write "key: value" lines, as in a values file.', at: values });
    return UNREADABLE;
  }
  reportParseWarnings(values, state);
  return { values, isReadable: true };
}

// Findings name paths and layers, and never a value: any value may be a credential.

const MAX_PATH_LENGTH = 300;

/** Charged by its full length: every leaf below a long key may get a finding, whose pointer repeats that key. */
export function pathName(path: readonly Key[], budget: Budget): string {
  for (const key of path) budget.charge(1 + (String(key).length >> 2));
  return clip(dottedPath(path), MAX_PATH_LENGTH);
}

export function layerName({ manifest, isPatch, isSystem }: Layer): string {
  const patch = isSystem ? 'system patch' : 'patch';
  return `${isPatch ? patch : 'config'} ${quote(manifest.name)}`;
}
