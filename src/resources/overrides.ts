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

export function refuseConflict({ requests, limits }: Wanted, container: string): void {
  for (const [name, request] of requests) {
    const limit = limits.get(name);
    if (!request || !limit || !isAbove(request, limit)) continue;
    const conflict = `a ${name} request of ${request}, which is above its limit of ${limit}`;
    throw new Problem('invalid-option', `The overrides give container ${quote(container)} ${conflict}.`);
  }
}

/** What all overrides together ask of one container, or undefined when none matches it. */
export function wantedFor(target: Target, overrides: readonly Override[], meter: Meter): Wanted | undefined {
  const matching = overrides.filter((override) => matchesContainer(override, target, meter));
  if (matching.length === 0) return undefined;
  for (const { requests, limits } of matching) meter.charge(STEPS_PER_VALUE * (requests.size + limits.size));
  const asked = mergeWanted(matching);
  refuseConflict(asked, target.name);
  return asked;
}
