// Finds the line that gave a built field its value: in the last patch or setting that wrote it, or else in the base.

import type { Budget } from '../../../core/budget.js';
import type { Field, Manifest, TextSource } from '../../../core/manifest.js';
import { cached } from '../../../kube/cached.js';
import { childOf, equalJson, type Json, type Key, valueAt } from '../../../kube/json.js';
import { manifestsIn, parseSource, type Trace } from '../../../manifests/index.js';
import { documentsOfPatch, isComponent, type Kustomization, type Patch, withIncludes } from './kustomizations.js';
import { inDocument, inGenerator, inPatchStep, inSettings, type Place, type PlaceFinder } from './places.js';

const GENERATORS = new Map([
  ['ConfigMap', 'configMapGenerator'],
  ['Secret', 'secretGenerator'],
]);

interface Names {
  readonly kind: string;
  readonly built: string;
  /** As the base has it, with no prefix or suffix. */
  readonly original: string;
  readonly labels: Json | undefined;
}

/** Prefixes and suffixes are added on the way, and a patch may use the name from any point of it. */
function isCalled(name: Json | undefined, { built, original }: Names): boolean {
  if (typeof name !== 'string') return false;
  const wasRenamed = !built.includes(original);
  return name === original || (built.includes(name) && (wasRenamed || name.includes(original)));
}

/** Only terms such as `tier=db` are read. */
function selects(selector: Json | undefined, labels: Json | undefined): boolean {
  const terms = typeof selector === 'string' ? selector.split(',') : [];
  return terms.every((term) => {
    const [, key, value] = /^([\w./-]+)==?([\w.-]*)$/.exec(term.trim()) ?? [];
    return key === undefined || childOf(labels, key) === value;
  });
}

/** A pattern is taken to match. The built value shows whether the patch did. */
function targets(target: Field, names: Names): boolean {
  const [kind, name] = [target.at('kind').value, target.at('name').value];
  const isOpen = (text: Json | undefined): boolean => typeof text !== 'string' || /[*+?|([^$]/.test(text);
  const isNamed = (isOpen(kind) || kind === names.kind) && (isOpen(name) || isCalled(name, names));
  return isNamed && selects(target.at('labelSelector').value, names.labels);
}

/** How many of a source's values the built object still has. */
function sharedValues(written: Json | undefined, built: Json | undefined): number {
  if (typeof written !== 'object' || written === null) return Number(written === built);
  const keys = Array.isArray(written) ? [...written.keys()] : Object.keys(written);
  return keys.reduce((sum: number, key) => sum + sharedValues(childOf(written, key), childOf(built, key)), 0);
}

/**
 * The candidate with the longest name that the built name holds, in the built namespace if there is a choice. Of an
 * object that a patch renamed, only the content is left to go by.
 */
function closest(candidates: readonly Field[], metadataOf: (field: Field) => Field, built: Json): Field | undefined {
  const wanted = childOf(built, 'metadata');
  const score = (field: Field): number => {
    const metadata = metadataOf(field);
    const name = String(metadata.at('name').value);
    const inNamespace = metadata.at('namespace').value === childOf(wanted, 'namespace');
    return (String(childOf(wanted, 'name')).includes(name) ? 2 * name.length : 0) + Number(inNamespace);
  };
  const best = candidates.reduce((most, each) => Math.max(most, score(each)), 0);
  const equals = candidates.filter((each) => score(each) === best);
  return equals.toSorted((left, right) => sharedValues(right.value, built) - sharedValues(left.value, built))[0];
}

/** `finders` start with the base, and go on in the order in which kustomize applied them. */
function choosePlace(finders: readonly PlaceFinder[], built: Json, path: readonly Key[]): Place | undefined {
  const value = valueAt(built, path);
  const places = finders.flatMap((find) => find(built, path) ?? []);
  const whole = places.filter(({ depth }) => depth === path.length);
  // Every patch repeats the kind and the name, and has the top levels on its way.
  const isInEveryPatch = path.length < 2 || (path.length === 2 && path[0] === 'metadata' && path[1] === 'name');
  if (isInEveryPatch && whole[0])
    return whole.find(({ field }) => typeof value === 'string' && value.includes(String(field.value))) ?? whole[0];
  const chosen = whole.findLast(({ field }) => equalJson(field.value, value)) ?? whole.at(-1);
  return chosen ?? places.toSorted((left, right) => right.depth - left.depth)[0];
}

export class Tracer {
  private readonly manifests = new Map<TextSource, Manifest[]>();

  constructor(private readonly budget: Budget) {}

  /** `origin` is the file that kustomize names for the object. Without one, all of the build's files are searched. */
  traceOf(root: Kustomization, origin: TextSource | undefined, built: Json): Trace {
    let finders: PlaceFinder[] | undefined;
    return (path) => {
      finders ??= this.findersFor(root, origin, built);
      const place = choosePlace(finders, built, path);
      const nearest = place?.field ?? parseSource(origin ?? root.source, this.budget).documents[0];
      return { field: nearest, isWhole: place?.depth === path.length };
    };
  }

  private findersFor(root: Kustomization, origin: TextSource | undefined, built: Json): PlaceFinder[] {
    const all = [...withIncludes(root)];
    const kind = String(childOf(built, 'kind'));
    const generators = (each: Kustomization): Field[] => each.document?.at(GENERATORS.get(kind) ?? '').items() ?? [];
    const files = origin ? [origin] : all.flatMap(({ resources }) => resources);
    const written = files.flatMap((file) => this.manifestsOf(file)).filter((manifest) => manifest.kind === kind);
    const resource = closest(
      written.map((manifest) => manifest.root),
      (field) => field.at('metadata'),
      built,
    );
    const generator = closest(
      all.filter(({ source }) => source === origin).flatMap(generators),
      (field) => field,
      built,
    );

    const original = String(resource?.manifest?.name ?? generator?.at('name').value ?? '');
    const [name, labels] = ['name', 'labels'].map((key) => valueAt(built, ['metadata', key]));
    const names = { kind, original, built: String(name), labels };
    const base = resource ? [inDocument(resource, true)] : [];
    const changes = appliedTo({ origin, built }, root).flatMap((each) => [
      ...generators(each)
        .filter((entry) => isCalled(entry.at('name').value, names))
        .map(inGenerator),
      ...each.patches.flatMap((patch) => this.patchFinders(patch, names)),
      ...(each.document ? [inSettings(each.document, each.settings)] : []),
    ]);
    return [...base, ...changes];
  }

  private patchFinders(patch: Patch, names: Names): PlaceFinder[] {
    const target = patch.entry.at('target');
    if (!targets(target, names)) return [];
    return documentsOfPatch(patch, this.budget).flatMap((document) => {
      if (Array.isArray(document.value)) return document.items().map(inPatchStep);
      const namesIt =
        document.at('kind').value === names.kind && isCalled(document.at('metadata', 'name').value, names);
      return target.value !== undefined || namesIt ? [inDocument(document, false)] : [];
    });
  }

  private manifestsOf(file: TextSource): Manifest[] {
    const { budget } = this;
    return cached(this.manifests, file, () => manifestsIn(parseSource(file, budget).documents, budget).manifests);
  }
}

interface Traveller {
  readonly origin: TextSource | undefined;
  readonly built: Json;
}

/** The prefixes, suffixes and namespaces of a route that the built object has, less those that it lacks. */
function fitOf(route: readonly Kustomization[], built: Json): number {
  const marks = { namePrefix: 'name', nameSuffix: 'name', namespace: 'namespace' };
  const scores = route.flatMap(({ document }) =>
    Object.entries(marks).map(([setting, key]) => {
      const [mark, text] = [document?.at(setting).value, String(valueAt(built, ['metadata', key]))];
      if (typeof mark !== 'string') return 0;
      return (key === 'name' ? text.includes(mark) : text === mark) ? mark.length : -mark.length;
    }),
  );
  return scores.reduce((sum, score) => sum + score, 0);
}

/** The kustomizations that an object passes on its way up from its file, with their components. */
function appliedTo(object: Traveller, kustomization: Kustomization, isReached = false): Kustomization[] {
  const { origin, built } = object;
  const bases = kustomization.includes.filter((each) => !isComponent(each));
  const routes = bases.map((base) => appliedTo(object, base)).filter((route) => route.length > 0);
  // Several overlays of one base may be included side by side, and the object came through only one of them.
  const fits = routes.map((route) => (origin ? fitOf(route, built) : 0));
  const passed = routes.filter((_, index) => fits[index] === Math.max(...fits)).flat();

  const isOwn = !origin || kustomization.source === origin || kustomization.resources.includes(origin);
  for (const component of kustomization.includes.filter(isComponent)) {
    passed.push(...appliedTo(object, component, isReached || isOwn || passed.length > 0));
  }
  return isReached || isOwn || passed.length > 0 ? [...passed, kustomization] : [];
}
