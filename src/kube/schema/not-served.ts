// What can be said of an apiVersion and kind that have no schema.
import { type FieldError, required } from '../field-errors.js';
import { builtInKind, splitApiVersion } from '../kinds.js';
import type { Meter } from '../meter.js';
import { findNearest } from '../nearest.js';
import { KUBERNETES_VERSION, SERVED_KINDS, type ServedKind } from './built-in.js';
import type { Lookup } from './catalog.js';

const MAX_NAMED_VERSIONS = 5;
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

/** Many projects have a `Service` or a `Role` of their own, but the group of a CRD has a dot, and is no built-in one. */
function isWrongGroup(group: string, right: ServedKind): boolean {
  if (right.isCustom) return false;
  if (!group.includes('.') || SERVED_KINDS.some((each) => !each.isCustom && groupOf(each) === group)) return true;
  return !group.endsWith('.x-k8s.io') && findNearest(group, [groupOf(right)]) !== undefined;
}

export function explainUnknownKind(apiVersion: string, kind: string, meter: Meter): Lookup {
  meter.charge(SERVED_KINDS.length);
  const { group } = splitApiVersion(apiVersion);
  const namesakes = SERVED_KINDS.filter((each) => each.kind === kind);
  if (apiVersion === '' && namesakes.length > 0) return { error: required(['apiVersion']) };

  const served = namesakes.filter((each) => groupOf(each) === group).map((each) => each.apiVersion);
  if (served.length > 0 && !mayBeServed(apiVersion, kind, served))
    return { error: versionNotServed(apiVersion, kind, served) };
  if (served.length > 0 || builtInKind(group, kind)) return { reason: MAYBE_SERVED };

  const elsewhere = namesakes.filter((each) => isWrongGroup(group, each)).map((each) => each.apiVersion);
  if (elsewhere.length > 0) return { error: versionNotServed(apiVersion, kind, elsewhere) };
  if (kind === 'PodSecurityPolicy' && ['policy', 'extensions'].includes(group)) return { error: POD_SECURITY_POLICY };

  const neighbours = SERVED_KINDS.filter((each) => !each.isCustom && groupOf(each) === group).map((each) => each.kind);
  const meant = apiVersion === '' ? undefined : findNearest(kind, neighbours, meter);
  if (meant !== undefined) return { error: kindNotServed(kind, meant) };
  return { reason: neighbours.length > 0 && apiVersion !== '' ? MAYBE_SERVED : NO_SCHEMA };
}
