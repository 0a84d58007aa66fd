// A bundle has no namespace yet. A policy that is clearly meant for it tells which one it will get.
import type { Manifest } from '../../core/manifest.js';
import { isObject, type JsonObject } from '../../kube/json.js';
import { asSent, hasMatched } from './admit.js';
import type { Policy } from './policies.js';

export function matches(policy: Policy, resource: JsonObject): boolean {
  return hasMatched(policy.run({ operation: 'CREATE', resource }));
}

/** Whether the policy picks this object by its name, rather than all of its kind. */
export function isAimedAt(policy: Policy, resource: JsonObject): boolean {
  const metadata = { ...(isObject(resource.metadata) && resource.metadata), name: 'some-other-name' };
  return matches(policy, resource) && !matches(policy, { ...resource, metadata });
}

/** The namespace of the first policy that is meant for the CSV. */
export function namespaceByPolicies(
  csv: Manifest,
  policies: readonly Policy[],
  isMeantFor = isAimedAt,
): string | undefined {
  return policies.find((each) => each.namespace && isMeantFor(each, asSent(csv, each.namespace)))?.namespace;
}
