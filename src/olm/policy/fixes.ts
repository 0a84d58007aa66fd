// From the versions of one operator to the manifests and steps of one engine.

import type { RequestState } from '../../core/operation.js';
import { countOf, listOf } from '../../core/words.js';
import type { Override } from '../../resources/overrides.js';
import { isExtension } from '../extensions/read.js';
import { extensionSteps } from '../extensions/steps.js';
import { warnOfBrokenConfig } from '../install/deployments.js';
import { reportOverride } from '../operators/findings.js';
import type { Installation } from '../operators/installations.js';
import { type ContainerPlan, noteSimplerSubscription, planResources, suitsSubscription } from '../operators/plan.js';
import type { Job } from '../wanted/jobs.js';
import { admissionPolicyAndBinding, mutatingPolicy } from './engines/cel-policies.js';
import { clusterPolicy } from './engines/cluster-policy.js';
import { cronJobManifests } from './engines/cron-job.js';
import { scriptFault } from './engines/script.js';
import { subscriptionWith } from './engines/subscription.js';
import { webhookFix } from './engines/webhook.js';
import { reportCaveats, reportUnknownNamespace, reportUnsuitable } from './findings.js';
import { groupsOf, MAX_GROUPS, MAX_VALUES } from './groups.js';
import { type Engine, minorOf, type PolicyOptions } from './options.js';
import type { Fix, Step } from './result.js';
import {
  admissionSteps,
  cronJobSteps,
  kyvernoSteps,
  type RunningOperator,
  runbookSteps,
  subscriptionSteps,
} from './steps.js';
import type { Target } from './target.js';
import { csvNamesOf } from './target.js';
import { installedOf, type Versions, withoutVersions } from './versions.js';

const PER_CONTAINER = 'Choose native, kyverno-cel, kyverno or cronjob, which act on single containers.';

const FOR_EXTENSIONS: readonly Engine[] = ['native', 'kyverno-cel', 'webhook'];

function policySteps(running: RunningOperator, target: Target, forCsv = admissionSteps): Step[] {
  return target.isExtension ? extensionSteps(running, target) : forCsv(running, target);
}

type Writer = (target: Target, running: RunningOperator, options: PolicyOptions) => Fix;

const WRITERS: Record<Exclude<Engine, 'subscription' | 'webhook'>, Writer> = {
  kyverno: (target, running) => ({ manifests: [clusterPolicy(target)], steps: kyvernoSteps(running, target) }),
  'kyverno-cel': (target, running) => ({
    manifests: [mutatingPolicy(target)],
    steps: policySteps(running, target, kyvernoSteps),
  }),
  native: (target, running, { kubernetesVersion }) => ({
    manifests: admissionPolicyAndBinding(target, minorOf(kubernetesVersion)),
    steps: policySteps(running, target),
  }),
  cronjob: (target, running, options) => ({
    manifests: cronJobManifests(target, options),
    steps: cronJobSteps(running, target),
  }),
  runbook: (target, running) => ({ manifests: [], steps: runbookSteps(running, target) }),
};

interface Planned {
  readonly csv: Installation;
  readonly plans: readonly ContainerPlan[];
}

/** The installed version comes first. One that lacks a container is reported and left out. */
function planVersions(versions: Versions, overrides: readonly Override[], state: RequestState): Planned[] {
  const installed = installedOf(versions);
  return [installed, ...versions.filter((each) => each !== installed)].flatMap((csv) => {
    const plans = planResources(csv, overrides, state);
    return plans ? [{ csv, plans }] : [];
  });
}

function runningOperatorOf({ csv, plans }: Planned, { cli }: PolicyOptions): RunningOperator {
  const reached = new Set(plans.filter(({ asked }) => asked).map(({ container }) => container.deploymentIndex));
  const deployments = csv.deployments.filter((_, index) => reached.has(index));
  return { to: { cli, namespace: csv.namespace }, subscription: csv.subscription, deployments, unready: csv.unready };
}

function whyNoSubscription({ plans }: Planned): string {
  const names = plans.filter(({ container }) => !container.init).map(({ container }) => container.name);
  if (names.length === 1) return 'a Subscription never reaches init containers';
  return `a Subscription gives the same resources to all ${countOf(names.length, 'container')} (${listOf(names)})`;
}

function subscriptionFix(
  current: Planned,
  all: readonly Planned[],
  options: PolicyOptions,
  state: RequestState,
): Fix | undefined {
  const { csv, plans } = current;
  const unsuited = all.filter((each) => !suitsSubscription(each.plans));
  for (const each of unsuited) reportUnsuitable(each.csv, whyNoSubscription(each), PER_CONTAINER, state);
  if (unsuited.length > 0) return undefined;
  const { subscription, namespace } = csv;
  if (!subscription) {
    const hint = 'Send the Subscription along with the CSV, as "oc get csv,sub -o yaml" gives them.';
    return reportUnsuitable(csv, 'the input has no usable Subscription for it', hint, state);
  }
  const block = plans.find(({ asked }) => asked)?.resources;
  if (!block || namespace === undefined) return undefined;
  return {
    manifests: [subscriptionWith(subscription, namespace, block)],
    steps: subscriptionSteps(runningOperatorOf(current, options), subscription, block),
  };
}

function targetOf(
  csv: Installation,
  versions: Versions,
  overrides: readonly Override[],
  state: RequestState,
): Target | undefined {
  const { operator, namespace, subscription } = csv;
  const groups = groupsOf(overrides, subscription?.resources ?? {}, state.budget);
  if (!groups) {
    const reason = `it takes at most ${MAX_GROUPS} groups of containers, with at most ${MAX_VALUES} values each`;
    return reportUnsuitable(csv, reason, 'Use fewer overrides, or patterns that do not overlap.', state);
  }
  const names = versions.map(({ manifest }) => manifest.name);
  return namespace === undefined
    ? undefined
    : { operator, namespace, isExtension: isExtension(csv.manifest), csvNames: csvNamesOf(operator, names), groups };
}

/** Undefined when there is none, which is reported. */
export function fixFor(
  versions: Versions,
  { overrides: given, wanted }: Job,
  options: PolicyOptions,
  state: RequestState,
): Fix | undefined {
  const { engine } = options;
  const isV1 = isExtension(versions[0].manifest);
  if (isV1 && !FOR_EXTENSIONS.includes(engine)) {
    const hint = `Choose ${listOf(FOR_EXTENSIONS, 'or')}, which act on its Deployments.`;
    return reportUnsuitable(versions[0], 'a ClusterExtension has no CSV and no Subscription', hint, state);
  }
  if (versions[0].namespace === undefined) reportUnknownNamespace(versions[0], state);
  const overrides = withoutVersions(given, versions, state);
  const planned = overrides ? planVersions(versions, overrides, state) : [];
  const [current] = planned;
  if (!overrides || !current) return undefined;
  warnOfBrokenConfig(current.csv, state);
  if (engine === 'subscription') return subscriptionFix(current, planned, options, state);

  const { csv, plans } = current;
  if (csv.subscription)
    reportOverride(csv.subscription, csv, state, 'It would beat the fix, so one of the steps removes it.');
  if (!isV1 && planned.every((each) => suitsSubscription(each.plans))) noteSimplerSubscription(csv, plans, state);
  const target = targetOf(csv, versions, overrides, state);
  if (!target) return undefined;
  const fault = engine === 'cronjob' || engine === 'runbook' ? scriptFault(target) : undefined;
  if (fault) return reportUnsuitable(csv, fault, 'Name both the request and the limit, or choose a policy.', state);
  reportCaveats(csv, options, state);
  const running = runningOperatorOf(current, options);
  if (engine !== 'webhook') return WRITERS[engine](target, running, options);
  const [, ...afterwards] = policySteps(running, target);
  return webhookFix({ csv, plans, overrides, wanted }, afterwards, state.budget);
}
