// From JSON to Schema. A keyword of the wrong type is passed over: judging a CRD itself is the job of its own check.
import { childOf, isObject, type Json, type JsonObject } from '../json.js';
import type { Meter } from '../meter.js';
import type { Schema, SchemaType, ValidationRule } from './schema.js';

/** High, since a schema stays in memory for the whole request. */
const STEPS_PER_SCHEMA = 40;
const TYPES: readonly SchemaType[] = ['object', 'array', 'string', 'integer', 'number', 'boolean'];
const LIST_TYPES = ['atomic', 'set', 'map'] as const;

/** Go types that are decoded in ways that their published schemas do not tell. */
const SPECIAL_TYPES = new Map<string, Schema>([
  ['io.k8s.apimachinery.pkg.api.resource.Quantity', { quantity: true }],
  ['io.k8s.apimachinery.pkg.util.intstr.IntOrString', { intOrString: true }],
  ['io.k8s.apimachinery.pkg.apis.meta.v1.MicroTime', { type: 'string', format: 'micro-time' }],
  ['io.k8s.apimachinery.pkg.runtime.RawExtension', {}],
  [
    'io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.CustomResourceSubresourceStatus',
    { type: 'object', properties: new Map() },
  ],
]);

/** Gives the schema that a `$ref` names. */
type Resolve = (name: string) => Schema;

const text = (value: Json | undefined): string | undefined => (typeof value === 'string' ? value : undefined);
const number = (value: Json | undefined): number | undefined => (typeof value === 'number' ? value : undefined);
const list = (value: Json | undefined): Json[] | undefined =>
  Array.isArray(value) && value.length > 0 ? value : undefined;
const texts = (value: Json | undefined): string[] | undefined =>
  list(value)?.filter((item) => typeof item === 'string');

export function readRule(raw: JsonObject): ValidationRule {
  return {
    rule: text(raw.rule) ?? '',
    message: text(raw.message),
    messageExpression: text(raw.messageExpression),
    fieldPath: text(raw.fieldPath),
    optionalOldSelf: raw.optionalOldSelf === true,
  };
}

/** Kubernetes wraps a reference in `allOf`, to put a description beside it. */
function referenceIn(raw: JsonObject): string | undefined {
  const reference = text(raw.$ref ?? (raw.type === undefined ? childOf(childOf(raw.allOf, 0), '$ref') : undefined));
  return reference?.slice(reference.lastIndexOf('/') + 1);
}

function readSchema(raw: Json | undefined, resolve: Resolve, meter: Meter): Schema {
  meter.charge(STEPS_PER_SCHEMA);
  if (!isObject(raw)) return {};
  const reference = referenceIn(raw);
  if (reference !== undefined) return resolve(reference);

  const read = (child: Json): Schema => readSchema(child, resolve, meter);
  const properties = isObject(raw.properties)
    ? new Map(Object.entries(raw.properties).map(([name, child]) => [name, read(child)]))
    : undefined;
  const additionalProperties = raw.additionalProperties ? read(raw.additionalProperties) : undefined;
  const items = raw.items ? read(raw.items) : undefined;
  const validations = list(raw['x-kubernetes-validations'])?.filter(isObject).map(readRule);
  const children = [...(properties?.values() ?? []), additionalProperties, items];
  return {
    type: TYPES.find((type) => type === raw.type),
    format: text(raw.format),
    nullable: raw.nullable === true,
    default: raw.default ?? undefined,
    enum: list(raw.enum),
    properties,
    additionalProperties,
    required: texts(raw.required),
    minProperties: number(raw.minProperties),
    maxProperties: number(raw.maxProperties),
    items,
    minItems: number(raw.minItems),
    maxItems: number(raw.maxItems),
    listType: LIST_TYPES.find((type) => type === raw['x-kubernetes-list-type']),
    listMapKeys: texts(raw['x-kubernetes-list-map-keys']),
    pattern: text(raw.pattern),
    minLength: number(raw.minLength),
    maxLength: number(raw.maxLength),
    minimum: number(raw.minimum),
    maximum: number(raw.maximum),
    exclusiveMinimum: raw.exclusiveMinimum === true,
    exclusiveMaximum: raw.exclusiveMaximum === true,
    multipleOf: number(raw.multipleOf),
    allOf: list(raw.allOf)?.map(read),
    anyOf: list(raw.anyOf)?.map(read),
    oneOf: list(raw.oneOf)?.map(read),
    not: raw.not ? read(raw.not) : undefined,
    intOrString: raw['x-kubernetes-int-or-string'] === true,
    quantity: false,
    preserveUnknownFields: raw['x-kubernetes-preserve-unknown-fields'] === true,
    embeddedResource: raw['x-kubernetes-embedded-resource'] === true,
    validations,
    hasValidations: validations !== undefined || children.some((child) => child?.hasValidations),
  };
}

/** A CRD cannot have references. Its published form has them for metadata alone, which is checked apart. */
export function readCustomSchema(raw: Json | undefined, meter: Meter): Schema {
  return { ...readSchema(raw, () => ({ preserveUnknownFields: true }), meter), embeddedResource: true };
}

/**
 * Reads a Go type and all that it refers to. `known` holds the types that were read before, and gains the new ones.
 * References are followed in a loop, since a chain of them may be endless or deeper than the stack.
 */
export function readGoType(
  name: string,
  definitionOf: (name: string) => Json | undefined,
  known: Map<string, Schema>,
  meter: Meter,
): Schema {
  const added = new Map<string, Schema>();
  const resolve: Resolve = (each) => {
    const schema = SPECIAL_TYPES.get(each) ?? known.get(each) ?? added.get(each);
    if (schema) return schema;
    const empty = {};
    added.set(each, empty);
    return empty;
  };
  const root = resolve(name);
  for (const [each, empty] of added) Object.assign(empty, readSchema(definitionOf(each), resolve, meter));
  // Only now, so that a request which runs out of budget leaves no half-read type behind.
  for (const [each, schema] of added) known.set(each, schema);
  return root;
}
