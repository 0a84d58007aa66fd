// The resources that each container of a CSV should have, once the Subscription's override is gone.

import type { Field } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import type { RequestState } from '../../core/operation.js';
import { listOf, quote } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import { amountOf, amountsIn, countAmounts, isAbove, type Resources } from '../../kube/resources/block.js';
import { type Adjustment, mergeWanted, resize, type Wanted, wantedFrom } from '../../kube/resources/resize.js';
import { ADJUSTMENT_RULES, reportRefused } from '../../resources/findings.js';
import { matchesContainer, type Override, type Target, wantedFor } from '../../resources/overrides.js';
import { sharedRules } from '../rules.js';
import { type Container, type Csv, describeContainer } from './csv.js';
import type { Installation } from './installations.js';
import { reportRefusedPods, type WrittenBlock } from './limit-ranges.js';
import { effectiveResources } from './subscription.js';

const STEPS_PER_CARRIED_VALUE = 4;

export interface ContainerPlan {
  readonly container: Container;
  /** What the caller asked of it. Undefined when no override matches it. */
  readonly asked: Wanted | undefined;
  /** Its whole new block in the CSV. */
  readonly resources: Resources;
  readonly adjustments: readonly Adjustment[];
}

/**
 * The caller's values on top of those carried over from the Subscription, with no request above a limit among them.
 * It does not depend on the CSV, so it holds for every version.
 */
export function withCarried(asked: Wanted, carried: Resources): { wanted: Wanted; adjustments: readonly Adjustment[] } {
  const { resources, adjustments } = resize(carried, asked);
  return { wanted: mergeWanted([wantedFrom(resources), asked]), adjustments };
}

function planContainer(
  container: Container,
  overrides: readonly Override[],
  override: Resources | undefined,
  meter: Meter,
): ContainerPlan {
  const asked = wantedFor(container, overrides, meter);
  if (!asked) return { container, asked, resources: container.declared, adjustments: [] };
  const carried = container.init ? {} : (override ?? {});
  meter.charge(STEPS_PER_CARRIED_VALUE * countAmounts(carried));
  const { wanted, adjustments: ofCarried } = withCarried(asked, carried);
  const { resources, adjustments } = resize(container.declared, wanted);
  return { container, asked, resources, adjustments: [...ofCarried, ...adjustments] };
}

function reportAdjustments({ container, adjustments }: ContainerPlan, { findings }: RequestState): void {
  const owner = describeContainer(container);
  for (const { section, name, from, to } of adjustments) {
    const message =
      section === 'limits'
        ? `The ${name} limit of ${owner} is raised from ${from} to ${to}, its new request.`
        : `The ${name} request of ${owner} is lowered from ${from} to ${to}, its new limit.`;
    findings.add(ADJUSTMENT_RULES[section], { message, at: container.field.at('resources', section, name) });
  }
}

function reportFallingLimits(plan: ContainerPlan, running: Resources, { findings }: RequestState): void {
  const { container, asked, resources } = plan;
  for (const [name, limit] of amountsIn(resources, 'limits')) {
    const now = amountOf(running, 'limits', name);
    if (asked?.limits.has(name) || (now !== undefined && !isAbove(now, limit))) continue;
    findings.add(sharedRules['csv-limit-falls'], {
      message:
        `The ${describeContainer(container)} gets a ${name} limit of ${limit}. ` +
        `Under the Subscription's override, it now runs with ${now ?? 'none'}.`,
      at: container.field.at('resources', 'limits', name),
    });
  }
}

/** A plan for every container, in the CSV's order, with its findings. Undefined when an override matches none. */
export function planResources(
  { manifest, containers, deployments, subscription, limitRanges }: Installation,
  overrides: readonly Override[],
  state: RequestState,
): ContainerPlan[] | undefined {
  const place = { name: manifest.name, at: manifest.root.at('spec', 'install', 'spec', 'deployments') };
  if (reportUnmatchedOverrides(overrides, containers, place, state)) return undefined;
  const override = subscription?.resources;
  const plans = containers.map((container) => {
    const plan = planContainer(container, overrides, override, state.budget);
    reportAdjustments(plan, state);
    reportFallingLimits(plan, effectiveResources(container, override), state);
    reportRefused(plan.resources, describeContainer(container), container.field.at('resources'), state);
    return plan;
  });
  const planned = new Map(plans.map(({ container, resources }) => [container, resources]));
  const blockOf = (each: Container): WrittenBlock => ({
    resources: planned.get(each) ?? each.declared,
    at: each.field.at('resources'),
  });
  for (const deployment of deployments) reportRefusedPods(deployment, limitRanges, blockOf, state);
  return plans;
}

/** The Subscription can do the job when it reaches one container, and that is the only one to change. */
export function suitsSubscription(plans: readonly ContainerPlan[]): boolean {
  const reached = plans.filter(({ container }) => !container.init);
  return reached.length === 1 && plans.every(({ container, asked }) => !container.init || !asked);
}

export function noteSimplerSubscription({ manifest }: Csv, plans: readonly ContainerPlan[], state: RequestState): void {
  if (!suitsSubscription(plans)) return;
  state.findings.add(sharedRules['csv-subscription-simpler'], {
    message: `${manifest.name} has one container, so its Subscription can set these resources and keep them on upgrades.`,
    at: plans[0]?.container.field.at('name'),
  });
}

/** Reports each override that matches none of the containers, and tells whether there was one. */
export function reportUnmatchedOverrides(
  overrides: readonly Override[],
  containers: readonly Target[],
  place: { readonly name: string; readonly at: Field | undefined },
  { findings, budget }: RequestState,
): boolean {
  const unmatched = overrides.filter(
    (override) => !containers.some((each) => matchesContainer(override, each, budget)),
  );
  if (unmatched.length === 0) return false;
  const names = [...new Set(containers.map(({ name }) => name))];
  const located = listOf([...new Set(containers.map(({ name, deployment }) => `${name} (in ${deployment})`))]);
  for (const { container, deployment } of unmatched) {
    budget.charge(10);
    const where = deployment === undefined ? '' : ` in a deployment ${quote(deployment)}`;
    findings.add(sharedRules['csv-container-not-found'], {
      message: `${place.name} has no container ${quote(container)}${where}. It has ${located || 'no containers'}.`,
      hint: didYouMean(container, names, budget),
      at: place.at,
    });
  }
  return true;
}
