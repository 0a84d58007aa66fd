import { z } from 'zod';
import { commonRules } from '../core/common-rules.js';
import type { LazyFix } from '../core/fix.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { isObject } from '../kube/json.js';
import { anyCaseKeyFault, dnsLabelFault, dnsSubdomainFault, labelKeyFault, labelValueFault } from '../kube/names.js';
import { originOf, rowOf } from './field.js';
import { quotingFix, spellingFix } from './fixes.js';
import { type Reading, readFields, reportInvalid, type TextValidator, typeNameOf } from './read-fields.js';
import { lastPassing } from './text.js';
import { fields, reportUnknown } from './unknown-fields.js';

const METADATA_FIELDS = [
  ...['name', 'generateName', 'namespace', 'labels', 'annotations', 'finalizers', 'ownerReferences'],
  ...['uid', 'resourceVersion', 'generation', 'selfLink', 'managedFields', 'clusterName'],
  ...['creationTimestamp', 'deletionTimestamp', 'deletionGracePeriodSeconds'],
];

function textFault({ value }: Field, validate: TextValidator): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'string') return validate(value);
  return `must be text, not ${typeNameOf(value)}${typeof value === 'object' ? '' : ': put it in quotes'}`;
}

function* textMapFaults(
  map: Field,
  keys: TextValidator,
  values: TextValidator,
): Generator<[Field, string | undefined]> {
  if (map.value === undefined || map.value === null) return;
  if (!isObject(map.value)) yield [map, `must be a map, not ${typeNameOf(map.value)}`];
  for (const [key, entry] of map.entries()) {
    const keyFault = keys(key);
    yield [entry, keyFault === undefined ? textFault(entry, values) : `has a key that ${keyFault}`];
  }
}

function* headerFaults({ root }: Manifest, validateName: TextValidator): Generator<[Field, string | undefined]> {
  const [apiVersion, metadata] = [root.at('apiVersion'), root.at('metadata')];
  const [name, namespace] = [metadata.at('name'), metadata.at('namespace')];
  yield [apiVersion, apiVersion.value ? textFault(apiVersion, () => undefined) : 'is required'];
  if (name.value || name.value === 0 || name.value === false) yield [name, textFault(name, validateName)];
  else if (!metadata.at('generateName').value) yield [name, 'is required'];
  if (namespace.value !== '') yield [namespace, textFault(namespace, dnsLabelFault)];
  yield* textMapFaults(metadata.at('labels'), labelKeyFault, labelValueFault);
  yield* textMapFaults(metadata.at('annotations'), anyCaseKeyFault, () => undefined);
}

/** Checks what the API server checks of every object, and returns the messages of the errors that it reported. */
export function checkMetadata(
  manifest: Manifest,
  state: RequestState,
  validateName: TextValidator = dnsSubdomainFault,
): string[] {
  const errors: string[] = [];
  for (const [field, fault] of headerFaults(manifest, validateName)) {
    state.budget.charge(1);
    if (fault === undefined) continue;
    errors.push(reportInvalid(field, fault, state, undefined, () => quotingFix(field) ?? spellingFix(field)));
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

/** Warns of duplicate keys and rounded integers in a field and below it. */
export function reportParseWarnings(field: Field, { findings, budget }: RequestState): void {
  const { positions, host } = originOf(field);
  const row = positions.warnings.length > 0 ? rowOf(field) : undefined;
  if (row === undefined) return;
  const { start, end } = positions.span(row);
  const { warnings } = positions;
  const firstFrom = (offset: number): number =>
    lastPassing(warnings.length, (index) => (warnings[index]?.offset ?? 0) < offset) + 1;
  // Keys inside a Secret's value are part of that value.
  const isSecret = host?.manifest?.kind === 'Secret';

  for (const { rule, offset } of warnings.slice(firstFrom(start), firstFrom(end))) {
    const path = positions.pathTo(row, offset);
    budget.charge(path.length);
    const key = isSecret ? 'A key' : `The key ${quote(String(path.at(-1)))}`;
    const message =
      rule === 'duplicate-key'
        ? `${key} is written more than once, and only its last value counts.`
        : 'An integer is above 2^53, so its last digits are lost.';
    const at = field.at(...path);
    // In quotes it is text, which the field may not take.
    const fix: LazyFix = () => {
      const quoting = quotingFix(at);
      return quoting && { ...quoting, safe: false };
    };
    findings.add(commonRules[rule], { message, at, ...(rule === 'imprecise-integer' && { fix }) });
  }
}
