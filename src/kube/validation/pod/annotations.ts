// The annotations of a pod that the server reads.

import type { Fields } from '../fields.js';
import { INT32_MAX, relativePathFault } from '../texts.js';

const APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';
const CONTAINER_SECCOMP = 'container.seccomp.security.alpha.kubernetes.io/';
const POD_SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
const LOCAL = 'localhost/';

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
  let names: Set<string> | undefined;
  for (const key of annotations.keys()) {
    if (key === POD_SECCOMP || key.startsWith(CONTAINER_SECCOMP)) annotations.checkIfSet(key, seccompFault);
    if (!key.startsWith(APP_ARMOR)) continue;
    annotations.check(key, appArmorFault);
    names ??= new Set([...containers, ...spec.items('ephemeralContainers')].map((each) => each.text('name')));
    if (!names.has(key.slice(APP_ARMOR.length))) annotations.forbidden(key, "must end in a container's name");
  }
}
