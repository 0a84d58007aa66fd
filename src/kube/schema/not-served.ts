// What can be said of an apiVersion and kind that have no schema.
import { type FieldError, required } from '../field-errors.js';
import { builtInKind, splitApiVersion } from '../kinds.js';
import type { Meter } from '../meter.js';
import { findNearest } from '../nearest.js';
import { KUBERNETES_VERSION, SERVED_KINDS, type ServedKind } from './built-in.js';
import type { Lookup } from './catalog.js';

const MAX_NAMED_VERSIONS = 5;
const STEPS_PER_NAMESAKE = 10;
const GO_KINDS = SERVED_KINDS.filter(({ isCustom }) => !isCustom);
const VERSION = /^v([1-9]\d*)((?:alpha|beta)[1-9]\d*)?$/;

/** Older versions of stable kinds that a cluster still serves when its administrator switches them on. */
const SWITCHED_OFF = new Map([
  ['networking.k8s.io/v1beta1', ['IPAddress', 'ServiceCIDR']],
  ['resource.k8s.io/v1beta1', ['DeviceClass', 'ResourceClaim', 'ResourceClaimTemplate', 'ResourceSlice']],
  ['resource.k8s.io/v1beta2', ['DeviceClass', 'ResourceClaim', 'ResourceClaimTemplate', 'ResourceSlice']],
  ['storage.k8s.io/v1alpha1', ['VolumeAttributesClass']],
  ['storage.k8s.io/v1beta1', ['VolumeAttributesClass']],
]);

const NO_SCHEMA = 'Lotse has no schema for this kind. Send its CRD, or the OpenAPI document of its group.';
const MAYBE_SERVED =
  `Kubernetes ${KUBERNETES_VERSION} does not serve this API by default, but a newer one or a feature gate may. ` +
  "To check it, send the cluster's OpenAPI document with its schema.";

export function versionNotServed(apiVersion: string, kind: string, served: readonly string[]): FieldError {
  // A stable version replaces its own alpha and beta.
  const successor = served.find((each) => apiVersion.startsWith(each)) ?? served[0];
  const choices = served.slice(0, MAX_NAMED_VERSIONS).join(' or ');
  return {
    rule: 'api-not-served',
    path: ['apiVersion'],
    detail: `is not served for ${kind}${successor ? `: use ${choices}` : ', nor is any other'}`,
    value: apiVersion,
    remedy: successor === undefined ? undefined : { replaceWith: successor },
  };
}

function kindNotServed(kind: string, meant: string): FieldError {
  return {
    rule: 'api-not-served',
    path: ['kind'],
    detail: `is not served in this group: use ${meant}`,
    value: kind,
    remedy: { replaceWith: meant },
  };
}

const POD_SECURITY_POLICY: FieldError = {
  rule: 'api-not-served',
  path: ['kind'],
  detail: 'is PodSecurityPolicy, which was removed in Kubernetes 1.25',
  hint: 'Use Pod Security admission, which labels on the namespace control.',
};

function groupOf({ apiVersion }: ServedKind): string {
  return splitApiVersion(apiVersion).group;
}

function majorOf(apiVersion: string): number {
  return Number(VERSION.exec(splitApiVersion(apiVersion).version)?.[1] ?? 0);
}

function mayBeServed(apiVersion: string, kind: string, served: readonly string[]): boolean {
  // The one removed version whose number is above that of its successor.
  if (apiVersion === 'batch/v2alpha1') return false;
  return SWITCHED_OFF.get(apiVersion)?.includes(kind) || served.every((each) => majorOf(each) < majorOf(apiVersion));
}

/** As in `apps.k8s.io` or `rbac.k8s.io`: the right group, with parts left out or Kubernetes' own domain added. */
function isMadeUpFrom(group: string, right: string): boolean {
  const parts = [...right.split('.'), 'core', 'k8s', 'kubernetes', 'io'];
  return group.split('.', parts.length + 1).every((part) => parts.includes(part));
}

/**
 * Many projects have a `Service` or a `Role` of their own, but the group of a CRD has a dot, and is no built-in one.
 * The groups of two CRDs may differ by one letter, so a custom kind is wrong only in an API of Kubernetes itself, or
 * when the version is left out.
 */
function isWrongGroup(apiVersion: string, right: ServedKind): boolean {
  const [group, rightGroup] = [splitApiVersion(apiVersion).group, groupOf(right)];
  if (right.isCustom) return apiVersion === rightGroup || GO_KINDS.some((each) => each.apiVersion === apiVersion);
  if (!group.includes('.') || GO_KINDS.some((each) => groupOf(each) === group)) return true;
  if (group.endsWith('.x-k8s.io')) return false;
  return isMadeUpFrom(group, rightGroup) || findNearest(group, [rightGroup]) !== undefined;
}

/** `defined` are the kinds of the CRDs at hand that have this name, in any letter case. */
export function explainUnknownKind(
  apiVersion: string,
  kind: string,
  meter: Meter,
  defined: readonly ServedKind[] = [],
): Lookup {
  meter.charge(SERVED_KINDS.length + defined.length * STEPS_PER_NAMESAKE);
  const { group } = splitApiVersion(apiVersion);
  const known = SERVED_KINDS.filter((each) => each.kind === kind);
  if (apiVersion === '') {
    // Flux has a Kustomization, and kustomize's own needs no apiVersion.
    const isKnown = known.length > 0 || (kind !== 'Kustomization' && defined.some((each) => each.kind === kind));
    return isKnown ? { error: required(['apiVersion']) } : { reason: NO_SCHEMA };
  }

  const served = known.filter((each) => groupOf(each) === group).map((each) => each.apiVersion);
  if (served.length > 0 && !mayBeServed(apiVersion, kind, served))
    return { error: versionNotServed(apiVersion, kind, served) };
  if (served.length > 0 || builtInKind(group, kind)) return { reason: MAYBE_SERVED };

  const lowerCase = kind.toLowerCase();
  const namesakes = SERVED_KINDS.filter((each) => each.kind.toLowerCase() === lowerCase).concat(defined);
  const inGroup = namesakes.find((each) => groupOf(each) === group);
  if (inGroup) return { error: kindNotServed(kind, inGroup.kind) };

  const elsewhere = namesakes.filter((each) => isWrongGroup(apiVersion, each));
  const versions = [...new Set(elsewhere.map((each) => each.apiVersion))];
  if (elsewhere[0]) return { error: versionNotServed(apiVersion, elsewhere[0].kind, versions) };
  if (kind === 'PodSecurityPolicy' && ['policy', 'extensions'].includes(group)) return { error: POD_SECURITY_POLICY };

  const neighbours = GO_KINDS.filter((each) => groupOf(each) === group).map((each) => each.kind);
  const meant = findNearest(kind, neighbours, meter);
  if (meant !== undefined) return { error: kindNotServed(kind, meant) };
  return { reason: neighbours.length > 0 ? MAYBE_SERVED : NO_SCHEMA };
}
