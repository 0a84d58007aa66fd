// Whether a class guards against item sizes that the server refuses. Rules are tried, so their spelling is free.
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { listOf } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import type { InstanceSpec } from '../instance.js';
import { memcachedRules } from '../rules.js';
import { MIB, sizeOf } from '../values.js';
import { SAFETY_RULES } from './built-in.js';
import { variablesOf } from './cel.js';
import type { MemcachedClass } from './model.js';

const SOUND = { cores: 4, coreFraction: undefined, group: undefined, memory: sizeOf(4096n * MIB) };
const SOUND_ITEM = sizeOf(4n * MIB);

const PROBES: [rule: string, unsound: Partial<InstanceSpec>][] = [
  [SAFETY_RULES.halfOfMemory.rule, { memory: sizeOf(7n * MIB) }],
  [SAFETY_RULES.oneChunk.rule, { maxItemSize: sizeOf(0n) }],
  [SAFETY_RULES.wholeChunks.rule, { maxItemSize: sizeOf(4n * MIB - MIB / 4n) }],
];

function missingRules({ rules, defaults }: MemcachedClass, meter: Meter): string[] {
  const sound: InstanceSpec = { ...defaults, ...SOUND, maxItemSize: SOUND_ITEM };
  const guards = rules.filter(
    ({ program, reads }) => reads.includes('maxItemSize') && program?.evaluate(variablesOf(sound), meter) === true,
  );
  const isRefused = (unsound: Partial<InstanceSpec>): boolean =>
    guards.some(({ program }) => program?.evaluate(variablesOf({ ...sound, ...unsound }), meter) !== true);
  return PROBES.filter(([, unsound]) => !isRefused(unsound)).map(([rule]) => rule);
}

export function noteMissingSafetyRules(found: MemcachedClass, spec: Field, { findings, budget }: RequestState): void {
  const missing = budget.optional(() => missingRules(found, budget)) ?? [];
  if (missing.length === 0) return;
  findings.add(memcachedRules['class-safety-rules-missing'], {
    message: `Class ${found.name} lacks ${missing.length} of the 3 rules that keep out item sizes which the server refuses.`,
    hint: `Add to validations: ${listOf(missing)}.`,
    at: spec.at('validations'),
  });
}
