// CustomResourceDefinitions, apart from their schemas.

import type { Json } from '../json.js';
import { dns1035LabelFault, dnsSubdomainFault } from '../names.js';
import type { Update } from './changes.js';
import type { Fields } from './fields.js';
import { SchemaContents } from './schema-contents.js';
import { validateRootSchema } from './structural.js';
import { oneOf } from './texts.js';
import { validateClientConfig, validateReviewVersions } from './webhooks.js';

const APPROVAL = 'api-approved.kubernetes.io';
const MAX_SELECTABLE_FIELDS = 8;

const scopeFault = oneOf('Namespaced', 'Cluster');
const strategyFault = oneOf('None', 'Webhook');
const columnTypeFault = oneOf('integer', 'number', 'string', 'boolean', 'date');
const columnFormatFault = oneOf('int32', 'int64', 'float', 'double', 'byte', 'date', 'date-time', 'password');

function groupFault(text: string): string | undefined {
  return dnsSubdomainFault(text) ?? (text.includes('.') ? undefined : 'must be a domain with at least one dot');
}

function kindFault(text: string): string | undefined {
  return dns1035LabelFault(text.toLowerCase()) && 'must be at most 63 letters, digits and "-", starting with a letter';
}

function approvalFault(text: string): string | undefined {
  return /^(unapproved|[a-z][-+.a-z\d]*:\/\/[^\s/])/i.test(text)
    ? undefined
    : 'must be a URL, or start with "unapproved"';
}

function pathFault(...roots: string[]): (text: string) => string | undefined {
  const detail = `must start with ${roots.map((root) => JSON.stringify(root)).join(' or ')}`;
  return (text) => (roots.some((root) => text.startsWith(root)) ? undefined : detail);
}

function validateNames(names: Fields): void {
  names.require('plural', dns1035LabelFault);
  names.check('singular', dns1035LabelFault);
  const kind = names.require('kind', kindFault);
  if (names.check('listKind', kindFault) === kind && kind !== '') {
    names.invalid('listKind', 'must not be the same as kind');
  }
  names.checkEach('shortNames', dns1035LabelFault);
  names.checkEach('categories', dns1035LabelFault);
}

function validateSelectableFields(version: Fields, root: Fields): void {
  const paths = new Set<Json>();
  for (const field of version.items('selectableFields')) {
    const path = field.require('jsonPath', (text) => {
      version.meter.charge(text.length);
      const [start, ...keys] = text.split('.');
      const schema = keys.reduce<Fields | undefined>(
        (above, key) => above?.child('additionalProperties') ?? above?.child('properties')?.child(key),
        root,
      );
      const isScalar = ['string', 'boolean', 'integer'].includes(schema?.text('type') ?? '');
      return start === '' && keys[0] !== 'metadata' && isScalar
        ? undefined
        : 'must lead to a string, boolean or integer in the schema';
    });
    field.unique('jsonPath', paths, path);
  }
  if (paths.size > MAX_SELECTABLE_FIELDS) {
    version.forbidden('selectableFields', `must list at most ${MAX_SELECTABLE_FIELDS} fields`);
  }
}

function validateVersion(version: Fields, contents: SchemaContents): void {
  if (version.has('deprecationWarning') && !version.filled('deprecated')) {
    version.forbidden('deprecationWarning', 'needs deprecated to be true');
  }
  version.checkIfSet('deprecationWarning', (text) =>
    /^\P{Cc}{1,256}$/u.test(text) ? undefined : 'must be one line of 1 to 256 characters',
  );
  for (const column of version.items('additionalPrinterColumns')) {
    column.require('name');
    column.require('type', columnTypeFault);
    column.check('format', columnFormatFault);
    column.require('jsonPath', pathFault('.'));
  }
  const subresources = version.struct('subresources');
  const scale = subresources.child('scale');
  scale?.require('specReplicasPath', pathFault('.spec.'));
  scale?.require('statusReplicasPath', pathFault('.status.'));
  scale?.check('labelSelectorPath', pathFault('.spec.', '.status.'));
  const root = version.struct('schema').requireChild('openAPIV3Schema');
  if (!root) return;
  validateRootSchema(root, subresources.has('status'));
  contents.visit(root);
  validateSelectableFields(version, root);
}

function validateConversion(conversion: Fields): void {
  const webhook = conversion.struct('webhook');
  if (conversion.require('strategy', strategyFault) === 'Webhook') {
    const config = webhook.requireChild('clientConfig');
    if (config) validateClientConfig(config);
    validateReviewVersions(webhook, 'conversionReviewVersions');
  } else if (webhook.has('clientConfig') || webhook.filled('conversionReviewVersions')) {
    conversion.forbidden('webhook', 'needs the strategy to be Webhook');
  }
}

export function validateDefinition(definition: Fields, isNew: boolean, old?: Fields): void {
  const [metadata, spec] = [definition.struct('metadata'), definition.struct('spec')];
  const group = spec.require('group', groupFault);
  const plural = spec.struct('names').text('plural');
  if (plural && group && metadata.text('name') !== `${plural}.${group}`) {
    metadata.invalid('name', 'must be spec.names.plural, "." and spec.group');
  }
  const needsApproval = isNew || old?.struct('metadata').struct('annotations').has(APPROVAL);
  if (needsApproval && /(^|\.)(k8s|kubernetes)\.io$/.test(group)) {
    metadata.struct('annotations').require(APPROVAL, approvalFault);
  }
  if (isNew && spec.filled('preserveUnknownFields')) {
    spec.forbidden('preserveUnknownFields', 'must be false: use x-kubernetes-preserve-unknown-fields in the schema');
  }
  spec.require('scope', scopeFault);
  validateNames(spec.struct('names'));
  const names = new Set<Json>();
  const contents = new SchemaContents();
  const versions = spec.items('versions');
  for (const version of versions) {
    version.unique('name', names, version.require('name', dns1035LabelFault));
    // A definition from the days before structural schemas stays as it is.
    if (isNew || !spec.filled('preserveUnknownFields')) validateVersion(version, contents);
  }
  if (versions.filter((version) => version.filled('storage')).length !== 1) {
    spec.required('versions', 'must have exactly one version whose storage is true');
  }
  const conversion = spec.child('conversion');
  if (conversion) validateConversion(conversion);
}

export function validateDefinitionUpdate(update: Update): void {
  const spec = update.at('spec');
  spec.keep('group', 'scope');
  spec.at('names').keep('plural', 'kind');
  const stored = spec.old.items('versions').filter((version) => version.filled('storage'));
  const needed = [...update.old.struct('status').list('storedVersions'), ...stored.map((each) => each.text('name'))];
  const names = new Set<Json>(spec.now.items('versions').map((version) => version.text('name')));
  if (!needed.every((name) => names.has(name))) {
    spec.now.immutable('versions', 'must keep each version that objects are stored in');
  }
}
