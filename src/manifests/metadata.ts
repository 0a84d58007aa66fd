import { z } from 'zod';
import type { Field, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { isObject } from '../kube/json.js';
import { dnsLabelFault, dnsSubdomainFault, labelKeyFault, labelValueFault } from '../kube/names.js';
import { type Grammar, type Reading, readFields, reportInvalid } from './fields.js';
import { typeNameOf } from './issues.js';
import { fields, reportUnknown } from './unknown-fields.js';

const METADATA_FIELDS = [
  ...['name', 'generateName', 'namespace', 'labels', 'annotations', 'finalizers', 'ownerReferences'],
  ...['uid', 'resourceVersion', 'generation', 'selfLink', 'managedFields', 'clusterName'],
  ...['creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds'],
];

function textFault({ value }: Field, grammar: Grammar): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'string') return grammar(value);
  return `must be text, not ${typeNameOf(value)}${typeof value === 'object' ? '' : ': put it in quotes'}`;
}

function* textMapFaults(map: Field, keys: Grammar, values: Grammar): Generator<[Field, string | undefined]> {
  if (map.value === undefined || map.value === null) return;
  if (!isObject(map.value)) yield [map, `must be a map, not ${typeNameOf(map.value)}`];
  for (const [key, entry] of map.entries()) {
    const keyFault = keys(key);
    yield [entry, keyFault === undefined ? textFault(entry, values) : `has a key that ${keyFault}`];
  }
}

function* headerFaults({ root }: Manifest, nameGrammar: Grammar): Generator<[Field, string | undefined]> {
  const [apiVersion, metadata] = [root.at('apiVersion'), root.at('metadata')];
  const [name, namespace] = [metadata.at('name'), metadata.at('namespace')];
  yield [apiVersion, apiVersion.value ? textFault(apiVersion, () => undefined) : 'is required'];
  if (name.value || name.value === 0 || name.value === false) yield [name, textFault(name, nameGrammar)];
  else if (!metadata.at('generateName').value) yield [name, 'is required'];
  if (namespace.value !== '') yield [namespace, textFault(namespace, dnsLabelFault)];
  yield* textMapFaults(metadata.at('labels'), labelKeyFault, labelValueFault);
  const annotationKeyFault: Grammar = (key) => labelKeyFault(key.toLowerCase());
  yield* textMapFaults(metadata.at('annotations'), annotationKeyFault, () => undefined);
}

/** Checks what the API server checks of every object, and returns the messages of the errors that it reported. */
export function checkMetadata(
  manifest: Manifest,
  state: RequestState,
  nameGrammar: Grammar = dnsSubdomainFault,
): string[] {
  const errors: string[] = [];
  for (const [field, fault] of headerFaults(manifest, nameGrammar)) {
    state.budget.charge(1);
    if (fault !== undefined) errors.push(reportInvalid(field, fault, state));
  }
  for (const [key, field] of manifest.root.at('metadata').entries()) {
    if (!METADATA_FIELDS.includes(key)) reportUnknown(field, METADATA_FIELDS, state);
  }
  return errors;
}

const unchecked = z.unknown().optional();
const HEADER = { apiVersion: unchecked, kind: unchecked, metadata: unchecked, status: unchecked };

/** The schema of a whole manifest: the fields that every kind has, and the given ones. */
export function manifestSchema<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<typeof HEADER & Shape> {
  return fields({ ...HEADER, ...shape });
}

/** `checkMetadata` and `readFields` at once. `data` is there whenever the schema holds, even with a wrong name. */
export function readManifest<Schema extends z.ZodType>(
  manifest: Manifest,
  schema: Schema,
  state: RequestState,
): Reading<z.output<Schema>> {
  const metadataErrors = checkMetadata(manifest, state);
  const { data, errors } = readFields(manifest.root, schema, state);
  return { data, errors: metadataErrors.concat(errors) };
}
