import { defineRules } from '../../core/rule.js';

export const simulationRules = defineRules({
  'policy-error': {
    severity: 'error',
    title: 'A policy is refused, or fails',
    description:
      'Kyverno or the API server would refuse the policy, or a rule fails on this CSV. A failing rule blocks the ' +
      'CSV, and with it the upgrade, unless failurePolicy is Ignore.',
    remedy: 'Correct the part of the policy that the finding points to.',
    basis: 'observed',
  },
  'policy-replaces-list': {
    severity: 'error',
    title: "A policy would replace one of the CSV's lists, not merge into it",
    description:
      "A CSV's lists have no merge keys. A list in patchStrategicMerge takes the place of what is there, so " +
      'containers and their images get lost. An ApplyConfiguration with such a list is refused, or does the same.',
    remedy: 'Use a JSON Patch. POST /v1/csv/policy writes such a policy.',
    basis: 'observed',
  },
  'policy-breaks-csv': {
    severity: 'error',
    title: 'The changed CSV would be refused',
    description:
      'The policy applies, and leaves a CSV that the API server refuses or from which OLM can make no pod: a ' +
      'container without a name, a wrong quantity, or a request above its limit.',
    remedy: 'Find containers by name in a foreach, quote quantities, and set a limit along with its request.',
    basis: 'observed',
  },
  'policy-not-evaluated': {
    severity: 'warning',
    title: 'A rule was not evaluated',
    description:
      'The rule needs something that only a cluster knows, or a part of Kyverno that Lotse does not have. Later ' +
      'rules, the patch and the totals are worked out without it, and complete is false if it may change the CSV.',
    remedy: 'Send what the message asks for, or try the rule with "kyverno apply" or on a test cluster.',
    basis: 'observed',
  },
  'policy-no-match': {
    severity: 'warning',
    title: 'A policy does not match a CSV',
    description: 'No rule of the policy matches the CSV, so it is left alone without a word.',
    remedy: 'Correct the condition that the finding points to, if the policy is meant for this CSV.',
    basis: 'observed',
  },
  'policy-no-effect': {
    severity: 'warning',
    title: 'A policy matches a CSV, and patches nothing',
    description:
      'The policy matches, but its preconditions never hold, or its loops or its patch are empty. That happens when a ' +
      'new version renames a container. The API server also drops a field that a CSV does not have.',
    remedy: "Compare the preconditions with the CSV's names, which POST /v1/csv/inspect lists.",
    basis: 'observed',
  },
  'policy-fails-open': {
    severity: 'warning',
    title: 'A policy is skipped while Kyverno is down',
    description: 'With failurePolicy: Ignore, a CSV that is created during an outage keeps its own values, silently.',
    remedy: 'Use failurePolicy: Fail, or run POST /v1/csv/drift after every upgrade.',
    basis: 'documented',
    fix: 'unsafe',
  },
  'policy-hits-copies': {
    severity: 'warning',
    title: "A policy also patches OLM's copies of a CSV",
    description:
      'OLM copies a CSV into each namespace that its operator watches, and keeps undoing changes to the copies.',
    remedy: "Match only the operator's namespace, or exclude CSVs with the label olm.copiedFrom.",
    basis: 'documented',
  },
});
