// Which profiles of the site context a request can change without sending them.
import { quietly } from '../core/findings.js';
import type { Kind, Manifest } from '../core/manifest.js';
import type { Input } from '../core/operation.js';
import { valueAt } from '../kube/json.js';
import { matchesSelector } from '../kube/selector.js';
import { SERVICE_KINDS } from '../ssp/index.js';
import { readEntries, type SideSelector } from './entries.js';
import { ManagerPermissions } from './permissions.js';
import { CLUSTER_ROLE, MANAGER_SERVICE, PROFILE, SECRET } from './platform-names.js';
import { labelsOf } from './selection.js';
import { isDefaultProfile } from './spec.js';

/** Those of the site context that the request replaces or deletes. */
function superseded(kind: Kind, { context, known }: Input): Manifest[] {
  const kept = new Set(known.ofKind(kind));
  return context?.ofKind(kind).filter((manifest) => !kept.has(manifest)) ?? [];
}

function changed(kind: Kind, input: Input): Manifest[] {
  return input.manifests.ofKind(kind).concat(superseded(kind, input));
}

function involvesAny(roles: readonly Manifest[], input: Input): boolean {
  const grant = roles.length > 0 ? new ManagerPermissions(input) : undefined;
  return roles.some((role) => grant?.involves(role));
}

function contextProfiles(input: Input): { profile: Manifest; selectors: SideSelector[] }[] {
  const state = quietly(input);
  return input.known
    .latest(PROFILE)
    .filter(({ fromContext }) => fromContext)
    .map((profile) => ({ profile, selectors: readEntries(profile.root, state).flatMap((each) => each.selectors) }));
}

function changesGrant(input: Input): boolean {
  const configuresManager = ({ name, value }: Manifest): boolean =>
    (valueAt(value, ['spec', 'shturvalServiceConfigName']) ?? name) === MANAGER_SERVICE;
  if (SERVICE_KINDS.some((kind) => changed(kind, input).some(configuresManager))) return true;
  const before = { ...input, known: input.context ?? input.known };
  return (
    involvesAny(input.manifests.ofKind(CLUSTER_ROLE), input) || involvesAny(superseded(CLUSTER_ROLE, input), before)
  );
}

/**
 * The request's profiles, then those of the context that match one of its Secrets. `followsSharedParts` adds those
 * that depend on its roles, on its values for the cluster manager, or on its default profile.
 */
export function profilesConcerned(input: Input, followsSharedParts: boolean): Manifest[] {
  const sent = input.manifests.ofKind(PROFILE);
  if (!input.context) return [...sent];
  const secretLabels = changed(SECRET, input).map(labelsOf);
  if (secretLabels.length === 0 && !followsSharedParts) return [...sent];
  const sentSet = new Set(sent);
  const candidates = contextProfiles(input).filter(({ profile }) => !sentSet.has(profile));
  if (candidates.length === 0) return [...sent];

  const hasNewDefaults = followsSharedParts && changed(PROFILE, input).some(isDefaultProfile);
  const hasNewGrant = followsSharedParts && changesGrant(input);
  const isTouched = ({ side, selector }: SideSelector): boolean =>
    (side === 'platform' && hasNewGrant) ||
    (!!selector && secretLabels.some((labels) => matchesSelector(selector, labels, input.budget)));
  const touched = candidates.filter(({ selectors }) => hasNewDefaults || selectors.some(isTouched));
  return sent.concat(touched.map(({ profile }) => profile));
}
