// Deployments and the other kinds that keep pods running.

import { dnsLabelFault } from '../names.js';
import { matchesSelector, readSelector } from '../selector.js';
import type { Update } from './changes.js';
import { validateClaimSpec } from './claims.js';
import type { Fields } from './fields.js';
import { isEmptySelector, validateLabelSelector } from './labels.js';
import { validateTemplate } from './pod/spec.js';
import { checkCountOrPercent, oneOf } from './texts.js';

const DEFAULT_DEADLINE_SECONDS = 600;
const MISMATCH = 'must match the selector, or the workload could not find its pods';

const deploymentStrategyFault = oneOf('RollingUpdate', 'Recreate');
const updateStrategyFault = oneOf('RollingUpdate', 'OnDelete');
const managementFault = oneOf('OrderedReady', 'Parallel');
const retentionFault = oneOf('Retain', 'Delete');

function hasLabels(labels: Fields, wanted: Fields): boolean {
  return wanted.keys().every((key) => Object.hasOwn(labels.value, key) && labels.text(key) === wanted.text(key));
}

/** A selector must pick the pods that its own template makes. One with faults of its own is not tried. */
export function checkTemplateMatches(selector: Fields, template: Fields): void {
  const labels = template.struct('metadata').struct('labels');
  let matches = hasLabels(labels, selector.struct('matchLabels'));
  if (matches && selector.filled('matchExpressions')) {
    const requirements = readSelector(selector.value).selector;
    matches = !requirements || matchesSelector(requirements, labels.value, selector.meter);
  }
  if (!matches) labels.forbidden([], MISMATCH);
}

function validateLastingPods(template: Fields, claimed?: readonly string[]): void {
  const spec = validateTemplate(template, claimed);
  const policy = spec.text('restartPolicy');
  if (policy === 'OnFailure' || policy === 'Never') spec.invalid('restartPolicy', 'must be "Always" in this workload');
  if (spec.has('activeDeadlineSeconds')) spec.forbidden('activeDeadlineSeconds', 'must not be set in this workload');
}

function validateWorkload(spec: Fields, claimed?: readonly string[]): void {
  spec.range('replicas', 0);
  spec.range('minReadySeconds', 0);
  const template = spec.struct('template');
  validateLastingPods(template, claimed);
  const selector = spec.requireChild('selector');
  if (!selector) return;
  validateLabelSelector(selector);
  if (isEmptySelector(selector)) selector.required([], 'must have matchLabels or matchExpressions');
  checkTemplateMatches(selector, template);
}

export function validateDeployment(deployment: Fields): void {
  const spec = deployment.struct('spec');
  validateWorkload(spec);
  spec.range('revisionHistoryLimit', 0);
  const deadline = spec.number('progressDeadlineSeconds') ?? DEFAULT_DEADLINE_SECONDS;
  if (deadline <= Math.max(0, spec.number('minReadySeconds') ?? 0)) {
    spec.invalid('progressDeadlineSeconds', 'must be more than minReadySeconds; it is 600 unless set');
  }
  const strategy = spec.child('strategy');
  const type = strategy?.check('type', deploymentStrategyFault);
  const rolling = strategy?.child('rollingUpdate');
  if (!rolling) return;
  if (type === 'Recreate') rolling.forbidden([], 'must not be set when the type is Recreate');
  const unavailable = checkCountOrPercent(rolling, 'maxUnavailable', 100);
  if (checkCountOrPercent(rolling, 'maxSurge') === 0 && unavailable === 0) {
    rolling.invalid('maxUnavailable', 'must not be 0 when maxSurge is 0');
  }
}

export function validateReplicaSet(replicaSet: Fields): void {
  validateWorkload(replicaSet.struct('spec'));
}

export function validateDaemonSet(daemonSet: Fields): void {
  const spec = daemonSet.struct('spec');
  validateWorkload(spec);
  spec.range('revisionHistoryLimit', 0);
  const strategy = spec.struct('updateStrategy');
  const rolling = strategy.child('rollingUpdate');
  if (strategy.check('type', updateStrategyFault) === 'OnDelete' || !rolling) return;
  const unavailable = rolling.has('maxUnavailable') ? checkCountOrPercent(rolling, 'maxUnavailable', 100) : 1;
  const surge = rolling.has('maxSurge') ? checkCountOrPercent(rolling, 'maxSurge', 100) : 0;
  if (unavailable === 0 && surge === 0) rolling.invalid('maxUnavailable', 'must not be 0 when maxSurge is 0');
  if (unavailable && surge) rolling.invalid('maxSurge', 'needs maxUnavailable to be 0; that is 1 unless set');
}

export function validateStatefulSet(statefulSet: Fields, isNew: boolean): void {
  const spec = statefulSet.struct('spec');
  const claims = spec.items('volumeClaimTemplates');
  validateWorkload(
    spec,
    claims.map((claim) => claim.struct('metadata').require('name', dnsLabelFault)),
  );
  // Older servers took any text and any claim here, and what they stored stays valid.
  if (isNew) {
    spec.check('serviceName', dnsLabelFault);
    for (const claim of claims) validateClaimSpec(claim.struct('spec'));
  }
  spec.check('podManagementPolicy', managementFault);
  spec.child('ordinals')?.range('start', 0);
  const retention = spec.child('persistentVolumeClaimRetentionPolicy');
  retention?.check('whenDeleted', retentionFault);
  retention?.check('whenScaled', retentionFault);
  const strategy = spec.struct('updateStrategy');
  const rolling = strategy.child('rollingUpdate');
  rolling?.range('partition', 0);
  if (strategy.check('type', updateStrategyFault) === 'OnDelete') {
    rolling?.forbidden([], 'must not be set when the type is OnDelete');
  }
}

export function validateReplicationController(controller: Fields): void {
  const spec = controller.struct('spec');
  spec.range('replicas', 0);
  spec.range('minReadySeconds', 0);
  const template = spec.requireChild('template');
  if (!template) return;
  validateLastingPods(template);
  // The selector defaults to the template's labels.
  const [selector, labels] = [spec.struct('selector'), template.struct('metadata').struct('labels')];
  if (selector.keys().length + labels.keys().length === 0) spec.required('selector');
  if (!hasLabels(labels, selector)) labels.forbidden([], MISMATCH);
}

export function validateSelectorUpdate(update: Update): void {
  update.at('spec').keep('selector');
}

export function validateStatefulSetUpdate(update: Update): void {
  const spec = update.at('spec');
  spec.keep('selector', 'serviceName', 'podManagementPolicy');
  const key = 'volumeClaimTemplates';
  if (spec.now.list(key).length !== spec.old.list(key).length) spec.now.immutable(key);
  else for (const claim of spec.items(key)) claim.keep('metadata', 'spec');
}
