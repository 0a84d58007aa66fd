import { childOf, isObject, type Json, type JsonObject, valueAt } from '../../kube/json.js';
import type { PatchOperation } from '../../kube/json-patch.js';
import { toPointer } from '../../kube/pointer.js';
import { DIMENSION_PATHS, DIMENSIONS, type Dimension, type InstanceSpec } from '../instance.js';

/** A place in the spec and its new value. Undefined removes it. */
type Edit = [path: readonly string[], value: Json | undefined];

function writtenValue(dimension: Dimension, asked: InstanceSpec, spec: JsonObject): Json | undefined {
  const value = asked[dimension];
  if (typeof value === 'object') return value.text;
  if (dimension !== 'coreFraction' || value === undefined) return value;
  return typeof valueAt(spec, DIMENSION_PATHS.coreFraction) === 'number' ? value : `${value}%`;
}

function groupEdits({ group: before }: InstanceSpec, { group: after }: InstanceSpec, spec: JsonObject): Edit[] {
  if (!before) return [];
  if (!after) {
    const standalone: Edit = [['type'], 'Standalone'];
    return spec.group === undefined ? [standalone] : [standalone, [['group'], undefined]];
  }
  const changed = (['size', 'topology'] as const).filter((key) => before[key] !== after[key]);
  return changed.map((key) => [['group', key], after[key]]);
}

/** `configuration` and `group` may be missing, and are then added whole. */
function operationsFor(edits: readonly Edit[], spec: JsonObject): PatchOperation[] {
  const added = new Set<string>();
  return edits.map(([path, value]) => {
    const pointer = toPointer(['spec', ...path]);
    if (value === undefined) return { op: 'remove', path: pointer };
    const [parent = '', key] = path;
    if (key === undefined || isObject(childOf(spec, parent)) || added.has(parent)) {
      return { op: valueAt(spec, path) === undefined ? 'add' : 'replace', path: pointer, value };
    }
    added.add(parent);
    return { op: 'add', path: toPointer(['spec', parent]), value: { [key]: value } };
  });
}

/** Turns a manifest with this spec, which asks for `from`, into one that asks for `to`. */
export function patchBetween(from: InstanceSpec, to: InstanceSpec, spec: JsonObject): PatchOperation[] {
  const changed = DIMENSIONS.filter((dimension) => from[dimension] !== to[dimension]).reverse();
  const edits = changed.map((dimension): Edit => [DIMENSION_PATHS[dimension], writtenValue(dimension, to, spec)]);
  return operationsFor([...edits, ...groupEdits(from, to, spec)], spec);
}

/** Empty when the spec names that class already. */
export function switchPatch(spec: JsonObject, className: string): PatchOperation[] {
  return spec.memcachedClassName === className ? [] : operationsFor([[['memcachedClassName'], className]], spec);
}
