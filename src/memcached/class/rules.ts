import { defineRules } from '../../core/rule.js';

export const classRules = defineRules({
  'class-cores-overlap': {
    severity: 'error',
    title: 'Two sizing policies overlap in cores',
    description: 'Each number of cores may belong to one policy only. Both bounds are included.',
    remedy: 'Start each policy above the maximum of the one before it.',
    basis: 'documented',
  },
  'class-default-topology': {
    severity: 'error',
    title: 'The default topology is not allowed',
    description: 'defaultTopology must be one of allowedTopologies.',
    remedy: 'Add it to allowedTopologies, or choose another default.',
    basis: 'documented',
    fix: 'unsafe',
  },
  'class-rule-invalid': {
    severity: 'error',
    title: 'A rule does not compile',
    description: "The rule is not CEL, reads an unknown variable, gives no boolean, or passes one of Lotse's limits.",
    remedy: 'Correct the expression.',
    basis: 'inferred',
  },
  'class-rule-unsupported': {
    severity: 'warning',
    title: 'Lotse cannot evaluate a rule',
    description:
      "The rule uses a part of Kubernetes' CEL that Lotse lacks, so no instance of the class is called valid.",
    remedy: 'Write the rule without that function, or check instances in the cluster.',
    basis: 'observed',
  },
  'class-topology-unusable': {
    severity: 'warning',
    title: 'The zones rule out an allowed topology',
    description:
      'Zonal needs exactly one allowed zone and TransZonal two or more, so groups that choose it are refused.',
    remedy: 'Change allowedZones, or remove the topology from allowedTopologies.',
    basis: 'documented',
  },
  'class-policy-unsatisfiable': {
    severity: 'warning',
    title: 'No size satisfies a policy',
    description: 'Steps count from zero, and no multiple of the step lies within the bounds.',
    remedy: 'Use a smaller step, or bounds that are multiples of it.',
    basis: 'inferred',
  },
  'class-safety-rules-missing': {
    severity: 'note',
    title: "The default class's safety rules are missing",
    description: 'The vendor advises copying the three rules that keep out item sizes which the server refuses.',
    remedy: 'Copy the validations of the default class.',
    basis: 'documented',
  },
  'class-immutable': {
    severity: 'error',
    title: 'The spec of a class was changed',
    description: 'The cluster refuses any change to the spec of an existing MemcachedClass.',
    remedy: 'Create a class with a new name, move the instances to it, then remove the old one.',
    basis: 'documented',
  },
  'class-in-use': {
    severity: 'error',
    title: 'A class is removed while it is in use',
    description: 'An instance still names a class that was there before and is now gone.',
    remedy: 'Keep the class until all its instances have moved to another.',
    basis: 'documented',
  },
});
