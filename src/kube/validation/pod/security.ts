// Security contexts, and what a pod's operating system and namespaces rule out.

import type { Json } from '../../json.js';
import { dnsSubdomainFault } from '../../names.js';
import type { Fault, Fields } from '../fields.js';
import { atMost, INT32_MAX, oneOf, relativePathFault } from '../texts.js';

const LINUX_ONLY = ['appArmorProfile', 'seLinuxOptions', 'seccompProfile', 'runAsUser', 'runAsGroup'];
const LINUX_ONLY_IN_POD = [
  ...LINUX_ONLY,
  ...['fsGroup', 'fsGroupChangePolicy', 'supplementalGroups', 'supplementalGroupsPolicy', 'seLinuxChangePolicy'],
];
const LINUX_ONLY_IN_CONTAINER = [
  ...LINUX_ONLY,
  ...['capabilities', 'readOnlyRootFilesystem', 'privileged', 'allowPrivilegeEscalation', 'procMount'],
];
const HOST_NAMESPACES = ['hostNetwork', 'hostPID', 'hostIPC'];

const profileTypeFault = oneOf('RuntimeDefault', 'Localhost', 'Unconfined');
const procMountFault = oneOf('Default', 'Unmasked');
const changePolicyFault = oneOf('Always', 'OnRootMismatch');
const groupsPolicyFault = oneOf('Merge', 'Strict');
const seLinuxPolicyFault = oneOf('Recursive', 'MountOption');
const systemFault = oneOf('linux', 'windows');

const appArmorNameFault = atMost(4095, (text) =>
  text !== '' && text === text.trim() ? undefined : 'must not be empty, nor start or end with a space',
);
const sysctlFault = atMost(253, (text) =>
  text.split(/[./]/).every((part) => /^[a-z0-9]([-_a-z0-9]*[a-z0-9])?$/.test(part))
    ? undefined
    : 'must be lower-case words with "." or "/" between them, as in net.core.somaxconn',
);

function validateProfile(profile: Fields | undefined, nameFault: Fault): void {
  if (!profile) return;
  const type = profile.require('type', profileTypeFault);
  if (type !== 'Localhost') {
    if (profile.has('localhostProfile')) profile.forbidden('localhostProfile', 'needs the type to be Localhost');
  } else if (profile.has('localhostProfile')) profile.checkIfSet('localhostProfile', nameFault);
  else profile.required('localhostProfile', 'is required when the type is Localhost');
}

function windowsUserFault(text: string): string | undefined {
  const [user = '', domain = '', more] = text.split('\\').reverse();
  const isUser = user.length <= 104 && /[^. ]/.test(user) && !/["/:;|=,+*?<>@[\]\p{Cc}]/u.test(user);
  return isUser && domain.length < 256 && more === undefined ? undefined : 'must be a Windows user, or DOMAIN\\user';
}

function validateSharedFields(context: Fields): void {
  context.range('runAsUser', 0, INT32_MAX);
  context.range('runAsGroup', 0, INT32_MAX);
  validateProfile(context.child('seccompProfile'), relativePathFault);
  validateProfile(context.child('appArmorProfile'), appArmorNameFault);
  const windows = context.child('windowsOptions');
  windows?.checkIfSet('gmsaCredentialSpecName', dnsSubdomainFault);
  windows?.checkIfSet('runAsUserName', windowsUserFault);
  if (windows?.has('gmsaCredentialSpec')) windows.require('gmsaCredentialSpec');
}

function validateSystem(context: Fields, spec: Fields, linuxOnly: readonly string[]): void {
  const system = spec.child('os')?.text('name');
  if (system === 'linux' && context.has('windowsOptions')) {
    context.forbidden('windowsOptions', 'must not be set in a Linux pod');
  }
  if (system !== 'windows') return;
  for (const key of linuxOnly) if (context.has(key)) context.forbidden(key, 'must not be set in a Windows pod');
}

export function validateContainerSecurity(context: Fields | undefined, spec: Fields): void {
  if (!context) return;
  validateSharedFields(context);
  validateSystem(context, spec, LINUX_ONLY_IN_CONTAINER);
  context.checkIfSet('procMount', procMountFault);
  if (context.text('procMount') === 'Unmasked' && spec.value.hostUsers !== false) {
    context.invalid('procMount', "needs the pod's hostUsers to be false");
  }
  if (context.value.allowPrivilegeEscalation !== false) return;
  if (context.value.privileged === true || context.child('capabilities')?.list('add').includes('CAP_SYS_ADMIN')) {
    context.forbidden('allowPrivilegeEscalation', 'cannot be false in a privileged container, or with CAP_SYS_ADMIN');
  }
}

function validateSysctls(context: Fields, spec: Fields): void {
  const names = new Set<Json>();
  for (const sysctl of context.items('sysctls')) {
    const name = sysctl.require('name', sysctlFault);
    sysctl.unique('name', names, name);
    if (spec.filled('hostNetwork') && /^net[./]/.test(name)) sysctl.invalid('name', 'cannot be set with hostNetwork');
    if (spec.filled('hostIPC') && /^(kernel[./](sem$|shm|msg)|fs[./]mqueue[./])/.test(name)) {
      sysctl.invalid('name', 'cannot be set with hostIPC');
    }
  }
}

function validatePodContext(context: Fields, spec: Fields): void {
  validateSharedFields(context);
  validateSystem(context, spec, LINUX_ONLY_IN_POD);
  context.range('fsGroup', 0, INT32_MAX);
  for (const [index, group] of context.list('supplementalGroups').entries()) {
    if (typeof group !== 'number' || (group >= 0 && group <= INT32_MAX)) continue;
    context.invalid(['supplementalGroups', index], `must be between 0 and ${INT32_MAX}`);
  }
  context.checkIfSet('fsGroupChangePolicy', changePolicyFault);
  context.checkIfSet('supplementalGroupsPolicy', groupsPolicyFault);
  context.checkIfSet('seLinuxChangePolicy', seLinuxPolicyFault);
  if (context.has('sysctls')) validateSysctls(context, spec);
}

function hostProcessOf(owner: Fields): Json | undefined {
  return owner.child('securityContext')?.child('windowsOptions')?.value.hostProcess ?? undefined;
}

/** On Windows, either all of a pod's containers are processes of the host, or none is. */
function validateHostProcesses(spec: Fields, containers: readonly Fields[]): void {
  const ofPod = hostProcessOf(spec);
  const answers = containers.map((container) => hostProcessOf(container) ?? ofPod ?? false);
  if (answers.some((answer) => answer !== (ofPod ?? answers[0]))) {
    spec.forbidden('containers', 'must agree with each other and with the pod on windowsOptions.hostProcess');
  } else if (answers[0] === true && !spec.filled('hostNetwork')) {
    spec.required('hostNetwork', 'must be true when the containers have windowsOptions.hostProcess');
  }
}

export function validatePodSecurity(spec: Fields, containers: readonly Fields[]): void {
  const context = spec.child('securityContext');
  if (context) validatePodContext(context, spec);
  validateHostProcesses(spec, containers);
  if (spec.filled('shareProcessNamespace') && spec.filled('hostPID')) {
    spec.forbidden('shareProcessNamespace', 'cannot be true together with hostPID');
  }
  if (spec.value.hostUsers === false) {
    for (const key of HOST_NAMESPACES) {
      if (spec.filled(key)) spec.forbidden(key, 'cannot be true when hostUsers is false');
    }
    for (const each of containers) {
      if (each.filled('volumeDevices')) each.forbidden('volumeDevices', 'must not be set when hostUsers is false');
    }
  }
  if (spec.child('os')?.require('name', systemFault) !== 'windows') return;
  const set = [
    ...['hostUsers', 'shareProcessNamespace', 'resources'].filter((key) => spec.has(key)),
    ...['hostPID', 'hostIPC'].filter((key) => spec.filled(key)),
  ];
  for (const key of set) spec.forbidden(key, 'must not be set in a Windows pod');
  if (context?.filled('sysctls')) context.forbidden('sysctls', 'must not be set in a Windows pod');
}
