// The schemas of Kubernetes' and OLM's kinds, from `schemas/built-in.json`.
import { UNMETERED } from '../meter.js';
import { DEFINITIONS, KINDS } from './built-in.generated.js';
import { PublishedSchemas } from './open-api.js';
import type { KindSchema, Schema } from './schema.js';

export { KUBERNETES_VERSION } from './built-in.generated.js';

const schemas = new PublishedSchemas(new Map(KINDS), (name) => JSON.parse(DEFINITIONS[name] ?? '{}'));

/** Takes a `kindKey`. */
export function isBuiltIn(key: string): boolean {
  return schemas.kinds.has(key);
}

export function builtInSchema(key: string): KindSchema | undefined {
  return schemas.find(key, UNMETERED);
}

export function objectMetaSchema(): Schema {
  return schemas.goType('io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta', UNMETERED);
}

export interface ServedKind {
  readonly apiVersion: string;
  readonly kind: string;
  readonly isCustom: boolean;
}

export const SERVED_KINDS: readonly ServedKind[] = KINDS.map(([key, { isCustom }]) => {
  const [apiVersion = '', kind = ''] = key.split(' ');
  return { apiVersion, kind, isCustom };
});
