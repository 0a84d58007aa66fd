import { distance } from 'fastest-levenshtein';
import type { Meter } from './meter.js';
import { MAX_NAME_LENGTH } from './names.js';

/** Letter case and width are free; beyond that, a short name may be one edit away and a long one three. */
function editsAllowed(name: string): number {
  if (name.length < 3) return 0;
  if (name.length < 5) return 1;
  return name.length < 12 ? 2 : 3;
}

/** Two letters that changed places are one slip of the hand. */
function editsBetween(left: string, right: string): number {
  const edits = distance(left, right);
  if (edits !== 2 || left.length !== right.length) return edits;
  let at = 0;
  while (left[at] === right[at]) at += 1;
  return left[at] === right[at + 1] && left[at + 1] === right[at] && left.endsWith(right.slice(at + 2)) ? 1 : 2;
}

/** The candidate that `name` is probably a misspelling of. */
export function findNearest(name: string, candidates: Iterable<string>, meter?: Meter): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const wanted = name.normalize('NFKC').toLowerCase();
  let nearest: string | undefined;
  let fewestEdits = editsAllowed(name) + 1;
  for (const candidate of candidates) {
    meter?.charge(1 + ((wanted.length * wanted.length) >> 7));
    if (candidate === name || Math.abs(candidate.length - wanted.length) >= fewestEdits) continue;
    const edits = editsBetween(wanted, candidate.toLowerCase());
    if (edits < fewestEdits) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest;
}
