// Jobs and CronJobs.

import { dnsLabelFault, dnsSubdomainFault } from '../names.js';
import { isTimeZone } from '../time-zones.js';
import type { Update } from './changes.js';
import type { Fields } from './fields.js';
import { validateFailurePolicy, validateSuccessPolicy } from './job-policies.js';
import { validateLabelSelector } from './labels.js';
import { nameOf } from './metadata.js';
import { validateTemplate } from './pod/spec.js';
import { scheduleFault } from './schedule.js';
import { atMost, domainPathFault, oneOf } from './texts.js';
import { checkTemplateMatches } from './workloads.js';

const COUNTS = [
  ...['parallelism', 'completions', 'activeDeadlineSeconds', 'backoffLimit', 'ttlSecondsAfterFinished'],
  ...['backoffLimitPerIndex', 'maxFailedIndexes'],
];
const ONLY_WHEN_INDEXED = ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'];
const MAX_INDEXED = 100_000;
const MAX_LABEL_LENGTH = 63;
/** A CronJob's Jobs are named after it, with 11 characters more. */
const MAX_CRON_JOB_NAME = 52;
const SCHEDULING_FIELDS = ['nodeSelector', 'affinity', 'tolerations', 'schedulingGates'];

const modeFault = oneOf('NonIndexed', 'Indexed');
const replacementFault = oneOf('TerminatingOrFailed', 'Failed');
const concurrencyFault = oneOf('Allow', 'Forbid', 'Replace');
const managerFault = atMost(MAX_LABEL_LENGTH, domainPathFault);
export const cronJobNameFault = atMost(MAX_CRON_JOB_NAME, dnsSubdomainFault);

/** A Job that sets neither count runs once. A CronJob's template does not get that default. */
function completionsOf(spec: Fields, isTemplate: boolean): number | undefined {
  return spec.number('completions') ?? (isTemplate || spec.has('parallelism') ? undefined : 1);
}

function validateIndexed(spec: Fields, completions: number | undefined): void {
  if ((spec.number('parallelism') ?? 0) > MAX_INDEXED) spec.invalid('parallelism', `must be at most ${MAX_INDEXED}`);
  if (completions === undefined) {
    spec.required('completions', 'is required when completionMode is Indexed');
    return;
  }
  if ((spec.number('maxFailedIndexes') ?? 0) > Math.min(Math.max(completions, 0), MAX_INDEXED)) {
    spec.invalid('maxFailedIndexes', `must not be more than completions, or than ${MAX_INDEXED}`);
  }
  if (spec.has('maxFailedIndexes') && !spec.has('backoffLimitPerIndex')) {
    spec.required('backoffLimitPerIndex', 'is required beside maxFailedIndexes');
  }
  if (completions > MAX_INDEXED && spec.has('backoffLimitPerIndex')) {
    spec.requireRange('maxFailedIndexes', 0, MAX_INDEXED / 10);
  }
  const policy = spec.child('successPolicy');
  if (policy) validateSuccessPolicy(policy, completions);
}

function validateJobSpec(spec: Fields, isTemplate: boolean): void {
  for (const key of COUNTS) spec.range(key, 0);
  spec.checkIfSet('managedBy', managerFault);
  spec.checkIfSet('completionMode', modeFault);
  spec.checkIfSet('podReplacementPolicy', replacementFault);
  if (spec.text('completionMode') === 'Indexed') validateIndexed(spec, completionsOf(spec, isTemplate));
  else for (const key of ONLY_WHEN_INDEXED) if (spec.has(key)) spec.forbidden(key, 'needs completionMode: Indexed');
  const pod = validateTemplate(spec.struct('template'));
  const restart = pod.text('restartPolicy') || 'Always';
  if (restart === 'Always') pod.invalid('restartPolicy', 'must be "OnFailure" or "Never" in a Job');
  const policy = spec.child('podFailurePolicy');
  if (!policy) return;
  validateFailurePolicy(policy, spec, pod);
  if (restart === 'OnFailure') pod.invalid('restartPolicy', 'must be "Never" when there is a podFailurePolicy');
  if (spec.text('podReplacementPolicy') === 'TerminatingOrFailed') {
    spec.invalid('podReplacementPolicy', 'must be "Failed" when there is a podFailurePolicy');
  }
}

/** The server labels the pods with the Job's name and uid, and selects by the uid. */
function validateGeneratedSelector(job: Fields, spec: Fields): void {
  const name = nameOf(job);
  if (name.length > MAX_LABEL_LENGTH) {
    job.struct('metadata').invalid('name', `must be at most ${MAX_LABEL_LENGTH} characters, as it becomes a label`);
  }
  const labels = spec.struct('template').struct('metadata').struct('labels');
  const wanted = spec.struct('selector').struct('matchLabels');
  for (const prefix of ['', 'batch.kubernetes.io/']) {
    const [nameKey, uidKey] = [`${prefix}job-name`, `${prefix}controller-uid`];
    if (labels.has(nameKey) && labels.text(nameKey) !== name) labels.invalid(nameKey, "must be the Job's name");
    if (labels.has(uidKey)) labels.forbidden(uidKey, 'is set by the server, unless manualSelector is true');
  }
  if (wanted.keys().some((key) => !key.endsWith('job-name') || wanted.text(key) !== name)) {
    spec.forbidden('selector', 'is set by the server, unless manualSelector is true');
  }
}

/** Each pod of an indexed Job has the host name <job>-<index>. */
function validateHostNames(job: Fields, completions: number): void {
  const name = nameOf(job);
  if (name === '' || completions < 1 || !dnsLabelFault(`${name}-${completions - 1}`)) return;
  job.struct('metadata').invalid('name', 'must have no dots, and at most 63 characters once the index is added');
}

export function validateJob(job: Fields, isNew: boolean): void {
  const spec = job.struct('spec');
  validateJobSpec(spec, false);
  validateLabelSelector(spec.child('selector'));
  if (spec.filled('manualSelector')) {
    const selector = spec.requireChild('selector');
    if (selector) checkTemplateMatches(selector, spec.struct('template'));
  } else if (isNew) validateGeneratedSelector(job, spec);
  if (spec.text('completionMode') === 'Indexed') validateHostNames(job, completionsOf(spec, false) ?? 0);
}

export function validateCronJob(cronJob: Fields): void {
  const spec = cronJob.struct('spec');
  spec.require('schedule', scheduleFault);
  spec.checkIfSet('timeZone', (zone) =>
    isTimeZone(zone, spec.meter) ? undefined : 'must be a time zone of the IANA database, such as Europe/Berlin or UTC',
  );
  spec.check('concurrencyPolicy', concurrencyFault);
  for (const key of ['startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit']) {
    spec.range(key, 0);
  }
  const job = spec.struct('jobTemplate').struct('spec');
  validateJobSpec(job, true);
  if (job.has('selector')) job.forbidden('selector', 'must not be set in a CronJob');
  if (job.filled('manualSelector')) job.forbidden('manualSelector', 'must not be true in a CronJob');
}

export function validateJobUpdate(update: Update): void {
  const spec = update.at('spec');
  const { now, old } = spec;
  spec.keep('selector', 'completionMode', 'podFailurePolicy', 'backoffLimitPerIndex', 'managedBy', 'successPolicy');
  if (old.filled('manualSelector')) spec.keep('manualSelector');
  const completions = completionsOf(now, false);
  if (completions !== completionsOf(old, false) && (now.has('completions') || !update.isPartial)) {
    if (now.text('completionMode') !== 'Indexed') now.immutable('completions');
    else if (completions !== (now.number('parallelism') ?? 1)) {
      now.immutable('completions', 'can only be changed together with parallelism, to the same number');
    }
  }
  // A Job that has been suspended from the start may still be told where to run.
  const hasNotStarted = old.filled('suspend') && !update.old.struct('status').has('startTime');
  if (!hasNotStarted) spec.keep('template');
  else {
    const template = spec.at('template');
    template.at('metadata').keepAllBut('labels', 'annotations');
    template.at('spec').keepAllBut(...SCHEDULING_FIELDS);
    template.at('spec').at('affinity').keepAllBut('nodeAffinity');
  }
}
