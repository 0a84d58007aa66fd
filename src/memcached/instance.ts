import { z } from 'zod';
import { unsafeFix } from '../core/fix.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { clip } from '../core/words.js';
import { dnsSubdomainFault, MAX_NAME_LENGTH } from '../kube/names.js';
import type { Placement } from '../kube/placement/terms.js';
import { fields, manifestSchema, readManifest, textSchema } from '../manifests/index.js';
import { placementSchema } from './placement/schema.js';
import { memcachedRules } from './rules.js';
import {
  type Configuration,
  configurationSchema,
  countSchema,
  DEFAULT_CLASS_NAME,
  fractionSchema,
  type Size,
  sizeSchema,
  TOPOLOGIES,
  type Topology,
  withoutNulls,
} from './values.js';

/** Each is a finding too, so a result need not repeat an endless list of them. */
const MAX_FIELD_ERRORS = 100;

export const INSTANCE_TYPES = ['Standalone', 'Group'] as const;

const specSchema = z.preprocess(
  withoutNulls,
  fields({
    memcachedClassName: textSchema((name) => (name === '' ? undefined : dnsSubdomainFault(name))).optional(),
    type: z.enum(INSTANCE_TYPES).optional(),
    group: fields({ size: countSchema.optional(), topology: z.enum(TOPOLOGIES).optional() }).optional(),
    instance: fields({
      cpu: fields({ cores: countSchema, coreFraction: fractionSchema.optional() }),
      memory: fields({ size: sizeSchema }),
    }),
    configuration: configurationSchema.optional(),
    ...placementSchema.shape,
  }),
);
type Spec = z.output<typeof specSchema>;

const instanceSchema = manifestSchema({ spec: specSchema });

export interface Group {
  readonly size: number;
  readonly topology: Topology | undefined;
}

/** All that a class's verdict depends on. The settings in it are the instance's overrides. */
export interface InstanceSpec extends Readonly<Configuration> {
  readonly cores: number;
  readonly coreFraction: number | undefined;
  readonly memory: Size;
  /** Undefined for a standalone instance. */
  readonly group: Group | undefined;
}

/** The single values of a spec. */
export type Dimension = Exclude<keyof InstanceSpec, 'group'>;

/** Where each is written in a spec, the likeliest cause of a fault first. */
export const DIMENSION_PATHS: Record<Dimension, readonly string[]> = {
  maxItemSize: ['configuration', 'maxItemSize'],
  slabMinSize: ['configuration', 'slabMinSize'],
  lockMemory: ['configuration', 'lockMemory'],
  threads: ['configuration', 'threads'],
  maxConnections: ['configuration', 'maxConnections'],
  memory: ['instance', 'memory', 'size'],
  coreFraction: ['instance', 'cpu', 'coreFraction'],
  cores: ['instance', 'cpu', 'cores'],
};
export const DIMENSIONS = Object.keys(DIMENSION_PATHS) as Dimension[];

export interface Instance {
  readonly name: string;
  readonly asked: InstanceSpec;
  readonly placement: Placement;
}

function instanceSpecOf({ type, group, instance, configuration }: Spec): InstanceSpec {
  const isGroup = type === undefined ? group !== undefined : type === 'Group';
  return {
    cores: instance.cpu.cores,
    coreFraction: instance.cpu.coreFraction,
    memory: instance.memory.size,
    threads: configuration?.threads,
    maxConnections: configuration?.maxConnections,
    maxItemSize: configuration?.maxItemSize,
    slabMinSize: configuration?.slabMinSize,
    lockMemory: configuration?.lockMemory,
    group: isGroup ? { size: group?.size ?? 1, topology: group?.topology } : undefined,
  };
}

/** The class that a manifest names, even a malformed one. */
export function classNameOf({ root }: Manifest): string {
  const { value } = root.at('spec', 'memcachedClassName');
  return typeof value === 'string' && value !== '' ? clip(value, MAX_NAME_LENGTH) : DEFAULT_CLASS_NAME;
}

function warnOfOmissions({ memcachedClassName, type, group }: Spec, spec: Field, { findings }: RequestState): void {
  if (!memcachedClassName) {
    findings.add(memcachedRules['memcached-class-omitted'], {
      message: 'spec.memcachedClassName is not set, so the class "default" is assumed.',
      at: spec.at('memcachedClassName'),
      fix: () => unsafeFix('Name the default class', { set: spec.at('memcachedClassName'), to: DEFAULT_CLASS_NAME }),
    });
  }
  if (type === 'Standalone' && group) {
    findings.add(memcachedRules['memcached-group-mismatch'], {
      message: 'The type is Standalone, so spec.group has no effect.',
      hint: 'Remove spec.group, or set the type to Group.',
      at: spec.at('group'),
      fix: () => unsafeFix('Remove spec.group', { remove: spec.at('group') }),
    });
  } else if ((type === 'Group' || group) && group?.size === undefined) {
    findings.add(memcachedRules['memcached-group-mismatch'], {
      message: 'The group has no size, so it was checked as a group of one.',
      hint: 'Set spec.group.size to the number of pods.',
      at: spec.at(group ? 'group' : 'type'),
    });
  }
}

/** `instance` is there whenever the spec can be read, even if the metadata has errors. */
export function readInstance(manifest: Manifest, state: RequestState): { instance?: Instance; errors: string[] } {
  const { data, errors: allErrors } = readManifest(manifest, instanceSchema, state);
  const errors = allErrors.slice(0, MAX_FIELD_ERRORS);
  if (!data) return { errors };
  warnOfOmissions(data.spec, manifest.root.at('spec'), state);
  return { instance: { name: manifest.name, asked: instanceSpecOf(data.spec), placement: data.spec }, errors };
}
