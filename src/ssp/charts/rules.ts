import { defineRules } from '../../core/rule.js';

export const chartRules = defineRules({
  'ssp-chart-schema': {
    severity: 'error',
    title: 'Helm would refuse the values',
    description:
      "The values break the values.schema.json of the chart or of a subchart, or a subchart's section is not a map.",
    remedy: 'Give the value as the chart asks for it.',
    basis: 'observed',
    fix: 'mixed',
  },
  'ssp-chart-schema-not-checked': {
    severity: 'warning',
    title: "A chart's schema was not checked",
    description:
      'The values.schema.json is not valid, refers to another file, has a pattern that Go cannot read, or takes too much work.',
    remedy: 'Run "helm template" with the output of /v1/ssp/merge?format=raw.',
    basis: 'observed',
  },
  'ssp-chart-unreadable': {
    severity: 'error',
    title: 'A chart cannot be read',
    description:
      'Its archive is damaged or too large, or a file or a dependency is missing or wrong. No value was held against it.',
    remedy: 'Send the chart as "helm pull" or "helm package" gives it.',
    basis: 'observed',
  },
  'ssp-chart-incomplete': {
    severity: 'note',
    title: 'A chart lacks its dependencies',
    description:
      "A chart among the files has the config's chart name, but not its subcharts. No value was held against it.",
    remedy: 'Run "helm dependency build" first.',
    basis: 'observed',
  },
  'ssp-unknown-chart-key': {
    severity: 'warning',
    title: 'A key is not where the chart reads it',
    description:
      "The chart's defaults lack this key, and have one that is spelled alike, nested, or in a subchart. Helm does not complain of it.",
    remedy: 'Correct the spelling or the place of the key.',
    basis: 'inferred',
    fix: 'mixed',
  },
  'ssp-chart-defaults-unused': {
    severity: 'warning',
    title: 'Chart defaults name no service',
    description: 'An entry of the option charts or chartDefaults is for a service that is not in the input.',
    remedy: 'Use the name of the ShturvalServiceConfig as the key.',
    basis: 'observed',
  },
  'ssp-type-differs': {
    severity: 'warning',
    title: "A value has another shape than the chart's",
    description:
      'One is a map and the other is not, so the default is lost as a whole. Templates then fail, or find nothing.',
    remedy: "Write the value as the chart's values.yaml does.",
    basis: 'observed',
  },
});
