// Reads Kubernetes' MutatingAdmissionPolicy, and Kyverno's MutatingPolicy, which has much the same fields.
import { z } from 'zod';
import type { Field, Kind, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import type { Expression } from '../kube/cel/expression.js';
import { DYN, type Type } from '../kube/cel/types.js';
import { attempt, Fault } from '../kyverno/fault.js';
import type { PolicyRule } from '../kyverno/policy.js';
import { fields, manifestSchema, readManifest } from '../manifests/index.js';
import { compile, type Declarations, RESULT_TYPES, typeOfVariable } from './expressions.js';

const STEPS_PER_MUTATION = 20;

const versions = ['v1', 'v1beta1', 'v1alpha1'];
const NATIVE = { group: 'admissionregistration.k8s.io', versions, namespaced: false };
const KYVERNO = { group: 'policies.kyverno.io', versions };

export const ADMISSION_POLICY: Kind = { ...NATIVE, kind: 'MutatingAdmissionPolicy' };
export const BINDING: Kind = { ...NATIVE, kind: 'MutatingAdmissionPolicyBinding' };
export const MUTATING_POLICY: Kind = { ...KYVERNO, kind: 'MutatingPolicy', namespaced: false };
export const NAMESPACED_MUTATING_POLICY: Kind = { ...KYVERNO, kind: 'NamespacedMutatingPolicy', namespaced: true };

const text = z.string().min(1);
const texts = z.array(z.string()).min(1);
const anything = z.unknown().optional();
const selector = fields({
  matchLabels: z.record(z.string(), z.string()).nullish(),
  matchExpressions: anything,
}).nullish();
const named = (name: z.ZodString): z.ZodType => z.array(fields({ name, expression: text })).nullish();

const resourceRule = fields({
  apiGroups: texts,
  apiVersions: texts,
  resources: texts,
  operations: z.array(z.enum(['CREATE', 'UPDATE', 'DELETE', 'CONNECT', '*'])).min(1),
  resourceNames: z.array(z.string()).nullish(),
  scope: z.enum(['Cluster', 'Namespaced', '*']).nullish(),
});
const matchShape = {
  resourceRules: z.array(resourceRule).nullish(),
  excludeResourceRules: z.array(resourceRule).nullish(),
  namespaceSelector: selector,
  objectSelector: selector,
  matchPolicy: z.enum(['Exact', 'Equivalent']).nullish(),
};

const body = fields({ expression: text }).nullish();
const mutation = fields({
  patchType: z.enum(['JSONPatch', 'ApplyConfiguration']),
  jsonPatch: body,
  applyConfiguration: body,
})
  .refine(({ patchType, jsonPatch }) => (patchType === 'JSONPatch') === !!jsonPatch, {
    path: ['jsonPatch'],
    error: 'must be set when patchType is JSONPatch, and only then',
  })
  .refine(({ patchType, applyConfiguration }) => (patchType !== 'JSONPatch') === !!applyConfiguration, {
    path: ['applyConfiguration'],
    error: 'must be set when patchType is ApplyConfiguration, and only then',
  });

const reinvocationPolicy = z.enum(['Never', 'IfNeeded']);
const specShape = {
  matchConstraints: fields({ ...matchShape, resourceRules: z.array(resourceRule).min(1) }),
  matchConditions: named(text),
  variables: named(z.string().regex(/^[A-Za-z_]\w*$/, 'must consist of letters, digits and "_"')),
  mutations: z.array(mutation).min(1),
  failurePolicy: z.enum(['Fail', 'Ignore']).nullish(),
};

const nativeSchema = manifestSchema({
  spec: fields({ ...specShape, reinvocationPolicy, paramKind: fields({ apiVersion: text, kind: text }).nullish() }),
});
const kyvernoSchema = manifestSchema({
  spec: fields({
    ...specShape,
    reinvocationPolicy: reinvocationPolicy.nullish(),
    ...{ auditAnnotations: anything, autogen: anything, evaluation: anything, webhookConfiguration: anything },
    ...{ targetMatchConditions: anything, targetMatchConstraints: anything },
  }),
});
const bindingSchema = manifestSchema({
  spec: fields({
    policyName: text,
    matchResources: fields(matchShape).nullish(),
    paramRef: fields({
      name: z.string().nullish(),
      namespace: z.string().nullish(),
      selector,
      parameterNotFoundAction: z.enum(['Allow', 'Deny']),
    }).nullish(),
  }),
});

/** A Fault stands for an expression that is refused, or that Lotse does not evaluate. */
export interface Compiled {
  readonly name: string;
  readonly field: Field;
  readonly expression: Expression | Fault;
}

export interface Mutation extends PolicyRule {
  readonly isJsonPatch: boolean;
  readonly body: Compiled;
}

export interface MutatingPolicy {
  readonly manifest: Manifest;
  readonly isKyverno: boolean;
  readonly bindings: readonly Manifest[];
  readonly conditions: readonly Compiled[];
  readonly variables: readonly Compiled[];
  readonly mutations: readonly Mutation[];
  /** Why the policy would not be accepted. It has a place unless it was reported as a wrong field. */
  readonly refusal: Fault | undefined;
}

/** Reports the wrong and unknown fields of a policy and its bindings, and compiles its expressions. */
export function readMutatingPolicy(
  manifest: Manifest,
  bindings: readonly Manifest[],
  state: RequestState,
): MutatingPolicy {
  const spec = manifest.root.at('spec');
  const isKyverno = manifest.kind !== ADMISSION_POLICY.kind;
  const [wrongField] = [
    readManifest(manifest, isKyverno ? kyvernoSchema : nativeSchema, state),
    ...bindings.map((binding) => readManifest(binding, bindingSchema, state)),
  ].flatMap(({ errors }) => errors);
  let refusal = wrongField === undefined ? undefined : new Fault('error', wrongField);

  const types = new Map<string, Type>();
  const hasNewerLists = isKyverno || manifest.version === 'v1';
  const declared = { isKyverno, hasNewerLists, hasParams: !!spec.at('paramKind').value, variables: types };
  function compiled(owner: Field, declarations: Declarations, result?: Type): Compiled {
    const field = owner.at('expression');
    const expression = refusal ?? attempt(() => compile(field, declarations, state.budget, result));
    if (expression instanceof Fault && expression.outcome === 'error') refusal = expression;
    return { name: String(owner.at('name').value), field, expression };
  }

  const variables = spec
    .at('variables')
    .items()
    .map((item) => {
      const variable = compiled(item, declared);
      types.set(variable.name, variable.expression instanceof Fault ? DYN : typeOfVariable(variable.expression.type));
      return variable;
    });
  const inConditions = isKyverno ? declared : { ...declared, variables: undefined };
  const conditions = spec
    .at('matchConditions')
    .items()
    .map((item) => compiled(item, inConditions, RESULT_TYPES.condition));
  const mutations = spec
    .at('mutations')
    .items()
    .map((field, index): Mutation => {
      const isJsonPatch = field.at('patchType').value === 'JSONPatch';
      const owner = field.at(isJsonPatch ? 'jsonPatch' : 'applyConfiguration');
      const body = compiled(owner, declared, RESULT_TYPES[isJsonPatch ? 'JSONPatch' : 'ApplyConfiguration']);
      const match = spec.at('matchConstraints');
      return {
        name: `mutations[${index}]`,
        field,
        match,
        mutation: body.field,
        cost: STEPS_PER_MUTATION,
        isJsonPatch,
        body,
      };
    });
  return { manifest, isKyverno, bindings, conditions, variables, mutations, refusal };
}
