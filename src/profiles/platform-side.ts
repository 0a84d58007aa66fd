// What an object must pass to be created in the management cluster.

import { commonRules } from '../core/common-rules.js';
import { unsafeFix } from '../core/fix.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { explainUnknownKind } from '../kube/schema/not-served.js';
import { describeObject, onObject, type SecretObject } from './objects.js';
import type { ManagerPermissions } from './permissions.js';
import { AGGREGATION_LABEL, ALLOWED_GROUPS } from './platform-names.js';
import { KUBERNETES_GROUPS, type ResourceInfo } from './resources.js';
import { profileRules } from './rules.js';

export interface Denial {
  readonly group: string;
  readonly resource: string;
}

interface Refusal {
  /** In the platform's words, where they are known. */
  readonly message: string;
  /** Present when a role can end it. */
  readonly denial?: Denial;
}

function reportGuess(object: SecretObject, resource: string, { findings, budget }: RequestState): void {
  const { group, kind, resource: header } = object.manifest;
  // A kind that is certainly wrong gets the API server's error instead.
  if (KUBERNETES_GROUPS.includes(group) && !explainUnknownKind(header.apiVersion, kind, budget).error) {
    const message = `Kubernetes has no kind ${quote(kind)} in ${quote(header.apiVersion)}.`;
    const hint = 'Check the spelling of kind and apiVersion.';
    findings.add(commonRules['unknown-kind'], onObject(object, ['kind'], message, hint));
  }
  const message = `The resource of ${group || 'core'}/${kind} was guessed to be ${quote(resource)}.`;
  findings.add(profileRules['profile-resource-guessed'], onObject(object, ['kind'], message));
}

export function refusalOf(
  object: SecretObject,
  info: ResourceInfo,
  grant: ManagerPermissions,
  state: RequestState,
): Refusal | undefined {
  const { group, kind } = object.manifest;
  const { resource } = info;
  if (!ALLOWED_GROUPS.has(group)) {
    const message = `API group ${quote(group)} of ${describeObject(object)} is not allowed in the management cluster`;
    state.findings.add(profileRules['profile-group-not-allowed'], onObject(object, ['apiVersion'], message));
    return { message };
  }
  if (info.isGuessed) reportGuess(object, resource, state);
  if (grant.allowsCreating(group, resource)) return undefined;
  const message = `no permission to create ${group || 'core'}/${kind} (resource="${resource}"): access denied`;
  const role = grant.unlabelledRoleFor(group, resource);
  const hint =
    role && `The ClusterRole ${quote(role.name)} would allow it, but lacks the label ${AGGREGATION_LABEL}: "true".`;
  state.findings.add(profileRules['profile-permission-denied'], onObject(object, ['kind'], message, hint));
  return { message, denial: { group, resource } };
}

/** Where the platform side puts an object. One of unknown scope counts as namespaced if it names a namespace. */
export function platformNamespace(
  object: SecretObject,
  { namespaced }: ResourceInfo,
  clusterName: string,
  { findings }: RequestState,
): string | undefined {
  const { namespace } = object.manifest;
  if (!(namespaced ?? namespace !== undefined)) return undefined;
  if (namespace !== undefined && namespace !== clusterName) {
    const message = `${describeObject(object)} names another namespace than the new cluster's, where it is created.`;
    const observation = onObject(object, ['metadata', 'namespace'], message);
    observation.fix = () =>
      unsafeFix('Leave the namespace out', { remove: object.manifest.root.at('metadata', 'namespace') });
    findings.add(profileRules['profile-foreign-namespace'], observation);
  }
  return clusterName;
}
