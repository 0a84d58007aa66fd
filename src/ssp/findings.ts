// Every finding on a service that needs no option.

import type { Field } from '../core/manifest.js';
import { didYouMean } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { countOf, quote } from '../core/words.js';
import { equalJson, type JsonObject } from '../kube/json.js';
import { conflictAt, reportConflict } from './conflicts.js';
import { type Layer, orderAbove, patchIdentity, SYSTEM_ORDER, valuesOf } from './layer.js';
import { isMapWrite, type MergedPath, overlay, type Write } from './overlay.js';
import { sspRules } from './rules.js';
import { isApplied, layersOf, type Service, type Services } from './service.js';
import { agreementKey, fingerprint, forEachChange, layerName, pathName } from './values.js';

function reportMissingConfig({ name, config, patches }: Service, services: Services, state: RequestState): void {
  if (config || patches.length === 0) return;
  const message = `No ShturvalServiceConfig ${quote(name)} is in the input, so the patch was merged over nothing.`;
  const hint = didYouMean(name, services.configNames, state.budget);
  for (const { manifest } of patches) {
    const at = manifest.root.at('spec', 'shturvalServiceConfigName');
    state.findings.add(sspRules['ssp-service-not-found'], {
      message,
      hint,
      at,
      routine: services.configNames.length === 0,
    });
  }
}

export function reportManualMode(service: Service, { findings }: RequestState): void {
  const { name, config } = service;
  if (!config || isApplied(service)) return;
  findings.add(sspRules['ssp-manual-mode'], {
    message: `The service ${quote(name)} has the mode ${quote(config.mode ?? '')}, so its patches may not apply.`,
    at: config.manifest.root.at('spec', 'mode'),
  });
}

function noteUnseenSystemPatches({ patches }: Service, services: Services, { findings }: RequestState): void {
  if (services.hasSystemPatch) return;
  const exposed = patches.filter(({ order }) => (order ?? 0) <= SYSTEM_ORDER);
  const patch = exposed.find(({ manifest }) => !manifest.fromContext) ?? exposed[0];
  if (!patch) return;
  const { name, root } = patch.manifest;
  findings.add(sspRules['ssp-system-patches-unseen'], {
    message: `No system patch was sent. If the cluster has one for this service, it may override ${quote(name)}.`,
    at: root.at('spec', 'patchOrder'),
  });
}

/** Merges a service and reports on it. `observe` sees each path, with the writes that conflict there. */
export function checkService(
  service: Service,
  services: Services,
  state: RequestState,
  observe?: (merged: MergedPath, conflict: readonly Write[]) => void,
): JsonObject {
  reportMissingConfig(service, services, state);
  if (service.patches.length > 0) reportManualMode(service, state);
  noteUnseenSystemPatches(service, services, state);
  return overlay(layersOf(service), state.budget, (merged) => {
    const conflict = conflictAt(merged, state.budget);
    if (conflict.length > 0) reportConflict(merged, conflict, state);
    reportIgnoredNulls(merged, state);
    if (merged.writes.length > 1) {
      reportLostEntries(merged, state);
      reportShadowed(merged, state);
    }
    observe?.(merged, conflict);
  });
}

function reportDirectEdits({ config }: Service, { config: old }: Service, { findings, budget }: RequestState): void {
  if (!config?.isReadable || !old?.isReadable) return;
  let first: string[] | undefined;
  let count = 0;
  forEachChange(valuesOf(old), valuesOf(config), budget, ({ path }) => {
    first ??= [...path];
    count += 1;
  });
  if (!first) return;
  const others = count > 1 ? ` and ${countOf(count - 1, 'more value')}` : '';
  findings.add(sspRules['ssc-edited-directly'], {
    message: `The config ${quote(config.manifest.name)} was edited directly, at ${pathName(first, budget)}${others}.`,
    at: config.values?.at(...first) ?? config.manifest.root.at('spec', 'customvalues'),
  });
}

/** Metadata that the cluster sets does not count, nor does the spelling of the values. */
function editedField(current: Layer, old: Layer): Field | undefined {
  const { root } = current.manifest;
  if (!current.isSystem) return root.at('metadata', 'labels');
  if (current.order !== old.order) return root.at('spec', 'patchOrder');
  if (current.mode !== old.mode) return root.at('spec', 'mode');
  return equalJson(valuesOf(current), valuesOf(old)) ? undefined : root.at('spec', 'customvalues');
}

function reportSystemEdits(service: Service, before: Service, { findings }: RequestState): void {
  const patches = new Map(service.patches.map((patch) => [patchIdentity(patch.manifest), patch]));
  for (const old of before.patches.filter(({ isSystem }) => isSystem)) {
    const current = patches.get(patchIdentity(old.manifest));
    const at = current ? editedField(current, old) : old.manifest.root.at('metadata', 'name');
    if (!at) continue;
    const outcome = current ? 'was changed' : `no longer applies to ${quote(service.name)}`;
    const message = `The system patch ${quote(old.manifest.name)} ${outcome}, which may break the service.`;
    findings.add(sspRules['ssp-system-patch-edited'], { message, at });
  }
}

export function reportHistory(service: Service, before: Service, state: RequestState): void {
  reportDirectEdits(service, before, state);
  reportSystemEdits(service, before, state);
}

function reportIgnoredNulls({ path, ignoredNulls }: MergedPath, { findings, budget }: RequestState): void {
  for (const { field } of ignoredNulls) {
    const message = `The service config sets ${pathName(path, budget)}, so this null does not delete it.`;
    findings.add(sspRules['ssp-cannot-delete'], { message, at: field });
  }
}

function reportLostEntries({ path, writes, value }: MergedPath, { findings, budget }: RequestState): void {
  const winner = writes.at(-1);
  if (!winner?.isLive) return;
  let kept: Set<string> | undefined;
  for (const { layer, field, isLive } of writes.slice(0, -1)) {
    if (!isLive || !Array.isArray(field.value)) continue;
    const finalEntries = kept ?? new Set(Array.isArray(value) ? value.map((entry) => fingerprint(entry, budget)) : []);
    kept = finalEntries;
    const lost = field.value.filter((entry) => !finalEntries.has(fingerprint(entry, budget))).length;
    if (lost === 0) continue;
    const total = field.value.length;
    const loss = `${total === 1 ? 'the only entry' : `${lost} of the ${total} entries`} from the ${layerName(layer)}`;
    findings.add(sspRules['ssp-list-replaced'], {
      message: `The ${layerName(winner.layer)} replaces the list ${pathName(path, budget)}, and drops ${loss}.`,
      at: winner.layer.manifest.fromContext && !layer.manifest.fromContext ? field : winner.field,
    });
  }
}

function reportShadowed({ path, writes }: MergedPath, { findings, budget }: RequestState): void {
  const top = writes.at(-1);
  if (!top || !writes.some(({ layer }) => layer.isSystem)) return;
  const cut = writes.findLastIndex((write) => !isMapWrite(write));
  const finalValue = agreementKey(top.field.value, budget);
  const order = orderAbove([top.layer.order]);

  for (const [index, write] of writes.entries()) {
    if (!write.isLive || !write.layer.isPatch || write.layer.isSystem) continue;
    // A map loses only to what replaces it. Anything else loses to the top layer, unless they agree.
    const isLost = isMapWrite(write) ? index < cut : agreementKey(write.field.value, budget) !== finalValue;
    const winner = isMapWrite(write) ? writes[cut] : top;
    if (!isLost || !winner?.layer.isSystem) continue;
    findings.add(sspRules['ssp-shadowed-by-system'], {
      message: `The ${layerName(winner.layer)} overrides ${pathName(path, budget)}. A patchOrder of ${order} would win.`,
      hint: `Set spec.patchOrder to ${order} or more. Do not edit the system patch.`,
      at: write.field,
    });
  }
}
