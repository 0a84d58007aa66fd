// The rules that the API server of Kubernetes 1.34 has in code rather than in a schema. They take an object as it
// was written, and allow for the defaults that the server fills in first. Types are left to the schema check.

import type { FieldError } from '../field-errors.js';
import type { Json, JsonObject, Key } from '../json.js';
import { builtInKind } from '../kinds.js';
import type { Meter } from '../meter.js';
import { dnsSubdomainFault, labelKeyFault, pathSegmentFault } from '../names.js';
import { Update } from './changes.js';
import { Fields } from './fields.js';
import { rulesOf } from './kinds.js';
import { domainFinalizerFault, isStored, validateMetadata, validateMetadataFields } from './metadata.js';
import { validatePlacement } from './pod/placement.js';
import { validateResources } from './resources.js';

/** The groups whose kinds refuse a finalizer with no domain. The others only warn of it. */
const STRICT_FINALIZERS = [
  '',
  'apps',
  'autoscaling',
  'batch',
  'discovery.k8s.io',
  'networking.k8s.io',
  'rbac.authorization.k8s.io',
  'scheduling.k8s.io',
  'storage.k8s.io',
];

export interface ObjectType {
  readonly group: string;
  readonly kind: string;
  /** Built-in kinds need not say. */
  readonly namespaced?: boolean;
  /** The object that this one replaces. */
  readonly old?: JsonObject;
}

/** For an object of any kind. Of a kind with no rules here, such as a custom one, it checks the metadata. */
export function validateObject(
  object: JsonObject,
  { group, kind, namespaced, old }: ObjectType,
  meter: Meter,
): FieldError[] {
  const rules = rulesOf(group, kind);
  return Fields.validate(object, [], meter, (now) => {
    validateMetadata(now, {
      nameFault: rules?.name ?? dnsSubdomainFault,
      needsNoName: rules?.needsNoName,
      namespaced: namespaced ?? builtInKind(group, kind)?.namespaced ?? true,
      finalizerFault: rules && STRICT_FINALIZERS.includes(group) ? domainFinalizerFault : labelKeyFault,
    });
    const before = old && now.reading(old);
    rules?.validate?.(now, !before && !isStored(now), before);
    if (before) rules?.update?.(new Update(now, before, isStored(before) && !isStored(now)));
  });
}

/** Whether more than the metadata of that kind is checked. */
export function hasOwnRules(group: string, kind: string): boolean {
  return rulesOf(group, kind)?.validate !== undefined;
}

/** For an object inside a custom resource, which needs no name. */
export function validateEmbeddedMetadata(metadata: Json | undefined, path: readonly Key[], meter: Meter): FieldError[] {
  return Fields.validate(metadata, path, meter, (fields) => {
    fields.check('name', pathSegmentFault);
    validateMetadataFields(fields, { namespaced: true, finalizerFault: labelKeyFault });
  });
}

/** `nodeSelector`, `affinity`, `tolerations` and `topologySpreadConstraints`, wherever they stand. */
export function validatePodPlacement(spec: JsonObject, meter: Meter): FieldError[] {
  return Fields.validate(spec, [], meter, validatePlacement);
}

export function validateContainerResources(resources: JsonObject, meter: Meter): FieldError[] {
  return Fields.validate(resources, [], meter, validateResources);
}

/** Why an object of that kind cannot have that name. */
export function objectNameFault(group: string, kind: string, name: string): string | undefined {
  return (rulesOf(group, kind)?.name ?? dnsSubdomainFault)(name);
}
