// Whether lower requests would do an operator harm.
import type { FindingSink } from '../../core/findings.js';
import type { RequestState } from '../../core/operation.js';
import { defineRules } from '../../core/rule.js';
import { amountOf, isAbove } from '../../kube/resources/block.js';
import { mergeWanted } from '../../kube/resources/resize.js';
import { ADJUSTMENT_RULES } from '../../resources/findings.js';
import { conflictIn, matchingOverrides, type Override } from '../../resources/overrides.js';
import type { Container } from '../operators/csv.js';
import { type Installation, podResources } from '../operators/installations.js';
import { type ContainerPlan, planResources } from '../operators/plan.js';
import { sharedRules } from '../rules.js';
import { loadOf, type Usage } from './usage.js';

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

export interface Observed {
  readonly installation: Installation;
  readonly usage: Usage;
  readonly oomKilled: ReadonlySet<Container>;
  readonly headroom: number;
  /** The overrides of the operator's own OperatorResources, which a suggestion extends. */
  readonly earlier: readonly Override[];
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

function contradictionIn(
  overrides: readonly Override[],
  { containers }: Installation,
  { budget }: RequestState,
): string | undefined {
  for (const container of containers) {
    const conflict = conflictIn(mergeWanted(matchingOverrides(container, overrides, budget)));
    if (conflict) return `With its OperatorResources, container "${container.name}" would get ${conflict.words}.`;
  }
  return undefined;
}

/** Tries the overrides as `/v1/csv/patch` would. Undefined when they would do harm, which is reported. */
export function tryOut(
  overrides: readonly Override[],
  observed: Observed,
  state: RequestState,
): ContainerPlan[] | undefined {
  const { installation } = observed;
  const found: Parameters<FindingSink['add']>[] = [];
  const plans = planResources(installation, overrides, {
    budget: state.budget,
    findings: { add: (...finding) => found.push(finding) },
  });
  const refusal =
    found.find(([rule]) => rule.severity === 'error' || rule === ADJUSTMENT_RULES.limits)?.[1].message ??
    contradictionIn([...observed.earlier, ...overrides], installation, state);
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
