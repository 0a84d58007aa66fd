// The objects inside a Secret. They are part of its value, so messages name no more of one than its kind and name.
import type { Observation } from '../core/findings.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import type { Location } from '../core/wire.js';
import { quote } from '../core/words.js';
import type { Key } from '../kube/json.js';
import { objectNameFault } from '../kube/validation/index.js';
import {
  type ClusterSchemas,
  dottedPath,
  type FieldValidation,
  findingOf,
  judgeManifest,
  spellingFix,
  typeNameOf,
} from '../manifests/index.js';
import { profileRules } from './rules.js';
import type { SecretValue } from './secret-values.js';

export interface SecretObject {
  readonly manifest: Manifest;
  /** The value that holds it. */
  readonly source: Pick<SecretValue, 'key' | 'field'>;
}

/** A finding on the Secret's key, with the line of `inner`, which is only looked up if the finding is shown. */
export function inside(host: Field, inner: Field | undefined, message: string, hint?: string): Observation {
  return {
    message,
    hint,
    at: host,
    get location(): Location | undefined {
      return inner?.location();
    },
  };
}

export function onObject(object: SecretObject, path: Key[], message: string, hint?: string): Observation {
  return inside(object.source.field, object.manifest.root.at(...path), message, hint);
}

export function describeObject({ manifest }: SecretObject): string {
  return `${manifest.kind} ${quote(manifest.name)}`;
}

const HEADER: readonly { path: Key[]; isOptional?: true; form?: [RegExp, string] }[] = [
  { path: ['apiVersion'], form: [/^(?:[^\s/]+\/)?[^\s/]+$/, 'must be a version, or a group and a version'] },
  { path: ['kind'], form: [/^[A-Za-z][A-Za-z\d-]*$/, 'must be one word of letters and digits'] },
  { path: ['metadata', 'name'] },
  { path: ['metadata', 'namespace'], isOptional: true },
];

/** What a document lacks to be an object that can be created. */
export function headerFaults(document: Field): { field: Field; fault: string }[] {
  return HEADER.flatMap(({ path, isOptional, form }) => {
    const field = document.at(...path);
    const [value, name] = [field.value ?? '', dottedPath(path)];
    if (value === '') return isOptional ? [] : [{ field, fault: `a document has no ${name}` }];
    if (typeof value !== 'string') return [{ field, fault: `${name} must be text, not ${typeNameOf(value)}` }];
    return form && !form[0].test(value) ? [{ field, fault: `${name} ${form[1]}` }] : [];
  });
}

export function checkObjectName(object: SecretObject, { findings }: RequestState): void {
  const path = ['metadata', 'name'];
  const name = String(object.manifest.root.at(...path).value);
  const fault = objectNameFault(object.manifest.group, object.manifest.kind, name);
  if (fault === undefined) return;
  const message = `${describeObject(object)} cannot be created: its name ${fault}.`;
  const observation = onObject(object, path, message);
  observation.fix = () => spellingFix(object.manifest.root.at(...path));
  findings.add(profileRules['profile-object-name'], observation);
}

/**
 * The platform finds these faults only when it applies the object, so they leave the profile's status alone.
 * Gives the reason if the object has no schema.
 */
export function checkAgainstApiServer(
  object: SecretObject,
  schemas: ClusterSchemas,
  fieldValidation: FieldValidation,
  { findings, budget }: RequestState,
): string | undefined {
  const { manifest, source } = object;
  const { errors, reason } = judgeManifest(manifest, {
    schemas: schemas.for(manifest),
    meter: budget,
    isApplied: true,
  });
  for (const error of errors) {
    const [rule, { message, hint, at }] = findingOf(error, manifest.root, fieldValidation);
    findings.add(rule, inside(source.field, at, `In ${describeObject(object)}: ${message}`, hint));
  }
  return reason;
}
