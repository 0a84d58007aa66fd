// PersistentVolumes, StorageClasses and CSIDrivers.

import type { Json } from '../json.js';
import { anyCaseKeyFault, dnsLabelFault, dnsSubdomainFault, labelKeyFault } from '../names.js';
import type { Update } from './changes.js';
import { requireStorage, validateAccessModes, volumeModeFault } from './claims.js';
import type { Fields } from './fields.js';
import { validateNodeSelector } from './pod/placement.js';
import { csiDriverFault, STORAGE_TYPE_NAMES, validateStorage } from './pod/volume-sources.js';
import { backstepFault, oneOf } from './texts.js';

const VOLUME_TYPES = ['local', ...STORAGE_TYPE_NAMES];
const CSI_SECRETS = ['controllerPublish', 'controllerExpand', 'nodePublish', 'nodeExpand'].map(
  (use) => `${use}SecretRef`,
);
const MODES = 'volumeLifecycleModes';
const MAX_PARAMETERS = 512;

const volumeReclaimFault = oneOf('Retain', 'Delete', 'Recycle');
const classReclaimFault = oneOf('Retain', 'Delete');
const bindingModeFault = oneOf('Immediate', 'WaitForFirstConsumer');
const groupPolicyFault = oneOf('ReadWriteOnceWithFSType', 'File', 'None');
const lifecycleFault = oneOf('Persistent', 'Ephemeral');

function validateSource(spec: Fields): void {
  const type = spec.exactlyOne(VOLUME_TYPES) ?? '';
  const source = spec.child(type);
  if (!source) return;
  validateStorage(type, source);
  if (type === 'local') {
    source.require('path', backstepFault);
    if (!spec.has('nodeAffinity')) spec.required('nodeAffinity', 'is required for a local volume');
  } else if (type === 'csi') {
    source.require('volumeHandle');
    for (const key of CSI_SECRETS) {
      source.child(key)?.require('name', dnsSubdomainFault);
      source.child(key)?.require('namespace', dnsLabelFault);
    }
  } else if (
    type === 'hostPath' &&
    /^[/]+$/.test(source.text('path')) &&
    spec.text('persistentVolumeReclaimPolicy') === 'Recycle'
  ) {
    spec.invalid('persistentVolumeReclaimPolicy', 'cannot be used with the host path "/"');
  }
}

export function validatePersistentVolume(volume: Fields): void {
  const spec = volume.struct('spec');
  validateAccessModes(spec);
  const capacity = spec.struct('capacity');
  requireStorage(capacity);
  for (const key of capacity.keys()) {
    if (key !== 'storage') capacity.forbidden(key, 'must not be set: only storage can be');
  }
  spec.check('persistentVolumeReclaimPolicy', volumeReclaimFault);
  spec.check('storageClassName', dnsSubdomainFault);
  spec.checkIfSet('volumeAttributesClassName', dnsSubdomainFault);
  if (spec.has('volumeAttributesClassName') && !spec.has('csi')) {
    spec.required('csi', 'is required beside volumeAttributesClassName');
  }
  spec.checkIfSet('volumeMode', volumeModeFault);
  validateNodeSelector(spec.child('nodeAffinity')?.requireChild('required'));
  validateSource(spec);
}

export function validatePersistentVolumeUpdate(update: Update): void {
  const spec = update.at('spec');
  spec.keep('volumeMode', ...VOLUME_TYPES.filter((type) => type !== 'csi'));
  spec.keepOnceSet('nodeAffinity');
  spec.at('csi').keepAllBut('controllerExpandSecretRef');
  spec.at('csi').keepOnceSet('controllerExpandSecretRef');
}

function validateTopologies(storageClass: Fields): void {
  const terms = new Set<Json>();
  for (const term of storageClass.items('allowedTopologies')) {
    const keys = new Set<Json>();
    term.requireList('matchLabelExpressions');
    const requirements = term.items('matchLabelExpressions').map((requirement) => {
      const key = requirement.require('key', labelKeyFault);
      requirement.unique('key', keys, key);
      requirement.uniqueItems('values');
      return JSON.stringify([
        key,
        requirement
          .requireList('values')
          .map((value) => JSON.stringify(value))
          .sort(),
      ]);
    });
    term.unique('matchLabelExpressions', terms, `[${requirements.sort().join()}]`);
  }
}

export function validateStorageClass(storageClass: Fields): void {
  storageClass.require('provisioner', anyCaseKeyFault);
  storageClass.check('reclaimPolicy', classReclaimFault);
  storageClass.checkIfSet('volumeBindingMode', bindingModeFault);
  const parameters = storageClass.struct('parameters').keys();
  if (parameters.length > MAX_PARAMETERS || parameters.includes('')) {
    storageClass.forbidden('parameters', `must have at most ${MAX_PARAMETERS} keys, and no empty one`);
  }
  validateTopologies(storageClass);
}

export function validateCsiDriver(driver: Fields): void {
  const spec = driver.struct('spec');
  spec.checkIfSet('fsGroupPolicy', groupPolicyFault);
  spec.checkEach(MODES, lifecycleFault);
  const audiences = new Set<Json>();
  for (const request of spec.items('tokenRequests')) {
    request.unique('audience', audiences, `/${request.text('audience')}`);
    request.range('expirationSeconds', 600, 2 ** 32);
  }
}

export function validateCsiDriverUpdate(update: Update): void {
  const spec = update.at('spec');
  spec.keep('attachRequired');
  const modesOf = (fields: Fields): string =>
    JSON.stringify(fields.filled(MODES) ? fields.list(MODES) : ['Persistent']);
  if (modesOf(spec.now) !== modesOf(spec.old) && (spec.now.has(MODES) || !update.isPartial)) spec.now.immutable(MODES);
}

export function validateAttributesClass(attributesClass: Fields): void {
  attributesClass.require('driverName', csiDriverFault);
  if (attributesClass.struct('parameters').keys().length === 0) attributesClass.required('parameters');
}
