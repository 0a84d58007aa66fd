// The policies of a request.
import type { Kind, Manifest, ManifestSet } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { Problem } from '../../core/problem.js';
import { quote } from '../../core/words.js';
import { CLUSTER_POLICY, NAMESPACED_POLICY, type Policy, readPolicy } from '../../kyverno/policy.js';
import type { ParseCache } from '../../kyverno/scope.js';
import { simulationRules } from './rules.js';

const KYVERNO_CEL = { group: 'policies.kyverno.io', versions: ['v1', 'v1beta1', 'v1alpha1'] };

/** These change what happens to a CSV too. Passing over them in silence would look like an answer. */
const UNEVALUATED_KINDS: readonly Kind[] = [
  { ...KYVERNO_CEL, kind: 'MutatingPolicy', namespaced: false },
  { ...KYVERNO_CEL, kind: 'NamespacedMutatingPolicy', namespaced: true },
  { ...KYVERNO_CEL, group: 'admissionregistration.k8s.io', kind: 'MutatingAdmissionPolicy', namespaced: false },
  { group: 'kyverno.io', kind: 'PolicyException', versions: ['v2', 'v2beta1'], namespaced: true },
];

export const POLICY_KINDS = [CLUSTER_POLICY, NAMESPACED_POLICY, ...UNEVALUATED_KINDS];

export interface Policies {
  readonly evaluated: readonly Policy[];
  readonly unevaluated: readonly Manifest[];
}

function hasPolicy(manifestSet: ManifestSet): boolean {
  return POLICY_KINDS.some((kind) => manifestSet.ofKind(kind).length > 0);
}

function reportFailingOpen({ root, name }: Manifest, { findings }: Input): void {
  const places = [root.at('spec', 'webhookConfiguration', 'failurePolicy'), root.at('spec', 'failurePolicy')];
  const at = places.find(({ value }) => value);
  if (at?.value !== 'Ignore') return;
  const message = `Policy ${quote(name)} has failurePolicy: Ignore. While Kyverno is down, a new CSV keeps its own values.`;
  findings.add(simulationRules['policy-fails-open'], { message, at });
}

function readAndReport(manifest: Manifest, cache: ParseCache, input: Input): Policy {
  const policy = readPolicy(manifest, cache, input);
  for (const { name, reason, at } of policy.refusedRules) {
    const message = `Kyverno would refuse the policy for its rule ${quote(name)}: ${reason}.`;
    input.findings.add(simulationRules['policy-error'], { message, at });
  }
  return policy;
}

/** The request's policies. Only when it has none are those of the site context taken. */
export function readPolicies(input: Input, cache: ParseCache): Policies {
  const manifestSet = [input.manifests, input.known].find(hasPolicy);
  if (!manifestSet)
    throw new Problem('nothing-to-do', 'This route needs a Kyverno ClusterPolicy or Policy beside the CSV.');
  const manifests = [...manifestSet.latest(CLUSTER_POLICY), ...manifestSet.latest(NAMESPACED_POLICY)];
  for (const manifest of manifests) reportFailingOpen(manifest, input);
  const unevaluated = UNEVALUATED_KINDS.flatMap((kind) => manifestSet.latest(kind));
  for (const { kind, name, root } of unevaluated) {
    const message = `${kind} ${quote(name)} was not evaluated: Lotse runs only a ClusterPolicy or Policy.`;
    input.findings.add(simulationRules['policy-not-evaluated'], { message, at: root.at('kind') });
  }
  return { evaluated: manifests.map((manifest) => readAndReport(manifest, cache, input)), unevaluated };
}
