// What Helm makes of a chart's `dependencies`: aliases, conditions, tags and imports.
import satisfies from 'semver/functions/satisfies.js';
import type { Budget } from '../../core/budget.js';
import { MAX_DEPTH } from '../../core/limits.js';
import { isObject, type JsonObject, valueAt } from '../../kube/json.js';
import { isBranch } from '../values.js';
import type { Chart, Dependency } from './chart.js';
import { coalesce, copyOf, fillIn, type Helm } from './coalesce.js';

const MAX_RANGE_LENGTH = 256;
const STEPS_PER_RANGE = 100;

/**
 * A chart that is listed twice has two copies. In Helm 3 they share their own list of dependencies, so only the first
 * copy gets its aliases and its imports.
 */
interface Run extends Helm {
  readonly aliased: Set<Dependency>;
  readonly imported: Set<Dependency>;
}

function isUsedUp(dependency: Dependency, used: Set<Dependency>, { version }: Helm): boolean {
  const wasUsed = used.has(dependency);
  used.add(dependency);
  return wasUsed && version === 3;
}

function sectionOf({ name, alias }: Dependency): string {
  return alias || name;
}

/** Helm's ranges are npm's, but may have commas. A dependency with no range fits no chart. */
function fits({ name, version }: Dependency, chart: Chart, budget: Budget): boolean {
  budget.charge(name === chart.name ? STEPS_PER_RANGE : 1);
  if (name !== chart.name || !version || version.length > MAX_RANGE_LENGTH) return false;
  const inFull = chart.version.replace(/^v?\d+(\.\d+)?$/, (short, minor) => `${short}${minor ? '' : '.0'}.0`);
  return satisfies(inFull, version.replaceAll(',', ' '), { loose: true });
}

/** Those that no dependency names, then one for each dependency, under its alias. */
function aliasedSubcharts({ subcharts, dependencies = [] }: Chart, helm: Run): Chart[] {
  const fitting = dependencies.map((each) => {
    const wanted = isUsedUp(each, helm.aliased, helm) ? { ...each, name: sectionOf(each) } : each;
    return subcharts.filter((chart) => fits(wanted, chart, helm.budget));
  });
  const listed = new Set(fitting.flat());
  const aliased = dependencies.flatMap((each, index) => {
    const chart = fitting[index]?.[0];
    return chart ? [{ ...chart, name: sectionOf(each) }] : [];
  });
  return [...subcharts.filter((chart) => !listed.has(chart)), ...aliased];
}

/** The first condition that is true or false decides. Else a tag that is true beats one that is false. */
function isEnabled(
  { condition, tags }: Dependency,
  values: JsonObject,
  path: readonly string[],
  budget: Budget,
): boolean {
  budget.charge((condition?.length ?? 0) + (tags?.length ?? 0));
  const conditions = (condition?.trim() ?? '').split(',').map((each) => valueAt(values, [...path, ...each.split('.')]));
  const switches = (tags ?? []).map((tag) => valueAt(values, ['tags', tag]));
  return conditions.find((each) => typeof each === 'boolean') ?? (switches.includes(true) || !switches.includes(false));
}

/** Without `values`, every subchart stays. */
function withEnabled(chart: Chart, values: JsonObject | undefined, path: readonly string[], helm: Run): Chart {
  if (!chart.dependencies) return chart;
  const { budget } = helm;
  const subcharts = aliasedSubcharts(chart, helm);
  // At every level Helm starts from the whole values, not from the chart's section.
  const seen = values && coalesce(copyOf(values, budget), { ...chart, subcharts }, false, helm);
  const off = new Set(chart.dependencies.filter((each) => seen && !isEnabled(each, seen, path, budget)).map(sectionOf));
  const dependencies = chart.dependencies.filter((each) => !off.has(sectionOf(each)));
  return {
    ...chart,
    dependencies: dependencies.length > 0 ? dependencies : undefined,
    subcharts: subcharts
      .filter(({ name }) => !off.has(name))
      .map((each) => withEnabled(each, seen, [...path, each.name], helm)),
  };
}

/** A chart that lists dependencies takes their defaults into its own, and what it imports below those. */
function withImports(original: Chart, helm: Run): Chart {
  const chart = { ...original, subcharts: original.subcharts.map((each) => withImports(each, helm)) };
  if (!chart.dependencies) return chart;
  const defaults = coalesce({}, chart, true, helm);
  const imported: JsonObject = {};
  for (const dependency of chart.dependencies) {
    if (isUsedUp(dependency, helm.imported, helm)) continue;
    for (const entry of dependency['import-values'] ?? []) {
      const { child, parent } = typeof entry === 'string' ? { child: `exports.${entry}`, parent: '.' } : entry;
      helm.budget.charge(1 + child.length + parent.length);
      const map = valueAt(defaults, [sectionOf(dependency), ...child.split('.')]);
      const keys = parent === '.' ? [] : parent.split('.', MAX_DEPTH);
      if (!isObject(map)) continue;
      const placed = keys.reduceRight((inner, key) => ({ [key]: inner }), isBranch(map) ? map : {});
      fillIn(imported, placed, true, helm);
    }
  }
  const values = copyOf(defaults, helm.budget);
  fillIn(values, imported, true, helm);
  return { ...chart, values };
}

function resolved(chart: Chart, values: JsonObject | undefined, helm: Helm): Chart {
  const run: Run = { ...helm, aliased: new Set(), imported: new Set() };
  return withImports(withEnabled(chart, values, [], run), run);
}

export interface Release {
  /** Without the subcharts that are off, and with the others under their aliases. */
  readonly chart: Chart;
  /** What templates see as `.Values`. */
  readonly values: JsonObject;
}

/** Throws a `SectionNotAMap`. */
export function releaseOf(original: Chart, values: JsonObject, helm: Helm): Release {
  const chart = resolved(original, values, helm);
  return { chart, values: coalesce(copyOf(values, helm.budget), chart, false, helm) };
}

/** Every key that has a default, with all subcharts on. */
export function allDefaultsOf(original: Chart, helm: Helm): Release {
  const chart = resolved(original, undefined, helm);
  return { chart, values: coalesce({}, chart, true, helm) };
}
