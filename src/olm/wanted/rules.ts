import { defineRules } from '../../core/rule.js';

export const wantedRules = defineRules({
  'operator-resources-conflict': {
    severity: 'error',
    title: 'Two OperatorResources name one operator',
    description: 'Nothing says which of them counts, so neither is used.',
    remedy: 'Put the overrides into one manifest, and remove the other.',
    basis: 'inferred',
  },
  'operator-resources-unused': {
    severity: 'note',
    title: 'An OperatorResources names no operator of the input',
    description: 'No CSV or ClusterExtension has that name in that namespace, so nothing was held to it.',
    remedy: 'Send the CSV too, or correct spec.csv or metadata.namespace.',
    basis: 'inferred',
  },
  'csv-engine-missing': {
    severity: 'error',
    title: 'Nothing says which engine an operator gets',
    description: 'Its OperatorResources has no spec.engine, and the request has no option engine.',
    remedy: 'Set spec.engine, or the option engine for all operators.',
    basis: 'inferred',
  },
});
