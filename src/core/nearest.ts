import { findNearest } from '../kube/nearest.js';
import type { Budget } from './budget.js';
import { quote } from './words.js';

/** The candidate that `name` is probably a misspelling of. With a budget, it is optional work. */
export function nearestName(name: string, candidates: Iterable<string>, budget?: Budget): string | undefined {
  if (!budget) return findNearest(name, candidates);
  return budget.optional(() => findNearest(name, candidates, budget));
}

/** A sentence that suggests the nearest name, if there is one. */
export function didYouMean(name: string, candidates: Iterable<string>, budget?: Budget): string | undefined {
  const nearest = nearestName(name, candidates, budget);
  return nearest === undefined ? undefined : `Did you mean ${quote(nearest)}?`;
}
