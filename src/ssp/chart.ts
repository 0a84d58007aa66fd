// The option `chartDefaults`: reading it, and holding a layer's keys against it.

import type { Budget } from '../core/budget.js';
import type { Field } from '../core/manifest.js';
import { didYouMean, nearestName } from '../core/nearest.js';
import type { OperationInput, RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { childOf, isObject, type Json, type JsonObject, setKey } from '../kube/json.js';
import { parseSource } from '../manifests/index.js';
import { type Layer, valuesOf } from './layer.js';
import { sspRules } from './rules.js';
import type { Services } from './service.js';
import { pathName, readValues } from './values.js';

const PART_PREFIX = 'chartDefaults.';

/** Maps whose keys are the user's own, so that a chart's are only examples. */
const FREE_FORM = /(?:annotations|labels|selector|env|envvars)$/i;

/** Undefined when there are none for the service, or when they cannot be read. */
export function readChartDefaults(service: string, input: OperationInput): JsonObject | undefined {
  const parsed = input.attachments.get(PART_PREFIX + service)?.map((source) => parseSource(source, input.budget));
  if (!parsed) return undefined;
  const all = { documents: parsed.flatMap((each) => each.documents), faults: parsed.flatMap((each) => each.faults) };
  const reading = readValues(all, `The chart defaults of ${quote(service)}`, input);
  return reading.isReadable ? valuesOf(reading) : undefined;
}

export function reportUnusedChartDefaults(services: Services, input: OperationInput): void {
  let names: string[] | undefined;
  for (const part of input.attachments.keys()) {
    const service = part.slice(PART_PREFIX.length);
    if (!part.startsWith(PART_PREFIX) || services.has(service)) continue;
    names ??= services.allNames();
    input.findings.add(sspRules['ssp-chart-defaults-unused'], {
      message: `The option chartDefaults has values for ${quote(service)}, and there is no such service.`,
      hint: didYouMean(service, names, input.budget),
    });
  }
}

function compareKeys(map: Field, defaults: JsonObject, path: readonly string[], state: RequestState): void {
  const { findings, budget } = state;
  let chartKeys: string[] | undefined;
  for (const key of Object.keys(map.value ?? {})) {
    budget.charge(1);
    const fallback = childOf(defaults, key);
    if (isObject(fallback) && isObject(childOf(map.value, key)) && !FREE_FORM.test(key)) {
      budget.charge(path.length);
      compareKeys(map.at(key), fallback, [...path, key], state);
    }
    if (fallback !== undefined) continue;
    chartKeys ??= budget.optional(() => {
      const keys = Object.keys(defaults);
      budget.charge(keys.length);
      return keys;
    });
    const meant = nearestName(key, chartKeys ?? [], budget);
    if (meant === undefined) continue;
    findings.add(sspRules['ssp-unknown-chart-key'], {
      message: `The chart's defaults have no ${pathName([...path, key], budget)}, but they have ${quote(meant)} there.`,
      hint: `Did you mean ${quote(meant)}? Helm passes over a key that no template reads.`,
      at: map.at(key),
    });
  }
}

export function reportNearMisses(layers: readonly Layer[], defaults: JsonObject, state: RequestState): void {
  for (const { values, isSystem } of layers) {
    if (values && !isSystem) compareKeys(values, defaults, [], state);
  }
}

// How Helm joins the values that it is given with those of a chart that has no subcharts.
//
//                                        Helm 3     Helm 4
//   a null over a default                deletes    deletes
//   a null with no default               stays      stays
//   a null among the defaults            stays      is dropped
//   a null over a null default, nested   deletes    stays

export type HelmVersion = 3 | 4;

/** Lists are left as they are. */
function withoutNulls(map: JsonObject): JsonObject {
  const cleaned: JsonObject = {};
  for (const [key, value] of Object.entries(map)) {
    if (value !== null) setKey(cleaned, key, isObject(value) ? withoutNulls(value) : value);
  }
  return cleaned;
}

/** `deletable` has the keys that a null deletes. */
function coalesce(values: JsonObject, defaults: JsonObject, deletable: JsonObject, budget: Budget): JsonObject {
  const joined: JsonObject = {};
  for (const key of new Set([...Object.keys(defaults), ...Object.keys(values)])) {
    budget.charge(1);
    const [value, fallback] = [childOf(values, key), childOf(defaults, key)];
    if (value === null && Object.hasOwn(deletable, key)) continue;
    let result: Json | undefined = value === undefined ? fallback : value;
    if (isObject(value) && isObject(fallback)) result = coalesce(value, fallback, fallback, budget);
    setKey(joined, key, result ?? null);
  }
  return joined;
}

/** What templates see as `.Values`. */
export function helmValuesOf(values: JsonObject, defaults: JsonObject, helm: HelmVersion, budget: Budget): JsonObject {
  return coalesce(values, helm === 4 ? withoutNulls(defaults) : defaults, defaults, budget);
}
