// From one block to another, as changes for people and as edits of the document.
import { childOf, isObject, type Json, type Key } from '../json.js';
import type { PatchOperation } from '../json-patch.js';
import { toPointer } from '../pointer.js';
import { amountOf, type Resources, SECTIONS, type Section, sameAmount } from './block.js';

/** `from` or `to` is missing where the key is absent. */
export interface AmountChange {
  readonly section: Section;
  readonly name: string;
  readonly from?: string;
  readonly to?: string;
}

/** One place in a document, with what stands there before and after. Undefined is nothing. */
export interface Edit {
  readonly path: readonly Key[];
  readonly from: Json | undefined;
  readonly to: Json | undefined;
}

export function changesBetween(before: Resources, after: Resources): AmountChange[] {
  const changes: AmountChange[] = [];
  for (const section of SECTIONS) {
    for (const name of Object.keys({ ...before[section], ...after[section] })) {
      const [from, to] = [amountOf(before, section, name), amountOf(after, section, name)];
      if (sameAmount(from, to)) continue;
      changes.push({
        section,
        name,
        ...(from !== undefined && { from: String(from) }),
        ...(to !== undefined && { to: String(to) }),
      });
    }
  }
  return changes;
}

function newAmounts(changes: readonly AmountChange[]): Json {
  return Object.fromEntries(changes.flatMap(({ name, to }) => (to === undefined ? [] : [[name, to]])));
}

/** The fewest edits that make the changes in the block `written` at `path`. A missing or null parent is made whole. */
export function editsFor(path: readonly Key[], written: Json | undefined, changes: readonly AmountChange[]): Edit[] {
  const sections = SECTIONS.map((section) => ({
    section,
    changed: changes.filter((change) => change.section === section),
  })).filter(({ changed }) => changed.length > 0);
  if (sections.length === 0) return [];
  if (!isObject(written)) {
    const to = Object.fromEntries(sections.map(({ section, changed }) => [section, newAmounts(changed)]));
    return [{ path, from: written, to }];
  }
  return sections.flatMap(({ section, changed }): Edit[] => {
    const amounts = childOf(written, section);
    if (!isObject(amounts)) return [{ path: [...path, section], from: amounts, to: newAmounts(changed) }];
    return changed.map(({ name, to }) => ({ path: [...path, section, name], from: childOf(amounts, name), to }));
  });
}

/** A null counts as missing: the API server drops it, and `add` works whether or not it is there. */
export function operationOf({ path, from, to }: Edit): PatchOperation {
  if (to === undefined) return { op: 'remove', path: toPointer(path) };
  return { op: from === undefined || from === null ? 'add' : 'replace', path: toPointer(path), value: to };
}

export function undoOf({ path, from, to }: Edit): PatchOperation {
  return operationOf({ path, from: to, to: from });
}
