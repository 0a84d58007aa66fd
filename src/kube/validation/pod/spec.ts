// Pods, and the templates that workloads make them from.

import type { Json } from '../../json.js';
import { dnsLabelFault, dnsSubdomainFault, labelKeyFault } from '../../names.js';
import type { Fields } from '../fields.js';
import { validateAnnotations, validateLabels } from '../labels.js';
import { containerResourceFault, validateAmounts } from '../resources.js';
import { INT32_MAX, oneOf } from '../texts.js';
import { validatePodAnnotations } from './annotations.js';
import { validateContainers } from './containers.js';
import { validateDns } from './dns.js';
import { validateMergedKeys, validatePlacement } from './placement.js';
import { validatePodResources } from './pod-resources.js';
import { validatePodSecurity } from './security.js';
import { validateVolumes } from './volumes.js';

const CLAIM_SOURCES = ['resourceClaimName', 'resourceClaimTemplateName'];
const NO_CLAIMS: ReadonlySet<Json> = new Set();

const restartPolicyFault = oneOf('Always', 'OnFailure', 'Never');
export const preemptionFault = oneOf('PreemptLowerPriority', 'Never');

function validateResourceClaims(spec: Fields): ReadonlySet<Json> {
  if (!spec.has('resourceClaims')) return NO_CLAIMS;
  const names = new Set<Json>();
  for (const claim of spec.items('resourceClaims')) {
    claim.unique('name', names, claim.require('name', dnsLabelFault));
    const source = claim.exactlyOne(CLAIM_SOURCES);
    if (source) claim.checkIfSet(source, dnsSubdomainFault);
  }
  return names;
}

function validateScheduling(spec: Fields): void {
  validatePlacement(spec);
  spec.check('nodeName', dnsSubdomainFault);
  spec.check('priorityClassName', dnsSubdomainFault);
  spec.checkIfSet('runtimeClassName', dnsSubdomainFault);
  spec.checkIfSet('preemptionPolicy', preemptionFault);
  if (spec.has('overhead')) validateAmounts(spec.child('overhead'), containerResourceFault);
  if (!spec.has('schedulingGates')) return;
  const names = new Set<Json>();
  for (const gate of spec.items('schedulingGates')) gate.unique('name', names, gate.require('name', labelKeyFault));
}

function validatePodSpec(owner: Fields, isTemplate: boolean, claimed: readonly string[]): Fields {
  const spec = owner.struct('spec');
  const volumes = validateVolumes(spec, claimed);
  const containers = validateContainers({ spec, volumes, claims: validateResourceClaims(spec), isTemplate });
  validatePodSecurity(spec, containers);
  validateScheduling(spec);
  validateDns(spec);
  spec.check('restartPolicy', restartPolicyFault);
  spec.check(spec.filled('serviceAccountName') ? 'serviceAccountName' : 'serviceAccount', dnsSubdomainFault);
  spec.range('activeDeadlineSeconds', 1, INT32_MAX);
  for (const gate of spec.items('readinessGates')) gate.require('conditionType', labelKeyFault);
  const resources = spec.child('resources');
  if (resources) validatePodResources(resources, spec, isTemplate);
  const annotations = owner.child('metadata')?.child('annotations');
  if (annotations) validatePodAnnotations(annotations, spec, containers);
  return spec;
}

/** Gives the template's spec. `claimed` are the names of a StatefulSet's claim templates. */
export function validateTemplate(template: Fields, claimed: readonly string[] = []): Fields {
  const metadata = template.child('metadata');
  validateLabels(metadata?.child('labels'));
  validateAnnotations(metadata?.child('annotations'));
  const spec = validatePodSpec(template, true, claimed);
  if (spec.filled('ephemeralContainers')) spec.forbidden('ephemeralContainers', 'must not be set in a template');
  return spec;
}

export function validatePod(pod: Fields, isNew: boolean): void {
  const spec = validatePodSpec(pod, false, []);
  if (!isNew) return;
  validateMergedKeys(spec, pod.struct('metadata').struct('labels'));
  if (spec.filled('ephemeralContainers')) spec.forbidden('ephemeralContainers', 'can only be added to a running pod');
  if (spec.filled('nodeName') && spec.filled('schedulingGates')) {
    spec.forbidden('nodeName', 'must not be set together with schedulingGates');
  }
}
