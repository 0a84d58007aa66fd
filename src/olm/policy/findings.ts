import type { RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import type { Installation } from '../operators/installations.js';
import type { Cli } from '../shell.js';
import { admissionApiVersion, isAdmissionPolicyStable } from './engines/cel-policies.js';
import { DEFAULT_IMAGES } from './engines/cron-job.js';
import { minorOf, type PolicyOptions } from './options.js';
import { policyRules } from './rules.js';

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
  if (engine !== 'native') return undefined;
  const minor = minorOf(kubernetesVersion);
  if (isAdmissionPolicyStable(minor)) {
    return ['The policy needs Kubernetes 1.36 or later.', 'For an older cluster, set the option kubernetesVersion.'];
  }
  const flags = `--feature-gates=MutatingAdmissionPolicy=true and --runtime-config=${admissionApiVersion(minor)}=true`;
  return [`On Kubernetes 1.${minor} the API server needs ${flags}.`, 'If you cannot set them, choose another engine.'];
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
