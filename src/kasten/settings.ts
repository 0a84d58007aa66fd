// Resource blocks in a K10's Helm values.
import type { Field } from '../core/manifest.js';
import { childOf, isObject, type Json, valueAt } from '../kube/json.js';
import { type Resources, resourcesOf, SECTIONS } from '../kube/resources/block.js';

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
