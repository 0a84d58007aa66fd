// A service's values, held against its chart.
import type { Input } from '../../core/operation.js';
import type { JsonObject } from '../../kube/json.js';
import { unmasked } from '../../manifests/index.js';
import { layerMasker } from '../../masking/index.js';
import { reportIdleValues } from '../idle-values.js';
import { asSent } from '../layer.js';
import { overlay } from '../overlay.js';
import { layersOf, type Service } from '../service.js';
import type { Chart } from './chart.js';
import { type Helm, SectionNotAMap } from './coalesce.js';
import { allDefaultsOf, type Release, releaseOf } from './dependencies.js';
import type { ServiceChart } from './find.js';
import { checkKeys } from './keys.js';
import { checkSchemas, reportRefusal } from './schema.js';

export { findChart, reportUnusedCharts, type ServiceChart } from './find.js';

function orRefusal(work: () => Release): Release | SectionNotAMap {
  try {
    return work();
  } catch (error) {
    if (error instanceof SectionNotAMap) return error;
    throw error;
  }
}

function hasSchema({ schema, subcharts }: Chart): boolean {
  return schema !== undefined || subcharts.some(hasSchema);
}

/** Reports the values that do nothing, and those that Helm refuses. */
export function checkValues(service: Service, chart: Chart | undefined, version: Helm['version'], input: Input): void {
  const { budget } = input;
  const helm = { version, budget };
  const layers = layersOf(service);
  // Many clusters share one chart.
  const whole = chart && budget.once(chart.subcharts, () => orRefusal(() => allDefaultsOf(chart, helm)));
  const defaults = whole instanceof SectionNotAMap ? undefined : whole;
  reportIdleValues(service, defaults?.values ?? {}, input);
  for (const { values, isSystem } of layers) {
    if (defaults && values && !isSystem) checkKeys(unmasked(values), defaults.chart, defaults.values, input);
  }

  const canRefuse = chart && (chart.subcharts.length > 0 || hasSchema(chart));
  if (!canRefuse || !layers.every(({ isReadable }) => isReadable)) return;
  // The context's credentials stay masked: a caller's schema could test them letter by letter.
  const release = orRefusal(() => releaseOf(chart, overlay(layers.map(asSent), budget), helm));
  if (release instanceof SectionNotAMap) {
    reportRefusal(service, release.path, 'must be a map, since it is the section of a subchart', input);
  } else {
    checkSchemas(release.chart, release.values, service, input);
  }
}

function maskedChart(chart: Chart, input: Input): Chart {
  const values = layerMasker([chart.values], input.budget)(chart.values, input.masking.maskOf);
  return { ...chart, values, subcharts: chart.subcharts.map((each) => maskedChart(each, input)) };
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
  return release instanceof SectionNotAMap ? undefined : release.values;
}
