import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { readSelector, type Selector } from '../kube/selector.js';
import { reportInvalid, reportUnknown } from '../manifests/index.js';

export interface SelectorField {
  readonly field: Field;
  /** Undefined when it is invalid. */
  readonly selector: Selector | undefined;
}

/** Reads a label selector, and reports its wrong and unknown fields. */
export function readLabelSelector(field: Field, state: RequestState): SelectorField {
  const { selector, faults, unknownFields } = readSelector(field.value ?? {});
  state.budget.charge(1 + (selector?.length ?? 0) + 10 * faults.length);
  for (const { path, message } of faults) reportInvalid(field.at(...path), message, state);
  for (const { path, known } of unknownFields) reportUnknown(field.at(...path), known, state);
  return { field, selector };
}
