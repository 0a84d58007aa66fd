import { z } from 'zod';
import { labelValueFault } from '../../kube/names.js';
import type { Placement } from '../../kube/placement/terms.js';
import { fields, textSchema } from '../../manifests/index.js';
import { placementSchema } from '../placement/schema.js';
import type { Fault } from '../stages/fault.js';
import {
  type Configuration,
  configurationSchema,
  countSchema,
  fractionSchema,
  OVERRIDABLE_SETTINGS,
  type Setting,
  sizeSchema,
  TOPOLOGIES,
  type Topology,
} from '../values.js';
import type { ClassRule } from './cel.js';

const MIN_ABOVE_MAX = { path: ['min'], message: 'must not be above max' };

const fractionsSchema = z
  .array(fractionSchema)
  .transform((fractions) => (fractions.length > 0 ? [...new Set(fractions)] : undefined))
  .optional();

const policySchema = fields({
  cores: fields({ min: countSchema, max: countSchema }).refine(({ min, max }) => min <= max, MIN_ABOVE_MAX),
  memory: fields({
    min: sizeSchema,
    max: sizeSchema,
    step: sizeSchema.refine(({ bytes }) => bytes > 0n, 'must be above 0').optional(),
  }).refine(({ min, max }) => min.bytes <= max.bytes, MIN_ABOVE_MAX),
  coreFraction: fractionsSchema,
  // Deckhouse's other classes spell it so.
  coreFractions: fractionsSchema,
}).transform(({ cores, memory, coreFraction, coreFractions }) => ({
  cores,
  memory,
  coreFraction: coreFraction ?? coreFractions,
}));
export type SizingPolicy = z.output<typeof policySchema>;

const zoneSchema = textSchema((zone) => (zone === '' ? 'must not be empty' : labelValueFault(zone)));

export const classSpecSchema = fields({
  sizingPolicies: z.array(policySchema).min(1),
  topology: fields({
    allowedTopologies: z.array(z.enum(TOPOLOGIES)).min(1),
    defaultTopology: z.enum(TOPOLOGIES),
    allowedZones: z
      .array(zoneSchema)
      .transform((zones) => [...new Set(zones)])
      .optional(),
  }),
  configuration: configurationSchema.optional(),
  overridableConfiguration: z.array(z.enum(OVERRIDABLE_SETTINGS)).optional(),
  validations: z.array(fields({ message: z.string().optional(), rule: z.string() })).optional(),
  ...placementSchema.shape,
});
export type ClassSpec = z.output<typeof classSpecSchema>;

/** A class with no errors. It lives for one request. */
export interface MemcachedClass {
  readonly name: string;
  readonly policies: readonly SizingPolicy[];
  readonly topologies: readonly Topology[];
  readonly defaultTopology: Topology;
  readonly zones: string[];
  readonly defaults: Configuration;
  readonly overridable: readonly Setting[];
  readonly rules: readonly ClassRule[];
  readonly placement: Placement;
  /** What the rules made of each set of values so far. Instances are mostly alike, and a rule may be costly. */
  readonly ruleFaults: Map<string, readonly Fault[]>;
}

export function classOf(name: string, spec: ClassSpec, rules: readonly ClassRule[]): MemcachedClass {
  return {
    name,
    policies: spec.sizingPolicies,
    topologies: [...new Set(spec.topology.allowedTopologies)],
    defaultTopology: spec.topology.defaultTopology,
    zones: spec.topology.allowedZones ?? [],
    defaults: spec.configuration ?? {},
    overridable: [...new Set(spec.overridableConfiguration)],
    rules,
    placement: spec,
    ruleFaults: new Map(),
  };
}
