import type { Field } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import type { RequestState } from '../../core/operation.js';
import { listOf, quote } from '../../core/words.js';
import { sharedRules } from '../rules.js';
import { isAimedAt, type Override, type Target } from './override.js';

/** Reports each override that matches none of the containers, and tells whether there was one. */
export function reportUnmatchedOverrides(
  overrides: readonly Override[],
  containers: readonly Target[],
  place: { readonly name: string; readonly at: Field | undefined },
  { findings, budget }: RequestState,
): boolean {
  const unmatched = overrides.filter((override) => !containers.some((each) => isAimedAt(override, each, budget)));
  if (unmatched.length === 0) return false;
  const names = [...new Set(containers.map(({ name }) => name))];
  const located = listOf([...new Set(containers.map(({ name, deployment }) => `${name} (in ${deployment})`))]);
  for (const { container, deployment } of unmatched) {
    budget.charge(10);
    const where = deployment === undefined ? '' : ` in a deployment ${quote(deployment)}`;
    findings.add(sharedRules['csv-container-not-found'], {
      message: `${place.name} has no container ${quote(container)}${where}. It has ${located || 'no containers'}.`,
      hint: didYouMean(container, names, budget),
      at: place.at,
    });
  }
  return true;
}
