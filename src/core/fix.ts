// A finding's remedy as changes of fields. `pipeline/fix/` turns them into patches and text, and confirms them.
import type { Json } from '../kube/json.js';
import type { Field } from './manifest.js';

/**
 * The fields belong to the finding's manifest, and may lie in its embedded YAML. The maps above a missing field are
 * added. A move inside one map renames the key.
 */
export type Change =
  | { readonly set: Field; readonly to: Json }
  | { readonly move: Field; readonly to: Field }
  | { readonly remove: Field };

export interface Fix {
  /** A short imperative, such as "Put the value in quotes". It never quotes a value that may be a credential. */
  readonly title: string;
  readonly safe: boolean;
  readonly changes: readonly Change[];
}

/** Called only when a request asks for fixes. Undefined when this case has no obvious remedy. */
export type LazyFix = () => Fix | undefined;

/** There is one reading, and it is what the author wrote. */
export function safeFix(title: string, ...changes: Change[]): Fix {
  return { title, safe: true, changes };
}

/** It makes a choice, so it is applied only on request. */
export function unsafeFix(title: string, ...changes: Change[]): Fix {
  return { title, safe: false, changes };
}
