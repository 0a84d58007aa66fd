// Where one source says something about a field of a built object. kustomize reorders and merges lists, so their
// items are found by content.
import type { Field } from '../../../core/manifest.js';
import { childOf, equalJson, isObject, type Json, type Key, valueAt } from '../../../kube/json.js';
import { parsePointer } from '../../../kube/pointer.js';

/** The keys by which Kubernetes merges the items of its lists. */
const MERGE_KEYS = ['name', 'mountPath', 'containerPort', 'port', 'devicePath', 'ip', 'topologyKey', 'type'];

/** How far along a path a source goes, and its field there. */
export interface Place {
  readonly field: Field;
  readonly depth: number;
}

/** `built` is the whole object that kustomize gave. */
export type PlaceFinder = (built: Json, path: readonly Key[]) => Place | undefined;

function likeness(written: Json | undefined, built: Json | undefined): number {
  if (equalJson(written, built)) return Number.POSITIVE_INFINITY;
  if (!isObject(written) || !isObject(built)) return 0;
  const agrees = (key: string): boolean => equalJson(childOf(written, key), childOf(built, key));
  const mergeKey = MERGE_KEYS.find((key) => key in written && key in built);
  return mergeKey === undefined || agrees(mergeKey) ? Object.keys(written).filter(agrees).length : 0;
}

function itemFor(list: Field, builtList: Json | undefined, index: number, isBase: boolean): Field | undefined {
  const items = list.items();
  const built = childOf(builtList, index);
  const sameIndex = items[index];
  let best = sameIndex && likeness(sameIndex.value, built) > 0 ? sameIndex : undefined;
  for (const item of items) {
    if (likeness(item.value, built) > likeness(best?.value, built)) best = item;
  }
  // A prefix or a hash may have changed the only thing that tells an item from the others.
  const isSameList = isBase && Array.isArray(builtList) && builtList.length === items.length;
  return best ?? (isSameList ? sameIndex : undefined);
}

function descend(start: Place, built: Json, path: readonly Key[], isBase: boolean): Place {
  let { field, depth } = start;
  for (const key of path.slice(depth)) {
    const child =
      typeof key === 'number' ? itemFor(field, valueAt(built, path.slice(0, depth)), key, isBase) : field.at(key);
    if (child?.value === undefined) break;
    field = child;
    depth += 1;
  }
  return { field, depth };
}

/** For a resource, or a strategic merge patch. */
export function inDocument(document: Field, isBase: boolean): PlaceFinder {
  return (built, path) => descend({ field: document, depth: 0 }, built, path, isBase);
}

/** For one step of a JSON 6902 patch. Later steps may have moved its item, so another index counts if the value is there. */
export function inPatchStep(step: Field): PlaceFinder {
  const keys = parsePointer(String(step.at('path').value));
  const value = step.at('value');
  return (built, path) => {
    if (!keys || step.at('op').value === 'test') return undefined;
    const holdsValue =
      path.length >= keys.length && likeness(value.value, valueAt(built, path.slice(0, keys.length))) > 0;
    const isOnPath = path
      .slice(0, keys.length)
      .every((key, index) => String(key) === keys[index] || (typeof key === 'number' && holdsValue));
    if (!isOnPath) return undefined;
    if (path.length < keys.length || value.value === undefined) {
      return { field: step, depth: Math.min(path.length, keys.length) };
    }
    return descend({ field: value, depth: keys.length }, built, path, true);
  };
}

function namedSettings(kustomization: Field, built: Json, path: readonly Key[]): Field[] {
  const [parent, key] = [path.at(-2), String(path.at(-1))];
  const value = valueAt(built, path);
  const entries = (list: string): Field[] => kustomization.at(list).items();
  if (key === 'namespace') return [kustomization.at('namespace')];
  if (key === 'replicas') return entries('replicas').map((entry) => entry.at('count'));
  if (parent === 'annotations') return [kustomization.at('commonAnnotations', key)];
  if (key === 'image') {
    const gave = (entry: Field): boolean =>
      String(value).startsWith(String(entry.at('newName').value ?? entry.at('name').value));
    return entries('images').filter(gave);
  }
  if (parent !== 'labels' && parent !== 'matchLabels' && parent !== 'selector') return [];
  return [kustomization.at('commonLabels', key), ...entries('labels').map((entry) => entry.at('pairs', key))];
}

/** A built-in transformer has the value under its own key, as `labels` of a LabelTransformer. */
function transformerSettings(transformer: Field, path: readonly Key[]): Field[] {
  const [parent, key] = [path.at(-2), String(path.at(-1))];
  if (key === 'namespace') return [transformer.at('metadata', 'namespace')];
  return key === 'replicas'
    ? [transformer.at('replica', 'count')]
    : [transformer.at(parent === 'annotations' ? 'annotations' : 'labels', key)];
}

function replacementPaths(replacement: Field, built: Json, path: readonly Key[]): Field[] {
  const selects = (target: Field): boolean =>
    [undefined, childOf(built, 'kind')].includes(target.at('select', 'kind').value);
  // A path may start with a dot, and has brackets around a key with dots.
  const leadsThere = ({ value }: Field): boolean => {
    const text = String(value).replace(/^\./, '');
    return text.startsWith(`${path[0]}.`) && [`.${path.at(-1)}`, `.[${path.at(-1)}]`].some((end) => text.endsWith(end));
  };
  const targets = replacement.at('targets').items().filter(selects);
  return targets.flatMap((target) => target.at('fieldPaths').items()).filter(leadsThere);
}

/** For what a kustomization sets by itself, as with `namespace`, `labels` or `images`, and for its other `settings`. */
export function inSettings(kustomization: Field, others: readonly Field[]): PlaceFinder {
  const transformers = others.filter((each) => String(each.at('kind').value).endsWith('Transformer'));
  return (built, path) => {
    const value = valueAt(built, path);
    if (value === undefined || typeof value === 'object') return undefined;
    const settings = [
      ...namedSettings(kustomization, built, path),
      ...transformers.flatMap((each) => transformerSettings(each, path)),
    ];
    const field =
      others.flatMap((each) => replacementPaths(each, built, path)).at(-1) ??
      settings.findLast((each) => each.value === value || isObject(each.value));
    return field && { field, depth: path.length };
  };
}

/** For an entry of `configMapGenerator` or `secretGenerator`. */
export function inGenerator(entry: Field): PlaceFinder {
  return (_, path) => {
    const [section, key] = path;
    if (section === 'metadata') {
      const field = key === 'name' || key === 'namespace' ? entry.at(key) : entry.at('options', ...path.slice(1));
      return field.value === undefined ? { field: entry, depth: 0 } : { field, depth: path.length };
    }
    const gaveKey = ({ value }: Field): boolean => `/${String(value).split('=')[0]}`.endsWith(`/${key}`);
    const field = [...entry.at('literals').items(), ...entry.at('files').items()].find(gaveKey);
    return field ? { field, depth: 2 } : { field: entry, depth: 0 };
  };
}
