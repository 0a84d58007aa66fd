// What a version of an operator will run with. A CSV from a cluster says so itself, and a bundle is yet to be changed.
import type { Input } from '../../core/operation.js';
import { resize } from '../../kube/resources/resize.js';
import { wantedFor } from '../../resources/overrides.js';
import { isExtension } from '../extensions/read.js';
import { isFromCluster } from '../operators/csv.js';
import { type Installation, withResources } from '../operators/installations.js';
import { withPoliciesApplied } from '../simulate/bundles.js';
import type { OperatorResources } from './manifest.js';

/** These engines act on a bundle by means that the repository does not hold. */
const ACT_LATER: readonly OperatorResources['engine'][] = ['webhook', 'cronjob', 'runbook'];

export function isBundle({ manifest }: Installation): boolean {
  return !isExtension(manifest) && !isFromCluster(manifest);
}

export function isFixedLater(version: Installation, { engine }: OperatorResources): boolean {
  return isBundle(version) && ACT_LATER.includes(engine);
}

/** Undefined when it is not known what the policies make of a bundle. */
export function expectedOf(
  version: Installation,
  wanted: OperatorResources | undefined,
  input: Input,
): Installation | undefined {
  if (!isBundle(version)) return version;
  if (!wanted || !isFixedLater(version, wanted)) return withPoliciesApplied(version, input);
  return withResources(version, (container) => {
    const asked = wantedFor(container, wanted.overrides, input.budget);
    return asked ? resize(container.declared, asked).resources : container.declared;
  });
}
