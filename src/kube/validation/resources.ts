// Requests and limits, and the names of the resources that they count.

import { childOf, type Json } from '../json.js';
import { dnsLabelFault, labelKeyFault } from '../names.js';
import { milliUnits, parseQuantity, wholeUnits } from '../quantity.js';
import type { Fault, Fields } from './fields.js';
import { checkKey } from './labels.js';

export const COMPUTE_RESOURCES = ['cpu', 'memory', 'ephemeral-storage'];
export const ABOVE_LIMIT = 'must not be above its limit';
const HUGE_PAGES = 'hugepages-';

/** Objects that a quota counts by their plain name. */
export const COUNTED_OBJECTS = [
  ...['pods', 'services', 'services.nodeports', 'services.loadbalancers', 'replicationcontrollers'],
  ...['resourcequotas', 'secrets', 'configmaps', 'persistentvolumeclaims'],
];

/** An amount in thousandths, rounded up as the server stores it. Undefined when it is absent or no quantity. */
export function millisOf(amounts: Fields | undefined, name: string): bigint | undefined {
  const value = childOf(amounts?.value, name);
  if (value === null) return 0n;
  const quantity = typeof value === 'string' || typeof value === 'number' ? parseQuantity(value) : undefined;
  return quantity && milliUnits(quantity);
}

/** A device or other resource that is not Kubernetes' own, such as nvidia.com/gpu. */
function isExtended(name: string): boolean {
  return name.includes('/') && !name.includes('kubernetes.io/');
}

export function isHugePages(name: string): boolean {
  return name.startsWith(HUGE_PAGES);
}

export function canOvercommit(name: string): boolean {
  return !isExtended(name) && !isHugePages(name);
}

export function containerResourceFault(name: string): string | undefined {
  if (COMPUTE_RESOURCES.includes(name)) return undefined;
  if (!name.includes('/') && !isHugePages(name)) {
    return 'must be cpu, memory, ephemeral-storage, hugepages-<size>, or a name with a domain, such as nvidia.com/gpu';
  }
  return isExtended(name) && name.startsWith('requests.') ? 'must not start with "requests."' : labelKeyFault(name);
}

/** Checks the names and amounts of a map such as `limits`, and gives the amounts. */
export function validateAmounts(amounts: Fields | undefined, nameFault: Fault): Map<string, bigint> {
  const found = new Map<string, bigint>();
  if (!amounts) return found;
  for (const name of amounts.keys()) {
    checkKey(amounts, name, nameFault);
    const millis = millisOf(amounts, name);
    if (millis === undefined) continue;
    found.set(name, millis);
    const isCount = COUNTED_OBJECTS.includes(name) || (isExtended(name) && !name.startsWith('requests.'));
    if (millis < 0n) amounts.invalid(name, 'must not be negative');
    else if (isCount && millis % 1000n !== 0n) amounts.invalid(name, 'must be a whole number');
  }
  return found;
}

function validateHugePages(amounts: Fields, found: Map<string, bigint>, hasCompute: boolean): void {
  for (const [name, millis] of found) {
    if (!isHugePages(name)) continue;
    const size = parseQuantity(name.slice(HUGE_PAGES.length));
    const isWhole = size && size.nanos > 0n && ((millis + 999n) / 1000n) % wholeUnits(size) === 0n;
    if (!isWhole) amounts.invalid(name, 'must be a whole number of pages');
    if (!hasCompute) amounts.invalid(name, 'needs a value for cpu or memory beside it');
  }
}

/** `claims` are the names of the pod's resource claims. Without them, any claim passes. */
export function validateResources(
  resources: Fields | undefined,
  claims?: ReadonlySet<Json>,
  nameFault: Fault = containerResourceFault,
): void {
  if (!resources) return;
  const [limitFields, requestFields] = [resources.struct('limits'), resources.struct('requests')];
  const limits = validateAmounts(limitFields, nameFault);
  const requests = validateAmounts(requestFields, nameFault);
  for (const [name, request] of requests) {
    const limit = limits.get(name);
    if (limit !== undefined && request > limit) requestFields.invalid(name, ABOVE_LIMIT);
    else if (request !== limit && !canOvercommit(name)) {
      requestFields.invalid(name, 'needs an equal limit, since that resource cannot be overcommitted');
    }
  }
  const hasCompute = limits.has('cpu') || limits.has('memory') || requests.has('cpu') || requests.has('memory');
  validateHugePages(limitFields, limits, hasCompute);
  if (resources.has('claims')) validateClaims(resources, claims);
}

function validateClaims(resources: Fields, known: ReadonlySet<Json> | undefined): void {
  const seen = new Set<Json>();
  const named = new Set<string>();
  for (const claim of resources.items('claims')) {
    const name = claim.require('name');
    const request = claim.check('request', dnsLabelFault);
    // A claim is used either whole, or request by request.
    const overlaps = request === '' ? named.has(name) : seen.has(`${name}/`);
    if (overlaps) claim.invalid('name', 'must be unique');
    else claim.unique('name', seen, `${name}/${request}`);
    named.add(name);
    if (name !== '' && known && !known.has(name)) claim.invalid('name', "must name one of the pod's resourceClaims");
  }
}
