// The annotations of a pod that the server reads.

import type { Fields } from '../fields.js';
import { INT32_MAX, relativePathFault } from '../texts.js';

const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';
const CONTAINER_SECCOMP = 'container.seccomp.security.alpha.kubernetes.io/';
const POD_SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
const LOCAL = 'localhost/';

const APP_ARMOR_TYPES = new Map([
  ['runtime/default', 'RuntimeDefault'],
  ['unconfined', 'Unconfined'],
  [LOCAL, 'Localhost'],
]);

function appArmorFault(text: string): string | undefined {
  const isKnown = text === 'runtime/default' || text === 'unconfined' || text.startsWith(LOCAL);
  return isKnown ? undefined : 'must be runtime/default, unconfined or localhost/<profile>';
}

function seccompFault(text: string): string | undefined {
  if (text.startsWith(LOCAL)) return relativePathFault(text.slice(LOCAL.length));
  return text === 'docker/default' ? undefined : appArmorFault(text);
}

function costFault(text: string): string | undefined {
  const isCost = /^(0|-\d+|[1-9]\d*)$/.test(text) && Number(text) <= INT32_MAX && Number(text) >= -INT32_MAX - 1;
  return isCost ? undefined : 'must be a whole number of 32 bits';
}

export function validatePodAnnotations(annotations: Fields, spec: Fields, containers: readonly Fields[]): void {
  annotations.checkIfSet('controller.kubernetes.io/pod-deletion-cost', costFault);
  if (annotations.has('kubernetes.io/config.mirror') && !spec.filled('nodeName')) {
    spec.required('nodeName', 'is required in a mirror pod');
  }
  let byName: Map<string, Fields> | undefined;
  for (const key of annotations.keys()) {
    if (key === POD_SECCOMP || key.startsWith(CONTAINER_SECCOMP)) annotations.checkIfSet(key, seccompFault);
    if (!key.startsWith(APP_ARMOR)) continue;
    const annotated = APP_ARMOR_TYPES.get(annotations.check(key, appArmorFault).replace(/^localhost\/.*/s, LOCAL));
    byName ??= new Map([...containers, ...spec.items('ephemeralContainers')].map((each) => [each.text('name'), each]));
    const container = byName.get(key.slice(APP_ARMOR.length));
    if (!container) annotations.forbidden(key, "must end in a container's name");
    const profile = container?.child('securityContext')?.child('appArmorProfile');
    if (annotated && profile && profile.text('type') !== annotated) {
      profile.invalid('type', "must agree with the container's AppArmor annotation");
    }
  }
}
