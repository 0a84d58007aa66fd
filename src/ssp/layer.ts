// A config or a patch, read as one layer of a service's values.

import { z } from 'zod';
import { type Fix, unsafeFix } from '../core/fix.js';
import type { Field, Kind, Manifest } from '../core/manifest.js';
import { nearestName } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { compareText, isObject, type JsonObject, valueAt } from '../kube/json.js';
import { MAX_NAME_LENGTH } from '../kube/names.js';
import {
  fields,
  isMasked,
  manifestSchema,
  readEmbedded,
  readManifest,
  reportInvalid,
  reportUnknown,
  typeNameOf,
  unmasked,
} from '../manifests/index.js';
import { NO_VALUES, readValues, UNREADABLE, type ValuesReading } from './values.js';

export interface Layer extends ValuesReading {
  readonly manifest: Manifest;
  readonly isPatch: boolean;
  readonly isSystem: boolean;
  /** Null for a config, and for a patch that has none. */
  readonly order: number | null;
  readonly mode: string | undefined;
}

const SYSTEM_MAKERS: readonly unknown[] = ['cluster-manager', 'shturval-update'];

const text = z.string().nullish();
const customvalues = z.unknown().optional();

const configSpec = z.object({
  mode: text,
  chart: text,
  version: text,
  namespace: text,
  reponame: text,
  dependency: z.array(z.string()).nullish(),
  customvalues,
});
const CONFIG_FIELDS = Object.keys(configSpec.shape);
const configSchema = manifestSchema({ spec: configSpec });

const patchSchema = manifestSchema({
  spec: fields({
    shturvalServiceConfigName: z.string().min(1).max(MAX_NAME_LENGTH),
    customvalues,
    patchOrder: z.int().nullish(),
    mode: text,
  }),
});

/** Empty when the manifest names no service. */
export function serviceNameOf(manifest: Manifest): string {
  if (manifest.kind === CONFIG.kind) return manifest.name;
  const name = valueAt(manifest.value, ['spec', 'shturvalServiceConfigName']);
  return typeof name === 'string' && name.length <= MAX_NAME_LENGTH ? name : '';
}

export function isSystemPatch({ value }: Manifest): boolean {
  return SYSTEM_MAKERS.includes(valueAt(value, ['metadata', 'labels', 'generated-by']));
}

export function patchOrderOf({ value }: Manifest): number | null {
  const order = valueAt(value, ['spec', 'patchOrder']);
  return typeof order === 'number' && Number.isSafeInteger(order) ? order : null;
}

/** The lowest order that beats all of these. A missing order sorts as 0. */
export function orderAbove(orders: readonly (number | null)[]): number {
  const highest = orders.reduce<number>((most, order) => Math.max(most, order ?? 0), 0);
  return Math.min(highest + 1, Number.MAX_SAFE_INTEGER);
}

export function orderFix({ manifest }: Layer, order: number): Fix {
  return unsafeFix(`Set the patchOrder to ${order}`, { set: manifest.root.at('spec', 'patchOrder'), to: order });
}

/** Equal for two versions of one patch. */
export function patchIdentity({ name, namespace }: Manifest): string {
  return `${namespace ?? PATCH.defaultNamespace}/${name}`;
}

export function valuesOf(layer: ValuesReading | undefined): JsonObject {
  const value = layer?.values?.value;
  return isObject(value) ? value : {};
}

/** The layer with the request's own values unmasked. Those of a masked site context stay masked. */
export function asSent(layer: Layer): Layer {
  return layer.values && !isMasked(layer.manifest.root) ? { ...layer, values: unmasked(layer.values) } : layer;
}

/** Lowest priority first. */
export function comparePatches(left: Layer, right: Layer): number {
  const byOrder = (left.order ?? 0) - (right.order ?? 0);
  const byName = compareText(left.manifest.name, right.manifest.name);
  return byOrder || byName || compareText(patchIdentity(left.manifest), patchIdentity(right.manifest));
}

function readCustomValues(field: Field, state: RequestState): ValuesReading {
  const { value } = field;
  if (value === undefined || value === null) return NO_VALUES;
  if (isObject(value)) return { values: field, isReadable: true };
  if (typeof value === 'string') {
    return readValues(readEmbedded(field, state.budget), 'The text in spec.customvalues', state, field);
  }
  reportInvalid(field, `must be a map or YAML text, not ${typeNameOf(value)}`, state);
  return UNREADABLE;
}

/** A config may have fields that we do not know, so only a likely misspelling is told. */
function reportMisspeltFields(spec: Field, state: RequestState): void {
  for (const key of isObject(spec.value) ? Object.keys(spec.value) : []) {
    if (CONFIG_FIELDS.includes(key) || nearestName(key, CONFIG_FIELDS, state.budget) === undefined) continue;
    reportUnknown(spec.at(key), CONFIG_FIELDS, state);
  }
}

/** Reports what is wrong with the manifest's fields. A patch with a wrong `spec` has no place among the layers. */
export function readLayer(manifest: Manifest, state: RequestState): Layer {
  const isPatch = manifest.kind === PATCH.kind;
  const spec = manifest.root.at('spec');
  const { data } = readManifest(manifest, isPatch ? patchSchema : configSchema, state);
  if (!isPatch) reportMisspeltFields(spec, state);
  const { values, isReadable } = readCustomValues(spec.at('customvalues'), state);
  const mode = spec.at('mode').value;
  return {
    manifest,
    values,
    isReadable: isReadable && (isPatch ? data !== undefined : isObject(spec.value)),
    isPatch,
    isSystem: isPatch && isSystemPatch(manifest),
    order: isPatch ? patchOrderOf(manifest) : null,
    mode: typeof mode === 'string' && mode !== '' ? mode : undefined,
  };
}

const API = { group: 'ops.shturval.tech', versions: ['v1beta1', 'v1beta2'] };

/** Patches find a config by its name alone, so two configs of one name are one resource. */
export const CONFIG: Kind = { ...API, kind: 'ShturvalServiceConfig', namespaced: false };

export const PATCH: Kind = {
  ...API,
  kind: 'ShturvalServicePatch',
  namespaced: true,
  defaultNamespace: 'shturval-services',
};

export const SERVICE_KINDS: readonly Kind[] = [CONFIG, PATCH];

/** The `patchOrder` of the patches that the platform makes itself. */
export const SYSTEM_ORDER = 10_000;
