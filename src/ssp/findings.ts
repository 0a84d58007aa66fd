// Every finding on a service that needs no option.

import { type Fix, unsafeFix } from '../core/fix.js';
import { didYouMean } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { childOf, type JsonObject } from '../kube/json.js';
import { nameFix, unmasked } from '../manifests/index.js';
import { conflictAt, reportConflict } from './conflicts.js';
import { orderAbove, orderFix, SYSTEM_ORDER } from './layer.js';
import { isMapWrite, type MergedPath, overlay, type Write } from './overlay.js';
import { sspRules } from './rules.js';
import { isApplied, layersOf, type Service, type Services } from './service.js';
import { agreementKey, fingerprint, layerName, pathName } from './values.js';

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
      fix: () => nameFix(at, services.configNames, state.budget),
    });
  }
}

export function reportManualMode(service: Service, { findings }: RequestState): void {
  const { name, config } = service;
  if (!config || isApplied(service)) return;
  const at = config.manifest.root.at('spec', 'mode');
  findings.add(sspRules['ssp-manual-mode'], {
    message: `The service ${quote(name)} has the mode ${quote(config.mode ?? '')}, so its patches may not apply.`,
    at,
    fix: () => unsafeFix('Set the mode to auto', { set: at, to: 'auto' }),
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

function reportIgnoredNulls({ path, ignoredNulls }: MergedPath, { findings, budget }: RequestState): void {
  for (const { field } of ignoredNulls) {
    const message = `The service config sets ${pathName(path, budget)}, so this null does not delete it.`;
    const fix = (): Fix => unsafeFix('Remove the null', { remove: unmasked(field) });
    findings.add(sspRules['ssp-cannot-delete'], { message, at: field, fix });
  }
}

/** An entry with the name of a new one was changed on purpose, and one of the site context is not the caller's to copy. */
function repeatingFix(lower: Write, winner: Write, isLost: readonly boolean[]): Fix | undefined {
  const [old, list] = [unmasked(lower.field).value, unmasked(winner.field)];
  if (!Array.isArray(old) || !Array.isArray(list.value) || list.value.length === 0) return undefined;
  if (lower.layer.manifest.fromContext || winner.layer.isSystem) return undefined;
  const names = new Set(list.value.map((entry) => childOf(entry, 'name')).filter((name) => name !== undefined));
  const lost = old.filter((_, index) => isLost[index]);
  if (lost.some((entry) => names.has(childOf(entry, 'name') ?? null))) return undefined;
  return unsafeFix('Repeat the dropped entries', { set: list, to: [...lost, ...list.value] });
}

function reportLostEntries({ path, writes, value }: MergedPath, { findings, budget }: RequestState): void {
  const winner = writes.at(-1);
  if (!winner?.isLive) return;
  let kept: Set<string> | undefined;
  for (const lower of writes.slice(0, -1)) {
    const { layer, field, isLive } = lower;
    if (!isLive || !Array.isArray(field.value)) continue;
    const finalEntries = kept ?? new Set(Array.isArray(value) ? value.map((entry) => fingerprint(entry, budget)) : []);
    kept = finalEntries;
    const isLost = field.value.map((entry) => !finalEntries.has(fingerprint(entry, budget)));
    const lost = isLost.filter(Boolean).length;
    if (lost === 0) continue;
    const total = field.value.length;
    const loss = `${total === 1 ? 'the only entry' : `${lost} of the ${total} entries`} from the ${layerName(layer)}`;
    findings.add(sspRules['ssp-list-replaced'], {
      message: `The ${layerName(winner.layer)} replaces the list ${pathName(path, budget)}, and drops ${loss}.`,
      at: winner.layer.manifest.fromContext && !layer.manifest.fromContext ? field : winner.field,
      fix: () => (winner.layer.manifest.fromContext ? undefined : repeatingFix(lower, winner, isLost)),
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
      fix: () => orderFix(write.layer, order),
    });
  }
}
