// Every finding on a service that needs no option.
import { didYouMean } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import type { JsonObject } from '../kube/json.js';
import { conflictAt, reportConflict } from './conflicts.js';
import type { Directory } from './directory.js';
import { SYSTEM_ORDER } from './kinds.js';
import { reportLosses } from './losses.js';
import { overlay, type Place, type Write } from './overlay.js';
import { sspRules } from './rules.js';
import { isApplied, layersOf, type Service } from './service.js';

function reportMissingConfig({ name, config, patches }: Service, directory: Directory, state: RequestState): void {
  if (config || patches.length === 0) return;
  const message = `No ShturvalServiceConfig ${quote(name)} is in the input, so the patch was merged over nothing.`;
  const hint = didYouMean(name, directory.configNames, state.budget);
  for (const { manifest } of patches) {
    const at = manifest.root.at('spec', 'shturvalServiceConfigName');
    state.findings.add(sspRules['ssp-service-not-found'], { message, hint, at });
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

function noteUnseenSystemPatches({ patches }: Service, directory: Directory, { findings }: RequestState): void {
  if (directory.hasSystemPatch) return;
  const exposed = patches.filter(({ order }) => (order ?? 0) <= SYSTEM_ORDER);
  const patch = exposed.find(({ manifest }) => !manifest.fromContext) ?? exposed[0];
  if (!patch) return;
  const { name, root } = patch.manifest;
  findings.add(sspRules['ssp-system-patches-unseen'], {
    message: `No system patch was sent. If the cluster has one for this service, it may override ${quote(name)}.`,
    at: root.at('spec', 'patchOrder'),
  });
}

/** Merges a service and reports on it. `observe` sees each place, with the writes that conflict there. */
export function assess(
  service: Service,
  directory: Directory,
  state: RequestState,
  observe?: (place: Place, conflict: readonly Write[]) => void,
): JsonObject {
  reportMissingConfig(service, directory, state);
  if (service.patches.length > 0) reportManualMode(service, state);
  noteUnseenSystemPatches(service, directory, state);
  return overlay(layersOf(service), state.budget, (place) => {
    const conflict = conflictAt(place, state.budget);
    if (conflict.length > 0) reportConflict(place, conflict, state);
    reportLosses(place, state);
    observe?.(place, conflict);
  });
}
