// What makes Helm refuse a service's values. A finding says what the schema wants, and never quotes a value.
import type { LazyFix } from '../../core/fix.js';
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { clip, listOf, quote } from '../../core/words.js';
import { childOf, isObject, type Json, type JsonObject, type Key } from '../../kube/json.js';
import { keyFix, nameFix, quotingFix, typeNameOf, unmasked, unquotingFix } from '../../manifests/index.js';
import { withoutNumbers } from '../../masking/index.js';
import { layersOf, type Service } from '../service.js';
import { pathName } from '../values.js';
import type { Chart } from './chart.js';
import { type Breach, breachesOf } from './json-schema.js';
import { chartRules } from './rules.js';

const TYPES = new Map([
  ['string', 'text'],
  ['integer', 'a whole number'],
  ['number', 'a number'],
  ['boolean', 'true or false'],
  ['object', 'a map'],
  ['array', 'a list'],
]);

const spelled = (value: Json | undefined): string => clip(JSON.stringify(value ?? null), 200);

/** Completes "The value ...". */
function demandOf({ keyword, schema }: Breach, value: Json | undefined): string {
  const wanted = childOf(schema, keyword);
  const choices = [wanted ?? []].flat();
  if (keyword === 'false') return 'is not allowed';
  if (keyword === 'anyOf' || keyword === 'oneOf')
    return `must have ${keyword === 'oneOf' ? 'exactly ' : ''}one of the allowed forms`;
  if (keyword === 'format' && schema.pattern !== undefined) return `must match the pattern ${spelled(schema.pattern)}`;
  if (wanted === undefined) return `breaks the rule ${keyword === 'format' ? 'for its text' : keyword}`;
  if (keyword === 'enum') return `must be ${listOf(choices.map(spelled), 'or')}`;
  if (keyword !== 'type') return `breaks the rule ${keyword}: ${spelled(wanted)}`;
  return `must be ${listOf(
    choices.map((type) => TYPES.get(String(type)) ?? String(type)),
    'or',
  )}, not ${typeNameOf(value)}`;
}

function fixFor({ keyword, schema }: Breach, field: Field): LazyFix {
  return () => {
    if (keyword === 'false') return keyFix(field, Object.keys(schema.properties ?? {}));
    if (keyword === 'enum')
      return nameFix(
        field,
        [schema.enum].flat().filter((each) => typeof each === 'string'),
      );
    if (keyword !== 'type') return undefined;
    return [schema.type].flat().includes('string') ? quotingFix(field) : unquotingFix(field);
  };
}

/** The highest layer's field for a path, or for the nearest map around it. A subchart's `global` comes from the top. */
function writerOf(service: Service, path: readonly Key[]): { field: Field | undefined; isExact: boolean } {
  const layers = layersOf(service);
  const spellings = path.includes('global') ? [path.slice(path.indexOf('global')), path] : [path];
  for (let cut = 0; cut < path.length; cut += 1) {
    for (const keys of spellings.filter(({ length }) => length > cut)) {
      const fields = layers.flatMap(({ values }) => values?.at(...keys.slice(0, keys.length - cut)) ?? []);
      // A patch's null does not count where the config has a value.
      const counts = ({ value }: Field): boolean =>
        value !== undefined && (value !== null || !service.config || (fields[0]?.value ?? null) === null);
      const field = fields.findLast(counts);
      if (field) return { field, isExact: cut === 0 };
    }
  }
  const sent = layers.find(({ manifest }) => !manifest.fromContext) ?? layers[0];
  return { field: sent?.manifest.root.at('spec', 'customvalues'), isExact: false };
}

export function reportRefusal(
  service: Service,
  path: readonly Key[],
  demand: string,
  { findings, budget }: RequestState,
  breach?: Breach,
): void {
  budget.charge(layersOf(service).length * path.length ** 2);
  const { field, isExact } = writerOf(service, path);
  findings.add(chartRules['ssp-chart-schema'], {
    message: `Helm would refuse the values: ${path.length > 0 ? pathName(path, budget) : 'their top level'} ${demand}.`,
    at: field,
    fix: breach && field && isExact ? fixFor(breach, unmasked(field)) : undefined,
  });
}

/** The value at a path of the library's, which has no numbers for the items of lists. */
function follow(values: JsonObject, path: readonly string[]): { keys: Key[]; value: Json | undefined } {
  let value: Json | undefined = values;
  const keys = path.map((text) => {
    const key = Array.isArray(value) ? Number(text) : text;
    value = childOf(value, key);
    return key;
  });
  return { keys, value };
}

function reportBreaches(
  breaches: readonly Breach[],
  values: JsonObject,
  section: string[],
  service: Service,
  state: RequestState,
): void {
  const told = new Set<string>();
  for (const breach of breaches) {
    const { keys, value } = follow(values, breach.path);
    const path = [...section, ...keys];
    const required = breach.keyword === 'required' ? [breach.schema.required ?? []].flat().map(String) : [];
    state.budget.charge(1 + required.length);
    if (required.length === 0) {
      // Nothing is known of a masked value but its place.
      const isUnknown =
        breach.keyword !== 'false' &&
        (typeof value === 'string' || /Of$/.test(breach.keyword)) &&
        withoutNumbers(value) !== value;
      if (!isUnknown) reportRefusal(service, path, demandOf(breach, value), state, breach);
    }
    // Without the config, any key may be in it.
    for (const key of service.config ? required.filter((each) => childOf(value, each) === undefined) : []) {
      const id = JSON.stringify([path, key]);
      if (!told.has(id)) reportRefusal(service, [...path, key], 'is required', state);
      told.add(id);
    }
  }
}

export function reportUnchecked({ name }: Chart, reason: string, service: Service, { findings }: RequestState): void {
  findings.add(chartRules['ssp-chart-schema-not-checked'], {
    message: `The values were not held against the schema of the chart ${quote(name)}: ${reason}.`,
    at: layersOf(service)[0]?.manifest.root.at('spec', 'chart'),
  });
}

/** Each chart's schema is held against its own section. */
export function checkSchemas(
  chart: Chart,
  values: JsonObject,
  service: Service,
  state: RequestState,
  section: string[] = [],
): void {
  if (chart.schema !== undefined) {
    const breaches = breachesOf(chart.schema, values, state.budget);
    if (typeof breaches !== 'string') reportBreaches(breaches, values, section, service, state);
    else reportUnchecked(chart, breaches, service, state);
  }
  for (const subchart of chart.subcharts) {
    const own = childOf(values, subchart.name);
    if (isObject(own)) checkSchemas(subchart, own, service, state, [...section, subchart.name]);
  }
}
