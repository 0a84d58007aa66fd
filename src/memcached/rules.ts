import { defineRules } from '../core/rule.js';
import { classRules } from './class/rules.js';

const instanceRules = defineRules({
  'memcached-sizing': {
    severity: 'error',
    title: 'The size fits no policy of the class',
    description:
      'Cores and memory must lie in one sizing policy, memory on its step, and the core fraction in its list.',
    remedy: 'Choose a size that the class allows, or another class.',
    basis: 'documented',
  },
  'memcached-override': {
    severity: 'error',
    title: 'The class does not let this setting be overridden',
    description: "An instance may set only what overridableConfiguration lists, even to repeat the class's value.",
    remedy: 'Remove the setting, or use a class that lists it in overridableConfiguration.',
    basis: 'documented',
  },
  'memcached-topology': {
    severity: 'error',
    title: 'The topology is not allowed, or lacks zones',
    description:
      'A group needs an allowed topology. Zonal needs one zone; TransZonal two or more, and one for each pod.',
    remedy: 'Choose another topology, a smaller group or another class.',
    basis: 'documented',
  },
  'memcached-rule': {
    severity: 'error',
    title: 'A rule of the class is not met',
    description: "Every CEL rule must be true for the class's configuration under the instance's overrides.",
    remedy: 'Change the values that the rule reads.',
    basis: 'documented',
  },
  'memcached-rule-error': {
    severity: 'error',
    title: 'A rule of the class cannot be evaluated',
    description: 'The rule divides by zero, reads a value that nobody set, costs too much, or is beyond Lotse.',
    remedy: 'Set the value that the rule reads, or move to a class with a corrected rule.',
    basis: 'inferred',
  },
  'memcached-will-not-start': {
    severity: 'error',
    title: 'The server would refuse to start',
    description: 'The class accepts the instance, but memcached refuses its item size or its number of connections.',
    remedy: 'Keep maxItemSize a multiple of 512Ki within half of the memory and 1Gi, and allow enough connections.',
    basis: 'observed',
  },
  'memcached-few-connections': {
    severity: 'warning',
    title: 'The server has barely enough connections to start',
    description: 'It starts with one listening socket, but would not with up to five more.',
    remedy: 'Use a class with a higher maxConnections or fewer threads.',
    basis: 'observed',
  },
  'memcached-class-not-found': {
    severity: 'warning',
    title: 'The class is not known',
    description: 'The cluster accepts the instance, and deploys nothing until its class exists.',
    remedy: 'Send the class too, or correct memcachedClassName.',
    basis: 'documented',
  },
  'memcached-class-broken': {
    severity: 'warning',
    title: 'The class has errors',
    description: 'No instance can be judged against the class, and the cluster deploys nothing under it.',
    remedy: 'Fix the errors of the class.',
    basis: 'inferred',
  },
  'memcached-class-omitted': {
    severity: 'warning',
    title: 'The instance names no class',
    description: 'The vendor requires memcachedClassName. Without it, Lotse assumes the class "default".',
    remedy: 'Set spec.memcachedClassName.',
    basis: 'inferred',
  },
  'memcached-built-in-class': {
    severity: 'note',
    title: 'The built-in default class was used',
    description: 'The input has no class "default", so the one that the module installs stood in.',
    remedy: "Send your cluster's own default class if it differs.",
    basis: 'documented',
  },
  'memcached-fraction-omitted': {
    severity: 'warning',
    title: 'The core fraction is not set',
    description: 'The sizing policy lists core fractions. Lotse lets the instance pass and counts whole cores.',
    remedy: 'Set coreFraction to one of the listed values.',
    basis: 'inferred',
  },
  'memcached-no-choice': {
    severity: 'warning',
    title: 'The given values lead to no deployable instance',
    description: 'The class or the server refuses every instance that was tried with the values of the option given.',
    remedy: 'Change one of them. The choices of each field show what would work with the others.',
    basis: 'inferred',
  },
  'memcached-no-headroom': {
    severity: 'note',
    title: 'A full cache may be killed',
    description: "The cache may grow to the pod's memory limit, and the server needs memory of its own on top of that.",
    remedy: 'Order more memory than the data needs, and watch the pods for OOMKilled.',
    basis: 'inferred',
  },
  'memcached-lock-memory': {
    severity: 'note',
    title: 'Locking memory needs a privilege',
    description: 'With lockMemory, the server needs the capability IPC_LOCK or a raised limit on locked memory.',
    remedy: 'Make sure that the pods get one of them, or turn lockMemory off.',
    basis: 'inferred',
  },
  'memcached-group-mismatch': {
    severity: 'warning',
    title: 'The type and the group do not agree',
    description: 'A standalone instance has a group, which has no effect, or a group has no size.',
    remedy: 'Give a Group a group.size, and a Standalone instance no group.',
    basis: 'inferred',
  },
  'memcached-unschedulable': {
    severity: 'warning',
    title: 'The placement rules contradict each other',
    description: 'The rules of the class, the instance and its topology all apply, and no pod can meet them together.',
    remedy: "Remove the instance's conflicting rule, or use another class.",
    basis: 'inferred',
  },
  'memcached-placement-dropped': {
    severity: 'warning',
    title: "The instance's placement is dropped",
    description: "An instance that names the topology Ignored is placed by its class's rules alone.",
    remedy: 'Leave group.topology out or choose another, or remove the placement fields.',
    basis: 'documented',
  },
});

export const memcachedRules = { ...instanceRules, ...classRules };
