import type { Json } from '../../json.js';
import { dnsLabelFault } from '../../names.js';
import type { Fields } from '../fields.js';
import { validateResources } from '../resources.js';
import { MAX_PORT, oneOf, portNameFault, protocolFault } from '../texts.js';
import { validateEnv } from './env.js';
import { PROBES, validateProbes } from './probes.js';
import { validateContainerSecurity } from './security.js';
import { type Volumes, validateMounts } from './volumes.js';

const DEFAULT_GRACE_SECONDS = 30;
const ONLY_WHILE_RUNNING = ['lifecycle', ...PROBES];

const pullPolicyFault = oneOf('Always', 'IfNotPresent', 'Never');
const messagePolicyFault = oneOf('File', 'FallbackToLogsOnError');
const sidecarPolicyFault = oneOf('Always');
const resizedResourceFault = oneOf('cpu', 'memory');
const resizePolicyFault = oneOf('NotRequired', 'RestartContainer');

/** What a container's checks need to know of its pod. */
export interface Pod {
  readonly spec: Fields;
  readonly volumes: Volumes;
  readonly claims: ReadonlySet<Json>;
  /** A Pod gets a few defaults and checks that a template does not. */
  readonly isTemplate: boolean;
}

/** `hostPorts` are those taken by the containers that run at the same time. */
function validatePorts(container: Fields, { spec, isTemplate }: Pod, hostPorts: Set<Json>, isInit: boolean): void {
  const names = new Set<Json>();
  const onHost = spec.filled('hostNetwork');
  for (const port of container.items('ports')) {
    port.unique('name', names, port.check('name', portNameFault));
    const number = port.requireRange('containerPort', 1, MAX_PORT);
    const protocol = port.check('protocol', protocolFault) || 'TCP';
    const hostPort = port.range('hostPort', 0, MAX_PORT) || (onHost && !isTemplate ? number : undefined);
    if (!hostPort) continue;
    port.unique('hostPort', hostPorts, `${protocol}/${port.text('hostIP')}/${hostPort}`);
    if (onHost && hostPort !== number && !isInit) {
      port.invalid('hostPort', 'must equal containerPort when hostNetwork is true');
    }
  }
}

function validateResizePolicy(container: Fields, { spec }: Pod): void {
  const names = new Set<Json>();
  for (const policy of container.items('resizePolicy')) {
    policy.unique('resourceName', names, policy.require('resourceName', resizedResourceFault));
    if (policy.require('restartPolicy', resizePolicyFault) !== 'RestartContainer') continue;
    if (spec.text('restartPolicy') === 'Never') {
      policy.invalid('restartPolicy', 'must be NotRequired in a pod whose restartPolicy is Never');
    }
  }
}

function validateContainer(container: Fields, pod: Pod, staysUp: boolean): void {
  const image = container.require('image');
  if (!pod.isTemplate && image !== image.trim()) container.invalid('image', 'must not start or end with a space');
  container.check('imagePullPolicy', pullPolicyFault);
  container.check('terminationMessagePolicy', messagePolicyFault);
  validateEnv(container);
  validateMounts(container, pod.volumes);
  validateResources(container.child('resources'), pod.claims);
  if (container.has('resizePolicy')) validateResizePolicy(container, pod);
  validateContainerSecurity(container.child('securityContext'), pod.spec);
  if (staysUp) {
    validateProbes(container, pod.spec.number('terminationGracePeriodSeconds') ?? DEFAULT_GRACE_SECONDS);
    return;
  }
  for (const key of ONLY_WHILE_RUNNING) {
    if (container.has(key)) container.forbidden(key, 'needs restartPolicy: Always in an init container');
  }
}

/** Gives the containers, with the init containers last. */
export function validateContainers(pod: Pod): Fields[] {
  const names = new Set<Json>();
  const hostPorts = new Set<Json>();
  pod.spec.requireList('containers');
  const containers = pod.spec.items('containers');
  for (const container of containers) {
    container.unique('name', names, container.require('name', dnsLabelFault));
    if (container.has('restartPolicy')) container.forbidden('restartPolicy', 'can only be set in an init container');
    validateContainer(container, pod, true);
    validatePorts(container, pod, hostPorts, false);
  }
  const initContainers = pod.spec.items('initContainers');
  for (const container of initContainers) {
    container.unique('name', names, container.require('name', dnsLabelFault));
    container.checkIfSet('restartPolicy', sidecarPolicyFault);
    validateContainer(container, pod, container.has('restartPolicy'));
    validatePorts(container, pod, new Set(), true);
  }
  return containers.concat(initContainers);
}
