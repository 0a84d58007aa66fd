// A patch is first played on a tree that remembers where each value was written, so that the text is edited once.
import { equalJson, isObject, type Json } from '../../kube/json.js';
import type { AnyPatchOperation } from '../../kube/json-patch.js';
import { parsePointer } from '../../kube/pointer.js';
import { type Entry, entriesOf, isMerged } from './entries.js';

export interface Draft {
  /** Outdated once `children` is there. */
  value: Json;
  /** The entry of the text that it stands in. None for an added one. */
  place?: Entry;
  /** Where its value is written: `place`, unless it was moved. None for a new value. */
  source?: Entry;
  isRenamed?: boolean;
  /** Only for the maps and lists that a patch went into. */
  children?: Children;
  /** The entries that `source` has in the text. */
  written?: Entry[];
}

type Children = Draft[] | Map<string, Draft>;

export function childrenOf(draft: Draft): Children {
  if (draft.children) return draft.children;
  const { value, source } = draft;
  draft.written = source ? entriesOf(source) : [];
  const places = new Map(draft.written.map((entry) => [entry.key, entry]));
  const child = (value: Json, key: string | number): Draft => ({
    value,
    place: places.get(key),
    source: places.get(key),
  });
  draft.children = isObject(value)
    ? new Map(Object.entries(value).map(([key, each]) => [key, child(each, key)]))
    : (value as Json[]).map(child);
  return draft.children;
}

export function currentValue({ value, children }: Draft): Json {
  if (!children) return value;
  if (Array.isArray(children)) return children.map(currentValue);
  return Object.fromEntries([...children].map(([key, child]) => [key, currentValue(child)]));
}

/** The entries of the maps and lists that a patch went into. */
export function countOpened({ children = [] }: Draft): number {
  return [...children.values()].reduce((count, child) => count + 1 + countOpened(child), 0);
}

function draftAt(root: Draft, keys: readonly string[]): Draft {
  return keys.reduce((parent, key) => {
    const children = childrenOf(parent);
    return (Array.isArray(children) ? children[Number(key)] : children.get(key)) as Draft;
  }, root);
}

function overwrite(draft: Draft, { value, source, children, written }: Draft): void {
  // A key that `<<` brought is overridden by a new one.
  const place = draft.place && isMerged(draft.place) ? undefined : draft.place;
  Object.assign(draft, { value, place, source, children, written });
}

/** What the new value shares with the old one stays as it is written. */
function replace(draft: Draft, value: Json): void {
  const old = currentValue(draft);
  if (equalJson(old, value)) return;
  const isSameKind = Array.isArray(old) ? Array.isArray(value) : isObject(old) && isObject(value);
  const children = isSameKind ? childrenOf(draft) : undefined;
  if (!children || !draft.written?.length) {
    overwrite(draft, { value });
  } else if (Array.isArray(children)) {
    draft.children = replaceItems(children, value as Json[]);
  } else {
    const entries = new Map(Object.entries(value as object));
    for (const key of children.keys()) if (!entries.has(key)) children.delete(key);
    for (const [key, each] of entries) add(draft, [key], { value: each });
  }
}

/** The items that both lists end with are paired up, and the others by their index. */
function replaceItems(items: Draft[], values: readonly Json[]): Draft[] {
  const [rest, ending] = [[...values], [] as Draft[]];
  while (items.length > 0 && equalJson(currentValue(items.at(-1) as Draft), rest.at(-1))) {
    ending.push(items.pop() as Draft);
    rest.pop();
  }
  for (const [index, value] of rest.entries()) {
    items[index] ??= { value };
    replace(items[index], value);
  }
  return [...items.slice(0, rest.length), ...ending.reverse()];
}

function add(root: Draft, keys: readonly string[], added: Draft): void {
  const key = keys.at(-1);
  const siblings = key === undefined ? undefined : childrenOf(draftAt(root, keys.slice(0, -1)));
  if (Array.isArray(siblings)) siblings.splice(key === '-' ? siblings.length : Number(key), 0, added);
  else if (key !== undefined && !siblings?.has(key)) siblings?.set(key, added);
  else if (added.source) overwrite(draftAt(root, keys), added);
  else replace(draftAt(root, keys), currentValue(added));
}

function remove(root: Draft, keys: readonly string[]): Draft {
  const [removed, siblings] = [draftAt(root, keys), childrenOf(draftAt(root, keys.slice(0, -1)))];
  if (Array.isArray(siblings)) siblings.splice(Number(keys.at(-1)), 1);
  else siblings.delete(String(keys.at(-1)));
  return removed;
}

/** A move inside one map is a new name for a key, which keeps its place. */
function move(root: Draft, from: readonly string[], to: readonly string[]): void {
  const staysInParent = equalJson(from.slice(0, -1), to.slice(0, -1));
  const isRenamed = staysInParent && !Array.isArray(childrenOf(draftAt(root, from.slice(0, -1))));
  const moved = remove(root, from);
  add(root, to, { ...moved, isRenamed, place: isRenamed ? moved.place : undefined });
}

/** The patch must be one that `applyPatch` takes. */
export function draftOf(entry: Entry, patch: readonly AnyPatchOperation[]): Draft {
  const root: Draft = { value: entry.field.value ?? null, place: entry, source: entry };
  for (const step of patch) {
    const keys = parsePointer(step.path) ?? [];
    const from = ('from' in step && parsePointer(step.from)) || [];
    if (step.op === 'add') add(root, keys, { value: step.value });
    else if (step.op === 'replace') replace(draftAt(root, keys), step.value);
    else if (step.op === 'remove') remove(root, keys);
    else if (step.op === 'copy') add(root, keys, { value: currentValue(draftAt(root, from)) });
    else if (step.op === 'move' && step.from !== step.path) move(root, from, keys);
  }
  return root;
}
