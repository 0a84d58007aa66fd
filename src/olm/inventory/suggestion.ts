// Lower requests for one operator, and what they free.
import type { FindingSink } from '../../core/findings.js';
import type { RequestState } from '../../core/operation.js';
import { defineRules } from '../../core/rule.js';
import { formatQuantity, quantityFromMillis, quantityFromUnits } from '../../kube/quantity.js';
import { type Amount, amountOf, isAbove, type Resources } from '../../kube/resources/block.js';
import { totalsOf } from '../../kube/resources/totals.js';
import { ADJUSTMENT_RULES } from '../../resources/findings.js';
import type { Override } from '../../resources/overrides.js';
import type { Container } from '../operators/csv.js';
import { type Installation, podResources } from '../operators/installations.js';
import { withDefaults } from '../operators/limit-ranges.js';
import { type ContainerPlan, planResources } from '../operators/plan.js';
import { overridesFor } from '../policy/versions.js';
import { sharedRules } from '../rules.js';
import { type CpuAndMemory, MIB } from './result.js';
import { loadOf, rounded, roundUp, type Usage } from './usage.js';

export const inventoryRules = defineRules({
  'csv-few-samples': {
    severity: 'note',
    title: 'The suggestions rest on a few samples',
    description: 'PodMetrics shows one moment, and an operator needs most when it starts or has much to do.',
    remedy: 'Send samples from several times, a busy one among them, or raise the option headroom.',
    basis: 'inferred',
  },
  'csv-suggestion-withheld': {
    severity: 'note',
    title: 'An operator could reserve less, but not by lower requests alone',
    description: "Kubernetes would refuse the lower requests, or the CSV's own limit would return and be too small.",
    remedy: 'Write the OperatorResources yourself, with limits too, and try it with /v1/csv/patch.',
    basis: 'inferred',
  },
});

/** Requests are rounded up to `step`, and lowered only to free `worthwhile` or more in a pod. */
const RESOURCES = [
  { name: 'cpu', key: 'cpuMillis', step: 10, worthwhile: 50, write: (millis: number) => quantityFromMillis(millis) },
  {
    name: 'memory',
    key: 'memoryBytes',
    step: 16 * MIB,
    worthwhile: 64 * MIB,
    write: (bytes: number) => quantityFromUnits(bytes, 'BinarySI'),
  },
] as const;

export interface Observed {
  readonly installation: Installation;
  readonly usage: Usage;
  readonly oomKilled: ReadonlySet<Container>;
  readonly headroom: number;
}

export interface Suggestion {
  readonly overrides: readonly Override[];
  readonly reserved: CpuAndMemory;
}

export function reservedBy(
  { deployments }: Installation,
  blockOf: (container: Container) => Resources,
  { budget }: RequestState,
): CpuAndMemory {
  return rounded(loadOf(totalsOf(deployments, budget, blockOf).requests));
}

/** A missing request counts as its limit. */
function requestOf(resources: Resources, name: string): Amount | undefined {
  return amountOf(resources, 'requests', name) ?? amountOf(resources, 'limits', name);
}

function lowerRequests(
  container: Container,
  { installation, usage, oomKilled, headroom }: Observed,
): Map<string, string> {
  const peak = usage.containers.get(container);
  const lowered = new Map<string, string>();
  // An init container that a sample happened to catch reserves nothing once it has ended.
  if (!peak || (container.init && !container.restartable)) return lowered;
  const resources = podResources(container, installation);
  const ranges = installation.limitRanges.filter(({ type }) => type === 'Container');
  for (const { name, key, step, worthwhile, write } of RESOURCES) {
    if (name === 'memory' && oomKilled.has(container)) continue;
    const least = ranges.reduce((most, { min }) => Math.max(most, loadOf(min)[key]), step);
    const wanted = roundUp(Math.max(peak[key] * headroom, least), step);
    const request = loadOf({ [name]: requestOf(resources, name) })[key];
    if (Math.round(request - wanted) >= worthwhile) lowered.set(name, formatQuantity(write(wanted)));
  }
  return lowered;
}

/** A fix removes the Subscription's override, and carries its values only into the containers that it names. */
function keptRequests(container: Container, { subscription }: Installation): Map<string, string> {
  const override = container.init ? {} : (subscription?.resources ?? {});
  const requests = RESOURCES.map(({ name }) => [name, requestOf(override, name)] as const);
  const kept = requests.find(([, amount]) => amount !== undefined);
  return new Map(kept ? [[kept[0], String(kept[1])]] : []);
}

/** Without the Subscription's override, a limit that it hid comes back. */
function starves(
  { container, resources }: ContainerPlan,
  { installation, usage, oomKilled, headroom }: Observed,
): boolean {
  const limit = amountOf(resources, 'limits', 'memory');
  const now = amountOf(podResources(container, installation), 'limits', 'memory');
  if (limit === undefined || (now !== undefined && !isAbove(now, limit))) return false;
  const needed = headroom * (usage.containers.get(container)?.memoryBytes ?? 0);
  return oomKilled.has(container) || loadOf({ memory: limit }).memoryBytes < needed;
}

/** Tries the overrides as `/v1/csv/patch` would. Undefined when they would do harm, which is reported. */
function tryOut(overrides: readonly Override[], observed: Observed, state: RequestState): ContainerPlan[] | undefined {
  const { installation } = observed;
  const found: Parameters<FindingSink['add']>[] = [];
  const plans = planResources(installation, overrides, {
    budget: state.budget,
    findings: { add: (...finding) => found.push(finding) },
  });
  const refusal = found.find(([rule]) => rule.severity === 'error' || rule === ADJUSTMENT_RULES.limits)?.[1].message;
  const starved = plans?.find((plan) => starves(plan, observed))?.container.name;
  if (refusal === undefined && starved === undefined) {
    for (const finding of found) if (finding[0] === sharedRules['csv-limit-falls']) state.findings.add(...finding);
    return plans;
  }
  const reason =
    refusal ?? `Without the Subscription's override, container "${starved}" would get too small a memory limit.`;
  state.findings.add(inventoryRules['csv-suggestion-withheld'], {
    message: `${installation.manifest.name} gets no suggestion. ${reason}`,
    at: installation.manifest.root.at('metadata', 'name'),
  });
  return undefined;
}

/** Undefined when no request is worth lowering. */
export function suggest(observed: Observed, state: RequestState): Suggestion | undefined {
  const { installation } = observed;
  const lowered = installation.containers.map((container) => ({
    container,
    requests: lowerRequests(container, observed),
  }));
  if (lowered.every(({ requests }) => requests.size === 0)) return undefined;
  const wanted = lowered
    .map(({ container, requests }) => ({
      container,
      requests: requests.size > 0 ? requests : keptRequests(container, installation),
    }))
    .filter(({ requests }) => requests.size > 0)
    .map((each) => ({ ...each, limits: new Map() }));
  const overrides = overridesFor(wanted, installation, state.budget);
  const plans = tryOut(overrides, observed, state);
  if (!plans) return undefined;
  const planned = new Map(
    plans.map(({ container, resources }) => [container, withDefaults(resources, installation.limitRanges)]),
  );
  return { overrides, reserved: reservedBy(installation, (container) => planned.get(container) ?? {}, state) };
}
