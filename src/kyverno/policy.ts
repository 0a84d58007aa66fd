import type { Field, Kind, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { clip } from '../core/words.js';
import { countValues } from '../kube/json.js';
import { attempt, Fault } from './fault.js';
import { checkRule } from './refusals.js';
import { checkShape } from './schema.js';
import type { ParseCache } from './scope.js';

const STEPS_PER_RULE = 20;

const group = 'kyverno.io';
const versions = ['v1', 'v2beta1'];

export const CLUSTER_POLICY: Kind = { group, kind: 'ClusterPolicy', versions, namespaced: false };
export const NAMESPACED_POLICY: Kind = { group, kind: 'Policy', versions, namespaced: true };

export interface PolicyRule {
  readonly name: string;
  readonly field: Field;
  /** Where the policy says what the rule applies to, and what it changes. */
  readonly match: Field;
  readonly mutation: Field;
  /** What it costs to look through the rule once, in steps. */
  readonly cost: number;
  /** Why the rule is not evaluated on a resource that it matches. */
  readonly unsupported?: Fault;
}

interface RefusedRule {
  readonly name: string;
  readonly reason: string;
  readonly at: Field;
}

export interface Policy {
  readonly manifest: Manifest;
  readonly rules: readonly PolicyRule[];
  /** Why Kyverno would not accept the policy. */
  readonly refusal: string | undefined;
  readonly refusedRules: readonly RefusedRule[];
}

/** Reads a ClusterPolicy or Policy, and reports its wrong and unknown fields. */
export function readPolicy(manifest: Manifest, cache: ParseCache, state: RequestState): Policy {
  const spec = manifest.root.at('spec');
  const rules = spec
    .at('rules')
    .items()
    .map((field) => {
      const { value } = field.at('name');
      return {
        name: typeof value === 'string' ? clip(value, 100) : '',
        field,
        match: field.at('match'),
        mutation: field.at('mutate'),
        cost: STEPS_PER_RULE + (countValues(field.value) >> 1),
      };
    });
  const refusedRules: RefusedRule[] = [];
  let refusal = checkShape(manifest, state);
  if (refusal !== undefined) return { manifest, rules, refusal, refusedRules };

  const names = new Set<string>();
  const checked = rules.map((rule): PolicyRule => {
    const { name, field } = rule;
    const fault = names.has(name)
      ? new Fault('error', 'another rule has the same name')
      : attempt(() => checkRule(field, spec, cache));
    names.add(name);
    if (!(fault instanceof Fault)) return rule;
    if (fault.outcome === 'not-evaluated') return { ...rule, unsupported: fault };
    refusal ??= fault.message;
    refusedRules.push({ name, reason: fault.message, at: fault.at ?? field.at('name') });
    return rule;
  });
  return { manifest, rules: checked, refusal, refusedRules };
}
