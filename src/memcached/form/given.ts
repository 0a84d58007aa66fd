// What a person has chosen in the order form so far.
import { z } from 'zod';
import { Problem } from '../../core/problem.js';
import type { Key } from '../../kube/json.js';
import { dottedPath, wordIssue } from '../../manifests/index.js';
import { type Dimension, INSTANCE_TYPES, type InstanceSpec } from '../instance.js';
import { placementSchema } from '../placement/schema.js';
import {
  configurationSchema,
  countSchema,
  fractionSchema,
  sizeSchema,
  TOPOLOGIES,
  type Topology,
  withoutNulls,
} from '../values.js';

const givenSchema = z.strictObject({
  memcachedClassName: z.string().optional(),
  type: z.enum(INSTANCE_TYPES).optional(),
  group: z
    .strictObject({ size: countSchema, topology: z.enum(TOPOLOGIES) })
    .partial()
    .optional(),
  instance: z
    .strictObject({
      cpu: z.strictObject({ cores: countSchema, coreFraction: fractionSchema }).partial(),
      memory: z.strictObject({ size: sizeSchema }).partial(),
    })
    .partial()
    .optional(),
  configuration: configurationSchema.strict().optional(),
  ...placementSchema.shape,
});

export type Sizes = Partial<Pick<InstanceSpec, Dimension>>;

export interface Given {
  readonly className: string | undefined;
  readonly sizes: Sizes;
  /** Undefined while both types are open. */
  readonly isGroup: boolean | undefined;
  readonly groupSize: number | undefined;
  readonly topology: Topology | undefined;
  /** It limits no choice, and goes into the finished `spec` as it is. */
  readonly placement: z.infer<typeof placementSchema>;
}

/** An unknown key is refused, since the choices would quietly leave it out. */
export function readGiven(spec: unknown): Given {
  const { data, error } = givenSchema.safeParse(withoutNulls(spec), { error: wordIssue });
  if (error) {
    const causes = error.issues.map(({ path, message }) => ({
      detail: `The option ${dottedPath(['given', ...(path as Key[])])} ${message.replace(/\.$/, '')}.`,
    }));
    throw new Problem('invalid-option', causes[0]?.detail ?? 'The option given is wrong.', causes);
  }
  const { memcachedClassName, type, group, instance, configuration, ...placement } = data;
  return {
    className: memcachedClassName || undefined,
    sizes: { ...instance?.cpu, memory: instance?.memory?.size, ...configuration },
    isGroup: type === undefined ? group && true : type === 'Group',
    groupSize: group?.size,
    topology: group?.topology,
    placement,
  };
}
