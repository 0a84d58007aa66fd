// The containers of Kasten's own services, and the values that each one reads.
import type { Field } from '../core/manifest.js';
import { childOf, isObject, type Json, valueAt } from '../kube/json.js';
import { type Resources, resourcesOf, SECTIONS } from '../kube/resources/block.js';
import type { K10Values } from './k10.js';

/** Each deployment has a container of its own name, and these. */
const FURTHER_CONTAINERS = {
  'aggregatedapis-svc': [],
  'auth-svc': [],
  'catalog-svc': ['kanister-sidecar', 'schema-upgrade-check', 'upgrade-init'],
  'controllermanager-svc': [],
  'crypto-svc': ['bloblifecyclemanager-svc', 'garbagecollector-svc', 'repositories-svc'],
  'dashboardbff-svc': ['vbrintegrationapi-svc'],
  'executor-svc': ['tools'],
  'frontend-svc': [],
  'jobs-svc': ['upgrade-init'],
  'kanister-svc': [],
  'logging-svc': ['upgrade-init'],
  'metering-svc': ['upgrade-init'],
  'state-svc': ['events-svc'],
};

export const CONTAINERS_BY_DEPLOYMENT: ReadonlyMap<string, readonly string[]> = new Map(
  Object.entries(FURTHER_CONTAINERS).map(([deployment, further]) => [deployment, [deployment, ...further]]),
);

export interface Component {
  readonly workload: string;
  readonly container: string;
  /** Of its own entry, below the K10's `spec`. */
  readonly path: readonly string[];
}

/** It comes from a chart of its own, which does not read `global.resources`. */
export const PROMETHEUS: Component = {
  workload: 'prometheus',
  container: 'server',
  path: ['prometheus', 'server', 'resources'],
};

export const COMPONENTS: readonly Component[] = [
  ...[...CONTAINERS_BY_DEPLOYMENT].flatMap(([workload, containers]) =>
    containers.map((container) => ({ workload, container, path: ['resources', workload, container] })),
  ),
  PROMETHEUS,
];

/** A container's own entry wins whole, even an empty one. */
export function settingOf(component: Component, { spec, global }: K10Values): Setting {
  const own = settingAt(spec, component.path);
  if (component === PROMETHEUS) return own ?? UNSET;
  const isEmptied = (valueAt(spec.value, component.path) ?? null) !== null;
  return own ?? (isEmptied ? { resources: {}, source: component.path.join('.') } : (global ?? UNSET));
}

export const GLOBAL_PATH = ['global', 'resources'];
export const WORKER_PATH = ['genericVolumeSnapshot', 'resources'];
export const SIDECAR_PATH = ['workerPodMetricSidecar', 'resources'];

/** A block, and the place that it comes from. */
export interface Setting {
  readonly resources: Resources | null;
  readonly source: string;
}

/** A block that was put together key by key. */
export interface LayeredSetting extends Setting {
  /** By field, such as "requests.cpu". */
  readonly sources: Record<string, string>;
}

export const UNSET: Setting = { resources: null, source: 'chart-default' };

/** The chart's own values file has `cpu: ""` for "not set", and people copy it. */
export function withoutBlanks(block: Json | undefined): Json | undefined {
  if (!isObject(block)) return block;
  const cleaned = { ...block };
  for (const section of SECTIONS) {
    const amounts = childOf(block, section);
    if (isObject(amounts))
      cleaned[section] = Object.fromEntries(Object.entries(amounts).filter(([, each]) => each !== ''));
  }
  return cleaned;
}

/** Undefined when the block sets nothing. */
export function settingAt(spec: Field, path: readonly string[]): Setting | undefined {
  const written = resourcesOf(withoutBlanks(valueAt(spec.value, path)));
  const sections = Object.entries(written).filter(([, amounts]) => Object.keys(amounts).length > 0);
  return sections.length > 0 ? { resources: Object.fromEntries(sections), source: path.join('.') } : undefined;
}

/** Each key comes from `own` if it is there, else from `global`. */
export function layered(own: Setting | undefined, global?: Setting): LayeredSetting {
  const resources: Resources = {};
  const sources: Record<string, string> = {};
  for (const layer of [global, own]) {
    for (const section of SECTIONS) {
      const amounts = layer?.resources?.[section];
      if (!amounts) continue;
      resources[section] = { ...resources[section], ...amounts };
      for (const name of Object.keys(amounts)) sources[`${section}.${name}`] = layer.source;
    }
  }
  const winner = own ?? global;
  return winner ? { resources, source: winner.source, sources } : { ...UNSET, sources };
}
