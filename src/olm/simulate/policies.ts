// The policies of a request, each kind behind one interface.
import { unsafeFix } from '../../core/fix.js';
import type { Kind, Manifest, ManifestSet } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import type { JsonObject } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { type PolicyRun, runPolicy } from '../../kyverno/engine.js';
import { isSet, matchesKind } from '../../kyverno/match.js';
import { CLUSTER_POLICY, NAMESPACED_POLICY, readPolicy } from '../../kyverno/policy.js';
import { type Admission, ParseCache } from '../../kyverno/scope.js';
import { runMutatingPolicy } from '../../mutating-policies/engine.js';
import { namesKind, requestOf } from '../../mutating-policies/match.js';
import {
  ADMISSION_POLICY,
  BINDING,
  MUTATING_POLICY,
  NAMESPACED_MUTATING_POLICY,
  readMutatingPolicy,
} from '../../mutating-policies/policy.js';
import { CSV } from '../kinds.js';
import { simulationRules } from './rules.js';

/** In the order in which they run: the API server's own come before any webhook. */
const EVALUATED_KINDS = [
  ADMISSION_POLICY,
  CLUSTER_POLICY,
  NAMESPACED_POLICY,
  MUTATING_POLICY,
  NAMESPACED_MUTATING_POLICY,
];

/** These change what happens to a CSV too. Passing over them in silence would look like an answer. */
const EXCEPTION_KINDS: readonly Kind[] = [
  { group: 'kyverno.io', kind: 'PolicyException', versions: ['v2', 'v2beta1'], namespaced: true },
  { ...NAMESPACED_MUTATING_POLICY, kind: 'PolicyException' },
];

export const POLICY_KINDS = [...EVALUATED_KINDS, BINDING, ...EXCEPTION_KINDS];

export const ANY_CSV = { apiVersion: `${CSV.group}/${CSV.versions[0]}`, kind: CSV.kind };
export const ANY_DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' };

/** In a policy's JSON: the first of `namespaces`, its own namespace, a selector by name, or a comparison in CEL. */
const NAMED_NAMESPACE =
  /(?:"namespaces":\[|"namespace":|metadata\.name":|metadata\.name","operator":"In","values":\[|namespace(?:\.orValue\([\\"']*\))? ?== ?\\?)["']([a-z0-9-]{1,63})\\?["']/;

export interface Policy {
  readonly manifest: Manifest;
  /** The first one that its text names. */
  readonly namespace: string | undefined;
  run(admission: Admission): PolicyRun;
}

export function isNative({ kind }: Manifest): boolean {
  return kind === ADMISSION_POLICY.kind;
}

export function isNamespaced({ kind }: Manifest): boolean {
  return kind === NAMESPACED_POLICY.kind || kind === NAMESPACED_MUTATING_POLICY.kind;
}

function hasRules({ kind }: Manifest): boolean {
  return kind === CLUSTER_POLICY.kind || kind === NAMESPACED_POLICY.kind;
}

export function policiesIn(manifests: ManifestSet): Manifest[] {
  return EVALUATED_KINDS.flatMap((kind) => manifests.latest(kind));
}

export function exceptionsIn(manifests: ManifestSet): Manifest[] {
  return EXCEPTION_KINDS.flatMap((kind) => manifests.latest(kind));
}

/** Whether a policy changes objects of that kind, whatever else it asks of them. It need not be valid. */
export function mutatesKind(policy: Manifest, resource: JsonObject, meter: Meter): boolean {
  const spec = policy.root.at('spec');
  meter.charge(5);
  if (!hasRules(policy))
    return namesKind(spec.at('matchConstraints'), requestOf({ operation: 'CREATE', resource }), meter);
  return spec
    .at('rules')
    .items()
    .some((rule) => isSet(rule.at('mutate')) && matchesKind(rule.at('match'), resource, meter));
}

function reportFailingOpen({ root, name }: Manifest, { findings }: Input): void {
  const places = [root.at('spec', 'webhookConfiguration', 'failurePolicy'), root.at('spec', 'failurePolicy')];
  const at = places.find(({ value }) => value);
  if (at?.value !== 'Ignore') return;
  const message = `Policy ${quote(name)} has failurePolicy: Ignore. While Kyverno is down, a new CSV keeps its own values.`;
  findings.add(simulationRules['policy-fails-open'], {
    message,
    at,
    fix: () => unsafeFix('Set failurePolicy to Fail', { set: at, to: 'Fail' }),
  });
}

function readWithRules(manifest: Manifest, input: Input): Policy['run'] {
  const cache = input.budget.once(ParseCache, () => new ParseCache(input.budget));
  const policy = readPolicy(manifest, cache, input);
  for (const { name, reason, at } of policy.refusedRules) {
    const message = `Kyverno would refuse the policy for its rule ${quote(name)}: ${reason}.`;
    input.findings.add(simulationRules['policy-error'], { message, at });
  }
  return (admission) => runPolicy(policy, admission, cache);
}

export function bindingsOf(policy: Manifest, { known, budget }: Input): Manifest[] {
  const bindings = isNative(policy) ? known.latest(BINDING) : [];
  budget.charge(bindings.length);
  return bindings.filter(({ root }) => root.at('spec', 'policyName').value === policy.name);
}

function readWithMutations(manifest: Manifest, input: Input): Policy['run'] {
  const { known, budget, findings } = input;
  const policy = readMutatingPolicy(manifest, bindingsOf(manifest, input), input);
  if (policy.refusal?.at) {
    const refuser = policy.isKyverno ? 'Kyverno' : 'The API server';
    const message = `${refuser} would refuse the policy ${quote(manifest.name)}: ${policy.refusal.message}.`;
    findings.add(simulationRules['policy-error'], { message, at: policy.refusal.at });
  }
  return (admission) => runMutatingPolicy(policy, admission, known, budget);
}

function namespaceNamedBy(policy: Manifest, input: Input): string | undefined {
  const text = JSON.stringify([policy, ...bindingsOf(policy, input)].map(({ value }) => value));
  input.budget.charge(text.length >> 4);
  return NAMED_NAMESPACE.exec(text)?.[1];
}

/** Reads a policy of any kind, and reports what is wrong with it whatever the CSV. */
export function readAnyPolicy(manifest: Manifest, input: Input): Policy {
  if (!isNative(manifest)) reportFailingOpen(manifest, input);
  const run = hasRules(manifest) ? readWithRules(manifest, input) : readWithMutations(manifest, input);
  return { manifest, namespace: namespaceNamedBy(manifest, input), run };
}
