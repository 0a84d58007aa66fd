// Findings on a container's resources, for every domain that sets them.
import { unsafeFix } from '../core/fix.js';
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { defineRules } from '../core/rule.js';
import type { Meter } from '../kube/meter.js';
import {
  type Amount,
  amountOf,
  amountsIn,
  isAbove,
  quantityOf,
  type Resources,
  SECTIONS,
  type Section,
} from '../kube/resources/block.js';
import { validateContainerResources } from '../kube/validation/index.js';
import { ABOVE_LIMIT } from '../kube/validation/resources.js';
import { limitFix } from '../manifests/index.js';

export const resourceRules = defineRules({
  'csv-limit-raised': {
    severity: 'warning',
    title: 'A limit was raised to the new request',
    description: 'Kubernetes refuses a request above its limit, so a limit that you did not name was raised.',
    remedy: 'Name the limit too, if the container needs room above its request.',
    basis: 'documented',
  },
  'csv-request-lowered': {
    severity: 'warning',
    title: 'A request was lowered to the new limit',
    description: 'Kubernetes refuses a request above its limit, so a request that you did not name was lowered.',
    remedy: 'Name the request too, if it should be lower still.',
    basis: 'observed',
  },
  'csv-resources-refused': {
    severity: 'error',
    title: 'Kubernetes would refuse these resources',
    description:
      'A request is above its limit, or huge pages or an extended resource break their stricter rules. ' +
      'The manifest is stored, but no Deployment can be made from it.',
    remedy: 'Correct the request or the limit that the finding points to.',
    basis: 'observed',
    fix: 'unsafe',
  },
  'csv-suspicious-quantity': {
    severity: 'warning',
    title: 'A quantity is valid but almost never meant',
    description: 'As memory, 400m is less than one byte. As CPU, 400 is four hundred cores.',
    remedy: 'Write memory as 400Mi and CPU as 400m.',
    basis: 'inferred',
    fix: 'unsafe',
  },
  'csv-shorthand-ignored': {
    severity: 'warning',
    title: 'The short form of an override was not used',
    description: 'The request has the option overrides, which wins over container, deployment, requests and limits.',
    remedy: 'Put every override into the list overrides.',
    basis: 'observed',
  },
});

export const ADJUSTMENT_RULES = {
  limits: resourceRules['csv-limit-raised'],
  requests: resourceRules['csv-request-lowered'],
};

const MOST_LIKELY_CORES = 64;
const LEAST_LIKELY_BYTES = '1Mi';

/** What the API server refuses in a pod's block. Each fault completes "requests.cpu is 2 and ...". */
export function resourceFaults(resources: Resources, meter: Meter): [section: Section, name: string, fault: string][] {
  const { requests = {}, limits = {} } = resources;
  return validateContainerResources({ requests, limits }, meter).map(({ path, detail }) => {
    const [section, name] = path as [Section, string];
    return [
      section,
      name,
      detail === ABOVE_LIMIT ? `so above its limit of ${amountOf(resources, 'limits', name)}` : detail,
    ];
  });
}

/** `owner` names the container. */
export function reportRefused(resources: Resources, owner: string, at: Field, state: RequestState): void {
  for (const [section, name, fault] of resourceFaults(resources, state.budget)) {
    state.findings.add(resourceRules['csv-resources-refused'], {
      message: `In ${owner}, ${section}.${name} is ${amountOf(resources, section, name)} and ${fault}.`,
      at: at.at(section, name),
      fix: () => (section === 'requests' ? limitFix(at, name) : undefined),
    });
  }
}

function likelyUnitMistake(name: string, amount: Amount): { meaning: string; unit: string } | undefined {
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
      const mistake = likelyUnitMistake(name, amount);
      if (!mistake) continue;
      const [, number] = /^([\d.]+)m?$/.exec(String(amount)) ?? [];
      const [field, to] = [at?.at(section, name), `${number}${mistake.unit}`];
      findings.add(resourceRules['csv-suspicious-quantity'], {
        message: `${section}.${name} is ${amount}, which ${mistake.meaning}.`,
        hint: number && `Did you mean ${to}?`,
        at: field,
        fix: () => (field && number ? unsafeFix(`Write ${to}`, { set: field, to }) : undefined),
      });
    }
  }
}
