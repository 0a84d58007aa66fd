import { defineRules } from '../core/rule.js';

/** Rules that several OLM routes report. */
export const sharedRules = defineRules({
  'csv-not-found': {
    severity: 'error',
    title: 'No CSV has that name',
    description: 'The option csv matches none of the ClusterServiceVersions.',
    remedy: 'Use one of the names that the finding lists, or a pattern with "*".',
    basis: 'observed',
  },
  'csv-container-not-found': {
    severity: 'error',
    title: 'An override matches no container',
    description: 'No container has that name. Many operators have none called "manager", and some rename theirs.',
    remedy: 'Use one of the names that the finding lists, or a pattern with "*".',
    basis: 'observed',
  },
  'csv-copy-skipped': {
    severity: 'note',
    title: 'A copied CSV was passed over',
    description: 'OLM copies a CSV into each namespace that the operator watches. A copy runs nothing.',
    remedy: 'Send the CSV from the namespace where the operator is installed.',
    basis: 'observed',
  },
  'csv-limit-falls': {
    severity: 'warning',
    title: 'A container gets a lower limit than it runs with',
    description: "Without the Subscription's override, a limit from the CSV comes back that you did not ask for.",
    remedy: 'Add an override for that container with the limit that it needs, or with null for no limit.',
    basis: 'observed',
  },
  'csv-subscription-simpler': {
    severity: 'note',
    title: 'The Subscription is the simpler place',
    description: 'The operator has one container, so spec.config.resources hits nothing else and survives upgrades.',
    remedy: 'Ask /v1/csv/policy for engine=subscription, with the Subscription in the input.',
    basis: 'documented',
  },
  'subscription-overrides-resources': {
    severity: 'warning',
    title: "A Subscription replaces every container's resources",
    description:
      'OLM puts spec.config.resources in place of the whole resources block of each container, sidecars included. ' +
      'What it does not name is dropped, and it beats any patch of the CSV.',
    remedy: 'To size one container, remove spec.config.resources and use /v1/csv/patch or /v1/csv/policy.',
    basis: 'documented',
  },
  'subscription-selector-unused': {
    severity: 'warning',
    title: 'OLM never reads spec.config.selector',
    description: 'The field looks as if it chose pods or containers, but the config applies to all of them.',
    remedy: 'Remove spec.config.selector.',
    basis: 'observed',
    fix: 'unsafe',
  },
  'subscription-assumed': {
    severity: 'note',
    title: 'A Subscription was taken to belong to a CSV',
    description: 'No name links the two, but the input holds only this Subscription and this operator.',
    remedy: 'Leave the Subscription out if it is for another operator.',
    basis: 'inferred',
  },
  'subscription-ambiguous': {
    severity: 'warning',
    title: 'Several Subscriptions fit a CSV',
    description: 'More than one Subscription names this operator, and the first was used.',
    remedy: 'Set the option namespace, or send only the Subscription that you mean.',
    basis: 'inferred',
  },
  'subscription-unmatched': {
    severity: 'note',
    title: 'A Subscription with a config fits no CSV',
    description:
      'It is in another namespace, names another operator, or has not installed its CSV yet. Its spec.config was not applied.',
    remedy: 'Send the Subscription and its CSV as the cluster has them: oc get csv,sub -o yaml.',
    basis: 'inferred',
  },
});
