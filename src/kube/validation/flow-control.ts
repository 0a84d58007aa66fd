// FlowSchemas and PriorityLevelConfigurations, which operators ship to get their share of the API server.

import { dnsLabelFault, dnsSubdomainFault } from '../names.js';
import type { Fault, Fields } from './fields.js';
import { oneOf } from './texts.js';

const MAX_PRECEDENCE = 10_000;
const DEFAULT_QUEUES = 64;
const DEFAULT_HAND_SIZE = 8;
/** A hand of queues is dealt from one hash, of which this many bits can be used. */
const MAX_HASH_BITS = 60;

/** Each kind of subject, and the field that names it. */
const SUBJECT_FIELDS = new Map([
  ['User', 'user'],
  ['Group', 'group'],
  ['ServiceAccount', 'serviceAccount'],
]);

const subjectKindFault = oneOf(...SUBJECT_FIELDS.keys());
const distinguisherFault = oneOf('ByUser', 'ByNamespace');
const verbFault = oneOf(...'get list create update delete deletecollection patch watch proxy'.split(' '));
const levelTypeFault = oneOf('Limited', 'Exempt');
const responseFault = oneOf('Queue', 'Reject');

function orWildcard(fault: Fault): Fault {
  return (text) => (text === '*' ? undefined : fault(text));
}

function checkChoices(rule: Fields, key: string, fault?: Fault): void {
  const choices = fault ? rule.checkEach(key, orWildcard(fault)) : rule.list(key);
  if (choices.length > 1 && choices.includes('*')) rule.forbidden(key, 'must list nothing else beside "*"');
}

function requireChoices(rule: Fields, key: string, fault?: Fault): void {
  rule.requireList(key);
  checkChoices(rule, key, fault);
}

function validateSubject(subject: Fields): void {
  const key = SUBJECT_FIELDS.get(subject.require('kind', subjectKindFault));
  subject.atMostOne([...SUBJECT_FIELDS.values()]);
  const named = key === undefined ? undefined : subject.requireChild(key);
  named?.require('name', key === 'serviceAccount' ? orWildcard(dnsSubdomainFault) : undefined);
  if (key === 'serviceAccount') named?.require('namespace', dnsLabelFault);
}

function validateRule(rule: Fields): void {
  rule.requireList('subjects');
  for (const subject of rule.items('subjects')) validateSubject(subject);
  if (!rule.filled('resourceRules') && !rule.filled('nonResourceRules')) {
    rule.required([], 'needs resourceRules or nonResourceRules');
  }
  for (const each of rule.items('resourceRules')) {
    requireChoices(each, 'verbs', verbFault);
    requireChoices(each, 'apiGroups');
    requireChoices(each, 'resources');
    checkChoices(each, 'namespaces', dnsLabelFault);
    if (!each.filled('namespaces') && !each.filled('clusterScope')) {
      each.required('namespaces', 'is required unless clusterScope is true');
    }
  }
  for (const each of rule.items('nonResourceRules')) {
    requireChoices(each, 'verbs', verbFault);
    requireChoices(each, 'nonResourceURLs', (url) => (url.startsWith('/') ? undefined : 'must start with "/"'));
  }
}

export function validateFlowSchema(flowSchema: Fields): void {
  const spec = flowSchema.struct('spec');
  spec.struct('priorityLevelConfiguration').require('name', dnsSubdomainFault);
  // 0 means the default.
  const precedence = spec.range('matchingPrecedence', 0, MAX_PRECEDENCE);
  if (precedence === 1 && flowSchema.struct('metadata').text('name') !== 'exempt') {
    spec.invalid('matchingPrecedence', 'can be 1 only in the FlowSchema "exempt"');
  }
  spec.child('distinguisherMethod')?.require('type', distinguisherFault);
  for (const rule of spec.items('rules')) validateRule(rule);
}

function validateLimitResponse(response: Fields): void {
  const type = response.require('type', responseFault);
  if (type === 'Reject' && response.has('queuing')) response.forbidden('queuing', 'needs the type to be Queue');
  const queuing = type === 'Queue' ? response.requireChild('queuing') : undefined;
  if (!queuing) return;
  queuing.range('queueLengthLimit', 0);
  const handSize = queuing.range('handSize', 0) || DEFAULT_HAND_SIZE;
  const queues = queuing.range('queues', 0) || DEFAULT_QUEUES;
  if (Math.log2(queues) * handSize > MAX_HASH_BITS) queuing.invalid('handSize', 'is too large for that many queues');
  else if (handSize > queues) {
    queuing.invalid('handSize', `must not be more than queues; it is ${DEFAULT_HAND_SIZE} unless set`);
  }
}

export function validatePriorityLevel(level: Fields): void {
  const spec = level.struct('spec');
  const type = spec.require('type', levelTypeFault);
  if (type !== '' && (type === 'Exempt') !== (level.struct('metadata').text('name') === 'exempt')) {
    spec.invalid('type', 'must be Exempt in the level "exempt", and Limited in any other');
  }
  spec.atMostOne(['limited', 'exempt']);
  const limited = type === 'Limited' ? spec.requireChild('limited') : undefined;
  if (!limited) return;
  limited.range('nominalConcurrencyShares', 0);
  limited.range('lendablePercent', 0, 100);
  limited.range('borrowingLimitPercent', 0);
  validateLimitResponse(limited.struct('limitResponse'));
}
