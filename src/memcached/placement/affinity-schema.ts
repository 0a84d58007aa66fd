import { z } from 'zod';
import type { Json } from '../../kube/json.js';
import { dnsLabelFault, dnsSubdomainFault, labelKeyFault, labelValueFault } from '../../kube/names.js';
import { readSelector } from '../../kube/selector.js';
import { fields, textSchema } from '../../manifests/index.js';

export const labelKey = textSchema(labelKeyFault);
export const labelValue = textSchema(labelValueFault);
const anything = z.unknown().optional();

function reportSelectorFaults(selector: unknown, context: z.RefinementCtx, skippedKeys = 0): void {
  for (const { path, message } of readSelector(selector as Json).faults) {
    context.addIssue({ code: 'custom', message, path: path.slice(skippedKeys) });
  }
}

/** The map is checked as it came, since a record drops a `__proto__` key. */
export const labelMap = z.preprocess(
  (matchLabels, context) => {
    reportSelectorFaults({ matchLabels }, context, 1);
    return matchLabels;
  },
  z.record(z.string(), z.string()),
);

export const labelSelector = fields({
  matchLabels: labelMap.optional(),
  matchExpressions: z
    .array(fields({ key: anything, operator: anything, values: z.array(anything).optional() }))
    .optional(),
}).superRefine(({ matchExpressions }, context) => reportSelectorFaults({ matchExpressions }, context));

const weight = z.int().min(1).max(100);

const VALUE_COUNTS = {
  In: 'at least one value',
  NotIn: 'at least one value',
  Exists: 'no value',
  DoesNotExist: 'no value',
  Gt: 'exactly one value',
  Lt: 'exactly one value',
} as const;

const operator = z.enum(Object.keys(VALUE_COUNTS) as (keyof typeof VALUE_COUNTS)[]);

function checkValueCount(
  { operator, values = [] }: { operator: keyof typeof VALUE_COUNTS; values?: string[] },
  context: z.RefinementCtx,
): void {
  const count = VALUE_COUNTS[operator];
  const holds = count === 'at least one value' ? values.length > 0 : values.length === (count === 'no value' ? 0 : 1);
  if (!holds) context.addIssue({ code: 'custom', path: ['values'], message: `must list ${count} for ${operator}` });
}

const labelRequirement = fields({ key: labelKey, operator, values: z.array(labelValue).optional() }).superRefine(
  checkValueCount,
);

/** In a preference, the API server takes any text as a value. */
const labelPreference = fields({ key: labelKey, operator, values: z.array(z.string()).optional() }).superRefine(
  checkValueCount,
);

const fieldRequirement = fields({
  key: z.literal('metadata.name'),
  operator: z.enum(['In', 'NotIn']),
  values: z.array(textSchema(dnsSubdomainFault)).length(1, 'must list exactly one node'),
});

const matchFields = z.array(fieldRequirement).optional();
const preference = fields({ matchExpressions: z.array(labelPreference).optional(), matchFields });
const nodeTerm = fields({ matchExpressions: z.array(labelRequirement).optional(), matchFields });

const nodeAffinity = fields({
  requiredDuringSchedulingIgnoredDuringExecution: fields({ nodeSelectorTerms: z.array(nodeTerm).min(1) }).optional(),
  preferredDuringSchedulingIgnoredDuringExecution: z
    .array(fields({ weight, preference: preference.optional() }))
    .optional(),
});

const podTerm = fields({
  topologyKey: labelKey,
  labelSelector: labelSelector.optional(),
  namespaceSelector: labelSelector.optional(),
  namespaces: z.array(textSchema(dnsLabelFault)).optional(),
  matchLabelKeys: z.array(labelKey).optional(),
  mismatchLabelKeys: z.array(labelKey).optional(),
}).refine((term) => term.labelSelector || !(term.matchLabelKeys?.length || term.mismatchLabelKeys?.length), {
  path: ['labelSelector'],
  message: 'is required beside matchLabelKeys and mismatchLabelKeys',
});

const podAffinity = fields({
  requiredDuringSchedulingIgnoredDuringExecution: z.array(podTerm).optional(),
  preferredDuringSchedulingIgnoredDuringExecution: z.array(fields({ weight, podAffinityTerm: podTerm })).optional(),
});

export const affinitySchema = fields({
  nodeAffinity: nodeAffinity.optional(),
  podAffinity: podAffinity.optional(),
  podAntiAffinity: podAffinity.optional(),
});
