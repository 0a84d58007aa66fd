// The shape of a ClusterPolicy or Policy, as far as mutation goes.
import { z } from 'zod';
import type { Field, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { fields, manifestSchema, readFields, readManifest } from '../manifests/index.js';
import { OPERATOR_NAMES } from './conditions.js';

const MAX_RULE_NAME_LENGTH = 63;

const text = z.string().nullish();
const texts = z.array(z.string()).nullish();
const anything = z.unknown().optional();
const failurePolicy = z.enum(['Fail', 'Ignore']).nullish();

function unchecked(names: string): Record<string, typeof anything> {
  return Object.fromEntries(names.split(' ').map((name) => [name, anything]));
}

const selector = fields({
  matchLabels: z.record(z.string(), z.string()).nullish(),
  matchExpressions: z.array(z.unknown()).nullish(),
}).nullish();

const filterShape = {
  resources: fields({
    kinds: texts,
    name: text,
    names: texts,
    namespaces: texts,
    operations: z.array(z.enum(['CREATE', 'UPDATE', 'DELETE', 'CONNECT'])).nullish(),
    annotations: z.record(z.string(), z.string()).nullish(),
    selector,
    namespaceSelector: selector,
  }).nullish(),
  ...unchecked('subjects roles clusterRoles'),
};
const filters = z.array(fields(filterShape)).nullish();
const matchSchema = fields({ ...filterShape, any: filters, all: filters });

const conditionList = z.array(fields({ operator: z.enum(OPERATOR_NAMES), message: text, ...unchecked('key value') }));
const anyAndAll = fields({ any: conditionList.nullish(), all: conditionList.nullish() }).nullish();

const contextSchema = z
  .array(
    fields({
      name: z.string().min(1),
      variable: fields({ jmesPath: text, ...unchecked('value default') }).nullish(),
      ...unchecked('apiCall configMap globalReference imageRegistry'),
    }),
  )
  .nullish();

const bodyShape = { patchesJson6902: text, patchStrategicMerge: anything, foreach: z.array(z.unknown()).nullish() };

const loopSchema = fields({
  ...bodyShape,
  list: z.string().min(1),
  order: z.enum(['Ascending', 'Descending']).nullish(),
  context: contextSchema,
  preconditions: anyAndAll,
});

const ruleSchema = fields({
  name: z.string().min(1).max(MAX_RULE_NAME_LENGTH),
  match: matchSchema,
  exclude: matchSchema.nullish(),
  context: contextSchema,
  mutate: fields({ ...bodyShape, ...unchecked('targets mutateExistingOnPolicyUpdate') }).nullish(),
  ...unchecked('preconditions celPreconditions validate generate verifyImages'),
  ...unchecked('imageExtractors reportProperties skipBackgroundRequests'),
});

const policySchema = manifestSchema({
  spec: fields({
    rules: z.array(ruleSchema).min(1),
    applyRules: z.enum(['All', 'One']).nullish(),
    admission: z.boolean().nullish(),
    background: z.boolean().nullish(),
    failurePolicy,
    webhookConfiguration: fields({
      failurePolicy,
      matchConditions: z.array(z.unknown()).nullish(),
      timeoutSeconds: anything,
    }).nullish(),
    ...unchecked('emitWarning generateExisting generateExistingOnPolicyUpdate mutateExistingOnPolicyUpdate'),
    ...unchecked('schemaValidation useServerSideApply webhookTimeoutSeconds'),
    ...unchecked('validationFailureAction validationFailureActionOverrides'),
  }),
});

/** The loops in a `mutate` block, at every depth. */
export function loopsIn(body: Field): Field[] {
  return body
    .at('foreach')
    .items()
    .flatMap((loop) => [loop, ...loopsIn(loop)]);
}

/** Reports wrong and unknown fields, and gives the first error's message. */
export function checkShape(policy: Manifest, state: RequestState): string | undefined {
  const readings: { errors: string[] }[] = [readManifest(policy, policySchema, state)];
  for (const rule of policy.root.at('spec', 'rules').items()) {
    const preconditions = rule.at('preconditions');
    readings.push(readFields(preconditions, Array.isArray(preconditions.value) ? conditionList : anyAndAll, state));
    for (const loop of loopsIn(rule.at('mutate'))) readings.push(readFields(loop, loopSchema, state));
  }
  return readings.find(({ errors }) => errors.length > 0)?.errors[0];
}
