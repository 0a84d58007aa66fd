// A pod's volumes, and how its containers mount them.

import type { Json } from '../../json.js';
import { dnsLabelFault, dnsSubdomainFault } from '../../names.js';
import { validateClaimSpec } from '../claims.js';
import type { Fields } from '../fields.js';
import { validateAnnotations, validateLabels } from '../labels.js';
import { millisOf } from '../resources.js';
import { backstepFault, oneOf, relativePathFault } from '../texts.js';
import { fileFieldFault, validateFieldRef, validateResourceFieldRef } from './env.js';
import { STORAGE_TYPE_NAMES, validateStorage } from './volume-sources.js';

const VOLUME_TYPES = new Set([
  ...['emptyDir', 'secret', 'configMap', 'downwardAPI', 'projected', 'persistentVolumeClaim', 'ephemeral'],
  ...['image', 'gitRepo', ...STORAGE_TYPE_NAMES],
]);
const PROJECTIONS = [
  'secret',
  'configMap',
  'downwardAPI',
  'serviceAccountToken',
  'clusterTrustBundle',
  'podCertificate',
];
const FIELD_SOURCES = ['fieldRef', 'resourceFieldRef'];
const MAX_MODE = 0o777;
const MIN_TOKEN_SECONDS = 600;

const propagationFault = oneOf('None', 'HostToContainer', 'Bidirectional');
const recursionFault = oneOf('Disabled', 'IfPossible', 'Enabled');

/** Each volume's name, with its type. */
export type Volumes = Map<string, string>;

function filePathFault(path: string): string | undefined {
  return relativePathFault(path) ?? (path.startsWith('..') ? 'must not start with ".."' : undefined);
}

function checkMode(owner: Fields, key: string): void {
  const mode = owner.number(key) ?? 0;
  if (mode < 0 || mode > MAX_MODE) owner.invalid(key, 'must be between 0 and 0777 in octal, which is 511 in decimal');
}

/** The files of a Secret, a ConfigMap or the downward API. `paths` is for volumes in which they must differ. */
function validateFiles(type: string, source: Fields, paths?: Set<Json>): void {
  checkMode(source, 'defaultMode');
  for (const file of source.items('items')) {
    const path = file.require('path', filePathFault);
    if (paths) file.unique('path', paths, path);
    checkMode(file, 'mode');
    if (type !== 'downwardAPI') {
      file.require('key');
      continue;
    }
    file.exactlyOne(FIELD_SOURCES);
    validateFieldRef(file.child('fieldRef'), fileFieldFault);
    validateResourceFieldRef(file.child('resourceFieldRef'));
    file.child('resourceFieldRef')?.require('containerName');
  }
}

function validateProjected(projected: Fields): void {
  checkMode(projected, 'defaultMode');
  const paths = new Set<Json>();
  for (const projection of projected.items('sources')) {
    const type = projection.atMostOne(PROJECTIONS) ?? '';
    const source = projection.child(type);
    if (!source) continue;
    if (type === 'secret' || type === 'configMap') source.require('name');
    if (type === 'serviceAccountToken') {
      source.range('expirationSeconds', MIN_TOKEN_SECONDS, 2 ** 32);
      source.require('path', filePathFault);
    } else validateFiles(type, source, paths);
  }
}

function validateEphemeral(source: Fields): void {
  const template = source.requireChild('volumeClaimTemplate');
  if (!template) return;
  const metadata = template.struct('metadata');
  validateLabels(metadata.child('labels'));
  validateAnnotations(metadata.child('annotations'));
  for (const key of metadata.keys()) {
    if (key === 'labels' || key === 'annotations' || !metadata.filled(key)) continue;
    metadata.forbidden(key, 'must not be set: only labels and annotations can be');
  }
  validateClaimSpec(template.struct('spec'));
}

function validateSource(type: string, source: Fields): void {
  switch (type) {
    case 'emptyDir':
      if ((millisOf(source, 'sizeLimit') ?? 0n) < 0n) source.invalid('sizeLimit', 'must not be negative');
      break;
    case 'secret':
    case 'configMap':
    case 'downwardAPI':
      if (type !== 'downwardAPI') source.require(type === 'secret' ? 'secretName' : 'name');
      validateFiles(type, source);
      break;
    case 'projected':
      validateProjected(source);
      break;
    case 'persistentVolumeClaim':
      source.require('claimName');
      break;
    case 'ephemeral':
      validateEphemeral(source);
      break;
    default:
      validateStorage(type, source);
      if (type === 'csi') source.child('nodePublishSecretRef')?.require('name', dnsSubdomainFault);
  }
}

/** `claimed` are a StatefulSet's claim templates, which replace the pod's volumes of the same names. */
export function validateVolumes(spec: Fields, claimed: readonly string[]): Volumes {
  const volumes: Volumes = new Map();
  const replaced = claimed.length > 0 ? new Set(claimed) : undefined;
  for (const volume of spec.items('volumes')) {
    if (replaced?.has(volume.text('name'))) continue;
    const name = volume.require('name', dnsLabelFault);
    if (name !== '' && volumes.has(name)) volume.invalid('name', 'must be unique');
    // A volume with no type is an emptyDir.
    const type = volume.atMostOne(volume.keys().filter((key) => VOLUME_TYPES.has(key))) ?? 'emptyDir';
    const source = volume.child(type);
    if (source) validateSource(type, source);
    volumes.set(name, type);
  }
  for (const name of claimed) volumes.set(name, 'persistentVolumeClaim');
  return volumes;
}

function requireVolume(use: Fields, volumes: Volumes): string {
  const name = use.require('name');
  if (name !== '' && !volumes.has(name)) use.invalid('name', "must name one of the pod's volumes");
  return name;
}

function validateMountOptions(mount: Fields, container: Fields): void {
  mount.check('subPath', relativePathFault);
  if (mount.check('subPathExpr', relativePathFault) && mount.filled('subPath')) {
    mount.forbidden('subPathExpr', 'must not be set together with subPath');
  }
  mount.checkIfSet('mountPropagation', propagationFault);
  const propagation = mount.text('mountPropagation') || 'None';
  if (propagation === 'Bidirectional' && !container.struct('securityContext').filled('privileged')) {
    mount.invalid('mountPropagation', 'needs a privileged container');
  }
  mount.checkIfSet('recursiveReadOnly', recursionFault);
  const recursion = mount.text('recursiveReadOnly');
  if (
    (recursion === 'Enabled' || recursion === 'IfPossible') &&
    (!mount.filled('readOnly') || propagation !== 'None')
  ) {
    mount.invalid('recursiveReadOnly', 'needs readOnly to be true, and no mountPropagation');
  }
}

export function validateMounts(container: Fields, volumes: Volumes): void {
  if (!container.has('volumeMounts') && !container.has('volumeDevices')) return;
  const paths = new Set<Json>();
  const names = new Set<Json>();
  for (const mount of container.items('volumeMounts')) {
    names.add(requireVolume(mount, volumes));
    mount.unique('mountPath', paths, mount.require('mountPath'));
    validateMountOptions(mount, container);
  }
  for (const device of container.items('volumeDevices')) {
    const name = requireVolume(device, volumes);
    device.unique('name', names, name);
    device.unique('devicePath', paths, device.require('devicePath', backstepFault));
    const type = volumes.get(name);
    if (type && type !== 'persistentVolumeClaim' && type !== 'ephemeral') {
      device.invalid('name', 'must name a volume that is a claim');
    }
  }
}
