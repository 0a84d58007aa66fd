// A service's values, held against its chart.
import { Budget } from '../../core/budget.js';
import type { Input, RequestState } from '../../core/operation.js';
import { Problem } from '../../core/problem.js';
import { childOf, isObject, type Json, type JsonObject } from '../../kube/json.js';
import { unmasked } from '../../manifests/index.js';
import { layerMasker } from '../../masking/index.js';
import { reportIdleValues } from '../idle-values.js';
import { asSent, valuesOf } from '../layer.js';
import { overlay } from '../overlay.js';
import { layersOf, type Service } from '../service.js';
import type { Chart } from './chart.js';
import { type Helm, SectionNotAMap } from './coalesce.js';
import { allDefaultsOf, type Release, releaseOf } from './dependencies.js';
import type { ServiceChart } from './find.js';
import { checkKeys } from './keys.js';
import { checkSchemas, reportRefusal, reportUnchecked } from './schema.js';

export { findChart, reportUnusedCharts, type ServiceChart } from './find.js';

function orRefusal(work: () => Release): Release | SectionNotAMap {
  try {
    return work();
  } catch (error) {
    if (error instanceof SectionNotAMap) return error;
    throw error;
  }
}

function checkRelease(service: Service, chart: Chart, helm: Helm, { findings }: RequestState): void {
  const state = { findings, budget: helm.budget };
  // The context's credentials stay masked: a caller's schema could test them letter by letter.
  const release = orRefusal(() => releaseOf(chart, overlay(layersOf(service).map(asSent), helm.budget), helm));
  if (release instanceof SectionNotAMap) {
    reportRefusal(service, release.path, 'must be a map, since it is the section of a subchart', state);
  } else {
    checkSchemas(release.chart, release.values, service, state);
  }
}

/**
 * Tells whether the chart has a schema, or the values have something else than a map for a subchart. Helm looks for a
 * nested subchart's section at the top too.
 */
function mayRefuse(
  { schema, subcharts }: Chart,
  layers: readonly Json[],
  top: readonly Json[],
  budget: Budget,
): boolean {
  budget.charge(subcharts.length * (layers.length + top.length));
  const isRefused = (subchart: Chart): boolean => {
    const sections = [...layers, ...top]
      .map((layer) => childOf(layer, subchart.name))
      .filter((each) => each !== undefined);
    return !sections.every(isObject) || mayRefuse(subchart, sections, top, budget);
  };
  return schema !== undefined || subcharts.some(isRefused);
}

function checkAgainst(chart: Chart, service: Service, helm: Helm, input: Input): JsonObject {
  const layers = layersOf(service);
  // Many clusters share one chart.
  const whole = helm.budget.once(chart.subcharts, () => orRefusal(() => allDefaultsOf(chart, helm)));
  const defaults = whole instanceof SectionNotAMap ? undefined : whole;
  for (const { values, isSystem } of layers) {
    if (defaults && values && !isSystem) checkKeys(unmasked(values), defaults.chart, defaults.values, input);
  }
  const isInDoubt = !defaults || mayRefuse(defaults.chart, [], [defaults.values, ...layers.map(valuesOf)], helm.budget);
  if (isInDoubt && layers.every(({ isReadable }) => isReadable)) checkRelease(service, chart, helm, input);
  return defaults?.values ?? {};
}

/** Reports the values that do nothing, and those that Helm refuses. */
export function checkValues(service: Service, chart: Chart | undefined, version: Helm['version'], input: Input): void {
  let defaults: JsonObject = {};
  // Charts have an allowance of their own, so that a large one in many clusters does not end the whole check.
  const budget = input.budget.once(checkValues, () => new Budget(input.budget.limits));
  try {
    if (chart) defaults = checkAgainst(chart, service, { version, budget }, input);
  } catch (error) {
    if (!chart || !(error instanceof Problem)) throw error;
    reportUnchecked(chart, 'the work allowed for charts is used up', service, input);
  }
  reportIdleValues(service, defaults, input);
}

function maskedChart(chart: Chart, input: Input): Chart {
  const values = layerMasker([chart.values], input.budget)(chart.values, input.masking.maskOf);
  return { ...chart, values, subcharts: chart.subcharts.map((each) => maskedChart(each, input)) };
}

/** So that the result reads like the chart's own values.yaml. */
function inOrderOf(defaults: Json | undefined, values: JsonObject): JsonObject {
  if (!isObject(defaults)) return values;
  const keys = new Set([...Object.keys(defaults).filter((key) => Object.hasOwn(values, key)), ...Object.keys(values)]);
  const ordered = (key: string, value: Json = null): Json =>
    isObject(value) ? inOrderOf(childOf(defaults, key), value) : value;
  return Object.fromEntries([...keys].map((key) => [key, ordered(key, values[key])]));
}

/** What templates see. Undefined when Helm refuses to work it out. */
export function helmValuesOf(
  values: JsonObject,
  chart: ServiceChart,
  version: Helm['version'],
  input: Input,
): JsonObject | undefined {
  const shown = (input.masking.redact ?? chart.fromContext) ? maskedChart(chart, input) : chart;
  const release = orRefusal(() => releaseOf(shown, values, { version, budget: input.budget }));
  return release instanceof SectionNotAMap ? undefined : inOrderOf(release.chart.values, release.values);
}
