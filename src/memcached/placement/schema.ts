// Where pods may run. The shapes are here, and the rules are those that the API server has for a Pod.

import { z } from 'zod';
import type { Json } from '../../kube/json.js';
import { PREFERRED, REQUIRED } from '../../kube/placement/terms.js';
import { validatePodPlacement } from '../../kube/validation/index.js';
import { fields } from '../../manifests/index.js';

const text = z.string().optional();
const texts = z.array(z.string()).optional();
const labels = z.record(z.string(), z.string());
const requirements = z.array(fields({ key: z.string(), operator: z.string(), values: texts })).optional();
const selector = fields({ matchLabels: labels.optional(), matchExpressions: requirements }).optional();
const nodeTerm = fields({ matchExpressions: requirements, matchFields: requirements });

const podTerm = fields({
  topologyKey: z.string(),
  labelSelector: selector,
  namespaceSelector: selector,
  namespaces: texts,
  matchLabelKeys: texts,
  mismatchLabelKeys: texts,
});

const podAffinity = fields({
  [REQUIRED]: z.array(podTerm).optional(),
  [PREFERRED]: z.array(fields({ weight: z.int(), podAffinityTerm: podTerm })).optional(),
}).optional();

const nodeAffinity = fields({
  [REQUIRED]: fields({ nodeSelectorTerms: z.array(nodeTerm) }).optional(),
  [PREFERRED]: z.array(fields({ weight: z.int(), preference: nodeTerm.optional() })).optional(),
}).optional();

const toleration = fields({
  key: text,
  operator: text,
  value: text,
  effect: text,
  tolerationSeconds: z.int().optional(),
});

const spreadConstraint = fields({
  maxSkew: z.int32(),
  topologyKey: z.string(),
  whenUnsatisfiable: z.string(),
  labelSelector: selector,
  minDomains: z.int32().optional(),
  nodeAffinityPolicy: text,
  nodeTaintsPolicy: text,
  matchLabelKeys: texts,
});

/** `readFields` charges for each value before a schema sees it. */
const PREPAID = { charge: (): void => {} };

/** The value is checked as it came, since a record drops a `__proto__` key. */
function podField<Shape extends z.ZodType>(key: string, shape: Shape): z.ZodOptional<z.ZodType<z.output<Shape>>> {
  const check = (value: unknown, context: z.RefinementCtx): unknown => {
    for (const { path, detail } of validatePodPlacement({ [key]: value as Json }, PREPAID)) {
      // Two constraints for one key are reported as a clash, as when one of them is the class's.
      if (detail !== 'must be unique') context.addIssue({ code: 'custom', message: detail, path: path.slice(1) });
    }
    return value;
  };
  return z.preprocess(check, shape).optional();
}

export const placementSchema = z.object({
  nodeSelector: podField('nodeSelector', labels),
  affinity: podField('affinity', fields({ nodeAffinity, podAffinity, podAntiAffinity: podAffinity })),
  tolerations: podField('tolerations', z.array(toleration)),
  topologySpreadConstraints: podField('topologySpreadConstraints', z.array(spreadConstraint)),
});

export const PLACEMENT_FIELDS = placementSchema.keyof().options;
