// How the chart gets from a K10's Helm values to the resources of each container.
import type { Manifest } from '../core/manifest.js';
import { childOf, isObject, type Json, valueAt } from '../kube/json.js';
import {
  type Amount,
  amountsIn,
  type Resources,
  resourcesOf,
  SECTIONS,
  type Section,
} from '../kube/resources/block.js';
import { COMPUTE_RESOURCES } from '../kube/validation/resources.js';
import { COMPONENTS, type Component, GATEWAY, type Switch } from './components.js';

export const GLOBAL_PATH = ['global', 'resources'];
export const WORKER_PATH = ['genericVolumeSnapshot', 'resources'];
export const SIDECAR_PATH = ['workerPodMetricSidecar', 'resources'];
export const OLD_SIDECAR_PATH = ['kanisterPodMetricSidecar', 'resources'];

const GLOBAL = GLOBAL_PATH.join('.');
export const CHART_DEFAULT = 'chart-default';

/** What the chart gives a container that would have no resources, in the namespace `default` only. */
const IN_DEFAULT_NAMESPACE: Resources = { requests: { cpu: '0.01' } };

/** One request or limit. `source` is the path of the block that it stands in, or `chart-default`. */
export interface Value {
  readonly section: Section;
  readonly name: string;
  /** An empty text sets nothing where another value can fill in. Elsewhere the chart passes it on. */
  readonly amount: Amount;
  readonly source: string;
}

/** A block as it is written, and its place. */
export interface Setting {
  readonly resources: Resources | null;
  readonly source: string;
}

export function valuesOf(resources: Resources, source: string): Value[] {
  return SECTIONS.flatMap((section) =>
    amountsIn(resources, section).map(([name, amount]) => ({ section, name, amount, source })),
  );
}

export function valuesAt(spec: Json | undefined, path: readonly string[]): Value[] {
  const block = valueAt(spec, path);
  return isObject(block) ? valuesOf(resourcesOf(block), path.join('.')) : [];
}

export function fieldOf({ section, name }: Pick<Value, 'section' | 'name'>): string {
  return `${section}.${name}`;
}

/** Of the values for one field, the first that is not empty wins. */
function merged(...layers: (readonly Value[])[]): Value[] {
  const winners = new Map<string, Value>();
  const all = layers.flat();
  for (const value of [...all.filter(({ amount }) => amount !== ''), ...all]) {
    if (!winners.has(fieldOf(value))) winners.set(fieldOf(value), value);
  }
  return [...winners.values()];
}

/** Null when the values set nothing. */
export function blockOf(values: readonly Value[]): Resources | null {
  const resources: Resources = {};
  for (const { section, name, amount } of values) {
    if (amount !== '') resources[section] = { ...resources[section], [name]: amount };
  }
  return Object.keys(resources).length > 0 ? resources : null;
}

/** Where the chart copies values one by one, it knows only cpu, memory and ephemeral-storage. */
export function isStandard({ name }: Pick<Value, 'name'>): boolean {
  return COMPUTE_RESOURCES.includes(name);
}

export function componentsOf(spec: Json | undefined): Component[] {
  const isOn = ([path, byDefault]: Switch): boolean => {
    const value = valueAt(spec, path.split('.'));
    return value === undefined ? byDefault : Boolean(value);
  };
  return COMPONENTS.filter(({ needs }) => needs.every((switches) => switches.some(isOn)));
}

/** In Helm, a null removes the default at its place, and all defaults below it. */
function ownValues({ path, defaults }: Component, spec: Json | undefined): Value[] {
  const own = valueAt(spec, path);
  const isKept = ({ section, name }: Value): boolean =>
    own !== null && childOf(own, section) !== null && valueAt(own, [section, name]) === undefined;
  return [...valuesAt(spec, path), ...valuesOf(defaults, CHART_DEFAULT).filter(isKept)];
}

/** The gateway's template always writes its own CPU limit, even when there is none. */
function gatewayValues(spec: Json | undefined): Value[] {
  const isCpuLimit = (value: Value): boolean => fieldOf(value) === 'limits.cpu';
  const own = ownValues(GATEWAY, spec);
  const others = merged(own, valuesAt(spec, GLOBAL_PATH)).filter(
    (each) => isStandard(each) && !isCpuLimit(each) && each.amount !== '',
  );
  const missing: Value = { section: 'limits', name: 'cpu', amount: '', source: GATEWAY.path.join('.') };
  return [own.find(isCpuLimit) ?? missing, ...others];
}

export function hasEntry({ reads, path }: Component, spec: Json | undefined): boolean {
  return reads === 'entry' && valueAt(spec, path) !== undefined;
}

/** What the container runs with. `spec` is the K10's, or a changed copy of it. */
export function effectiveValues(component: Component, spec: Json | undefined, { namespace }: Manifest): Value[] {
  const { reads, path, defaults } = component;
  if (reads === 'nothing') return [];
  if (component === GATEWAY) return gatewayValues(spec);
  if (reads === 'own') return merged(ownValues(component, spec), valuesAt(spec, GLOBAL_PATH));
  if (!hasEntry(component, spec)) return merged(valuesAt(spec, GLOBAL_PATH), valuesOf(defaults, CHART_DEFAULT));
  const entry = valueAt(spec, path);
  const isEmpty = !isObject(entry) || Object.keys(entry).length === 0;
  return isEmpty && namespace === 'default' ? valuesOf(IN_DEFAULT_NAMESPACE, CHART_DEFAULT) : valuesAt(spec, path);
}

/** The highest block of the K10 that has a say in `effective`. */
export function settingOf(component: Component, spec: Json | undefined, effective: readonly Value[]): Setting {
  const source = component.path.join('.');
  const own = component.reads === 'own' || hasEntry(component, spec) ? blockOf(valuesAt(spec, component.path)) : null;
  if (own || hasEntry(component, spec)) return { resources: own ?? {}, source };
  if (effective.some((each) => each.source === GLOBAL && each.amount !== '')) {
    return { resources: blockOf(valuesAt(spec, GLOBAL_PATH)), source: GLOBAL };
  }
  const hasDefaults = effective.length > 0 || Object.keys(component.defaults).length === 0;
  return hasDefaults ? { resources: null, source: CHART_DEFAULT } : { resources: {}, source };
}

/** The first block wins, key by key. An empty text sets nothing here. */
function podValues(...layers: Value[][]): Value[] {
  return merged(...layers).filter((each) => isStandard(each) && each.amount !== '');
}

export function workerValues(spec: Json | undefined): Value[] {
  return podValues(valuesAt(spec, WORKER_PATH), valuesAt(spec, GLOBAL_PATH));
}

export function sidecarValues(spec: Json | undefined): Value[] {
  const old = valuesAt(spec, OLD_SIDECAR_PATH).filter(({ name }) => name !== 'ephemeral-storage');
  return podValues(valuesAt(spec, SIDECAR_PATH), old, valuesAt(spec, GLOBAL_PATH));
}
