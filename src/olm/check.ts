// OLM's kinds in a repository check: what the API server stores, and OLM then fails.

import { z } from 'zod';
import { quietly } from '../core/findings.js';
import type { Manifest } from '../core/manifest.js';
import type { Input, RequestState } from '../core/operation.js';
import { defineRules } from '../core/rule.js';
import { quote } from '../core/words.js';
import { isObject } from '../kube/json.js';
import { nameFix, readFields, reportInvalid } from '../manifests/index.js';
import { csvChecker } from './install/csv-faults.js';
import { checkConfigAlone, checkDeployments } from './install/deployments.js';
import { checkMadeObjects } from './install/made-objects.js';
import { OperatorGroups } from './install/operator-groups.js';
import { CATALOG_SOURCE, CSV, OPERATOR_GROUP, SUBSCRIPTION } from './kinds.js';
import { type Csv, isCopy, readCsv, stepsFor } from './operators/csv.js';
import {
  checkContainerResources,
  checkLimitRanges,
  checkSubscriptionResources,
  droppedFields,
  reportOverride,
  reportUnusedSelector,
} from './operators/findings.js';
import { type Installation, installationMaker } from './operators/installations.js';
import { subscriptionFinder } from './operators/matching.js';
import { withoutCopies } from './operators/selection.js';
import { readSubscription, type Subscription } from './operators/subscription.js';
import { expectedOf, isBundle } from './wanted/expected.js';
import { WantedResources } from './wanted/matching.js';

export const OLM_KINDS = [CSV, SUBSCRIPTION, OPERATOR_GROUP, CATALOG_SOURCE];

export const checkRules = defineRules({
  'subscription-approval-unknown': {
    severity: 'warning',
    title: 'installPlanApproval is neither Automatic nor Manual',
    description: 'The API server takes any text here, and OLM upgrades by itself unless it is exactly "Manual".',
    remedy: 'Write Manual or Automatic, with a capital letter.',
    basis: 'observed',
    fix: 'mixed',
  },
});

// Other routes do without these fields. Their types are checked where the Subscription is read.
const present = z.unknown().refine((value) => value !== undefined && value !== null, 'is required');
const requiredSchema = z.object({ name: present, source: present, sourceNamespace: present });

function reportUnknownApproval({ root }: Manifest, { findings }: RequestState): void {
  const at = root.at('spec', 'installPlanApproval');
  if (typeof at.value !== 'string' || ['', 'Automatic', 'Manual'].includes(at.value)) return;
  const message = `installPlanApproval is ${quote(at.value)}, which OLM reads as Automatic.`;
  findings.add(checkRules['subscription-approval-unknown'], {
    message,
    at,
    fix: () => nameFix(at, ['Automatic', 'Manual']),
  });
}

function checkSubscription(manifest: Manifest, state: RequestState): Subscription | undefined {
  const subscription = readSubscription(manifest, state);
  const spec = manifest.root.at('spec');
  if (isObject(spec.value)) readFields(spec, requiredSchema, state);
  reportUnknownApproval(manifest, state);
  if (!subscription) return undefined;
  reportUnusedSelector(subscription, state);
  checkSubscriptionResources(subscription, state);
  return subscription;
}

/** With one container and a complete block, the override is the recommended fix and no trap. */
function isHarmless({ resources }: Subscription, csv: Csv | undefined, { budget }: RequestState): boolean {
  if (!resources || !csv) return !resources;
  budget.charge(stepsFor(csv.containers));
  return csv.containers.filter(({ init }) => !init).length === 1 && droppedFields(csv, resources).length === 0;
}

/** A bundle that an OperatorResources names is tried on its LimitRanges when it is held to that. */
function checkExpectedPods(installation: Installation, wanted: WantedResources, input: Input): void {
  const { manifest, namespace, limitRanges } = installation;
  if (limitRanges.length === 0 || (isBundle(installation) && wanted.naming(manifest, namespace).length > 0)) return;
  const expected = expectedOf(installation, undefined, input);
  if (expected) checkLimitRanges(expected, input, installation);
}

function checkCatalogSource({ root }: Manifest, state: RequestState): void {
  const spec = root.at('spec');
  const type = spec.at('sourceType').value;
  if (type === 'grpc') {
    if (!spec.at('image').value && !spec.at('address').value)
      reportInvalid(spec.at('image'), 'is required, unless address is set', state);
  } else if (type === 'configmap' || type === 'internal') {
    if (!spec.at('configMap').value) reportInvalid(spec.at('configMap'), 'is required for this sourceType', state);
  } else {
    reportInvalid(spec.at('sourceType'), 'must be grpc, configmap or internal', state);
  }
}

export function* checkOperators(input: Input): Generator<{ manifest: Manifest }> {
  const { manifests, known, budget } = input;
  if (manifests.ofKinds(OLM_KINDS).length === 0) return;

  const subscriptions = new Map(manifests.ofKind(SUBSCRIPTION).map((each) => [each, checkSubscription(each, input)]));
  const [findSubscriptions, installationOf] = [subscriptionFinder(input, undefined), installationMaker(input)];
  const [groups, checkCsv] = [new OperatorGroups(input), csvChecker(input)];
  const wanted = new WantedResources(quietly(input));
  const csvsBySubscription = new Map<Manifest, Csv>();
  const applied = new Set<Manifest | undefined>();

  // A CSV of the site context is read too, when the request has its Subscription or its OperatorGroup.
  const sent = new Set(withoutCopies(manifests.ofKind(CSV), input));
  for (const manifest of known.ofKind(CSV).filter((each) => !isCopy(each))) {
    budget.charge(5);
    const fitting = findSubscriptions(manifest).subscriptions;
    const [isSent, hasSubscription] = [sent.has(manifest), fitting.some((each) => subscriptions.has(each))];
    if (!isSent && !hasSubscription && !groups.isSentFor(manifest.namespace)) continue;
    const csv = readCsv(manifest, isSent ? input : quietly(input));
    if (!csv) continue;
    for (const each of fitting) csvsBySubscription.set(each, csv);
    const subscription = fitting[0] && (subscriptions.get(fitting[0]) ?? readSubscription(fitting[0], quietly(input)));
    const installation = installationOf(csv, subscription);
    applied.add(subscription?.manifest);
    if (isSent) {
      checkCsv(csv);
      checkMadeObjects(csv, input);
      checkContainerResources(installation, input);
    }
    if (isSent || (hasSubscription && subscription?.resources)) checkExpectedPods(installation, wanted, input);
    if (isSent || hasSubscription) checkDeployments(installation, isSent, input);
    if (isSent || groups.isSentFor(installation.namespace)) groups.checkOperator(installation);
  }

  for (const [manifest, subscription] of subscriptions) {
    if (!subscription) continue;
    const csv = csvsBySubscription.get(manifest);
    if (!applied.has(manifest)) checkConfigAlone(subscription, input);
    if (!isHarmless(subscription, csv, input)) reportOverride(subscription, csv, input);
  }
  for (const group of manifests.ofKind(OPERATOR_GROUP)) groups.checkGroup(group);
  for (const source of manifests.ofKind(CATALOG_SOURCE)) checkCatalogSource(source, input);
  for (const manifest of [...sent, ...manifests.ofKinds([SUBSCRIPTION, OPERATOR_GROUP, CATALOG_SOURCE])])
    yield { manifest };
}
