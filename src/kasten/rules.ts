import { defineRules } from '../core/rule.js';

export const kastenRules = defineRules({
  'kasten-unknown-component': {
    severity: 'warning',
    title: 'spec.resources names no known deployment or container',
    description:
      'A K10 has no schema, so a wrong name or a missing container level is accepted and has no effect. The known ' +
      'names come from one version of the chart, and another may have more.',
    remedy: 'Write spec.resources.<deployment>.<container>, with the names that "oc get deployments" shows.',
    basis: 'inferred',
    fix: 'mixed',
  },
  'kasten-worker-crds-disabled': {
    severity: 'warning',
    title: 'ActionPodSpecs are switched off',
    description: 'Kasten reads ActionPodSpecs and their bindings only when the K10 enables them.',
    remedy: 'Set spec.workerPodCRDs.enabled: true in the K10.',
    basis: 'documented',
    fix: 'unsafe',
  },
  'kasten-worker-pods-unknown': {
    severity: 'warning',
    title: 'The resources of worker pods cannot be told',
    description: 'The ActionPodSpec that decides them is not in the input, or several could be meant.',
    remedy: 'Send that ActionPodSpec too, and keep one binding in each namespace.',
    basis: 'inferred',
  },
  'kasten-operator-pod': {
    severity: 'error',
    title: "The K10 does not reach the operator's own pod",
    description:
      "The containers manager and kube-rbac-proxy belong to the operator, which OLM makes from Kasten's CSV.",
    remedy: "Send Kasten's ClusterServiceVersion to POST /v1/csv/policy with the same override.",
    basis: 'documented',
  },
  'kasten-container-not-found': {
    severity: 'error',
    title: 'An override names no container of Kasten',
    description: "The override fits none of the containers that Kasten's chart is known to have, so no patch is given.",
    remedy: 'Use a workload and a container from the components of the result.',
    basis: 'inferred',
  },
  'kasten-container-left-out': {
    severity: 'warning',
    title: 'The chart cannot give a container these resources',
    description: 'An override matches the container, but no value of the K10 would have that effect on it alone.',
    remedy: 'Leave that value out of the override, or change spec.global.resources by hand.',
    basis: 'inferred',
  },
  'kasten-defaults-replaced': {
    severity: 'note',
    title: "A new entry replaces the chart's defaults",
    description:
      "An entry under spec.resources stands for the whole block. The patch copies today's values into it, and they " +
      'then follow neither a newer chart nor spec.global.resources.',
    remedy: "If your Kasten has another version, compare the entry with the running pod's resources.",
    basis: 'inferred',
  },
});
