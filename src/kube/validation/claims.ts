// PersistentVolumeClaims, on their own and as templates in pods and StatefulSets.

import { dnsLabelFault, dnsSubdomainFault } from '../names.js';
import type { Update } from './changes.js';
import type { Fields } from './fields.js';
import { validateLabelSelector } from './labels.js';
import { millisOf } from './resources.js';
import { oneOf } from './texts.js';

const accessModeFault = oneOf('ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany', 'ReadWriteOncePod');
export const volumeModeFault = oneOf('Filesystem', 'Block');

export function validateAccessModes(spec: Fields): void {
  const modes = spec.requireList('accessModes', accessModeFault);
  if (modes.includes('ReadWriteOncePod') && modes.some((mode) => mode !== 'ReadWriteOncePod')) {
    spec.forbidden('accessModes', 'must not have ReadWriteOncePod together with other modes');
  }
}

export function requireStorage(amounts: Fields): void {
  const size = millisOf(amounts, 'storage');
  if (!amounts.has('storage')) amounts.required('storage');
  else if (size !== undefined && size <= 0n) amounts.invalid('storage', 'must be more than 0');
}

function validateDataSource(source: Fields | undefined): void {
  if (!source) return;
  source.require('name');
  const kind = source.require('kind');
  if (source.check('apiGroup', dnsSubdomainFault) === '' && kind !== '' && kind !== 'PersistentVolumeClaim') {
    source.invalid('kind', 'must be PersistentVolumeClaim when there is no apiGroup');
  }
  source.check('namespace', dnsLabelFault);
}

/** In a claim itself, the server drops a lone `dataSource` that is neither a claim nor a snapshot. */
function isDropped(source: Fields): boolean {
  const type = `${source.text('apiGroup')}/${source.text('kind')}`;
  return type !== '/PersistentVolumeClaim' && type !== 'snapshot.storage.k8s.io/VolumeSnapshot';
}

export function validateClaimSpec(spec: Fields, isTemplate = true): void {
  validateAccessModes(spec);
  validateLabelSelector(spec.child('selector'));
  requireStorage(spec.struct('resources').struct('requests'));
  spec.check('storageClassName', dnsSubdomainFault);
  spec.check('volumeAttributesClassName', dnsSubdomainFault);
  spec.checkIfSet('volumeMode', volumeModeFault);
  const [source, reference] = [spec.child('dataSource'), spec.child('dataSourceRef')];
  if (source && (isTemplate || reference || !isDropped(source))) validateDataSource(source);
  validateDataSource(reference);
  if (source && reference && ['apiGroup', 'kind', 'name'].some((key) => source.text(key) !== reference.text(key))) {
    spec.forbidden('dataSource', 'must be the same as dataSourceRef');
  }
}

export function validateClaim(claim: Fields): void {
  validateClaimSpec(claim.struct('spec'), false);
}

/** The server copies each of the two fields to the other. */
function sourceOf(spec: Fields): Fields {
  const source = spec.child('dataSource');
  return spec.child('dataSourceRef') ?? (source && !isDropped(source) ? source : spec.struct('dataSourceRef'));
}

export function validateClaimUpdate(update: Update): void {
  const spec = update.at('spec');
  spec.keep('accessModes', 'selector', 'volumeMode');
  spec.keepOnceSet('volumeName', 'storageClassName');

  const [source, oldSource] = [sourceOf(spec.now), sourceOf(spec.old)];
  const isSame = ['apiGroup', 'kind', 'name'].every((key) => source.text(key) === oldSource.text(key));
  if (!isSame && (source.has('name') || !update.isPartial)) source.immutable([]);
  const resources = spec.at('resources');
  resources.keep('limits');
  const { now, old } = resources.at('requests');
  // A bound claim can grow, and can go back to a size that is still above what its volume has.
  const status = update.old.struct('status');
  const [size, oldSize] = [millisOf(now, 'storage'), millisOf(old, 'storage')];
  if (size === undefined || oldSize === undefined || size === oldSize) return;
  if (status.filled('phase') && status.text('phase') !== 'Bound') {
    now.immutable('storage', 'cannot be changed until the claim is bound');
  } else if (size < oldSize && size <= (millisOf(status.child('capacity'), 'storage') ?? oldSize)) {
    now.immutable('storage', 'cannot be made smaller');
  }
}
