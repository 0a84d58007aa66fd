import type { RequestState } from '../../core/operation.js';
import { defineRules } from '../../core/rule.js';
import { quote } from '../../core/words.js';
import type { Cli } from '../commands.js';
import type { Installation } from '../operators/installations.js';
import { admissionApiVersion, isAdmissionPolicyStable } from './engines/cel-policies.js';
import { DEFAULT_IMAGES } from './engines/cron-job.js';
import { minorOf, type PolicyOptions } from './options.js';

export const policyRules = defineRules({
  'csv-namespace-unknown': {
    severity: 'error',
    title: "The operator's namespace is not known",
    description:
      'A lasting fix acts in one namespace. A CSV from a bundle names "placeholder" or a namespace from its build, ' +
      'and a policy for that would never fire.',
    remedy: 'Set the option namespace, or send the Subscription or the CSV from the cluster.',
    basis: 'observed',
  },
  'csv-engine-unsuitable': {
    severity: 'error',
    title: 'The engine cannot give these resources',
    description:
      "The engine would not do what the overrides ask. A Subscription's resources, for one, go to every container " +
      'and to no init container.',
    remedy: 'Choose another engine, or change the overrides as the finding says.',
    basis: 'observed',
  },
  'csv-namespace-filtered': {
    severity: 'warning',
    title: 'Kyverno leaves this namespace alone by default',
    description:
      "Kyverno's default configuration skips kube-system, kube-public, kube-node-lease and its own namespace.",
    remedy: "Take the namespace out of Kyverno's resourceFilters and webhook selector, or choose another engine.",
    basis: 'inferred',
  },
  'csv-deployment-widened': {
    severity: 'note',
    title: "A version in a deployment's name became *",
    description: 'The deployment is named after the version, so the name as given would not match after an upgrade.',
    remedy: 'Write the pattern yourself to choose another one.',
    basis: 'observed',
  },
  'csv-engine-deprecated': {
    severity: 'note',
    title: 'Kyverno has deprecated ClusterPolicy',
    description: 'Kyverno deprecated the kind in 1.17, and planned its removal for 1.20.',
    remedy: 'On Kyverno 1.17 or later, use engine=kyverno-cel.',
    basis: 'documented',
  },
  'csv-engine-requirement': {
    severity: 'note',
    title: 'The engine needs something that Lotse cannot see',
    description: 'The manifests depend on the cluster: on its version, a feature gate or an image.',
    remedy: 'Check that the cluster has it before you rely on the manifests.',
    basis: 'documented',
  },
});

const ON_OPENSHIFT = 'On OpenShift, turning that feature gate on blocks upgrades of the cluster.';

const SKIPPED_BY_KYVERNO = ['kube-system', 'kube-public', 'kube-node-lease', 'kyverno'];

const IMAGE_HINTS: Record<Cli, string> = {
  oc: "It needs OpenShift's internal registry. Elsewhere, set cli=kubectl or the option image.",
  kubectl: "It is a community image. Set the option image to one that you trust, near your cluster's version.",
};

export function reportUnsuitable(
  csv: Installation,
  reason: string,
  hint: string,
  { findings }: RequestState,
): undefined {
  findings.add(policyRules['csv-engine-unsuitable'], {
    message: `The engine does not suit ${csv.manifest.name}: ${reason}.`,
    hint,
    at: csv.manifest.root.at('spec', 'install', 'spec', 'deployments'),
  });
}

export function reportUnknownNamespace({ manifest, operator }: Installation, { findings }: RequestState): void {
  const { namespace } = manifest;
  const written = namespace ? ` The CSV says ${quote(namespace)}, but it did not come from a cluster.` : '';
  findings.add(policyRules['csv-namespace-unknown'], {
    message: `Nothing tells in which namespace ${operator} is installed.${written}`,
    at: manifest.root.at('metadata', 'namespace'),
  });
}

function requirementOf({ engine, kubernetesVersion, image, cli }: PolicyOptions): [string, string] | undefined {
  if (engine === 'cronjob' && image === undefined) {
    return [`The job must be able to pull ${DEFAULT_IMAGES[cli]}.`, IMAGE_HINTS[cli]];
  }
  if (engine === 'webhook') {
    const hint =
      'While it is down, the cluster stores an upgrade unchanged. /v1/csv/drift and /v1/results notice that.';
    return ['Lotse must run as a mutating admission webhook, with this manifest in its site context.', hint];
  }
  if (engine !== 'native') return undefined;
  const minor = minorOf(kubernetesVersion);
  if (isAdmissionPolicyStable(minor)) {
    return [
      'The policy needs Kubernetes 1.36 or later.',
      `For an older cluster, set the option kubernetesVersion. It needs a feature gate there. ${ON_OPENSHIFT}`,
    ];
  }
  const flags = `--feature-gates=MutatingAdmissionPolicy=true and --runtime-config=${admissionApiVersion(minor)}=true`;
  return [
    `On Kubernetes 1.${minor} the API server needs ${flags}. ${ON_OPENSHIFT}`,
    'If you cannot set them, choose webhook or another engine.',
  ];
}

/** What the caller should know of the engine before relying on it. */
export function reportCaveats(
  { manifest, namespace = '' }: Installation,
  options: PolicyOptions,
  state: RequestState,
): void {
  const { findings } = state;
  const at = manifest.root.at('metadata', 'name');
  const requirement = requirementOf(options);
  if (requirement)
    findings.add(policyRules['csv-engine-requirement'], { message: requirement[0], hint: requirement[1], at });
  if (options.engine === 'kyverno') {
    const message = 'Kyverno deprecated ClusterPolicy in 1.17, and planned its removal for 1.20.';
    findings.add(policyRules['csv-engine-deprecated'], { message, at });
  }
  if (options.engine.startsWith('kyverno') && SKIPPED_BY_KYVERNO.includes(namespace)) {
    const message = `As installed by default, Kyverno skips the namespace ${namespace}, so the policy would never fire.`;
    findings.add(policyRules['csv-namespace-filtered'], { message, at });
  }
}
