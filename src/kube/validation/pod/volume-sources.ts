// What each type of storage demands, in a pod's volume and in a PersistentVolume.

import { dnsSubdomainFault } from '../../names.js';
import type { Fields } from '../fields.js';
import { atMost, backstepFault, oneOf, relativePathFault } from '../texts.js';

/** The types that both have, each with its required fields. */
const STORAGE_TYPES: Record<string, string[]> = {
  awsElasticBlockStore: ['volumeID'],
  azureDisk: ['diskName', 'diskURI'],
  azureFile: ['secretName', 'shareName'],
  cephfs: ['monitors'],
  cinder: ['volumeID'],
  csi: ['driver'],
  fc: [],
  flexVolume: ['driver'],
  flocker: [],
  gcePersistentDisk: ['pdName'],
  glusterfs: ['endpoints', 'path'],
  hostPath: ['path'],
  iscsi: ['targetPortal', 'iqn'],
  nfs: ['server', 'path'],
  photonPersistentDisk: ['pdID'],
  portworxVolume: ['volumeID'],
  quobyte: ['registry', 'volume'],
  rbd: ['monitors', 'image'],
  scaleIO: ['gateway', 'system', 'volumeName'],
  storageos: ['volumeName'],
  vsphereVolume: ['volumePath'],
};
export const STORAGE_TYPE_NAMES = Object.keys(STORAGE_TYPES);

const hostPathTypeFault = oneOf(
  ...['DirectoryOrCreate', 'Directory', 'FileOrCreate', 'File', 'Socket', 'CharDevice', 'BlockDevice'],
);
const cachingFault = oneOf('None', 'ReadOnly', 'ReadWrite');
const diskKindFault = oneOf('Shared', 'Dedicated', 'Managed');

export const csiDriverFault = atMost(63, (text) => dnsSubdomainFault(text.toLowerCase()));

function iscsiNameFault(text: string): string | undefined {
  const isName = /^(iqn\.\d{4}-\d\d\.[A-Za-z\d.-]+:[^,;*&$|\s]+|eui.[A-Za-z\d]{16}|naa.[A-Za-z\d]{32})$/.test(text);
  return isName ? undefined : 'must be an iSCSI name, as in iqn.2001-04.com.example:disk1';
}

function validateIscsi(source: Fields): void {
  source.check('iqn', iscsiNameFault);
  source.checkIfSet('initiatorName', iscsiNameFault);
  source.range('lun', 0, 255);
  if ((source.filled('chapAuthDiscovery') || source.filled('chapAuthSession')) && !source.has('secretRef')) {
    source.required('secretRef', 'is required for CHAP');
  }
}

function validateFibreChannel(source: Fields): void {
  if (source.filled('targetWWNs') === source.filled('wwids')) source.required([], 'needs either targetWWNs or wwids');
  if (source.filled('targetWWNs')) source.requireRange('lun', 0, 255);
}

function validateAzureDisk(source: Fields): void {
  source.checkIfSet('cachingMode', cachingFault);
  source.checkIfSet('kind', diskKindFault);
  const start = source.text('kind') === 'Managed' ? '/subscriptions/' : 'https://';
  source.check('diskURI', (uri) =>
    uri.startsWith(start) ? undefined : `must start with ${start} for this kind of disk`,
  );
}

function validateFlexOptions(options: Fields): void {
  for (const key of options.keys()) {
    if (/^([^/]*\.)?(kubernetes|k8s)\.io(\/|$)/i.test(key)) {
      options.forbidden(key, "is in one of Kubernetes' own domains");
    }
  }
}

export function validateStorage(type: string, source: Fields): void {
  for (const key of STORAGE_TYPES[type] ?? []) if (!source.filled(key)) source.required(key);
  switch (type) {
    case 'hostPath':
      source.check('path', backstepFault);
      source.check('type', hostPathTypeFault);
      break;
    case 'nfs':
      if (/^[^/]/.test(source.text('path'))) source.invalid('path', 'must be an absolute path');
      break;
    case 'csi':
      source.check('driver', csiDriverFault);
      break;
    case 'iscsi':
      validateIscsi(source);
      break;
    case 'fc':
      validateFibreChannel(source);
      break;
    case 'azureDisk':
      validateAzureDisk(source);
      break;
    case 'flocker':
      if (source.filled('datasetName') === source.filled('datasetUUID')) {
        source.required([], 'needs either datasetName or datasetUUID');
      }
      break;
    case 'flexVolume':
      validateFlexOptions(source.struct('options'));
      break;
    case 'awsElasticBlockStore':
    case 'gcePersistentDisk':
      source.range('partition', 0, 255);
      break;
    case 'gitRepo':
      source.require('repository');
      source.check('directory', relativePathFault);
      break;
  }
}
