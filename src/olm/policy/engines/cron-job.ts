import type { JsonObject } from '../../../kube/json.js';
import type { Cli } from '../../commands.js';
import { descriptionOf, shortened, type Target } from '../target.js';
import { patchScript } from './script.js';

const RBAC_GROUP = 'rbac.authorization.k8s.io';
/** A Job's name is 11 characters longer. */
const MAX_NAME_LENGTH = 52;
const NOBODY = 65534;

/** OpenShift's tag follows the cluster's own release. Kubernetes' own kubectl image has no shell. */
export const DEFAULT_IMAGES: Record<Cli, string> = {
  oc: 'image-registry.openshift-image-registry.svc:5000/openshift/cli:latest',
  kubectl: 'docker.io/alpine/kubectl:1.35.4',
};

interface Settings {
  readonly schedule: string;
  readonly image?: string;
  readonly cli: Cli;
}

export function jobNameOf({ operator }: Target): string {
  return shortened(`${operator}-resources`, MAX_NAME_LENGTH);
}

/** It meets the restricted Pod Security level. OpenShift picks the user itself, and refuses one that is named. */
function podSpec(target: Target, { image, cli }: Settings): JsonObject {
  const container = {
    name: 'patch',
    image: image ?? DEFAULT_IMAGES[cli],
    command: ['/bin/sh', '-c', patchScript(target)],
    resources: { requests: { cpu: '10m', memory: '128Mi' } },
    securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
  };
  return {
    serviceAccountName: jobNameOf(target),
    restartPolicy: 'Never',
    securityContext: {
      runAsNonRoot: true,
      ...(cli === 'kubectl' && { runAsUser: NOBODY }),
      seccompProfile: { type: 'RuntimeDefault' },
    },
    containers: [container],
  };
}

export function cronJobManifests(target: Target, settings: Settings): JsonObject[] {
  const metadata = { name: jobNameOf(target), namespace: target.namespace };
  const job = { backoffLimit: 2, activeDeadlineSeconds: 300, template: { spec: podSpec(target, settings) } };
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
    {
      apiVersion: `${RBAC_GROUP}/v1`,
      kind: 'Role',
      metadata,
      rules: [
        { apiGroups: ['operators.coreos.com'], resources: ['clusterserviceversions'], verbs: ['get', 'list', 'patch'] },
      ],
    },
    {
      apiVersion: `${RBAC_GROUP}/v1`,
      kind: 'RoleBinding',
      metadata,
      roleRef: { apiGroup: RBAC_GROUP, kind: 'Role', name: metadata.name },
      subjects: [{ kind: 'ServiceAccount', ...metadata }],
    },
    {
      apiVersion: 'batch/v1',
      kind: 'CronJob',
      metadata: { ...metadata, annotations: { 'kubernetes.io/description': descriptionOf(target) } },
      spec: { schedule: settings.schedule, concurrencyPolicy: 'Forbid', jobTemplate: { spec: job } },
    },
  ];
}
