// What is a credential of the site context is decided here, once, where no request has a say.
import type { Budget } from '../core/budget.js';
import { groupBy } from '../core/grouping.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { ValuesLayer } from '../core/operation.js';
import type { Resource } from '../core/wire.js';
import { childOf, isObject, type Json, type JsonObject, type Key } from '../kube/json.js';
import { maskedManifest, readEmbedded, toYaml } from '../manifests/index.js';
import { type MaskOf, Masks } from './masks.js';
import { layerMasker, maskManifestValue } from './values.js';

const LAST_APPLIED = ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration'];

type Replacer = (manifest: Json, maskOf: MaskOf) => Json;

export interface MaskedContext {
  readonly masks: Masks;
  /** Every manifest has one, since even the comments in its text may hold a credential. */
  readonly copies: ReadonlyMap<Manifest, Manifest>;
  /** What was masked in each manifest. */
  readonly credentials: ReadonlyMap<Resource | undefined, readonly string[]>;
}

/** Changes nothing when the place is empty. */
function replaced(value: Json, [key, ...rest]: readonly Key[], replacement: Json): Json {
  if (key === undefined) return replacement;
  const child = childOf(value, key);
  return isObject(value) && child !== undefined ? { ...value, [key]: replaced(child, rest, replacement) } : value;
}

/** Undefined when the field is neither a map nor the YAML text of one. */
function valuesIn(field: Field, budget: Budget): JsonObject | undefined {
  const [values, surplus] = typeof field.value === 'string' ? readEmbedded(field, budget).documents : [field];
  return isObject(values?.value) && !surplus ? values.value : undefined;
}

/** For each manifest that holds a layer of values, the function that puts the masked layer into it. */
function* layerReplacers(layers: readonly ValuesLayer[], budget: Budget): Generator<[Manifest | undefined, Replacer]> {
  for (const group of groupBy(layers, ({ service }) => [service]).values()) {
    const trees = group.map(({ field }) => valuesIn(field, budget));
    const mask = layerMasker(trees, budget);
    for (const [index, { field }] of group.entries()) {
      const replace: Replacer = (value, maskOf) => {
        // The annotation repeats the values, and one layer alone does not tell which of them are credentials.
        const rest = replaced(value, LAST_APPLIED, maskOf(''));
        const masked = trees[index] && mask(trees[index], maskOf);
        if (typeof field.value !== 'string') return masked ? replaced(rest, field.path(), masked) : rest;
        return replaced(rest, field.path(), masked ? toYaml(masked) : maskOf(field.value));
      };
      yield [field.manifest, replace];
    }
  }
}

export function maskContext(manifests: readonly Manifest[], layers: ValuesLayer[], budget: Budget): MaskedContext {
  const context = { masks: new Masks(), copies: new Map(), credentials: new Map() };
  const replacers = new Map(layerReplacers(layers, budget));
  for (const manifest of manifests) {
    const found: string[] = [];
    const maskOf: MaskOf = (credential) => {
      if (credential !== '') found.push(String(credential));
      return context.masks.maskOf(credential);
    };
    const masked = maskManifestValue(manifest.value, maskOf, budget);
    const value = replacers.get(manifest)?.(masked, maskOf) ?? masked;
    context.copies.set(manifest, maskedManifest(manifest, value as JsonObject));
    context.credentials.set(manifest.resource, found);
  }
  return context;
}
