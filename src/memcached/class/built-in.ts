import type { Budget } from '../../core/budget.js';
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { listOf } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import type { InstanceSpec } from '../instance.js';
import { memcachedRules } from '../rules.js';
import { DEFAULT_CLASS_NAME, MIB, sizeOf } from '../values.js';
import { compileRules, variablesOf } from './cel.js';
import { classOf, classSpecSchema, type MemcachedClass } from './schema.js';

/** The messages are the module's own, to the letter. */
const SAFETY_RULES = {
  halfOfMemory: {
    message: 'max item size must be smaller than 1/2 memory size',
    rule: 'configuration.maxItemSize <= (instance.memory.size / 2)',
  },
  oneChunk: {
    message: 'maxItemSize must be greater than 512k',
    rule: 'configuration.maxItemSize >= (1024 * 512)',
  },
  wholeChunks: {
    message: 'maxItemSize must divisible by slabChunkMax (default 524288 bytes 512kB)',
    rule: '(configuration.maxItemSize % (1024 * 512)) == 0',
  },
};

const SPEC = classSpecSchema.parse({
  sizingPolicies: [
    { cores: { min: 1, max: 4 }, memory: { min: '100Mi', max: '1Gi', step: '1Mi' }, coreFraction: [1, 5, 10] },
    { cores: { min: 5, max: 10 }, memory: { min: '400Mi', max: '10Gi' }, coreFraction: [5, 10, 15] },
  ],
  topology: { allowedTopologies: ['Zonal', 'TransZonal', 'Ignored'], defaultTopology: 'Ignored' },
  configuration: { threads: 5, maxConnections: 2000, maxItemSize: '4Mi', slabMinSize: 'Short', lockMemory: false },
  overridableConfiguration: ['maxItemSize', 'slabMinSize'],
  validations: Object.values(SAFETY_RULES),
});

/** The class that Deckhouse's module installs. */
export function builtInClass(budget: Budget): MemcachedClass {
  return classOf(DEFAULT_CLASS_NAME, SPEC, compileRules(SPEC.validations, false, budget));
}

// Whether a class guards against item sizes that the server refuses. Rules are tried, so their spelling is free.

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
