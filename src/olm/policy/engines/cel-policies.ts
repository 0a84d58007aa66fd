// Kubernetes' MutatingAdmissionPolicy and Kyverno's MutatingPolicy, which has the same fields.
import type { JsonObject } from '../../../kube/json.js';
import { OWNER_NAME_LABEL } from '../../extensions/read.js';
import { COPY_LABEL, COPY_REASON, HOME_ANNOTATION, policyMetadata, policyNameOf, type Target } from '../target.js';
import {
  DEPLOYMENT_LOOPS,
  ONE_VARIABLE_DEPLOYMENT_LOOPS,
  ONE_VARIABLE_LOOPS,
  patchExpression,
  TWO_VARIABLE_LOOPS,
} from './cel-patch.js';
import { KYVERNO_DESCRIPTION } from './cluster-policy.js';

/** Minor versions of Kubernetes. */
const FIRST_BETA = 34;
const FIRST_STABLE = 36;

const CSV_WRITES = {
  apiGroups: ['operators.coreos.com'],
  apiVersions: ['v1alpha1'],
  resources: ['clusterserviceversions'],
  operations: ['CREATE', 'UPDATE'],
};

const DEPLOYMENT_WRITES = { ...CSV_WRITES, apiGroups: ['apps'], apiVersions: ['v1'], resources: ['deployments'] };

function extensionConditions({ namespace, operator }: Target): JsonObject[] {
  const expression = `object.metadata.?namespace.orValue("") == "${namespace}" &&
object.metadata.?labels[?"${OWNER_NAME_LABEL}"].orValue("") == "${operator}"
`;
  return [{ name: 'this-operator', expression }];
}

function csvConditions({ namespace, csvNames }: Target): JsonObject[] {
  const isOperator = `object.metadata.?namespace.orValue("") == "${namespace}" &&
object.metadata.?name.orValue("").matches("${csvNames.regex}")
`;
  const isOriginal = `!object.metadata.?labels[?"${COPY_LABEL}"].hasValue() &&
object.?status.?reason.orValue("") != "${COPY_REASON}" &&
object.metadata.?annotations[?"${HOME_ANNOTATION}"].orValue("${namespace}") == "${namespace}"
`;
  return [
    { name: 'this-operator', expression: isOperator },
    { name: 'not-a-copy', expression: isOriginal },
  ];
}

function mutationOf(expression: string): JsonObject {
  return { patchType: 'JSONPatch', jsonPatch: { expression } };
}

function mutations({ groups, isExtension }: Target): JsonObject {
  const nameOf = (index: number): string => (groups.length === 1 ? 'containers' : `containers${index + 1}`);
  const loops = isExtension ? DEPLOYMENT_LOOPS : TWO_VARIABLE_LOOPS;
  return {
    variables: groups.map(({ selection }, index) => ({ name: nameOf(index), expression: loops.find(selection) })),
    mutations: groups.map(({ edits }, index) =>
      mutationOf(patchExpression(`variables.${nameOf(index)}`, edits, loops)),
    ),
  };
}

/** On 1.32 and 1.33 a patch cannot read `variables`, so a list of one item gives the containers their name. */
function alphaMutations({ groups, isExtension }: Target): JsonObject {
  const loops = isExtension ? ONE_VARIABLE_DEPLOYMENT_LOOPS : ONE_VARIABLE_LOOPS;
  const indented = (lines: string): string => lines.replace(/^(?=.)/gm, '  ');
  const expressions = groups.map(({ selection, edits }) => {
    const [containers, patch] = [loops.find(selection), patchExpression('containers', edits, loops)].map(indented);
    return `[\n${containers}].map(containers,\n${patch})[0]\n`;
  });
  return { mutations: expressions.map(mutationOf) };
}

function specOf(target: Target, changes: JsonObject): JsonObject {
  return {
    failurePolicy: 'Fail',
    reinvocationPolicy: 'Never',
    matchConstraints: { resourceRules: [target.isExtension ? DEPLOYMENT_WRITES : CSV_WRITES] },
    matchConditions: target.isExtension ? extensionConditions(target) : csvConditions(target),
    ...changes,
  };
}

export function mutatingPolicy(target: Target): JsonObject {
  const metadata = policyMetadata(target, KYVERNO_DESCRIPTION);
  return {
    apiVersion: 'policies.kyverno.io/v1',
    kind: 'MutatingPolicy',
    metadata,
    spec: specOf(target, mutations(target)),
  };
}

export function isAdmissionPolicyStable(minor: number): boolean {
  return minor >= FIRST_STABLE;
}

export function admissionApiVersion(minor: number): string {
  const prerelease = minor < FIRST_BETA ? 'alpha1' : 'beta1';
  return `admissionregistration.k8s.io/v1${isAdmissionPolicyStable(minor) ? '' : prerelease}`;
}

/** `minor` is 34 for Kubernetes 1.34. */
export function admissionPolicyAndBinding(target: Target, minor: number): JsonObject[] {
  const apiVersion = admissionApiVersion(minor);
  const name = policyNameOf(target);
  const metadata = policyMetadata(target, 'kubernetes.io/description');
  const spec = specOf(target, minor < FIRST_BETA ? alphaMutations(target) : mutations(target));
  return [
    { apiVersion, kind: 'MutatingAdmissionPolicy', metadata, spec },
    { apiVersion, kind: 'MutatingAdmissionPolicyBinding', metadata: { name }, spec: { policyName: name } },
  ];
}
