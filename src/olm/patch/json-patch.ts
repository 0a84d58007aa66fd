import type { Field } from '../../core/manifest.js';
import type { PatchOperation } from '../../kube/json-patch.js';
import { toPointer } from '../../kube/pointer.js';
import {
  type AmountChange,
  changesBetween,
  type Edit,
  editsFor,
  operationOf,
  undoOf,
} from '../../kube/resources/edits.js';
import type { Container, Csv } from '../operators/csv.js';
import type { ContainerPlan } from '../operators/plan.js';

export interface ChangedContainer {
  readonly container: Container;
  readonly changes: readonly AmountChange[];
  readonly edits: readonly Edit[];
}

export function changedContainers(plans: readonly ContainerPlan[]): ChangedContainer[] {
  return plans.flatMap(({ container, asked, resources }) => {
    const changes = asked ? changesBetween(container.declared, resources) : [];
    if (changes.length === 0) return [];
    const written = container.field.at('resources');
    return [{ container, changes, edits: editsFor(written.path(), written.value, changes) }];
  });
}

function nameTest({ field, name }: { field: Field; name: string }): PatchOperation {
  return { op: 'test', path: toPointer(field.at('name').path()), value: name };
}

/** A patch addresses containers by position, so both start by making sure of the names at those positions. */
export function patchAndUndo(
  { deployments }: Csv,
  changed: readonly ChangedContainer[],
): { patch: PatchOperation[]; undo: PatchOperation[] } {
  const touched = new Set(changed.map(({ container }) => container.deploymentIndex));
  const named = [...deployments.filter((_, index) => touched.has(index)), ...changed.map(({ container }) => container)];
  const tests = named.map(nameTest);
  const edits = changed.flatMap((each) => each.edits);
  return { patch: [...tests, ...edits.map(operationOf)], undo: [...tests, ...edits.map(undoOf)] };
}
