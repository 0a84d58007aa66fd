// How Helm joins the values that it is given with the defaults of a chart and its subcharts.
//
//                                        Helm 3     Helm 4
//   a null over a default                deletes    deletes
//   a null with no default               stays      stays
//   a null among the defaults            stays      is dropped
//   a null over a null default, nested   deletes    stays
//
// Maps are changed in place and shared as Helm shares them, since that shows: a deep key under a subchart's `global`
// leaks into its parent's.
import type { Budget } from '../../core/budget.js';
import { childOf, cloneJson, countValues, isObject, type Json, type JsonObject, setKey } from '../../kube/json.js';
import type { Chart } from './chart.js';

export interface Helm {
  readonly version: 3 | 4;
  readonly budget: Budget;
}

/** Helm refuses values in which a subchart's section is not a map. */
export class SectionNotAMap extends Error {
  constructor(readonly path: readonly string[]) {
    super();
  }
}

/** Copies stay in memory, so they cost more than a visit. */
const STEPS_PER_COPIED_VALUE = 3;

export function copyOf(values: JsonObject, budget: Budget): JsonObject {
  budget.charge(STEPS_PER_COPIED_VALUE * countValues(values));
  return cloneJson(values);
}

/** Lists are left as they are. */
function dropNulls(value: Json): void {
  if (!isObject(value)) return;
  for (const [key, child] of Object.entries(value)) {
    if (child === null) delete value[key];
    else dropNulls(child);
  }
}

/** Adds to `values` what only `defaults` have. Unless nulls are kept for a later round, one deletes its default. */
export function fillIn(values: JsonObject, defaults: JsonObject, keepsNulls: boolean, helm: Helm): void {
  const keys = Object.keys(values);
  const nulls = keys.filter((key) => values[key] === null);
  helm.budget.charge(keys.length);
  for (const [key, fallback] of Object.entries(defaults)) {
    helm.budget.charge(1);
    const value = childOf(values, key);
    if (value === undefined) setKey(values, key, fallback);
    else if (value === null && !keepsNulls) delete values[key];
    else if (isObject(value) && isObject(fallback)) fillIn(value, fallback, keepsNulls, helm);
  }
  // Helm 4 writes the nulls back, which shows where a map is shared.
  for (const key of helm.version === 4 && keepsNulls ? nulls : []) setKey(defaults, key, null);
}

function addDefaults(values: JsonObject, chart: Chart, keepsNulls: boolean, helm: Helm): void {
  const sections = new Set(chart.subcharts.map(({ name }) => name));
  for (const [key, fallback] of Object.entries(copyOf(chart.values, helm.budget))) {
    const value = childOf(values, key);
    // A null in a subchart's section has yet to meet the subchart's own defaults.
    const waits = keepsNulls || (value !== undefined && sections.has(key));
    const dropsNulls = helm.version === 4 && !waits;
    if (dropsNulls) dropNulls(fallback);
    if (value === null && !keepsNulls) delete values[key];
    else if (isObject(value) && isObject(fallback)) fillIn(value, fallback, waits, helm);
    else if (value === undefined && !(dropsNulls && fallback === null)) setKey(values, key, fallback);
  }
}

/** The parent's `global` wins, except that a map and a non-map never replace each other. */
function handDownGlobals(parent: JsonObject, section: JsonObject, helm: Helm): void {
  const [{ global: from = {} }, { global: to = {} }] = [parent, section];
  if (!isObject(from) || !isObject(to)) return;
  for (const [key, value] of Object.entries(from)) {
    const own = childOf(to, key);
    helm.budget.charge(STEPS_PER_COPIED_VALUE * (isObject(value) ? 1 + Object.keys(value).length : 1));
    if (own !== undefined && isObject(own) !== isObject(value)) continue;
    const handed = isObject(value) ? { ...value } : value;
    if (isObject(handed) && isObject(own)) fillIn(handed, own, true, helm);
    setKey(to, key, handed);
  }
  section.global = to;
}

/** Changes `values`, and gives them back. */
export function coalesce(
  values: JsonObject,
  chart: Chart,
  keepsNulls: boolean,
  helm: Helm,
  path: string[] = [],
): JsonObject {
  addDefaults(values, chart, keepsNulls, helm);
  for (const subchart of chart.subcharts) {
    if (!Object.hasOwn(values, subchart.name)) setKey(values, subchart.name, {});
    const section = values[subchart.name];
    if (!isObject(section)) throw new SectionNotAMap([...path, subchart.name]);
    handDownGlobals(values, section, helm);
    coalesce(section, subchart, keepsNulls, helm, [...path, subchart.name]);
  }
  return values;
}
