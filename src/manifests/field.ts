import type { Field, Manifest, TextSource } from '../core/manifest.js';
import type { Location } from '../core/wire.js';
import { childOf, isObject, type Json, type Key } from '../kube/json.js';
import type { Positions } from './positions.js';
import type { Locate } from './text.js';

/** The text that fields were read from. */
export interface Origin {
  readonly text: string;
  readonly positions: Positions;
  readonly documents: readonly Field[];
  readonly locate: Locate;
  readonly file: string | undefined;
  readonly fromContext: boolean;
  /** The string that holds this text, for embedded YAML. */
  readonly host?: Field;
  /** For text that a program built from other files. */
  readonly trace?: Trace;
  /** Maps an offset in this text to one in that string. None where the string is encoded. */
  readonly offsetInHost?: (offset: number) => number;
  /** None for embedded YAML. */
  readonly source?: TextSource;
}

/** The field of a source file that caused a built one. Unless `isWhole`, it is only the nearest parent there. */
export type Trace = (path: readonly Key[]) => { field: Field | undefined; isWhole: boolean };

/** What the fields below one root share. */
interface Root {
  readonly origin: Origin;
  readonly row: number | undefined;
  readonly manifest: Manifest | undefined;
  /** Stands in for the root's path, or for its location when it has no row. */
  readonly host?: Field;
  readonly fallback?: Field;
  /** For a masked copy, the field as it was read. */
  readonly unmasked?: Field;
}

class TextField implements Field {
  constructor(
    readonly value: Json | undefined,
    readonly root: Root,
    readonly parent?: TextField,
    readonly key: Key = '',
  ) {}

  get manifest(): Manifest | undefined {
    return this.root.manifest;
  }

  at(...keys: Key[]): Field {
    let field: TextField = this;
    for (const key of keys) field = new TextField(childOf(field.value, key), this.root, field, key);
    return field;
  }

  items(): Field[] {
    if (!Array.isArray(this.value)) return [];
    return this.value.map((item, index) => new TextField(item, this.root, this, index));
  }

  entries(): [string, Field][] {
    if (!isObject(this.value)) return [];
    return Object.entries(this.value).map(([key, value]) => [key, new TextField(value, this.root, this, key)]);
  }

  path(): Key[] {
    if (this.root.unmasked) return this.unmasked().path();
    if (this.root.host) return this.root.host.path();
    return this.parent ? [...this.parent.path(), this.key] : [];
  }

  location(): Location | undefined {
    const { trace } = this.root.origin;
    if (trace) return trace(pathInDocument(this).path).field?.location();
    const row = this.row();
    if (row === undefined) return (this.parent ?? this.root.fallback)?.location();
    const { keyStart, end } = this.root.origin.positions.span(row);
    return this.root.origin.locate(keyStart, end);
  }

  unmasked(): Field {
    if (!this.root.unmasked) return this;
    return this.parent ? this.parent.unmasked().at(this.key) : this.root.unmasked;
  }

  /** Undefined for a place that is missing, or that lies behind an alias. */
  row(): number | undefined {
    if (!this.parent) return this.root.row;
    const parentRow = this.value === undefined ? undefined : this.parent.row();
    return parentRow === undefined ? undefined : this.root.origin.positions.child(parentRow, this.key);
  }
}

export function documentField(value: Json, origin: Origin, row: number): Field {
  return new TextField(value, { origin, row, manifest: origin.host?.manifest, host: origin.host });
}

/** A document that a program built, whose locations lie in its sources. */
export function builtDocument(document: Field, value: Json, file: string | undefined, trace: Trace): Field {
  return new TextField(value, { origin: { ...originOf(document), file, trace }, row: undefined, manifest: undefined });
}

/** Tells whether a field is part of a program's output, or of YAML inside that. */
export function isBuilt(field: Field): boolean {
  const { trace, host } = originOf(field);
  return !!trace || (!!host && isBuilt(host));
}

/**
 * The field to edit in order to change this one: itself, or for a built field the one in a source file. Undefined
 * when no source says it in so many words. A map or list may have more in it than its source has.
 */
export function writtenField(field: Field): Field | undefined {
  if (!isBuilt(field)) return field;
  const traced = originOf(field).trace?.(pathInDocument(field).path);
  const [built, written] = [field.value, traced?.isWhole ? traced.field?.value : undefined];
  const areCollections =
    (isObject(built) && isObject(written) && !('op' in written)) || (Array.isArray(built) && Array.isArray(written));
  return built !== undefined && (areCollections || built === written) ? traced?.field : undefined;
}

/** The same place, as the root of a manifest. `value` may have gained the kind of a typed list. */
export function manifestField(field: Field, value: Json, manifest: Manifest): Field {
  return new TextField(value, { origin: originOf(field), row: rowOf(field), manifest, fallback: field });
}

/** The same place with its credentials masked. It keeps its lines, but not its text, which holds them too. */
export function maskedField(field: Field, value: Json, manifest = field.manifest): Field {
  const origin = { ...originOf(field), text: '', documents: [] };
  return new TextField(value, { origin, row: rowOf(field), manifest, fallback: field, unmasked: unmasked(field) });
}

export function isMasked(field: Field): boolean {
  return (field as TextField).root.unmasked !== undefined;
}

/** Only for a rule that must judge the real value. It must not quote it, nor hand it to a caller's policy or schema. */
export function unmasked(field: Field): Field {
  return (field as TextField).unmasked();
}

export function originOf(field: Field): Origin {
  return (field as TextField).root.origin;
}

/** The file's text, then each embedded text on the way to a field. */
export function originsOf(field: Field): Origin[] {
  const origin = originOf(field);
  return origin.host ? [...originsOf(origin.host), origin] : [origin];
}

/** Undefined at the root of a manifest or a document. */
export function parentOf(field: Field): { parent: Field; key: Key } | undefined {
  const { parent, key } = field as TextField;
  return parent && { parent, key };
}

/** The way to a field from its document, which may be a `List`, or YAML inside a string. */
export function pathInDocument(field: Field): { document: Field; path: Key[] } {
  const { parent, key, root } = field as TextField;
  if (!parent) return root.fallback ? pathInDocument(root.fallback) : { document: field, path: [] };
  const { document, path } = pathInDocument(parent);
  return { document, path: [...path, key] };
}

export function rowOf(field: Field): number | undefined {
  return (field as TextField).row();
}

/** Offsets into `text`. `start` is at the value's anchor or tag, if it has one. `end` is exclusive. */
export interface Span {
  text: string;
  keyStart: number;
  start: number;
  end: number;
}

/** Where a field is written. An alias, or a key that `<<` brought, gives the alias; what lies inside it gives nothing. */
export function spanOf(field: Field): Span | undefined {
  const { text, positions } = originOf(field);
  const row = rowOf(field);
  return row === undefined || isMasked(field) ? undefined : { text, ...positions.span(row) };
}
