// Values that are taken without complaint and do not do what they seem to.
import { unsafeFix } from '../core/fix.js';
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { childOf, isObject, type Json, type JsonObject, type Key, valueAt } from '../kube/json.js';
import { unmasked } from '../manifests/index.js';
import { type Layer, valuesOf } from './layer.js';
import { sspRules } from './rules.js';
import { layersOf, type Service } from './service.js';
import { isBranch, pathName } from './values.js';

/** Go prints a float of this size or more with an exponent, and Helm reads every number as a float. */
const SMALLEST_WITH_EXPONENT = 1_000_000;
/** Charts copy these with `toYaml`, which prints numbers well. In quotes, the cluster would refuse most of them. */
const COPIED_WHOLE = /securityContext$|^(?:resources|runAsUser|runAsGroup|fsGroup|supplementalGroups)$/i;

function reportLargeNumber(at: Field, path: readonly Key[], { findings, budget }: RequestState): void {
  if (path.some((key) => COPIED_WHOLE.test(String(key).slice(-64)))) return;
  findings.add(sspRules['ssp-large-number'], {
    message: `${pathName(path, budget)} is a million or more, so a template prints it with an exponent, as in 1e+06.`,
    at,
    fix: () =>
      Number.isSafeInteger(at.value)
        ? unsafeFix('Put the number in quotes', { set: at, to: String(at.value) })
        : undefined,
  });
}

function reportEmptyMap(
  at: Field,
  path: readonly Key[],
  kept: JsonObject,
  canDelete: boolean,
  state: RequestState,
): void {
  const nulls = (): Json => Object.fromEntries(Object.keys(kept).map((key) => [key, null]));
  state.findings.add(sspRules['ssp-empty-map'], {
    message: `The {} at ${pathName(path, state.budget)} clears nothing. Maps merge, so the keys from below stay.`,
    hint: canDelete ? undefined : 'Not even a null deletes what the service config sets. Remove the keys there.',
    at,
    fix: () => (canDelete ? unsafeFix('Set each key to null', { set: at, to: nulls() }) : undefined),
  });
}

/** `defaults` are the chart's, as far as they are known. System patches are left alone, since nobody may edit them. */
export function reportIdleValues(service: Service, defaults: JsonObject, state: RequestState): void {
  const layers = layersOf(service);
  const path: Key[] = [];

  function checkEmptyMap(at: Field, layer: Layer, index: number): void {
    // A list replaces as a whole, so nothing lies below its items.
    if (path.length === 0 || path.some((key) => typeof key === 'number')) return;
    state.budget.charge(path.length + (index >> 3));
    const lower = layers.slice(0, index).map((each) => valueAt(valuesOf(each), path));
    const nearest = lower.findLast((value) => value !== undefined && (isBranch(value) || !isObject(value)));
    const kept = [valueAt(defaults, path), nearest].filter(isBranch);
    const canDelete = !layer.isPatch || !isBranch(valueAt(valuesOf(service.config), path));
    if (kept.length > 0) reportEmptyMap(at, path, { ...kept[0], ...kept[1] }, canDelete, state);
  }

  for (const [index, layer] of layers.entries()) {
    if (!layer.values || layer.isSystem) continue;
    const root = unmasked(layer.values);
    const visit = (value: Json | undefined): void => {
      state.budget.charge(1);
      if (Number.isInteger(value) && Math.abs(Number(value)) >= SMALLEST_WITH_EXPONENT)
        reportLargeNumber(root.at(...path), path, state);
      if (isObject(value) && !isBranch(value)) checkEmptyMap(root.at(...path), layer, index);
      for (const key of Array.isArray(value) ? value.keys() : Object.keys(isObject(value) ? value : {})) {
        path.push(key);
        visit(childOf(value, key));
        path.pop();
      }
    };
    visit(root.value);
  }
}
