// What Kubernetes takes in a container's `resources` block.
import { labelKeyFault } from '../names.js';
import { milliUnits } from '../quantity.js';
import { type Amount, amountOf, amountsIn, isAbove, quantityOf, type Resources, type Section } from './block.js';

export const STANDARD_NAMES = ['cpu', 'memory', 'ephemeral-storage'];

export function isResourceName(name: string): boolean {
  if (STANDARD_NAMES.includes(name)) return true;
  return (name.includes('/') || name.startsWith('hugepages-')) && labelKeyFault(name) === undefined;
}

/** Only Kubernetes' own resources can be overcommitted, and of those not huge pages. */
function canOvercommit(name: string): boolean {
  return name.includes('/') ? name.includes('kubernetes.io/') : !name.startsWith('hugepages-');
}

function requestFault(name: string, request: Amount, limit: Amount | undefined): string | undefined {
  if (limit !== undefined && isAbove(request, limit)) return `so above its limit of ${limit}`;
  if (canOvercommit(name) || (limit !== undefined && !isAbove(limit, request))) return undefined;
  return 'needs an equal limit, since that resource cannot be overcommitted';
}

/** What the API server refuses in a block of a pod. Each fault completes "requests.cpu is 2 and ...". */
export function* resourceFaults(resources: Resources): Generator<[section: Section, name: string, fault: string]> {
  for (const [name, request] of amountsIn(resources, 'requests')) {
    const fault = requestFault(name, request, amountOf(resources, 'limits', name));
    if (fault) yield ['requests', name, fault];
  }
  const all = { ...resources.requests, ...resources.limits };
  for (const [name, limit] of amountsIn(resources, 'limits')) {
    if (name.startsWith('hugepages-')) {
      if (!('cpu' in all || 'memory' in all)) yield ['limits', name, 'needs a value for cpu or memory beside it'];
    } else if (!canOvercommit(name) && milliUnits(quantityOf(limit)) % 1000n !== 0n) {
      yield ['limits', name, 'must be a whole number'];
    }
  }
}
