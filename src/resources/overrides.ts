import { Problem } from '../core/problem.js';
import { quote } from '../core/words.js';
import type { Meter } from '../kube/meter.js';
import { isAbove } from '../kube/resources/block.js';
import { mergeWanted, type Wanted } from '../kube/resources/resize.js';
import { matchesWildcard } from '../kube/wildcard.js';

const STEPS_PER_VALUE = 4;

/** Both names follow Kubernetes' grammar, and may hold `*`. */
export interface Override extends Wanted {
  readonly container: string;
  readonly deployment: string | undefined;
}

/** A container, by its own name and its deployment's. */
export interface Target {
  readonly name: string;
  readonly deployment: string;
}

export function matchesContainer({ container, deployment = '*' }: Override, target: Target, meter: Meter): boolean {
  return matchesWildcard(container, target.name, meter) && matchesWildcard(deployment, target.deployment, meter);
}

/** The first request that is above its limit. */
export function conflictIn({ requests, limits }: Wanted): { name: string; words: string } | undefined {
  for (const [name, request] of requests) {
    const limit = limits.get(name);
    if (!request || !limit || !isAbove(request, limit)) continue;
    return { name, words: `a ${name} request of ${request}, which is above its limit of ${limit}` };
  }
  return undefined;
}

export function refuseConflict(wanted: Wanted, container: string): void {
  const conflict = conflictIn(wanted);
  if (conflict)
    throw new Problem('invalid-option', `The overrides give container ${quote(container)} ${conflict.words}.`);
}

export function matchingOverrides(target: Target, overrides: readonly Override[], meter: Meter): Override[] {
  const matching = overrides.filter((override) => matchesContainer(override, target, meter));
  for (const { requests, limits } of matching) meter.charge(STEPS_PER_VALUE * (requests.size + limits.size));
  return matching;
}

/** What all overrides together ask of one container, or undefined when none matches it. */
export function wantedFor(target: Target, overrides: readonly Override[], meter: Meter): Wanted | undefined {
  const matching = matchingOverrides(target, overrides, meter);
  if (matching.length === 0) return undefined;
  const asked = mergeWanted(matching);
  refuseConflict(asked, target.name);
  return asked;
}
