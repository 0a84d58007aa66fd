// CSVs and Subscriptions in a repository check.

import { z } from 'zod';
import { discardFindings } from '../core/findings.js';
import type { Manifest } from '../core/manifest.js';
import type { Input, RequestState } from '../core/operation.js';
import { defineRules } from '../core/rule.js';
import { quote } from '../core/words.js';
import { isObject } from '../kube/json.js';
import { readFields } from '../manifests/index.js';
import { CSV, SUBSCRIPTION } from './kinds.js';
import { type Csv, isCopy, readCsv, stepsFor } from './operators/csv.js';
import {
  checkContainerResources,
  checkSubscriptionResources,
  droppedFields,
  reportOverride,
  reportUnusedSelector,
} from './operators/findings.js';
import { installationMaker } from './operators/installations.js';
import { subscriptionFinder } from './operators/matching.js';
import { withoutCopies } from './operators/selection.js';
import { readSubscription, type Subscription } from './operators/subscription.js';

export const checkRules = defineRules({
  'subscription-approval-unknown': {
    severity: 'warning',
    title: 'installPlanApproval is neither Automatic nor Manual',
    description: 'The API server takes any text here, and OLM upgrades by itself unless it is exactly "Manual".',
    remedy: 'Write Manual or Automatic, with a capital letter.',
    basis: 'observed',
  },
});

// Other routes do without these fields. Their types are checked where the Subscription is read.
const present = z.unknown().refine((value) => value !== undefined && value !== null, 'is required');
const requiredSchema = z.object({ name: present, source: present, sourceNamespace: present });

function reportUnknownApproval({ root }: Manifest, { findings }: RequestState): void {
  const at = root.at('spec', 'installPlanApproval');
  if (typeof at.value !== 'string' || ['', 'Automatic', 'Manual'].includes(at.value)) return;
  const message = `installPlanApproval is ${quote(at.value)}, which OLM reads as Automatic.`;
  findings.add(checkRules['subscription-approval-unknown'], { message, at });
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

export function* checkOperators(input: Input): Generator<{ manifest: Manifest }> {
  const { manifests, known, budget } = input;
  const [sentCsvs, sentSubscriptions] = [manifests.ofKind(CSV), manifests.ofKind(SUBSCRIPTION)];
  if (sentCsvs.length + sentSubscriptions.length === 0) return;
  const quietly = { budget, findings: discardFindings };
  const subscriptions = new Map(sentSubscriptions.map((each) => [each, checkSubscription(each, input)]));
  const findSubscriptions = subscriptionFinder(input, undefined);
  const installationOf = installationMaker(input);
  const csvsBySubscription = new Map<Manifest, Csv>();

  const sent = new Set(withoutCopies(sentCsvs, input));
  for (const manifest of known.ofKind(CSV).filter((each) => !isCopy(each))) {
    budget.charge(5);
    const fitting = findSubscriptions(manifest).subscriptions;
    if (!sent.has(manifest) && !fitting.some((each) => subscriptions.has(each))) continue;
    const csv = readCsv(manifest, sent.has(manifest) ? input : quietly);
    if (!csv) continue;
    for (const each of fitting) csvsBySubscription.set(each, csv);
    const subscription = fitting[0] && (subscriptions.get(fitting[0]) ?? readSubscription(fitting[0], quietly));
    if (sent.has(manifest)) checkContainerResources(installationOf(csv, subscription), input);
  }

  for (const [manifest, subscription] of subscriptions) {
    const csv = csvsBySubscription.get(manifest);
    if (subscription && !isHarmless(subscription, csv, input)) reportOverride(subscription, csv, input);
  }
  for (const manifest of [...sent, ...sentSubscriptions]) yield { manifest };
}
