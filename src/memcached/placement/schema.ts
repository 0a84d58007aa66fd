// Where pods may run, held to what the API server demands of a Pod.

import { z } from 'zod';
import { labelKeyFault } from '../../kube/names.js';
import { fields, textSchema } from '../../manifests/index.js';
import { countSchema } from '../values.js';
import { affinitySchema, labelKey, labelMap, labelSelector, labelValue } from './affinity-schema.js';

const toleration = fields({
  key: textSchema((key) => (key === '' ? undefined : labelKeyFault(key))).optional(),
  operator: z.enum(['Equal', 'Exists', ''], 'must be Equal or Exists').optional(),
  value: labelValue.optional(),
  effect: z
    .enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute', ''], 'must be NoSchedule, PreferNoSchedule or NoExecute')
    .optional(),
  tolerationSeconds: z.int().optional(),
})
  .refine(({ key, operator }) => key || operator === 'Exists', {
    path: ['operator'],
    message: 'must be Exists when there is no key',
  })
  .refine(({ operator, value }) => operator !== 'Exists' || !value, {
    path: ['value'],
    message: 'must be empty when the operator is Exists',
  })
  .refine(({ effect, tolerationSeconds }) => tolerationSeconds === undefined || effect === 'NoExecute', {
    path: ['effect'],
    message: 'must be NoExecute when tolerationSeconds is set',
  });

const spreadConstraint = fields({
  maxSkew: countSchema,
  topologyKey: z.string().min(1),
  whenUnsatisfiable: z.enum(['DoNotSchedule', 'ScheduleAnyway']),
  labelSelector: labelSelector.optional(),
  minDomains: countSchema.optional(),
  nodeAffinityPolicy: z.enum(['Honor', 'Ignore']).optional(),
  nodeTaintsPolicy: z.enum(['Honor', 'Ignore']).optional(),
  matchLabelKeys: z.array(labelKey).optional(),
})
  .refine(({ minDomains, whenUnsatisfiable }) => minDomains === undefined || whenUnsatisfiable === 'DoNotSchedule', {
    path: ['minDomains'],
    message: 'needs whenUnsatisfiable to be DoNotSchedule',
  })
  .refine((constraint) => constraint.labelSelector || !constraint.matchLabelKeys?.length, {
    path: ['labelSelector'],
    message: 'is required beside matchLabelKeys',
  });

export const placementSchema = z.object({
  nodeSelector: labelMap.optional(),
  affinity: affinitySchema.optional(),
  tolerations: z.array(toleration).optional(),
  topologySpreadConstraints: z.array(spreadConstraint).optional(),
});

export const PLACEMENT_FIELDS = placementSchema.keyof().options;
