// HorizontalPodAutoscalers and PodDisruptionBudgets.

import { dnsLabelFault } from '../names.js';
import type { Fields } from './fields.js';
import { validateLabelSelector } from './labels.js';
import { containerResourceFault, millisOf } from './resources.js';
import { checkCountOrPercent, oneOf, segmentFault } from './texts.js';

/** Each type of metric, and the field that describes it. */
const METRIC_FIELDS = new Map([
  ['Resource', 'resource'],
  ['ContainerResource', 'containerResource'],
  ['Pods', 'pods'],
  ['Object', 'object'],
  ['External', 'external'],
]);
const MAX_WINDOW_SECONDS = 3600;
const MAX_PERIOD_SECONDS = 1800;

const metricTypeFault = oneOf(...METRIC_FIELDS.keys());
const targetTypeFault = oneOf('Utilization', 'Value', 'AverageValue');
const selectPolicyFault = oneOf('Max', 'Min', 'Disabled');
const policyTypeFault = oneOf('Pods', 'Percent');
const evictionFault = oneOf('IfHealthyBudget', 'AlwaysAllow');

function validateReference(reference: Fields): void {
  reference.require('kind', segmentFault);
  reference.require('name', segmentFault);
  reference.check('apiVersion', (text) => (text.split('/').length > 2 ? 'must have at most one "/"' : undefined));
}

/** Older servers took such a target, and what they stored stays valid. */
function lacksGroup(target: Fields): boolean {
  return target.text('apiVersion').indexOf('/') < 1 && target.text('kind') !== 'ReplicationController';
}

function validateTarget(target: Fields, type: string): void {
  target.require('type', targetTypeFault);
  target.range('averageUtilization', 1);
  for (const key of ['value', 'averageValue']) {
    if (target.has(key) && (millisOf(target, key) ?? 1n) <= 0n) target.invalid(key, 'must be more than 0');
  }
  const other = type.endsWith('Resource') ? 'averageUtilization' : 'value';
  if (type === 'Pods') {
    if (!target.has('averageValue')) target.required('averageValue');
  } else if (!target.has(other) && !target.has('averageValue')) target.required(other, 'or averageValue is required');
  else if (type !== 'Object') target.atMostOne([other, 'averageValue']);
}

function validateMetric(metric: Fields): void {
  const type = metric.require('type', metricTypeFault);
  metric.atMostOne([...METRIC_FIELDS.values()]);
  const key = METRIC_FIELDS.get(type);
  const source = key && metric.requireChild(key);
  if (!source) return;
  validateTarget(source.struct('target'), type);
  if (type === 'Resource') source.require('name');
  else if (type === 'ContainerResource') {
    source.require('name', containerResourceFault);
    source.require('container', dnsLabelFault);
  } else source.struct('metric').require('name', segmentFault);
  if (type === 'Object') validateReference(source.struct('describedObject'));
}

function validateScalingRules(rules: Fields | undefined): void {
  if (!rules) return;
  rules.range('stabilizationWindowSeconds', 0, MAX_WINDOW_SECONDS);
  rules.checkIfSet('selectPolicy', selectPolicyFault);
  if (rules.has('policies')) rules.requireList('policies');
  for (const policy of rules.items('policies')) {
    policy.require('type', policyTypeFault);
    policy.requireRange('value', 1);
    policy.requireRange('periodSeconds', 1, MAX_PERIOD_SECONDS);
  }
}

export function validateAutoscaler(autoscaler: Fields, isNew: boolean, old?: Fields): void {
  const spec = autoscaler.struct('spec');
  const target = spec.struct('scaleTargetRef');
  validateReference(target);
  if (lacksGroup(target) && (old ? !lacksGroup(old.struct('spec').struct('scaleTargetRef')) : isNew)) {
    target.invalid('apiVersion', 'must name a group and a version, as in apps/v1');
  }
  const min = spec.range('minReplicas', 1) ?? 1;
  const max = spec.requireRange('maxReplicas', 1) ?? 0;
  if (max > 0 && max < min) spec.invalid('maxReplicas', 'must not be below minReplicas');
  spec.range('targetCPUUtilizationPercentage', 1);
  for (const metric of spec.items('metrics')) validateMetric(metric);
  validateScalingRules(spec.child('behavior')?.child('scaleUp'));
  validateScalingRules(spec.child('behavior')?.child('scaleDown'));
}

export function validateDisruptionBudget(budget: Fields): void {
  const spec = budget.struct('spec');
  spec.atMostOne(['minAvailable', 'maxUnavailable']);
  checkCountOrPercent(spec, 'minAvailable', 100);
  checkCountOrPercent(spec, 'maxUnavailable', 100);
  validateLabelSelector(spec.child('selector'));
  spec.checkIfSet('unhealthyPodEvictionPolicy', evictionFault);
}
