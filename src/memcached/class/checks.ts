// What is wrong with a class beyond its fields' types. Each check takes one part, so it runs when another is malformed.

import type { FindingSink } from '../../core/findings.js';
import { unsafeFix } from '../../core/fix.js';
import type { Field } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import type { RequestState } from '../../core/operation.js';
import { countOf, listOf } from '../../core/words.js';
import { memcachedRules } from '../rules.js';
import { coresText, memoryGrid } from '../stages/sizing.js';
import { largestGroup, ZONES_NEEDED } from '../stages/topology.js';
import { type ClassRule, VARIABLES } from './cel.js';
import type { ClassSpec, SizingPolicy } from './schema.js';

function checkOverlaps(policies: readonly SizingPolicy[], list: Field, findings: FindingSink): void {
  const byMinimum = [...policies.entries()].sort(([, left], [, right]) => left.cores.min - right.cores.min);
  let widest: SizingPolicy | undefined;
  for (const [index, policy] of byMinimum) {
    if (widest && policy.cores.min <= widest.cores.max) {
      findings.add(memcachedRules['class-cores-overlap'], {
        message: `The policies for ${coresText(widest)} and for ${coresText(policy)} cores overlap.`,
        at: list.at(index, 'cores'),
      });
    }
    if (!widest || policy.cores.max > widest.cores.max) widest = policy;
  }
}

export function checkPolicies(policies: readonly SizingPolicy[], list: Field, { findings }: RequestState): void {
  checkOverlaps(policies, list, findings);
  for (const [index, policy] of policies.entries()) {
    if (memoryGrid(policy)) continue;
    const { min, max, step } = policy.memory;
    findings.add(memcachedRules['class-policy-unsatisfiable'], {
      message: `No multiple of ${step?.text} lies from ${min.text} to ${max.text}, so no instance fits this policy.`,
      at: list.at(index, 'memory', 'step'),
    });
  }
}

export function checkTopology(topology: ClassSpec['topology'], field: Field, { findings }: RequestState): void {
  const { allowedTopologies, defaultTopology, allowedZones = [] } = topology;
  const allowed = [...new Set(allowedTopologies)];
  if (!allowed.includes(defaultTopology)) {
    findings.add(memcachedRules['class-default-topology'], {
      message: `The default topology ${defaultTopology} is not among the allowed ones.`,
      hint: `Use ${listOf(allowed, 'or')}, or add ${defaultTopology} to allowedTopologies.`,
      at: field.at('defaultTopology'),
      fix: () =>
        unsafeFix(`Allow ${defaultTopology}`, {
          set: field.at('allowedTopologies'),
          to: [...allowedTopologies, defaultTopology],
        }),
    });
  }
  for (const name of allowed.filter((each) => largestGroup(each, allowedZones) === 0)) {
    findings.add(memcachedRules['class-topology-unusable'], {
      message: `${name} is allowed, but needs ${ZONES_NEEDED[name]}, and the class has ${countOf(allowedZones.length, 'zone')}.`,
      at: field.at('allowedTopologies', allowedTopologies.indexOf(name)),
    });
  }
}

function variablesHint(unknownName: string, { budget }: RequestState): string {
  return didYouMean(unknownName, VARIABLES.keys(), budget) ?? `The variables are ${listOf([...VARIABLES.keys()])}.`;
}

export function checkRules(rules: readonly ClassRule[], list: Field, state: RequestState): void {
  for (const [index, { fault }] of rules.entries()) {
    if (!fault) continue;
    const at = list.at(index, 'rule');
    if (fault.kind === 'invalid') {
      state.findings.add(memcachedRules['class-rule-invalid'], {
        message: `Rule ${index + 1} does not compile: ${fault.message}.`,
        hint: fault.unknownName === undefined ? undefined : variablesHint(fault.unknownName, state),
        at,
      });
    } else {
      const id = fault.kind === 'limit' ? 'class-rule-invalid' : 'class-rule-unsupported';
      const hint = fault.kind === 'limit' ? 'This limit is that of Lotse. Split the rule, or simplify it.' : undefined;
      const message = `Lotse cannot evaluate rule ${index + 1}: ${fault.message}.`;
      state.findings.add(memcachedRules[id], { message, hint, at });
    }
  }
}
