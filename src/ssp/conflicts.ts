import type { Budget } from '../core/budget.js';
import type { LazyFix } from '../core/fix.js';
import { groupBy } from '../core/grouping.js';
import type { RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import { childOf, isObject, type Json } from '../kube/json.js';
import { orderAbove, orderFix } from './layer.js';
import type { MergedPath, Write } from './overlay.js';
import { sspRules } from './rules.js';
import { agreementKey, pathName } from './values.js';

interface PatchValue {
  readonly write: Write;
  readonly order: number | null;
  readonly value: string;
}

function distinctValues(patchValues: readonly PatchValue[]): Set<string> {
  return new Set(patchValues.map(({ value }) => value));
}

/** A patch with no order may land anywhere, so it conflicts with whichever patch disagrees with it. */
function conflictsWithoutOrder(patchValues: readonly PatchValue[]): PatchValue[] {
  const values = distinctValues(patchValues.filter(({ order }) => order === null));
  if (values.size === 0) return [];
  return patchValues.filter(({ order, value }) => order === null || values.size > 1 || !values.has(value));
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

function unsettledTies(patchValues: readonly PatchValue[], replacingOrder: number, budget: Budget): PatchValue[] {
  return [...groupBy(patchValues, ({ order }) => [order ?? undefined])].flatMap(([tiedOrder, tied]) => {
    if (tiedOrder < replacingOrder || distinctValues(tied).size < 2) return [];
    budget.charge(patchValues.length);
    const higher = patchValues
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

/** The writes of the patches that conflict at this path, lowest first. */
export function conflictAt({ writes, replacingOrder }: MergedPath, budget: Budget): Write[] {
  const patchWrites = writes.filter(({ layer }) => layer.isPatch);
  if (patchWrites.length < 2 || isOrderCertain(patchWrites)) return [];
  const patchValues = patchWrites.map((write) => ({
    write,
    order: write.layer.order,
    value: agreementKey(write.field.value, budget),
  }));
  if (distinctValues(patchValues).size < 2) return [];
  const conflicting = new Set([
    ...conflictsWithoutOrder(patchValues),
    ...unsettledTies(patchValues, replacingOrder, budget),
  ]);
  return patchValues.filter((each) => conflicting.has(each)).map(({ write }) => write);
}

export function reportConflict(
  { path }: MergedPath,
  conflict: readonly Write[],
  { findings, budget }: RequestState,
): void {
  const names = (writes: readonly Write[]): string => listOf(writes.map(({ layer }) => quote(layer.manifest.name)));
  const unordered = conflict.filter(({ layer }) => layer.order === null);
  const cause =
    unordered.length > 0
      ? `${names(unordered)} ${unordered.length === 1 ? 'has' : 'have'} no patchOrder`
      : 'their patchOrder ties';
  // Point to a patch that the caller can change, and best to one that lacks an order.
  const candidates = [...conflict, ...unordered];
  const editable = candidates.findLast(({ layer }) => !layer.isSystem && !layer.manifest.fromContext);
  const message = `The patches ${names(conflict)} disagree on ${pathName(path, budget)}, and ${cause}, so any of them may win.`;
  budget.charge(message.length >> 4);
  const fix: LazyFix = () => editable && orderFix(editable.layer, orderAbove(conflict.map(({ layer }) => layer.order)));
  findings.add(sspRules['ssp-unpredictable-conflict'], { message, at: (editable ?? candidates.at(-1))?.field, fix });
}
