// A CSV together with its Subscription and its namespace: where every OLM route starts.

import type { Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { qualifiedName } from '../../core/view.js';
import { listOf, quote } from '../../core/words.js';
import { cached } from '../../kube/cached.js';
import { isObject } from '../../kube/json.js';
import type { Resources } from '../../kube/resources/block.js';
import { reportInvalid } from '../../manifests/index.js';
import { SUBSCRIPTION } from '../kinds.js';
import { sharedRules } from '../rules.js';
import { type Container, type Csv, type Deployment, isCopy, isFromCluster, placeOf, readCsv } from './csv.js';
import { reportUnusedSelector } from './findings.js';
import { type LimitRange, limitRangeFinder, stepsForRanges, withDefaults } from './limit-ranges.js';
import { type Match, subscriptionFinder } from './matching.js';
import { unreadyFinder } from './pods.js';
import { type Selection, selectCsvs, withoutCopies } from './selection.js';
import { effectiveResources, readSubscription, type Subscription } from './subscription.js';

export interface Installation extends Csv {
  readonly copied: boolean;
  readonly subscription: Subscription | undefined;
  /** Where the operator is installed, or where a copy lies. Undefined when nothing tells. */
  readonly namespace: string | undefined;
  readonly limitRanges: readonly LimitRange[];
  /** The deployments that OLM waits for, as far as the input shows. */
  readonly unready: readonly Deployment[];
}

/** What a container's pod gets: the CSV's block or the Subscription's, and the defaults of the namespace. */
export function podResources(container: Container, { subscription, limitRanges }: Installation): Resources {
  return withDefaults(effectiveResources(container, subscription?.resources), limitRanges);
}

/** The same operator with other blocks in its containers. */
export function withResources(installation: Installation, blockOf: (container: Container) => Resources): Installation {
  const deployments = installation.deployments.map((deployment) => ({
    ...deployment,
    containers: deployment.containers.map((each) => ({ ...each, declared: blockOf(each) })),
  }));
  return { ...installation, deployments, containers: deployments.flatMap((each) => each.containers) };
}

/** The installation with the blocks of a changed copy of its CSV. Findings on it stand at the lines of the original. */
export function withBlocksOf(changed: Csv, installation: Installation): Installation {
  const blocks = new Map(changed.containers.map((each) => [placeOf(each), each.declared]));
  return withResources(installation, (each) => blocks.get(placeOf(each)) ?? each.declared);
}

/** Commands need its name, so `generateName` will not do. */
function readNamedSubscription(manifest: Manifest, input: Input): Subscription | undefined {
  const subscription = readSubscription(manifest, input);
  if (!subscription || manifest.name !== '') return subscription;
  const at = manifest.root.at('metadata', 'name');
  reportInvalid(at, 'is required: send the Subscription as the cluster has it', input);
  return undefined;
}

/** The request's Subscriptions are read at once, with their findings. One from the context is read when needed. */
function subscriptionReader(input: Input): (manifest: Manifest) => Subscription | undefined {
  const read = new Map<Manifest, Subscription | undefined>();
  for (const manifest of input.manifests.ofKind(SUBSCRIPTION)) {
    const subscription = readNamedSubscription(manifest, input);
    if (subscription) reportUnusedSelector(subscription, input);
    read.set(manifest, subscription);
  }
  return (manifest) => {
    return cached(read, manifest, () => readNamedSubscription(manifest, input));
  };
}

function reportUncertainMatch(csv: Manifest, { subscriptions, assumed }: Match, { findings }: Input): void {
  const [first] = subscriptions;
  if (first && assumed) {
    findings.add(sharedRules['subscription-assumed'], {
      message: `Subscription ${quote(first.name)} is taken to belong to ${csv.name}, since the input has no other.`,
      at: first.root.at('spec', 'name'),
    });
  }
  if (subscriptions.length > 1) {
    findings.add(sharedRules['subscription-ambiguous'], {
      message: `The Subscriptions ${listOf(subscriptions.map(qualifiedName))} all fit ${csv.name}. The first was used.`,
      at: csv.root.at('metadata', 'name'),
    });
  }
}

function reportUnmatched(matched: ReadonlySet<Manifest>, { manifests, findings }: Input): void {
  for (const subscription of manifests.latest(SUBSCRIPTION)) {
    const at = subscription.root.at('spec', 'config');
    if (matched.has(subscription) || !isObject(at.value)) continue;
    const message = `Subscription ${quote(qualifiedName(subscription))} fits no CSV, so its config was not applied.`;
    findings.add(sharedRules['subscription-unmatched'], { message, at });
  }
}

function namespaceOf(csv: Manifest, subscription: Subscription | undefined, chosen?: string): string | undefined {
  if (isCopy(csv)) return csv.namespace;
  return chosen ?? (isFromCluster(csv) ? csv.namespace : undefined) ?? subscription?.manifest.namespace;
}

/** Gives a function that adds to a CSV what its namespace holds. */
export function installationMaker(
  input: Input,
  chosenNamespace?: string,
): (csv: Csv, subscription: Subscription | undefined) => Installation {
  const [findLimitRanges, findUnready] = [limitRangeFinder(input), unreadyFinder(input)];
  return (csv, subscription) => {
    const namespace = namespaceOf(csv.manifest, subscription, chosenNamespace);
    const copied = isCopy(csv.manifest);
    const limitRanges = copied ? [] : findLimitRanges(namespace);
    input.budget.charge(csv.containers.length * stepsForRanges(limitRanges));
    return { ...csv, copied, subscription, namespace, limitRanges, unready: findUnready(csv, namespace) };
  };
}

/** Reads the selected CSVs, in input order. One with errors is reported and left out. */
export function readInstallations(
  input: Input,
  selection: Selection,
  copies: 'keep' | 'skip' = 'skip',
): Installation[] {
  const selected = selectCsvs(input, selection.csv);
  const subscriptionOf = subscriptionReader(input);
  const findSubscription = subscriptionFinder(input, selection.namespace);
  const installationOf = installationMaker(input, selection.namespace);
  const matched = new Set<Manifest>();
  const installations: Installation[] = [];
  for (const manifest of copies === 'keep' ? selected : withoutCopies(selected, input)) {
    const match = findSubscription(manifest);
    for (const each of match.subscriptions) matched.add(each);
    const csv = readCsv(manifest, input);
    if (!csv) continue;
    reportUncertainMatch(manifest, match, input);
    const subscription = match.subscriptions[0] && subscriptionOf(match.subscriptions[0]);
    installations.push(installationOf(csv, subscription));
  }
  if (selection.csv === undefined && selected.length > 0) reportUnmatched(matched, input);
  return installations;
}
