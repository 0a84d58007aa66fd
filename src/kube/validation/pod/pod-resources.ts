// Requests and limits for a pod as a whole.

import type { Fields } from '../fields.js';
import { isHugePages, millisOf, validateResources } from '../resources.js';

function podResourceFault(name: string): string | undefined {
  const isKnown = name === 'cpu' || name === 'memory' || isHugePages(name);
  return isKnown ? undefined : 'must be cpu, memory or hugepages-<size>';
}

/** In a Pod, but not in a template, a request defaults to its limit. */
export function requestOf(container: Fields, name: string, isTemplate: boolean): bigint {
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
export function validatePodResources(resources: Fields, spec: Fields, isTemplate: boolean): void {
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
