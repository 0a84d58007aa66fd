// Compares the containers of one CSV, Deployment or Pod with the overrides.
import type { RequestState } from '../../core/operation.js';
import { defineRules } from '../../core/rule.js';
import { quote } from '../../core/words.js';
import { countAmounts } from '../../kube/resources/block.js';
import type { Wanted } from '../../kube/resources/resize.js';
import { reportRefused } from '../../resources/findings.js';
import { type Override, wantedFor } from '../../resources/overrides.js';
import { isExtension } from '../extensions/read.js';
import { CSV, DEPLOYMENT, POD } from '../kinds.js';
import { type Container, describeContainer } from '../operators/csv.js';
import { effectiveResources } from '../operators/subscription.js';
import { type Causes, type Difference, differencesIn } from './causes.js';
import type { Cause, DriftResult } from './result.js';
import type { Workload } from './workloads.js';

export const driftRules = defineRules({
  'csv-drift': {
    severity: 'error',
    title: 'A container does not have the resources that you want',
    description: 'A CSV, a Deployment or a Pod differs from the overrides. An upgrade drops a patch without a word.',
    remedy: 'Send the CSV and the Subscription too, to learn the cause. /v1/csv/policy gives a fix that lasts.',
    basis: 'documented',
  },
  'csv-container-dropped': {
    severity: 'warning',
    title: 'A CSV lacks a container that its Pod or another version has',
    description: 'The new version has renamed or removed the container, or a webhook puts it into the Pod.',
    remedy: 'Look up the new names with /v1/csv/inspect, and aim the override at one of them.',
    basis: 'inferred',
  },
  'csv-deployment-edited': {
    severity: 'warning',
    title: 'A Deployment is right while its CSV is not',
    description:
      'OLM makes the Deployment from the CSV and the Subscription, and usually undoes whatever differs from them.',
    remedy: 'Change the CSV instead, with /v1/csv/patch or /v1/csv/policy.',
    basis: 'documented',
  },
});

const REPLY_BYTES_PER_DIFFERENCE = 60;

/** Of several causes in one manifest, the one that must be mended first comes first. */
const HINTS = new Map<Cause | null, string>([
  [
    'subscription-override',
    "The Subscription's spec.config.resources beats the CSV. /v1/csv/patch shows how to move it.",
  ],
  ['csv-not-patched', 'The CSV lacks the value. Patch it again, or get a fix that lasts from /v1/csv/policy.'],
  ['not-rolled-out', 'What it is made from is right. Wait for the rollout, or find out why it is stuck.'],
]);

const EXTENSION_HINTS = new Map<Cause | null, string>([
  [
    'subscription-override',
    "This is the ClusterExtension's deploymentConfig. A policy from /v1/csv/policy would beat it.",
  ],
  [null, 'No policy has set the value. /v1/csv/policy writes one for the Deployments of a ClusterExtension.'],
]);

const UNREADY_HINT =
  'OLM passes no change on while a pod is unready. If it stays so, delete the Deployment, and OLM makes it anew.';

export interface Comparison extends RequestState {
  readonly overrides: readonly Override[];
  readonly causes: Causes;
}

interface ContainerDrift {
  readonly container: Container;
  readonly asked: Wanted;
  readonly differences: readonly Difference[];
  readonly cause: Cause | null;
}

function hintFor(cause: Cause | null, { installation }: Workload): string | undefined {
  if (installation && isExtension(installation.manifest)) return EXTENSION_HINTS.get(cause) ?? HINTS.get(cause);
  if (cause === 'not-rolled-out' && installation?.unready.length) return UNREADY_HINT;
  const hint = HINTS.get(cause);
  if (!hint || !installation || installation.subscription) return hint;
  return `${hint} No usable Subscription was seen: send it too, if it sets resources.`;
}

/** A sidecar that a webhook put into a Pod is not the operator's, so only its exact name selects it. */
function isInjected(container: Container, { manifest, installation }: Workload, comparison: Comparison): boolean {
  if (manifest.kind !== POD.kind || !installation || comparison.causes.counterpart(container, installation))
    return false;
  return comparison.overrides.every((override) => override.container !== container.name);
}

function compareContainer(container: Container, workload: Workload, comparison: Comparison): ContainerDrift[] {
  const { manifest, installation } = workload;
  const asked = wantedFor(container, comparison.overrides, comparison.budget);
  if (!asked || isInjected(container, workload, comparison)) return [];
  const override = manifest.kind === CSV.kind ? installation?.subscription?.resources : undefined;
  const differences = differencesIn(effectiveResources(container, override), asked, manifest.kind === POD.kind);
  comparison.budget.reserveReply(REPLY_BYTES_PER_DIFFERENCE * differences.length);
  const cause = differences.length === 0 ? null : comparison.causes.of(container, asked, workload);
  return [{ container, asked, differences, cause }];
}

function reportDifferences(
  { container, differences, cause }: ContainerDrift,
  workload: Workload,
  state: RequestState,
): void {
  const { manifest } = workload;
  const owner = manifest.kind === CSV.kind ? describeContainer(container) : `container ${quote(container.name)}`;
  for (const { section, name, want, actual } of differences) {
    state.findings.add(driftRules['csv-drift'], {
      message:
        `In ${manifest.kind} ${quote(manifest.name)}, ${section}.${name} of ${owner} is ${actual ?? 'not set'}, ` +
        `and should be ${want ?? 'absent'}.`,
      hint: hintFor(cause, workload),
      at: container.field.at('resources', section, name),
    });
  }
}

function reportEditedDeployment(
  { container, asked, differences }: ContainerDrift,
  workload: Workload,
  comparison: Comparison,
): void {
  const { manifest, installation } = workload;
  if (
    manifest.kind !== DEPLOYMENT.kind ||
    !installation ||
    isExtension(installation.manifest) ||
    differences.length > 0
  )
    return;
  const cause = comparison.causes.inCsv(container, asked, installation);
  if (cause === null) return;
  comparison.findings.add(driftRules['csv-deployment-edited'], {
    message: `The ${describeContainer(container)} is right, but not in ${installation.manifest.name}. OLM usually undoes that.`,
    hint: hintFor(cause, workload),
    at: container.field.at('resources'),
  });
}

function reportDropped(
  { container }: ContainerDrift,
  { manifest, installation }: Workload,
  comparison: Comparison,
): void {
  if (manifest.kind !== POD.kind || !installation || comparison.causes.counterpart(container, installation)) return;
  comparison.findings.add(driftRules['csv-container-dropped'], {
    message: `Pod ${quote(manifest.name)} has a container ${quote(container.name)}, and ${installation.manifest.name} has not.`,
    at: container.field.at('name'),
  });
}

/** A CSV is stored with a request above its limit, and then never rolls out. */
function reportInvalidResources(
  { container }: ContainerDrift,
  { manifest, installation }: Workload,
  state: RequestState,
): void {
  if (manifest.kind !== CSV.kind) return;
  const subscription = installation?.subscription;
  const resources = effectiveResources(container, subscription?.resources);
  const holder = subscription && resources === subscription.resources ? subscription.config : container.field;
  state.budget.charge(countAmounts(resources));
  reportRefused(resources, describeContainer(container), holder.at('resources'), state);
}

/** Undefined for a manifest with no container that an override matches. */
export function compareWorkload(workload: Workload, comparison: Comparison): DriftResult | undefined {
  const drifts = workload.containers.flatMap((container) => compareContainer(container, workload, comparison));
  if (drifts.length === 0) return undefined;
  for (const drift of drifts) {
    reportDifferences(drift, workload, comparison);
    reportInvalidResources(drift, workload, comparison);
    reportEditedDeployment(drift, workload, comparison);
    reportDropped(drift, workload, comparison);
  }
  const differences = drifts.flatMap(({ container, differences }) =>
    differences.map(({ section, name, ...values }) => ({
      container: container.name,
      ...(workload.manifest.kind === CSV.kind && { deployment: container.deployment }),
      field: `${section}.${name}`,
      ...values,
    })),
  );
  const cause = [...HINTS.keys()].find((each) => drifts.some((drift) => drift.cause === each)) ?? null;
  return { resource: workload.manifest.resource, inSync: differences.length === 0, differences, cause };
}
