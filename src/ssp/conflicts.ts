import type { Budget } from '../core/budget.js';
import { groupBy } from '../core/grouping.js';
import type { RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import { childOf, isObject, type Json } from '../kube/json.js';
import { stanceOf } from './fingerprint.js';
import type { Place, Write } from './overlay.js';
import { sspRules } from './rules.js';
import { pathName } from './wording.js';

interface Claim {
  readonly write: Write;
  readonly order: number | null;
  readonly stance: string;
}

function stancesOf(claims: readonly Claim[]): Set<string> {
  return new Set(claims.map(({ stance }) => stance));
}

/** A patch with no order may land anywhere, so it conflicts with whichever patch disagrees with it. */
function conflictsWithoutOrder(claims: readonly Claim[]): Claim[] {
  const stances = stancesOf(claims.filter(({ order }) => order === null));
  if (stances.size === 0) return [];
  return claims.filter(({ order, stance }) => order === null || stances.size > 1 || !stances.has(stance));
}

/** Tells whether nothing of a value can show through the higher ones. */
function isCovered(value: Json | undefined, higher: readonly Json[], budget: Budget): boolean {
  budget.charge(1 + higher.length);
  if (higher.length === 0) return false;
  if (!isObject(value) || !higher.every(isObject)) return true;
  return Object.keys(value).every((key) => {
    const children = higher.map((map) => childOf(map, key)).filter((child) => child !== undefined);
    return isCovered(value[key], children, budget);
  });
}

function unsettledTies(claims: readonly Claim[], replacingOrder: number, budget: Budget): Claim[] {
  return [...groupBy(claims, ({ order }) => [order ?? undefined])].flatMap(([tiedOrder, tied]) => {
    if (tiedOrder < replacingOrder || stancesOf(tied).size < 2) return [];
    budget.charge(claims.length);
    const higher = claims
      .filter(({ order }) => order !== null && order > tiedOrder)
      .map(({ write }) => write.field.value ?? null);
    return tied.every(({ write }) => isCovered(write.field.value, higher, budget)) ? [] : tied;
  });
}

function isOrderCertain(patchWrites: readonly Write[]): boolean {
  return patchWrites.every(
    ({ layer }, index) => layer.order !== null && layer.order !== patchWrites[index - 1]?.layer.order,
  );
}

/** The writes of the patches that conflict at this place, lowest first. */
export function conflictAt({ writes, replacingOrder }: Place, budget: Budget): Write[] {
  const patchWrites = writes.filter(({ layer }) => layer.isPatch);
  if (patchWrites.length < 2 || isOrderCertain(patchWrites)) return [];
  const claims = patchWrites.map((write) => ({
    write,
    order: write.layer.order,
    stance: stanceOf(write.field.value, budget),
  }));
  if (stancesOf(claims).size < 2) return [];
  const conflicting = new Set([...conflictsWithoutOrder(claims), ...unsettledTies(claims, replacingOrder, budget)]);
  return claims.filter((claim) => conflicting.has(claim)).map(({ write }) => write);
}

export function reportConflict({ path }: Place, conflict: readonly Write[], { findings, budget }: RequestState): void {
  const names = (writes: readonly Write[]): string => listOf(writes.map(({ layer }) => quote(layer.manifest.name)));
  const unordered = conflict.filter(({ layer }) => layer.order === null);
  const cause =
    unordered.length > 0
      ? `${names(unordered)} ${unordered.length === 1 ? 'has' : 'have'} no patchOrder`
      : 'their patchOrder ties';
  // Point to a patch that the caller can change, and best to one that lacks an order.
  const candidates = [...conflict, ...unordered];
  const culprit = candidates.findLast(({ layer }) => !layer.isSystem && !layer.manifest.fromContext);
  const message = `The patches ${names(conflict)} disagree on ${pathName(path, budget)}, and ${cause}, so any of them may win.`;
  budget.charge(message.length >> 4);
  findings.add(sspRules['ssp-unpredictable-conflict'], { message, at: (culprit ?? candidates.at(-1))?.field });
}
