import { distance } from 'fastest-levenshtein';
import { MAX_NAME_LENGTH } from '../kube/names.js';
import type { Budget } from './budget.js';
import { quote } from './words.js';

/** Letter case is free; beyond that, a short name may be one edit away and a long one three. */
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

function findNearest(name: string, candidates: Iterable<string>, budget: Budget | undefined): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const wanted = name.toLowerCase();
  let nearest: string | undefined;
  let fewestEdits = editsAllowed(name) + 1;
  for (const candidate of candidates) {
    budget?.charge(1 + ((name.length * name.length) >> 7));
    if (candidate === name || Math.abs(candidate.length - name.length) >= fewestEdits) continue;
    const edits = editsBetween(wanted, candidate.toLowerCase());
    if (edits < fewestEdits) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest;
}

/** The candidate that `name` is probably a misspelling of. With a budget, it is optional work. */
export function nearestName(name: string, candidates: Iterable<string>, budget?: Budget): string | undefined {
  if (!budget) return findNearest(name, candidates, undefined);
  return budget.optional(() => findNearest(name, candidates, budget));
}

/** A sentence that suggests the nearest name, if there is one. */
export function didYouMean(name: string, candidates: Iterable<string>, budget?: Budget): string | undefined {
  const nearest = nearestName(name, candidates, budget);
  return nearest === undefined ? undefined : `Did you mean ${quote(nearest)}?`;
}
