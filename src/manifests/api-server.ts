// The API server's verdict on manifests: where their schemas come from, and how its errors become findings.
import { z } from 'zod';
import { commonRules } from '../core/common-rules.js';
import type { Observation } from '../core/findings.js';
import type { Field, Kind, Manifest, ManifestSet } from '../core/manifest.js';
import type { Rule } from '../core/rule.js';
import { quote } from '../core/words.js';
import { type ApiServerVerdict, apiServerVerdict, type VerdictOptions } from '../kube/api-server.js';
import type { FieldError } from '../kube/field-errors.js';
import type { JsonObject, Key } from '../kube/json.js';
import { SchemaCatalog } from '../kube/schema/catalog.js';
import { objectNameFault } from '../kube/validation/index.js';
import { unmasked } from './field.js';
import { fixFor } from './fixes.js';
import { OPEN_API_DOCUMENT } from './manifest.js';
import { dottedPath } from './read-fields.js';

export const CRD: Kind = {
  group: 'apiextensions.k8s.io',
  kind: 'CustomResourceDefinition',
  versions: ['v1'],
  namespaced: false,
};

export const fieldValidationOption = z
  .enum(['Strict', 'Warn'])
  .optional()
  .describe(
    'Whether a field that the schema lacks is an error, as it is for kubectl, or a warning. Strict by default.',
  );
export type FieldValidation = z.output<typeof fieldValidationOption>;

/** A real schema lacks the field, so this is no guess of ours. */
const REFUSED_FIELD: Rule = { ...commonRules['unknown-field'], severity: 'error' };

/** A mask is no base64 and no keyword of a schema, so the real value is judged. Findings do not quote it. */
function realValue({ root }: Manifest): JsonObject {
  return unmasked(root).value as JsonObject;
}

/** The schemas that one cluster has. */
export class ClusterSchemas {
  private readonly all: SchemaCatalog;
  private readonly ofContext: SchemaCatalog;

  /** `outer` has those that hold without saying, as the request's do for the objects in a profile's Secrets. */
  constructor(known: ManifestSet, outer?: ClusterSchemas) {
    const sources = known.ofKinds([CRD, OPEN_API_DOCUMENT]);
    this.all = new SchemaCatalog(sources.map(realValue), outer?.all);
    this.ofContext = new SchemaCatalog(
      sources.filter(({ fromContext }) => fromContext).map(realValue),
      outer?.ofContext,
    );
  }

  /** A caller's schema never judges what the site context holds: its patterns could spell out a password there. */
  for({ fromContext }: Manifest): SchemaCatalog {
    return fromContext ? this.ofContext : this.all;
  }
}

/** `object` stands in for the manifest's own value. The name of an object inside a Secret has a rule of its own. */
export function judgeManifest(
  manifest: Manifest,
  options: VerdictOptions,
  object = realValue(manifest),
): ApiServerVerdict {
  const verdict = apiServerVerdict(object, options);
  const { host, group, kind, name } = manifest;
  if (!host || objectNameFault(group, kind, name) === undefined) return verdict;
  return { ...verdict, errors: verdict.errors.filter(({ path }) => path[0] !== 'metadata' || path[1] !== 'name') };
}

function hidesValues({ manifest }: Field): boolean {
  return !!manifest && (manifest.fromContext || manifest.host !== undefined || manifest.kind === 'Secret');
}

function sentenceOf({ rule, path, detail, detailWithValues }: FieldError, root: Field): string {
  const nameOf = (keys: readonly Key[]): string => dottedPath([...root.path(), ...keys]) || 'The manifest';
  if (rule === 'unknown-field') return `${nameOf(path.slice(0, -1))} has no field ${quote(String(path.at(-1)))}.`;
  const shown = hidesValues(root) ? detail : (detailWithValues ?? detail);
  return `${nameOf(path)}${rule === 'schema-rule' ? ':' : ''} ${shown}`;
}

/** The finding for an error whose path starts at `root`. */
export function findingOf(error: FieldError, root: Field, fieldValidation?: FieldValidation): [Rule, Observation] {
  const { rule, value, hint } = error;
  const at = root.at(...error.path);
  const isHidden = value !== undefined && hidesValues(root);
  const isShown = value !== undefined && !isHidden && typeof value !== 'object' && rule !== 'schema-rule';
  const found = isShown ? ` (found ${typeof value === 'string' ? quote(value) : value})` : '';
  const isRefused = rule === 'unknown-field' && fieldValidation !== 'Warn';
  const message = sentenceOf(error, root) + found;
  return [
    isRefused ? REFUSED_FIELD : commonRules[rule],
    { message, hint: isHidden ? undefined : hint, at, fix: () => fixFor(error, root) },
  ];
}
