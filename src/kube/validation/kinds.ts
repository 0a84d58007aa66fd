// Which rules each built-in kind has.

import { dns1035LabelFault, dnsLabelFault } from '../names.js';
import { validateAdmissionPolicy, validateAdmissionPolicyBinding } from './admission-policies.js';
import type { Update } from './changes.js';
import { validateClaim, validateClaimUpdate } from './claims.js';
import * as cluster from './cluster.js';
import * as data from './data.js';
import { validateDefinition, validateDefinitionUpdate } from './definitions.js';
import { validateEndpointSlice, validateEndpoints } from './endpoints.js';
import type { Fault, Fields } from './fields.js';
import { validateFlowSchema, validatePriorityLevel } from './flow-control.js';
import { validateIngress, validateIngressClass } from './ingresses.js';
import * as jobs from './jobs.js';
import { validateNetworkPolicy } from './network-policies.js';
import { validatePod, validateTemplate } from './pod/spec.js';
import { validatePodUpdate } from './pod/update.js';
import { validateLimitRange, validateResourceQuota } from './quotas.js';
import * as rbac from './rbac.js';
import { validateAutoscaler, validateDisruptionBudget } from './scaling.js';
import { validateService, validateServiceUpdate } from './services.js';
import * as storage from './storage.js';
import { segmentFault } from './texts.js';
import { validateWebhooks } from './webhooks.js';
import * as workloads from './workloads.js';

export interface KindRules {
  /** The grammar of its names, unless that is a DNS subdomain. */
  readonly name?: Fault;
  /** The server makes up a name when there is none. */
  readonly needsNoName?: boolean;
  /** Missing where only the metadata is checked. `isNew` is false in an update, and for an object from a cluster. */
  readonly validate?: (object: Fields, isNew: boolean, old?: Fields) => void;
  readonly update?: (update: Update) => void;
}

const ANY_NAME: KindRules = { name: segmentFault };
const ROLE_BINDING: KindRules = { ...ANY_NAME, update: rbac.validateBindingUpdate };

const RULES_BY_GROUP: Record<string, Record<string, KindRules>> = {
  '': {
    ConfigMap: { validate: data.validateConfigMap, update: data.validateConfigMapUpdate },
    Endpoints: { validate: validateEndpoints },
    Event: ANY_NAME,
    LimitRange: { needsNoName: true, validate: validateLimitRange },
    Namespace: { name: dnsLabelFault, validate: cluster.validateNamespace },
    PersistentVolume: { validate: storage.validatePersistentVolume, update: storage.validatePersistentVolumeUpdate },
    PersistentVolumeClaim: { validate: validateClaim, update: validateClaimUpdate },
    Pod: { validate: validatePod, update: validatePodUpdate },
    PodTemplate: { validate: (object) => validateTemplate(object.struct('template')) },
    ReplicationController: { validate: workloads.validateReplicationController },
    ResourceQuota: { validate: validateResourceQuota, update: (update) => update.at('spec').keepSet('scopes') },
    Secret: { validate: data.validateSecret, update: data.validateSecretUpdate },
    Service: { name: dns1035LabelFault, validate: validateService, update: validateServiceUpdate },
    // The server has no rules for it beyond the metadata.
    ServiceAccount: { validate: () => {} },
  },
  'admissionregistration.k8s.io': {
    MutatingWebhookConfiguration: { validate: validateWebhooks },
    ValidatingAdmissionPolicy: { validate: validateAdmissionPolicy },
    ValidatingAdmissionPolicyBinding: { validate: validateAdmissionPolicyBinding },
    ValidatingWebhookConfiguration: { validate: validateWebhooks },
  },
  'apiextensions.k8s.io': {
    CustomResourceDefinition: { validate: validateDefinition, update: validateDefinitionUpdate },
  },
  'apiregistration.k8s.io': { APIService: { ...ANY_NAME, validate: cluster.validateApiService } },
  apps: {
    DaemonSet: { validate: workloads.validateDaemonSet, update: workloads.validateSelectorUpdate },
    Deployment: { validate: workloads.validateDeployment, update: workloads.validateSelectorUpdate },
    ReplicaSet: { validate: workloads.validateReplicaSet, update: workloads.validateSelectorUpdate },
    StatefulSet: {
      name: dnsLabelFault,
      validate: workloads.validateStatefulSet,
      update: workloads.validateStatefulSetUpdate,
    },
  },
  autoscaling: { HorizontalPodAutoscaler: { validate: validateAutoscaler } },
  batch: {
    CronJob: { name: jobs.cronJobNameFault, validate: jobs.validateCronJob },
    Job: { validate: jobs.validateJob, update: jobs.validateJobUpdate },
  },
  'certificates.k8s.io': { CertificateSigningRequest: ANY_NAME, ClusterTrustBundle: ANY_NAME },
  'coordination.k8s.io': { Lease: { validate: cluster.validateLease }, LeaseCandidate: ANY_NAME },
  'discovery.k8s.io': {
    EndpointSlice: { validate: validateEndpointSlice, update: (update) => update.keep('addressType') },
  },
  'events.k8s.io': { Event: ANY_NAME },
  'flowcontrol.apiserver.k8s.io': {
    FlowSchema: { validate: validateFlowSchema },
    PriorityLevelConfiguration: { validate: validatePriorityLevel },
  },
  'networking.k8s.io': {
    IPAddress: ANY_NAME,
    Ingress: { validate: validateIngress },
    IngressClass: { validate: validateIngressClass, update: (update) => update.at('spec').keep('controller') },
    NetworkPolicy: { validate: validateNetworkPolicy },
  },
  'node.k8s.io': {
    RuntimeClass: { validate: cluster.validateRuntimeClass, update: (update) => update.keep('handler') },
  },
  policy: { PodDisruptionBudget: { ...ANY_NAME, validate: validateDisruptionBudget } },
  'rbac.authorization.k8s.io': {
    ClusterRole: { ...ANY_NAME, validate: rbac.validateClusterRole },
    ClusterRoleBinding: { ...ROLE_BINDING, validate: rbac.validateClusterRoleBinding },
    Role: { ...ANY_NAME, validate: rbac.validateRole },
    RoleBinding: { ...ROLE_BINDING, validate: rbac.validateRoleBinding },
  },
  'scheduling.k8s.io': {
    PriorityClass: {
      validate: cluster.validatePriorityClass,
      update: (update) => update.keep('value', 'preemptionPolicy'),
    },
  },
  'storage.k8s.io': {
    CSIDriver: { validate: storage.validateCsiDriver, update: storage.validateCsiDriverUpdate },
    StorageClass: {
      validate: storage.validateStorageClass,
      update: (update) => update.keep('provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode'),
    },
    VolumeAttributesClass: {
      validate: storage.validateAttributesClass,
      update: (update) => update.keep('driverName', 'parameters'),
    },
  },
};

const RULES = new Map(Object.entries(RULES_BY_GROUP).map(([group, kinds]) => [group, new Map(Object.entries(kinds))]));

/** OpenShift serves these from code of its own, with names such as "kube:admin". */
const OPENSHIFT_GROUPS = /^(authorization|image|oauth|user)\.openshift\.io$/;

export function rulesOf(group: string, kind: string): KindRules | undefined {
  return RULES.get(group)?.get(kind) ?? (OPENSHIFT_GROUPS.test(group) ? ANY_NAME : undefined);
}
