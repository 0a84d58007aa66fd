import type { Json } from '../json.js';
import { dnsLabelFault, labelKeyFault } from '../names.js';
import type { Fault, Fields } from './fields.js';
import { validateAnnotations, validateLabels } from './labels.js';

/** The server cuts `generateName` to this length, and adds five characters. */
const MAX_PREFIX_LENGTH = 58;
const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

export interface MetadataRules {
  readonly nameFault: Fault;
  readonly needsNoName?: boolean;
  /** The server drops the namespace of a cluster-scoped object. */
  readonly namespaced: boolean;
  readonly finalizerFault: Fault;
}

/** Most built-in kinds demand a domain in any finalizer but Kubernetes' own. */
export function domainFinalizerFault(text: string): string | undefined {
  const hasOwner = text.includes('/') || STANDARD_FINALIZERS.includes(text);
  return labelKeyFault(text) ?? (hasOwner ? undefined : 'must start with a domain, as in example.com/cleanup');
}

/** The object's name, or one like that which the server would make up for it. */
export function nameOf(object: Fields): string {
  const metadata = object.struct('metadata');
  const prefix = metadata.text('generateName');
  return metadata.text('name') || (prefix && `${prefix.slice(0, MAX_PREFIX_LENGTH)}xxxxx`);
}

/** It was read from a cluster, so it may hold what only the server can set. */
export function isStored(object: Fields): boolean {
  const metadata = object.child('metadata');
  return metadata !== undefined && (metadata.filled('uid') || metadata.filled('creationTimestamp'));
}

function validateName(object: Fields, metadata: Fields, nameFault: Fault): void {
  const prefix = metadata.text('generateName');
  if (prefix === '' || metadata.filled('name')) metadata.require('name', nameFault);
  if (prefix === '') return;
  // A prefix may end in "-". The server checks it with a letter in place of its last two characters.
  const prefixFault = nameFault(prefix.length > 1 && prefix.endsWith('-') ? `${prefix.slice(0, -2)}a` : prefix);
  metadata.report('generateName', prefixFault ?? (metadata.filled('name') ? undefined : nameFault(nameOf(object))));
}

function ownerVersionFault(text: string): string | undefined {
  return /^([^/]*\/)?[^/]+$/.test(text) ? undefined : 'must be a version, or a group and a version, as in apps/v1';
}

function validateOwners(metadata: Fields): void {
  let controller: Json | undefined;
  for (const owner of metadata.items('ownerReferences')) {
    const apiVersion = owner.require('apiVersion', ownerVersionFault);
    if (owner.require('kind') === 'Event' && apiVersion === 'v1') owner.invalid('kind', 'cannot own other objects');
    owner.require('name');
    const uid = owner.require('uid');
    if (owner.value.controller !== true) continue;
    // The server drops a reference that it is given twice.
    controller ??= uid;
    if (controller !== uid) owner.forbidden('controller', 'can be true for only one owner');
  }
}

/** All but the name. */
export function validateMetadataFields(metadata: Fields, rules: Omit<MetadataRules, 'nameFault'>): void {
  if (rules.namespaced) metadata.check('namespace', dnsLabelFault);
  validateLabels(metadata.child('labels'));
  validateAnnotations(metadata.child('annotations'));
  validateOwners(metadata);
  const finalizers = metadata.checkEach('finalizers', rules.finalizerFault);
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    metadata.forbidden('finalizers', 'must not have both orphan and foregroundDeletion');
  }
}

export function validateMetadata(object: Fields, rules: MetadataRules): void {
  const metadata = object.struct('metadata');
  if (!rules.needsNoName || nameOf(object) !== '') validateName(object, metadata, rules.nameFault);
  validateMetadataFields(metadata, rules);
}
