import { clip, listOf, quote } from '../../core/words.js';
import { cached } from '../../kube/cached.js';
import type { CelVariables } from '../../kube/cel/index.js';
import type { Meter } from '../../kube/meter.js';
import { type ClassRule, VARIABLES, variablesOf } from '../class/cel.js';
import type { MemcachedClass } from '../class/schema.js';
import type { InstanceSpec } from '../instance.js';
import { memcachedRules } from '../rules.js';
import { FULL_CORE } from '../values.js';
import { decimalSuffixHint, type Fault } from './fault.js';

const MAX_QUOTED_RULE = 300;
/** A fault is kept for the rest of the request, so it is charged for its memory. */
const STEPS_PER_FAULT = 10;

function variableText(path: string, settled: InstanceSpec): string {
  const dimension = VARIABLES.get(path);
  const value = dimension === 'coreFraction' ? (settled.coreFraction ?? FULL_CORE) : dimension && settled[dimension];
  if (value === undefined) return `${path} is not set`;
  if (typeof value !== 'object') return `${path} is ${typeof value === 'string' ? quote(value) : value}`;
  return `${path} is ${value.bytes} (${value.text})`;
}

function ruleHint({ expression, program, reads }: ClassRule, settled: InstanceSpec): string {
  const rule = `The rule is ${clip(expression.trim(), MAX_QUOTED_RULE).replace(/\s+/g, ' ')}`;
  if (!program) return `${rule}. The cluster may well accept the instance: try it there.`;
  const values = program.paths.map((path) => variableText(path, settled));
  const suffixHint = reads.includes('maxItemSize') ? decimalSuffixHint(settled.maxItemSize) : '';
  return values.length === 0 ? `${rule}.` : `${rule}, where ${listOf(values)}.${suffixHint}`;
}

/** True when the rule is not met, false when it is, and a message when it gives neither. */
function objection(rule: ClassRule, number: number, variables: CelVariables, meter: Meter): string | boolean {
  if (!rule.program) return `Lotse cannot evaluate rule ${number} of the class: ${rule.fault.message}`;
  const outcome = rule.program.evaluate(variables, meter);
  return typeof outcome === 'boolean' ? !outcome : `rule ${number} of the class fails to evaluate: ${outcome.error}`;
}

function evaluateRules(settled: InstanceSpec, rules: readonly ClassRule[], meter: Meter): Fault[] {
  const variables = variablesOf(settled);
  const faults: Fault[] = [];
  for (const [index, rule] of rules.entries()) {
    const objected = objection(rule, index + 1, variables, meter);
    if (objected === false) continue;
    meter.charge(STEPS_PER_FAULT);
    faults.push({
      rule: memcachedRules[objected === true ? 'memcached-rule' : 'memcached-rule-error'],
      message: objected === true ? rule.message : objected,
      reads: rule.reads,
      hint: () => ruleHint(rule, settled),
    });
  }
  return faults;
}

/** `settled` has the class's configuration under the instance's overrides. */
export function validationFaults(
  settled: InstanceSpec,
  { rules, ruleFaults }: MemcachedClass,
  meter: Meter,
): readonly Fault[] {
  if (rules.length === 0) return [];
  const { cores, coreFraction, memory, maxItemSize, slabMinSize, lockMemory } = settled;
  const key = `${cores} ${coreFraction} ${memory.text} ${maxItemSize?.text} ${slabMinSize} ${lockMemory}`;
  const faults = cached(ruleFaults, key, () => evaluateRules(settled, rules, meter));
  meter.charge(1 + faults.length);
  return faults;
}
