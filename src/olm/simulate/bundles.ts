// A bundle as the cluster will store it, after the policies of the scope.

import { quietly } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { cached } from '../../kube/cached.js';
import { matchesWildcard } from '../../kube/wildcard.js';
import { type Installation, withBlocksOf } from '../operators/installations.js';
import { admit, asSent, hasMatched, type Step } from './admit.js';
import { readPatched } from './patched-csv.js';
import { namespaceByPolicies } from './placement.js';
import { ANY_CSV, exceptionsIn, isNative, mutatesKind, type Policy, policiesIn, readAnyPolicy } from './policies.js';

/** The policies of the scope that may change a CSV. Each is read once, and its faults are not reported. */
function quietPolicies(input: Input): Policy[] {
  const { known, budget } = input;
  const read = budget.once(quietPolicies, () => new Map<Input['known'], Policy[]>());
  return cached(read, known, () =>
    policiesIn(known)
      .filter((manifest) => mutatesKind(manifest, ANY_CSV, budget))
      .map((manifest) => readAnyPolicy(manifest, quietly(input))),
  );
}

/** The names that a PolicyException of either group gives, each without its namespace. */
function exceptedNames({ root }: Manifest): string[] {
  const names = [
    ...root
      .at('spec', 'exceptions')
      .items()
      .map((each) => each.at('policyName')),
    ...root
      .at('spec', 'policyRefs')
      .items()
      .map((each) => each.at('name')),
  ];
  return names.map(({ value }) => String(value).split('/').at(-1) ?? '');
}

function mayBeExcepted(steps: readonly Step[], { known, budget }: Input): boolean {
  const matched = steps.filter(({ policy, run }) => !isNative(policy.manifest) && hasMatched(run));
  const names = matched.length > 0 ? exceptionsIn(known).flatMap(exceptedNames) : [];
  budget.charge(names.length * matched.length);
  return matched.some(({ policy }) => names.some((name) => matchesWildcard(name, policy.manifest.name, budget)));
}

/** Undefined when the result is not known, or when a policy fails. It reports nothing: the check of the policies does. */
export function withPoliciesApplied(bundle: Installation, input: Input): Installation | undefined {
  const { budget } = input;
  const policies = quietPolicies(input);
  const resource = asSent(bundle.manifest, bundle.namespace ?? namespaceByPolicies(bundle.manifest, policies));
  const admitted = admit(policies, { operation: 'CREATE', resource }, budget);
  const { steps, complete, lastChange } = admitted;
  if (!complete || steps.some(({ run }) => run.isVoid) || mayBeExcepted(steps, input)) return undefined;
  if (!lastChange) return bundle;
  const patched = readPatched(bundle, admitted.resource, lastChange, quietly(input));
  return patched && withBlocksOf(patched, bundle);
}
