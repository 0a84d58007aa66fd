// What was edited in a service config, and which of it a patch can say.
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { childOf, equalJson, isObject, type JsonObject, setKey } from '../kube/json.js';
import { isBranch } from './changes.js';
import { type Layer, valuesOf } from './layer.js';
import { sspRules } from './rules.js';
import { pathName } from './wording.js';

/** The smallest values that, over the shipped config, give the edited one. What was removed is reported instead. */
export function editedValues(shipped: Layer, edited: Layer, { findings, budget }: RequestState): JsonObject {
  const path: string[] = [];

  function reportRemoval(key: string): void {
    findings.add(sspRules['ssp-cannot-delete'], {
      message: `${pathName([...path, key], budget)} was removed, which a patch cannot say. The shipped value comes back.`,
      at: edited.values?.at(...path, key) ?? edited.manifest.root.at('spec', 'customvalues'),
    });
  }

  function compare(before: JsonObject, after: JsonObject): JsonObject {
    const patch: JsonObject = {};
    for (const key of new Set([...Object.keys(after), ...Object.keys(before)])) {
      budget.charge(1);
      const [old, value] = [childOf(before, key), childOf(after, key)];
      if (isObject(old) && isObject(value)) {
        path.push(key);
        const inner = compare(old, value);
        path.pop();
        if (isBranch(inner)) setKey(patch, key, inner);
      } else if (value === undefined || (value === null && old !== undefined && old !== null)) {
        reportRemoval(key);
      } else if (!equalJson(old, value)) {
        setKey(patch, key, value);
      }
    }
    return patch;
  }

  return compare(valuesOf(shipped), valuesOf(edited));
}

export function reportUnmovableEdits(shipped: Layer, edited: Layer, { findings, budget }: RequestState): void {
  const [before, after] = [shipped.manifest.root.at('spec'), edited.manifest.root.at('spec')];
  for (const key of new Set([...Object.keys(after.value ?? {}), ...Object.keys(before.value ?? {})])) {
    budget.charge(1);
    if (key === 'customvalues' || equalJson(before.at(key).value ?? null, after.at(key).value ?? null)) continue;
    const message = `The field ${quote(key)} differs from the shipped config too, and the patch holds only values.`;
    findings.add(sspRules['ssc-edit-not-movable'], { message, at: after.at(key) });
  }
}
