// What a layer says at one path, and does not get.
import type { RequestState } from '../core/operation.js';
import { fingerprint, stanceOf } from './fingerprint.js';
import { orderAbove } from './layer.js';
import { isMapWrite, type Place } from './overlay.js';
import { sspRules } from './rules.js';
import { layerName, pathName } from './wording.js';

function reportIgnoredNulls({ path, ignoredNulls }: Place, { findings, budget }: RequestState): void {
  for (const { field } of ignoredNulls) {
    const message = `The service config sets ${pathName(path, budget)}, so this null does not delete it.`;
    findings.add(sspRules['ssp-cannot-delete'], { message, at: field });
  }
}

function reportLostEntries({ path, writes, value }: Place, { findings, budget }: RequestState): void {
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

function reportShadowed({ path, writes }: Place, { findings, budget }: RequestState): void {
  const top = writes.at(-1);
  if (!top || !writes.some(({ layer }) => layer.isSystem)) return;
  const cut = writes.findLastIndex((write) => !isMapWrite(write));
  const finalStance = stanceOf(top.field.value, budget);
  const order = orderAbove([top.layer.order]);

  for (const [index, write] of writes.entries()) {
    if (!write.isLive || !write.layer.isPatch || write.layer.isSystem) continue;
    // A map loses only to what replaces it. Anything else loses to the top layer, unless they agree.
    const isLost = isMapWrite(write) ? index < cut : stanceOf(write.field.value, budget) !== finalStance;
    const winner = isMapWrite(write) ? writes[cut] : top;
    if (!isLost || !winner?.layer.isSystem) continue;
    findings.add(sspRules['ssp-shadowed-by-system'], {
      message: `The ${layerName(winner.layer)} overrides ${pathName(path, budget)}. A patchOrder of ${order} would win.`,
      hint: `Set spec.patchOrder to ${order} or more. Do not edit the system patch.`,
      at: write.field,
    });
  }
}

export function reportLosses(place: Place, state: RequestState): void {
  reportIgnoredNulls(place, state);
  if (place.writes.length < 2) return;
  reportLostEntries(place, state);
  reportShadowed(place, state);
}
