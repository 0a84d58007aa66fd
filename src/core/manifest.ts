// What an operation sees of its input. `manifests/` implements these.
import type { Json, JsonObject, Key } from '../kube/json.js';
import type { Location, Resource } from './wire.js';

/** A value together with its place. Values are shared between requests, so never change one. */
export interface Field {
  /** Undefined when nothing is at this place. */
  readonly value: Json | undefined;
  readonly manifest: Manifest | undefined;
  at(...keys: Key[]): Field;
  /** The items of a list; none for any other value. */
  items(): Field[];
  /** The entries of a map; none for any other value. */
  entries(): [string, Field][];
  /** The way from the manifest's root. Inside embedded YAML it ends at the string that holds the YAML. */
  path(): Key[];
  /** From the key to the end of the value, or that of the nearest parent that was written down. */
  location(): Location | undefined;
}

export interface Manifest {
  /** Empty for the core group. */
  readonly group: string;
  readonly version: string;
  readonly kind: string;
  /** Empty when the manifest has none. */
  readonly name: string;
  readonly namespace: string | undefined;
  readonly resource: Resource;
  readonly value: JsonObject;
  readonly root: Field;
  readonly file: string | undefined;
  /** It comes from the site context rather than from the request. */
  readonly fromContext: boolean;
  /** The manifest, a Secret for one, that holds this one as text. */
  readonly host: Manifest | undefined;
}

export interface Kind {
  readonly group: string;
  readonly kind: string;
  /** Another version of the group is read all the same, with a warning. */
  readonly versions: readonly string[];
  readonly namespaced: boolean;
  /** Where a manifest with no namespace is taken to be. */
  readonly defaultNamespace?: string;
  /** The kind's name alone identifies it, with a warning for a wrong group. */
  readonly anyGroup?: boolean;
  /** The parts of its `status` that report a failure, each with the cluster's `message`. */
  failuresIn?(status: Field): Field[];
  /** Manifests of one name are samples from different times, so none replaces another. */
  readonly repeats?: boolean;
  /** Of two with one name, the last does not count either, and its domain says so. */
  readonly duplicatesConflict?: boolean;
}

export interface ManifestSet {
  /** Every manifest of that kind, in input order. */
  ofKind(kind: Kind): readonly Manifest[];
  /** The manifests of several kinds, in input order. */
  ofKinds(kinds: readonly Kind[]): readonly Manifest[];
  /** As `ofKind`, but of several manifests for one resource only the last: what a cluster would keep. */
  latest(kind: Kind): readonly Manifest[];
}

/** A piece of input that has not been read as manifests yet. */
export type Source = TextSource | ValueSource;

export interface TextSource {
  readonly name?: string;
  readonly content: string | Uint8Array;
  /** The paths by which globs know it, in place of its name. A glob that starts with a wildcard sees only the first. */
  readonly aliases?: readonly string[];
  readonly fromContext?: boolean;
  /** The caller never saw this text, so a line in it would mean nothing. */
  readonly unlocated?: boolean;
  /** Its findings get no fix. */
  readonly readOnly?: boolean;
}

/** An object that stood in an envelope, and so is parsed already. */
export interface ValueSource {
  readonly field: Field;
}
