import type { RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { countAmounts } from '../../kube/resources/block.js';
import type { Wanted } from '../../kube/resources/resize.js';
import { reportRefused } from '../../resources/findings.js';
import { askedOf, type Override } from '../../resources/overrides.js';
import { CSV, DEPLOYMENT, POD } from '../kinds.js';
import { type Container, describeContainer } from '../operators/csv.js';
import { effectiveResources } from '../operators/subscription.js';
import type { Causes } from './causes.js';
import { type Difference, differencesIn } from './differences.js';
import { driftRules } from './rules.js';
import type { Cause, DriftResult } from './schema.js';
import type { Workload } from './workloads.js';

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

interface Inquiry extends RequestState {
  readonly overrides: readonly Override[];
  readonly causes: Causes;
}

interface Verdict {
  readonly container: Container;
  readonly asked: Wanted;
  readonly differences: readonly Difference[];
  readonly cause: Cause | null;
}

function hintFor(cause: Cause | null, { installation }: Workload): string | undefined {
  const hint = HINTS.get(cause);
  if (!hint || !installation || installation.subscription) return hint;
  return `${hint} No usable Subscription was seen: send it too, if it sets resources.`;
}

/** A sidecar that a webhook put into a Pod is not the operator's, so only its exact name selects it. */
function isInjected(container: Container, { manifest, installation }: Workload, inquiry: Inquiry): boolean {
  if (manifest.kind !== POD.kind || !installation || inquiry.causes.counterpart(container, installation)) return false;
  return inquiry.overrides.every((override) => override.container !== container.name);
}

function judgeContainer(container: Container, workload: Workload, inquiry: Inquiry): Verdict[] {
  const { manifest, installation } = workload;
  const asked = askedOf(container, inquiry.overrides, inquiry.budget);
  if (!asked || isInjected(container, workload, inquiry)) return [];
  const override = manifest.kind === CSV.kind ? installation?.subscription?.resources : undefined;
  const differences = differencesIn(effectiveResources(container, override), asked, manifest.kind === POD.kind);
  inquiry.budget.reserveReply(REPLY_BYTES_PER_DIFFERENCE * differences.length);
  const cause = differences.length === 0 ? null : inquiry.causes.of(container, asked, workload);
  return [{ container, asked, differences, cause }];
}

function reportDifferences({ container, differences, cause }: Verdict, workload: Workload, state: RequestState): void {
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

function reportHandEdit({ container, asked, differences }: Verdict, workload: Workload, inquiry: Inquiry): void {
  const { manifest, installation } = workload;
  if (manifest.kind !== DEPLOYMENT.kind || !installation || differences.length > 0) return;
  const cause = inquiry.causes.inCsv(container, asked, installation);
  if (cause === null) return;
  inquiry.findings.add(driftRules['csv-deployment-edited'], {
    message: `The ${describeContainer(container)} is right, but not in ${installation.manifest.name}. OLM will undo it.`,
    hint: hintFor(cause, workload),
    at: container.field.at('resources'),
  });
}

function reportDropped({ container }: Verdict, { manifest, installation }: Workload, inquiry: Inquiry): void {
  if (manifest.kind !== POD.kind || !installation || inquiry.causes.counterpart(container, installation)) return;
  inquiry.findings.add(driftRules['csv-container-dropped'], {
    message: `Pod ${quote(manifest.name)} has a container ${quote(container.name)}, and ${installation.manifest.name} has not.`,
    at: container.field.at('name'),
  });
}

/** A CSV is stored with a request above its limit, and then never rolls out. */
function reportUnusable({ container }: Verdict, { manifest, installation }: Workload, state: RequestState): void {
  if (manifest.kind !== CSV.kind) return;
  const subscription = installation?.subscription;
  const resources = effectiveResources(container, subscription?.resources);
  const holder = subscription && resources === subscription.resources ? subscription.config : container.field;
  state.budget.charge(countAmounts(resources));
  reportRefused(resources, describeContainer(container), holder.at('resources'), state);
}

/** Undefined for a manifest with no container that an override is aimed at. */
export function judgeWorkload(workload: Workload, inquiry: Inquiry): DriftResult | undefined {
  const verdicts = workload.containers.flatMap((container) => judgeContainer(container, workload, inquiry));
  if (verdicts.length === 0) return undefined;
  for (const verdict of verdicts) {
    reportDifferences(verdict, workload, inquiry);
    reportUnusable(verdict, workload, inquiry);
    reportHandEdit(verdict, workload, inquiry);
    reportDropped(verdict, workload, inquiry);
  }
  const differences = verdicts.flatMap(({ container, differences }) =>
    differences.map(({ section, name, ...values }) => ({
      container: container.name,
      field: `${section}.${name}`,
      ...values,
    })),
  );
  const cause = [...HINTS.keys()].find((each) => verdicts.some((verdict) => verdict.cause === each)) ?? null;
  return { resource: workload.manifest.resource, inSync: differences.length === 0, differences, cause };
}
