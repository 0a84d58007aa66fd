// Keys that no template reads, and values of another shape than the chart's.
import { type LazyFix, unsafeFix } from '../../core/fix.js';
import type { Field } from '../../core/manifest.js';
import { nearestName } from '../../core/nearest.js';
import type { RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../../kube/json.js';
import { keyFix, typeNameOf } from '../../manifests/index.js';
import { parsePath } from '../path.js';
import { pathName } from '../values.js';
import type { Chart } from './chart.js';
import { chartRules } from './rules.js';

/** Maps whose keys are the user's own, so that a chart's are only examples. */
const FREE_FORM = /(?:annotations|labels|selector|env|envvars)$/i;
/** Most charts read these, also when their defaults do not list them. */
const EVERY_CHARTS_KEYS = ['global', 'enabled', 'nameOverride', 'fullnameOverride', 'namespaceOverride'];

/** One map of a layer, beside what the chart has at its path. */
interface Level {
  readonly map: Field;
  readonly path: readonly string[];
  readonly defaults: JsonObject;
  readonly schema: Json | undefined;
  /** The chart whose values start here. */
  readonly chart: Chart | undefined;
}

interface Misplacement {
  /** Completes "The chart's defaults have no x, but". */
  readonly reason: string;
  readonly hint: string;
  readonly fix?: LazyFix;
}

function movedTo(keys: readonly string[], key: string, { map }: Level): LazyFix {
  const to = map.at(...keys);
  return () =>
    to.value === undefined ? unsafeFix(`Move the key to ${keys.join('.')}`, { move: map.at(key), to }) : undefined;
}

function dottedKey(key: string, level: Level, { budget }: RequestState): Misplacement | undefined {
  const keys = key.includes('.') ? parsePath(key.slice(0, 1024), level.defaults, budget) : [];
  const [first = ''] = keys;
  if (keys.length < 2 || !isObject(childOf(level.defaults, first))) return undefined;
  const hint = 'Write the parts as nested keys. Only --set splits a key at its dots.';
  return { reason: `they have a map ${quote(first)} there`, hint, fix: movedTo(keys, key, level) };
}

function wrongSection(key: string, level: Level, { budget }: RequestState): Misplacement | undefined {
  const { chart, map, path } = level;
  if (!chart || EVERY_CHARTS_KEYS.includes(key)) return undefined;
  budget.charge(chart.subcharts.length + (chart.dependencies?.length ?? 0));
  const alias = chart.dependencies?.find(({ name }) => name === key)?.alias;
  if (alias) {
    const hint = `Call the section ${quote(alias)}.`;
    return { reason: `that subchart has the alias ${quote(alias)}`, hint, fix: movedTo([alias], key, level) };
  }
  const inner = Object.keys(isObject(map.at(key).value) ? (map.at(key).value ?? {}) : {});
  if (path.length === 0 && key === chart.name && inner.some((each) => Object.hasOwn(level.defaults, each))) {
    return {
      reason: 'they have its keys at the top',
      hint: 'Only a subchart has a section. Move the keys one level up.',
    };
  }
  const [owner, rival] = chart.subcharts.filter(({ values }) => Object.hasOwn(values, key));
  if (!owner) return undefined;
  const hint = `A subchart sees only its own section. Move the key below ${quote(owner.name)}.`;
  const fix = rival ? undefined : movedTo([owner.name, key], key, level);
  return { reason: `its subchart ${quote(owner.name)} has that key`, hint, fix };
}

function misspelling(key: string, { map, defaults }: Level, { budget }: RequestState): Misplacement | undefined {
  const keys = budget.once(defaults, () => Object.keys(defaults));
  const meant = nearestName(key, keys, budget);
  if (meant === undefined) return undefined;
  const hint = `Did you mean ${quote(meant)}? Helm passes over a key that no template reads.`;
  return { reason: `they have ${quote(meant)} there`, hint, fix: () => keyFix(map.at(key), [meant]) };
}

/** An empty value of either shape says the same to a template. */
function differsInShape(value: Json, fallback: Json): boolean {
  const isEmpty =
    value === null || value === false || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
  return fallback !== null && isObject(value) !== isObject(fallback) && !isEmpty;
}

function checkLevel(level: Level, state: RequestState): void {
  const { map, defaults, chart } = level;
  const { findings, budget } = state;
  const schema = chart?.schema ?? level.schema;
  for (const [key, at] of map.entries()) {
    const path = [...level.path, key];
    budget.charge(path.length + (chart?.subcharts.length ?? 0));
    const [value = null, fallback, described] = [
      at.value,
      childOf(defaults, key),
      valueAt(schema, ['properties', key]),
    ];
    const subchart = chart?.subcharts.find(({ name }) => name === key);
    if (isObject(value) && isObject(fallback)) {
      if (!FREE_FORM.test(key))
        checkLevel({ map: at, path, defaults: fallback, schema: described, chart: subchart }, state);
    } else if (described !== undefined || subchart) {
      // The schema knows better than the defaults what the chart takes.
    } else if (fallback === undefined) {
      const found = dottedKey(key, level, state) ?? wrongSection(key, level, state) ?? misspelling(key, level, state);
      if (!found) continue;
      const message = `The chart's defaults have no ${pathName(path, budget)}, but ${found.reason}.`;
      findings.add(chartRules['ssp-unknown-chart-key'], { message, hint: found.hint, fix: found.fix, at });
    } else if (differsInShape(value, fallback)) {
      const message = `${pathName(path, budget)} is ${typeNameOf(value)}, and the chart has ${typeNameOf(fallback)} there.`;
      findings.add(chartRules['ssp-type-differs'], { message, at });
    }
  }
}

export function checkKeys(map: Field, chart: Chart, defaults: JsonObject, state: RequestState): void {
  checkLevel({ map, path: [], defaults, schema: undefined, chart }, state);
}
