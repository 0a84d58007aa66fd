import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { milliUnits } from '../../kube/quantity.js';
import { sharedRules } from '../rules.js';
import {
  type Amount,
  amountOf,
  amountsIn,
  isAbove,
  quantityOf,
  type Resources,
  SECTIONS,
  type Section,
} from './block.js';

const MOST_LIKELY_CORES = 64;
const LEAST_LIKELY_BYTES = '1Mi';

/** Only Kubernetes' own resources can be overcommitted, and of those not huge pages. */
function canOvercommit(name: string): boolean {
  return name.includes('/') ? name.includes('kubernetes.io/') : !name.startsWith('hugepages-');
}

function requestFault(name: string, request: Amount, limit: Amount | undefined): string | undefined {
  if (limit !== undefined && isAbove(request, limit)) return `so above its limit of ${limit}`;
  if (canOvercommit(name) || (limit !== undefined && !isAbove(limit, request))) return undefined;
  return 'needs an equal limit, since that resource cannot be overcommitted';
}

function* faultsIn(resources: Resources): Generator<[section: Section, name: string, fault: string | undefined]> {
  for (const [name, request] of amountsIn(resources, 'requests')) {
    yield ['requests', name, requestFault(name, request, amountOf(resources, 'limits', name))];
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

/** Reports what the API server refuses in a pod's block. `owner` names the container. */
export function reportRefused(resources: Resources, owner: string, at: Field, { findings }: RequestState): void {
  for (const [section, name, fault] of faultsIn(resources)) {
    if (fault === undefined) continue;
    findings.add(sharedRules['csv-resources-refused'], {
      message: `In ${owner}, ${section}.${name} is ${amountOf(resources, section, name)} and ${fault}.`,
      at: at.at(section, name),
    });
  }
}

function doubtAbout(name: string, amount: Amount): { meaning: string; unit: string } | undefined {
  if (name === 'cpu') {
    return isAbove(amount, MOST_LIKELY_CORES) ? { meaning: 'counts whole cores', unit: 'm' } : undefined;
  }
  if (name !== 'memory' && name !== 'ephemeral-storage') return undefined;
  if (String(amount).endsWith('m')) return { meaning: 'counts thousandths of a byte', unit: 'Mi' };
  const isTiny = quantityOf(amount).nanos > 0n && isAbove(LEAST_LIKELY_BYTES, amount);
  return isTiny && /\d$/.test(String(amount)) ? { meaning: 'counts single bytes', unit: 'Mi' } : undefined;
}

/** Warns of `memory: 400m` and `cpu: 400`. `at` is the block, when it stands in a manifest. */
export function reportSuspicious(resources: Resources, at: Field | undefined, { findings }: RequestState): void {
  for (const section of SECTIONS) {
    for (const [name, amount] of amountsIn(resources, section)) {
      const doubt = doubtAbout(name, amount);
      if (!doubt) continue;
      const [, number] = /^([\d.]+)m?$/.exec(String(amount)) ?? [];
      findings.add(sharedRules['csv-suspicious-quantity'], {
        message: `${section}.${name} is ${amount}, which ${doubt.meaning}.`,
        hint: number && `Did you mean ${number}${doubt.unit}?`,
        at: at?.at(section, name),
      });
    }
  }
}
