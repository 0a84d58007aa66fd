import { defineRules } from '../../core/rule.js';

export const installRules = defineRules({
  'csv-install-fails': {
    severity: 'error',
    title: 'OLM cannot install this CSV',
    description: 'The API server stores the CSV, but OLM fails it or waits without end.',
    remedy: 'Correct the field that the finding points to, or choose another version of the operator.',
    basis: 'observed',
  },
  'csv-install-mode-unsupported': {
    severity: 'error',
    title: 'The operator cannot watch the namespaces of its OperatorGroup',
    description:
      "The OperatorGroup's targets need an install mode that the CSV does not support, so OLM fails the CSV.",
    remedy: "Change the OperatorGroup's targetNamespaces, or install the operator in another namespace.",
    basis: 'observed',
  },
  'operator-group-conflict': {
    severity: 'error',
    title: 'A namespace has more than one OperatorGroup',
    description: 'OLM then fails every CSV in that namespace.',
    remedy: 'Keep one OperatorGroup in the namespace.',
    basis: 'observed',
  },
  'subscription-config-lost': {
    severity: 'warning',
    title: 'OLM drops a volume or a mount of the config',
    description:
      "When spec.config lists a new volume or mount before one that replaces the CSV's, OLM loses the replacement.",
    remedy: 'Move the entries that replace those of the CSV to the top of the list.',
    basis: 'observed',
  },
  'subscription-config-refused': {
    severity: 'warning',
    title: "A Subscription's config breaks the Deployment",
    description:
      'Kubernetes refuses the Deployment that OLM makes with this spec.config, so no change reaches the pods.',
    remedy: 'Correct the field that the finding points to.',
    basis: 'observed',
  },
});
