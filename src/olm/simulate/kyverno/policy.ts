import type { Field, Kind, Manifest } from '../../../core/manifest.js';
import type { RequestState } from '../../../core/operation.js';
import { clip, quote } from '../../../core/words.js';
import { countValues } from '../../../kube/json.js';
import { attempt, Fault } from '../fault.js';
import { simulationRules } from '../rules.js';
import { checkRule } from './refusals.js';
import { checkShape } from './schema.js';
import type { Session } from './session.js';

const STEPS_PER_RULE = 20;

const group = 'kyverno.io';
const versions = ['v1', 'v2beta1'];

export const CLUSTER_POLICY: Kind = { group, kind: 'ClusterPolicy', versions, namespaced: false };
export const NAMESPACED_POLICY: Kind = { group, kind: 'Policy', versions, namespaced: true };

export interface PolicyRule {
  readonly name: string;
  readonly field: Field;
  /** What it costs to look through the rule once, in steps. */
  readonly cost: number;
  /** Why the rule is not evaluated on a resource that it matches. */
  readonly doubt?: Fault;
}

export interface Policy {
  readonly manifest: Manifest;
  readonly rules: readonly PolicyRule[];
  /** Why Kyverno would not accept the policy. It has been reported. */
  readonly refusal: string | undefined;
}

/** Reads a ClusterPolicy or Policy, and reports why Kyverno would refuse it. */
export function readPolicy(manifest: Manifest, session: Session, state: RequestState): Policy {
  const spec = manifest.root.at('spec');
  const rules = spec
    .at('rules')
    .items()
    .map((field) => {
      const { value } = field.at('name');
      return {
        name: typeof value === 'string' ? clip(value, 100) : '',
        field,
        cost: STEPS_PER_RULE + (countValues(field.value) >> 1),
      };
    });
  let refusal = checkShape(manifest, state);
  if (refusal !== undefined) return { manifest, rules, refusal };

  const names = new Set<string>();
  const checked = rules.map((rule): PolicyRule => {
    const { name, field } = rule;
    const fault = names.has(name)
      ? new Fault('error', 'another rule has the same name')
      : attempt(() => checkRule(field, spec, session));
    names.add(name);
    if (!(fault instanceof Fault)) return rule;
    if (fault.outcome === 'not-evaluated') return { ...rule, doubt: fault };
    refusal ??= fault.message;
    const message = `Kyverno would refuse the policy for its rule ${quote(name)}: ${fault.message}.`;
    state.findings.add(simulationRules['policy-error'], { message, at: fault.at ?? field.at('name') });
    return rule;
  });
  return { manifest, rules: checked, refusal };
}
