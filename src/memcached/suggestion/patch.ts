import type { Budget } from '../../core/budget.js';
import { type Change, type Fix, unsafeFix } from '../../core/fix.js';
import type { Manifest } from '../../core/manifest.js';
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../../kube/json.js';
import type { PatchOperation } from '../../kube/json-patch.js';
import { parsePointer, toPointer } from '../../kube/pointer.js';
import type { MemcachedClass } from '../class/schema.js';
import { DIMENSION_PATHS, DIMENSIONS, type Dimension, type InstanceSpec } from '../instance.js';
import { isError, serverFaults } from '../server.js';
import { accepts, withClassSettings } from '../stages/index.js';
import { nearestDeployable } from './nearest.js';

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
function patchBetween(from: InstanceSpec, to: InstanceSpec, spec: JsonObject): PatchOperation[] {
  const changed = DIMENSIONS.filter((dimension) => from[dimension] !== to[dimension]).reverse();
  const edits = changed.map((dimension): Edit => [DIMENSION_PATHS[dimension], writtenValue(dimension, to, spec)]);
  return operationsFor([...edits, ...groupEdits(from, to, spec)], spec);
}

/** Empty when the spec names that class already. */
export function switchPatch(spec: JsonObject, className: string): PatchOperation[] {
  return spec.memcachedClassName === className ? [] : operationsFor([[['memcachedClassName'], className]], spec);
}

/** A patch to the nearest deployable instance, which is judged like any other before it is offered. */
export function suggestPatch(
  asked: InstanceSpec,
  spec: JsonObject,
  found: MemcachedClass,
  budget: Budget,
): PatchOperation[] | undefined {
  const nearest = nearestDeployable(asked, found, budget);
  if (!nearest || !accepts(nearest, found, budget)) return undefined;
  return serverFaults(withClassSettings(nearest, found)).some(isError) ? undefined : patchBetween(asked, nearest, spec);
}

/** The suggested patch as a fix. The search is optional work. */
export function suggestedFix(
  { root }: Manifest,
  asked: InstanceSpec,
  found: MemcachedClass,
  budget: Budget,
): Fix | undefined {
  const { value: spec } = root.at('spec');
  const patch = isObject(spec) ? budget.optional(() => suggestPatch(asked, spec, found, budget)) : undefined;
  const changes = patch?.map((step): Change => {
    const field = root.at(...(parsePointer(step.path) ?? []));
    return step.op === 'remove' ? { remove: field } : { set: field, to: step.value };
  });
  return changes && unsafeFix('Use the nearest instance that the class can deploy', ...changes);
}
