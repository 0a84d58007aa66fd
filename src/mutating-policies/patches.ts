// From the value of a mutation's expression to the changed object.
import { clip, quote } from '../core/words.js';
import { Failure } from '../kube/cel/errors.js';
import { toJson } from '../kube/cel/json-values.js';
import { CelMap, Message, Struct, type Value } from '../kube/cel/values.js';
import { childOf, isObject, type Json, type JsonObject, setKey } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import { PatchFault } from '../kube/patch-draft.js';
import type { Schema } from '../kube/schema/schema.js';
import { Fault, fail, giveUp } from '../kyverno/fault.js';
import { applyOperations, childAt, Patcher, type Place, pathOf } from '../kyverno/patch.js';
import { type Operation, readOperation } from '../kyverno/patch-text.js';
import { faultOf } from './variables.js';

function isLiteral(value: Value): value is CelMap {
  return value instanceof CelMap && !(value instanceof Struct) && !(value instanceof Message);
}

function membersOf(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  return isLiteral(value) ? [...value.entries.values()].map(([, member]) => member) : [];
}

/** An initialiser inside another must be named after its field, and only some mixtures of the two become JSON. */
function checkInitialiser(message: Message): void {
  for (const [name, field] of message.entries.values()) {
    const members = membersOf(field);
    if (members.some(isLiteral))
      fail(`in ${quote(String(name))}, a map inside a list or map must be an initialiser too`);
    if (members.some(Array.isArray)) giveUp('an initialiser holds a list inside a list or map');
    for (const inner of [field, ...members].filter((each) => each instanceof Message)) {
      const expected = `${message.typeName}.${name}`;
      if (inner.typeName !== expected)
        fail(`the initialiser ${clip(inner.typeName, 300)} must be named ${clip(expected, 300)}`);
      checkInitialiser(inner);
    }
  }
}

function holdsInitialiser(value: Value): boolean {
  return membersOf(value).some((member) => member instanceof Message || holdsInitialiser(member));
}

function jsonOf(value: Value, meter: Meter): Json {
  let json: Json;
  try {
    // This pays for the walks below too.
    json = toJson(value, meter);
  } catch (error) {
    throw error instanceof Failure ? faultOf(error) : error;
  }
  if (value instanceof Message) checkInitialiser(value);
  if (holdsInitialiser(value)) {
    fail(
      'a value that is a list or map of initialisers crashes Kubernetes 1.34 and Kyverno 1.17; write them as plain maps',
    );
  }
  return json;
}

class TestFailed {}

/** The older version of the library that a ClusterPolicy uses, and without its options: it creates no parents. */
class ApiServerPatcher extends Patcher {
  protected override createParents(): void {}

  protected override remove(place: Place | undefined): void {
    if (!place) throw new PatchFault('a part of the path does not exist');
    this.draft.remove(pathOf(place));
  }

  protected override replace(place: Place, value: Json): void {
    this.draft.write(isObject(place.parent) ? 'add' : 'replace', pathOf(place), value);
  }

  protected override copy(source: Place, path: string[]): void {
    if (isObject(source.parent) && childAt(source) === undefined) this.draft.write('add', path, null);
    else super.copy(source, path);
  }

  protected override test(place: Place, expected: Json): void {
    if (expected === null || !this.holds(place, expected)) throw new TestFailed();
  }
}

function operationOf(patch: Value, index: number, meter: Meter): Operation {
  if (!(patch instanceof Message)) return fail('the patch must be a list of JSONPatch');
  const [op, path, from, value] = ['op', 'path', 'from', 'value'].map((name) => patch.get(name));
  if (op === 'test' && value === undefined) giveUp('a "test" operation has no value');
  const json = (field: Value | undefined): Json => jsonOf(field ?? null, meter);
  const operation = readOperation({ op: json(op), path: json(path), from: json(from), value: json(value) }, index);
  return /^[^/]+$/.test(operation.path) ? fail(`the path ${quote(operation.path)} must start with "/"`) : operation;
}

/** Undefined when a `test` fails, which drops the whole patch without an error. */
export function applyJsonPatch(resource: JsonObject, patch: Value[], meter: Meter): JsonObject | undefined {
  const operations = patch.map((each, index) => operationOf(each, index, meter));
  try {
    return applyOperations(new ApiServerPatcher(resource, meter), operations);
  } catch (error) {
    if (error instanceof TestFailed) return undefined;
    throw error;
  }
}

/** A list has no keys to merge by. The API server refuses to replace it, and Kyverno refuses or replaces it. */
export class ListFault extends Fault {
  constructor(readonly list: string) {
    super('error', `an ApplyConfiguration cannot merge into the list ${quote(list)}`);
  }
}

function merge(existing: Json | undefined, change: Json, schema: Schema | undefined, name: string): Json {
  if (change === null) giveUp('the ApplyConfiguration has a null');
  if (Array.isArray(change)) {
    if (!schema || schema.listType === 'map' || schema.listType === 'set')
      giveUp(`it merges into the list ${quote(name)}`);
    throw new ListFault(name);
  }
  if (!isObject(change)) return change;
  if (schema?.properties?.has('matchLabels')) giveUp('it changes a label selector, which cannot be merged');
  const merged = isObject(existing) ? { ...existing } : {};
  for (const [key, child] of Object.entries(change)) {
    const isOpen =
      !schema?.properties || schema.preserveUnknownFields || (schema.embeddedResource && key === 'metadata');
    const field = isOpen ? schema?.additionalProperties : schema.properties?.get(key);
    if (!field && !isOpen) fail(`the ApplyConfiguration has the unknown field ${quote(key)}`);
    setKey(merged, key, merge(childOf(existing, key), child, field, key));
  }
  return merged;
}

export function applyConfiguration(resource: JsonObject, value: Value, schema: Schema, meter: Meter): JsonObject {
  return merge(resource, jsonOf(value, meter), schema, '') as JsonObject;
}
