// Pods, and the templates that workloads make them from.

import type { Json } from '../../json.js';
import { dnsLabelFault, dnsSubdomainFault, labelKeyFault } from '../../names.js';
import type { Update } from '../changes.js';
import type { Fields } from '../fields.js';
import { validateAnnotations, validateLabels } from '../labels.js';
import { containerResourceFault, isHugePages, millisOf, validateAmounts, validateResources } from '../resources.js';
import { INT32_MAX, oneOf } from '../texts.js';
import { validatePodAnnotations } from './annotations.js';
import { validateContainers } from './containers.js';
import { validateDns } from './dns.js';
import { tolerationKey, validatePlacement } from './placement.js';
import { validatePodSecurity } from './security.js';
import { validateVolumes } from './volumes.js';

const CLAIM_SOURCES = ['resourceClaimName', 'resourceClaimTemplateName'];
const NO_CLAIMS: ReadonlySet<Json> = new Set();

const restartPolicyFault = oneOf('Always', 'OnFailure', 'Never');
export const preemptionFault = oneOf('PreemptLowerPriority', 'Never');

function podResourceFault(name: string): string | undefined {
  const isKnown = name === 'cpu' || name === 'memory' || isHugePages(name);
  return isKnown ? undefined : 'must be cpu, memory or hugepages-<size>';
}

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

function requestOf(container: Fields, name: string, isTemplate: boolean): bigint {
  const resources = container.struct('resources');
  const request = millisOf(resources.child('requests'), name);
  return request ?? (isTemplate ? undefined : millisOf(resources.child('limits'), name)) ?? 0n;
}

/** The most that the containers ask for at one time. Sidecars stay up beside all that start after them. */
function peakRequest(spec: Fields, name: string, isTemplate: boolean): bigint {
  let running = 0n;
  let peak = 0n;
  for (const container of spec.items('initContainers')) {
    const withThis = running + requestOf(container, name, isTemplate);
    if (container.has('restartPolicy')) running = withThis;
    if (withThis > peak) peak = withThis;
  }
  for (const container of spec.items('containers')) running += requestOf(container, name, isTemplate);
  return running > peak ? running : peak;
}

/** Amounts for the whole pod must cover those of its containers. */
function validatePodResources(resources: Fields, spec: Fields, isTemplate: boolean): void {
  if (resources.filled('claims')) resources.forbidden('claims', 'can only be set in a container');
  validateResources(resources, undefined, podResourceFault);
  const [requests, limits] = [resources.struct('requests'), resources.struct('limits')];
  for (const name of new Set([...requests.keys(), ...limits.keys()])) {
    // A Pod's request defaults to that of its containers, and so meets the limit.
    const bound = isTemplate || requests.has(name) ? requests : limits;
    const amount = millisOf(bound, name);
    if (amount !== undefined && amount >= 0n && amount < peakRequest(spec, name, isTemplate)) {
      bound.invalid(name, 'must be at least what the containers request together');
    }
    const limit = millisOf(limits, name);
    if (limit === undefined) continue;
    for (const container of spec.items('containers')) {
      const own = container.struct('resources').struct('limits');
      if ((millisOf(own, name) ?? limit) > limit) own.invalid(name, "must not be above the pod's limit");
    }
  }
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
  if (spec.filled('ephemeralContainers')) spec.forbidden('ephemeralContainers', 'can only be added to a running pod');
  if (spec.filled('nodeName') && spec.filled('schedulingGates')) {
    spec.forbidden('nodeName', 'must not be set together with schedulingGates');
  }
}

/** A Pod's requests default to its limits, so they only count where both versions state them. */
function keepContainer(container: Update): void {
  container.keepAllBut('image', 'resources', 'imagePullPolicy', 'restartPolicy');
  container.keepText('restartPolicy', '');
  if (container.now.filled('imagePullPolicy')) container.keep('imagePullPolicy');
  const resources = container.at('resources');
  resources.keep('limits', 'claims');
  const requests = resources.at('requests');
  for (const name of new Set([...requests.now.keys(), ...(container.isPartial ? [] : requests.old.keys())])) {
    if (requestOf(container.now, name, false) !== requestOf(container.old, name, false)) requests.now.immutable(name);
  }
}

export function validatePodUpdate(update: Update): void {
  const spec = update.at('spec');
  const { now, old } = spec;
  // A pod that waits at a gate may still be told where to run.
  const placement = old.filled('schedulingGates') ? ['nodeSelector', 'affinity'] : [];
  spec.keepAllBut(
    'containers',
    'initContainers',
    'resources',
    'activeDeadlineSeconds',
    'tolerations',
    'schedulingGates',
    ...placement,
  );
  spec.at('resources').keep('limits');
  for (const key of ['containers', 'initContainers']) {
    if (now.list(key).length === old.list(key).length) spec.items(key).forEach(keepContainer);
    else if (!update.isPartial) now.immutable(key, 'cannot gain or lose containers once the pod exists');
  }
  const gates = new Set(old.items('schedulingGates').map((gate) => gate.text('name')));
  for (const gate of now.items('schedulingGates')) {
    if (!gates.has(gate.text('name'))) gate.immutable('name', 'cannot be added once the pod exists');
  }
  if (update.isPartial) return;
  if ((now.number('activeDeadlineSeconds') ?? Infinity) > (old.number('activeDeadlineSeconds') ?? Infinity)) {
    now.immutable('activeDeadlineSeconds', 'can only be lowered once it is set');
  }
  const tolerated = new Set(now.items('tolerations').map(tolerationKey));
  if (!old.items('tolerations').every((each) => tolerated.has(tolerationKey(each)))) {
    now.immutable('tolerations', 'can only be added to once the pod exists');
  }
}
