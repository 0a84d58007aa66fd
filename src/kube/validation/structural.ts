// A CRD's schema must be structural: each field has one type, stated outside allOf, anyOf, oneOf and not.

import { childOf, equalJson, isObject, type Json } from '../json.js';
import type { Fields } from './fields.js';
import { oneOf } from './texts.js';

const PRESERVE = 'x-kubernetes-preserve-unknown-fields';
const EMBEDDED = 'x-kubernetes-embedded-resource';
const INT_OR_STRING = 'x-kubernetes-int-or-string';
const LIST_TYPE = 'x-kubernetes-list-type';
const LIST_KEYS = 'x-kubernetes-list-map-keys';
const MAP_TYPE = 'x-kubernetes-map-type';
const RULES = 'x-kubernetes-validations';

const UNSUPPORTED = ['id', '$schema', '$ref', 'definitions', 'dependencies', 'patternProperties', 'additionalItems'];
const JUNCTIONS = ['allOf', 'anyOf', 'oneOf'];
/** What only the structure itself may say. */
const NOT_IN_JUNCTIONS = [
  ...['type', 'title', 'description', 'nullable', 'additionalProperties'],
  ...[PRESERVE, EMBEDDED, INT_OR_STRING, LIST_TYPE, LIST_KEYS, MAP_TYPE, RULES],
];
const NOT_AT_ROOT_WITH_STATUS = [...JUNCTIONS, 'not', 'additionalProperties', 'minProperties', 'maxProperties', 'enum'];
const INT_OR_STRING_CHOICES: Json = [{ type: 'integer' }, { type: 'string' }];

/** The published schema of CRDs says nothing about what lies below `items` and `additionalProperties`. */
const KEYWORD_TYPES = new Map(
  [
    {
      keys: 'type format pattern title description',
      title: 'text',
      fits: (value: unknown) => typeof value === 'string',
    },
    { keys: 'minimum maximum multipleOf', title: 'a number', fits: Number.isFinite },
    {
      keys: 'minLength maxLength minItems maxItems minProperties maxProperties',
      title: 'a whole number',
      fits: Number.isInteger,
    },
    {
      keys: `nullable exclusiveMinimum exclusiveMaximum ${PRESERVE} ${INT_OR_STRING}`,
      title: 'true or false',
      fits: (value: unknown) => typeof value === 'boolean',
    },
    { keys: `required enum allOf anyOf oneOf ${LIST_KEYS} ${RULES}`, title: 'a list', fits: Array.isArray },
    { keys: 'properties not items', title: 'a map', fits: isObject },
  ].flatMap((type) => type.keys.split(' ').map((key) => [key, type] as const)),
);

const typeFault = oneOf('object', 'array', 'string', 'integer', 'number', 'boolean');
const objectFault = oneOf('object');
const stringFault = oneOf('string');
const listTypeFault = oneOf('atomic', 'set', 'map');
const mapTypeFault = oneOf('granular', 'atomic');

function propertyOf(schema: Fields | undefined, name: Json): Fields | undefined {
  const properties = schema?.child('properties');
  return typeof name === 'string' && properties && Object.hasOwn(properties.value, name)
    ? properties.struct(name)
    : undefined;
}

function validateKeywords(schema: Fields): void {
  for (const key of schema.keys()) {
    if (UNSUPPORTED.includes(key) && schema.filled(key)) schema.forbidden(key, 'is not supported in a CRD');
    const type = KEYWORD_TYPES.get(key);
    if (type && schema.has(key) && !type.fits(schema.value[key])) schema.invalid(key, `must be ${type.title}`);
  }
  if (schema.filled('uniqueItems')) schema.forbidden('uniqueItems', `must not be true: use ${LIST_TYPE}: set`);

  if (schema.value[PRESERVE] === false) schema.invalid(PRESERVE, 'must be true, or left out');
}

/** `structure` is the schema that the junction belongs to, for as long as the server compares the two. */
function validateJunctions(schema: Fields, structure: Fields | undefined): void {
  for (const key of JUNCTIONS) {
    if (key === 'anyOf' && equalJson(schema.value.anyOf, INT_OR_STRING_CHOICES)) continue;
    for (const branch of schema.items(key)) validateBranch(branch, structure);
  }
  const negated = schema.child('not');
  if (negated) validateBranch(negated, structure);
}

function validateBranch(branch: Fields, structure: Fields | undefined): void {
  validateKeywords(branch);
  for (const key of branch.keys()) {
    if (key === 'default' ? branch.has(key) : NOT_IN_JUNCTIONS.includes(key) && branch.filled(key)) {
      branch.forbidden(key, 'must not be set inside allOf, anyOf, oneOf or not');
    }
  }
  validateJunctions(branch, structure);
  const items = branch.child('items');
  if (items) validateBranch(items, structure?.child('items'));
  const properties = branch.struct('properties');
  for (const name of properties.keys()) {
    const known = propertyOf(structure, name);
    if (structure && !known) {
      properties.forbidden(name, 'must also be among the properties outside allOf, anyOf, oneOf and not');
    }
    validateBranch(properties.struct(name), known);
  }
}

function validateListKeys(list: Fields, items: Fields): void {
  const required = new Set(items.list('required'));
  list.uniqueItems(LIST_KEYS);
  for (const [index, name] of list.requireList(LIST_KEYS).entries()) {
    const key = propertyOf(items, name);
    const place = [LIST_KEYS, index];
    if (!key) list.invalid(place, 'must name a property of the items');
    else if (key.text('type') === 'object' || key.text('type') === 'array' || key.filled('nullable')) {
      list.invalid(place, 'must name a property that is a scalar, and not nullable');
    } else if (!required.has(name) && !key.has('default')) {
      list.invalid(place, 'must name a property that is required or has a default');
    }
  }
}

function validateMerging(schema: Fields, type: string): void {
  schema.checkIfSet(MAP_TYPE, mapTypeFault);
  schema.checkIfSet(LIST_TYPE, listTypeFault);
  if (schema.has(MAP_TYPE) && type !== 'object') schema.forbidden(MAP_TYPE, 'needs the type to be object');
  if (schema.has(LIST_TYPE) && type !== 'array') schema.forbidden(LIST_TYPE, 'needs the type to be array');
  const listType = schema.text(LIST_TYPE);
  if (listType !== 'map' && schema.filled(LIST_KEYS)) schema.forbidden(LIST_KEYS, `needs ${LIST_TYPE} to be map`);
  const items = listType === 'map' || listType === 'set' ? schema.child('items') : undefined;
  if (!items) return;
  if (items.filled('nullable')) items.forbidden('nullable', 'must not be true in a list that is a set or a map');
  if (listType === 'map') {
    items.require('type', objectFault);
    validateListKeys(schema, items);
  } else if (
    items.text('type') === 'object' ? items.text(MAP_TYPE) !== 'atomic' : /^(set|map)$/.test(items.text(LIST_TYPE))
  ) {
    items.forbidden([], 'must be scalar or atomic in a list that is a set');
  }
}

/** The root, or an object of its own inside it. */
function validateResource(schema: Fields): void {
  schema.require('type', objectFault);
  if (schema.has('additionalProperties')) {
    schema.forbidden('additionalProperties', 'must not be set for a whole object');
  }
  for (const name of ['apiVersion', 'kind']) propertyOf(schema, name)?.require('type', stringFault);
  propertyOf(schema, 'metadata')?.require('type', objectFault);
}

function validateStructure(schema: Fields, isRoot = false): void {
  validateKeywords(schema);
  const properties = schema.struct('properties');
  const names = properties.keys();
  const isOpen = schema.filled(PRESERVE);
  if (isRoot && isOpen && !schema.filled('type')) schema.check('type', objectFault);
  else if (isRoot || schema.filled(EMBEDDED)) validateResource(schema);
  else if (isOpen || schema.filled(INT_OR_STRING)) schema.check('type', typeFault);
  else schema.require('type', typeFault);
  if (schema.filled(EMBEDDED) && !isOpen && names.length === 0) {
    schema.required('properties', `or ${PRESERVE} is required`);
  }
  if (schema.filled(INT_OR_STRING) && (isOpen || schema.filled(EMBEDDED))) {
    schema.forbidden(INT_OR_STRING, `must not be true together with ${PRESERVE} or ${EMBEDDED}`);
  }
  const type = schema.text('type');
  if (type === 'array' && !schema.has('items')) schema.required('items');
  if (names.length > 0 && schema.has('additionalProperties') && schema.value.additionalProperties !== true) {
    schema.forbidden('additionalProperties', 'must not be set together with properties');
  }
  validateMerging(schema, type);
  validateJunctions(schema, isRoot ? schema : undefined);
  for (const name of names) {
    if (!isObject(childOf(properties.value, name) ?? {})) properties.invalid(name, 'must be a map');
    validateStructure(properties.struct(name));
  }
  for (const below of [schema.child('items'), schema.child('additionalProperties')]) {
    if (below) validateStructure(below);
  }
}

function validateRootMetadata(metadata: Fields): void {
  const properties = metadata.struct('properties');
  for (const name of properties.keys()) {
    if (name !== 'name' && name !== 'generateName')
      properties.forbidden(name, 'must not be described: only name and generateName can be');
    else if (properties.struct(name).has('default')) {
      properties.struct(name).forbidden('default', 'must not be set in metadata');
    }
  }
  for (const key of metadata.keys()) {
    if (key !== 'type' && key !== 'properties' && metadata.filled(key)) {
      metadata.forbidden(key, 'must not be set for metadata');
    }
  }
}

export function validateRootSchema(root: Fields, hasStatus: boolean): void {
  validateStructure(root, true);
  if (root.filled('nullable')) root.forbidden('nullable', 'must not be true at the root');
  const metadata = propertyOf(root, 'metadata');
  if (metadata) validateRootMetadata(metadata);
  for (const key of hasStatus ? [...NOT_AT_ROOT_WITH_STATUS, 'default'] : []) {
    if (root.filled(key)) root.forbidden(key, 'must not be set at the root when there is a status subresource');
  }
}
