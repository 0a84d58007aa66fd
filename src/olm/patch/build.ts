// From the planned resources to the CSV's patch, its undo, the totals and the commands.

import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import type { PatchOperation } from '../../kube/json-patch.js';
import type { Meter } from '../../kube/meter.js';
import { toPointer } from '../../kube/pointer.js';
import type { Resources } from '../../kube/resources/block.js';
import {
  type AmountChange,
  changesBetween,
  type Edit,
  editsFor,
  operationOf,
  undoOf,
} from '../../kube/resources/edits.js';
import { resize } from '../../kube/resources/resize.js';
import { type Totals, totalsOf } from '../../kube/resources/totals.js';
import type { Override } from '../../resources/overrides.js';
import {
  type Cli,
  CSV_RESOURCE,
  patchCommand,
  podCheckCommand,
  REMOVE_OVERRIDE,
  recreateCommand,
  SUBSCRIPTION_RESOURCE,
} from '../commands.js';
import type { Container, Csv } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import { withDefaults } from '../operators/limit-ranges.js';
import type { ContainerPlan } from '../operators/plan.js';
import { effectiveResources, type Subscription } from '../operators/subscription.js';
import type { PatchResult } from './result.js';

export interface ChangedContainer {
  readonly container: Container;
  readonly changes: readonly AmountChange[];
  readonly edits: readonly Edit[];
}

export function changedContainers(plans: readonly ContainerPlan[]): ChangedContainer[] {
  return plans.flatMap(({ container, asked, resources }) => {
    const changes = asked ? changesBetween(container.declared, resources) : [];
    if (changes.length === 0) return [];
    const written = container.field.at('resources');
    return [{ container, changes, edits: editsFor(written.path(), written.value, changes) }];
  });
}

function nameTest({ field, name }: { field: Field; name: string }): PatchOperation {
  return { op: 'test', path: toPointer(field.at('name').path()), value: name };
}

/** A patch addresses containers by position, so both start by making sure of the names at those positions. */
function patchAndUndo(
  { deployments }: Csv,
  changed: readonly ChangedContainer[],
): { patch: PatchOperation[]; undo: PatchOperation[] } {
  const touched = new Set(changed.map(({ container }) => container.deploymentIndex));
  const named = [...deployments.filter((_, index) => touched.has(index)), ...changed.map(({ container }) => container)];
  const tests = named.map(nameTest);
  const edits = changed.flatMap((each) => each.edits);
  return { patch: [...tests, ...edits.map(operationOf)], undo: [...tests, ...edits.map(undoOf)] };
}

/** One changed value is about this long in `patch`, `undo`, `changes` and `commands` together. */
const REPLY_BYTES_PER_CHANGE = 400;

export interface PatchJob {
  readonly installation: Installation;
  readonly overrides: readonly Override[];
  readonly plans: readonly ContainerPlan[];
  readonly changed: readonly ChangedContainer[];
  readonly cli: Cli;
}

function totalsFor({ installation, overrides, plans }: PatchJob, meter: Meter): PatchResult['totals'] {
  const { deployments, subscription, limitRanges } = installation;
  const planned = new Map(plans.map(({ container, resources }) => [container, resources]));
  const totalsWith = (blockOf: (container: Container) => Resources): Totals =>
    totalsOf(deployments, meter, (container) => withDefaults(blockOf(container), limitRanges));
  const withOverride = (override: Resources | undefined): Totals =>
    totalsWith((each) => effectiveResources(each, override));
  const [only] = overrides;
  return {
    before: withOverride(subscription?.resources),
    after: totalsWith((container) => planned.get(container) ?? container.declared),
    viaSubscription: only && overrides.length === 1 ? withOverride(resize({}, only).resources) : null,
  };
}

function restoreOverride(subscription: Subscription | undefined): PatchOperation[] {
  const value = subscription?.resources && subscription.config.at('resources').value;
  return value ? [{ op: 'add', path: REMOVE_OVERRIDE.path, value }] : [];
}

/** The CSV comes first: without its override, the operator would restart on the CSV's old limits in between. */
function commandsFor({ installation, plans, cli }: PatchJob, patch: readonly PatchOperation[]): string[] {
  const { manifest, subscription, deployments, namespace, unready } = installation;
  const to = { cli, namespace };
  const commands = patch.length > 0 ? [patchCommand(to, CSV_RESOURCE, manifest.name, patch)] : [];
  if (subscription?.resources) {
    commands.push(patchCommand(to, SUBSCRIPTION_RESOURCE, subscription.manifest.name, [REMOVE_OVERRIDE]));
  }
  if (unready.length > 0) commands.push(recreateCommand(to, unready));
  const matched = new Set(plans.filter(({ asked }) => asked).map(({ container }) => container.deploymentIndex));
  const checks = deployments.filter((_, index) => matched.has(index)).map((each) => podCheckCommand(to, each));
  return [...commands, ...new Set(checks)];
}

export function patchResult(job: PatchJob, { budget }: RequestState): PatchResult {
  const { manifest, namespace = null, subscription } = job.installation;
  for (const { changes } of job.changed) budget.reserveReply(REPLY_BYTES_PER_CHANGE * changes.length);
  const { patch, undo } = patchAndUndo(job.installation, job.changed);
  const subscriptionPatch = subscription?.resources ? [REMOVE_OVERRIDE] : [];
  return {
    resource: manifest.resource,
    namespace,
    changed: patch.length + subscriptionPatch.length > 0,
    patch,
    undo,
    changes: job.changed.flatMap(({ container, changes }) =>
      changes.map(({ section, name, ...values }) => ({
        deployment: container.deployment,
        container: container.name,
        field: `${section}.${name}`,
        ...values,
      })),
    ),
    totals: totalsFor(job, budget),
    subscription: subscription?.manifest.resource ?? null,
    subscriptionPatch,
    subscriptionUndo: restoreOverride(subscription),
    commands: commandsFor(job, patch),
  };
}
