// Finds the line that gave a built field its value: in the last patch or setting that wrote it, or else in the base.
import type { Budget } from '../../../core/budget.js';
import type { Field, Manifest, TextSource } from '../../../core/manifest.js';
import { childOf, equalJson, type Json, type Key, valueAt } from '../../../kube/json.js';
import { manifestsIn, parseSource, readEmbedded, type Trace } from '../../../manifests/index.js';
import { isComponent, type Kustomization, withIncludes } from './kustomizations.js';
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
}

/** Prefixes and suffixes are added on the way, and a patch may use the name from any point of it. */
function isCalled(name: Json | undefined, { built, original }: Names): boolean {
  return typeof name === 'string' && (name === original || (built.includes(name) && name.includes(original)));
}

/** A selector or a pattern is taken to match. The built value shows whether the patch did. */
function targets(target: Field, names: Names): boolean {
  const [kind, name] = [target.at('kind').value, target.at('name').value];
  const isOpen = (text: Json | undefined): boolean => typeof text !== 'string' || /[*+?|([^$]/.test(text);
  return (isOpen(kind) || kind === names.kind) && (isOpen(name) || isCalled(name, names));
}

/** The candidate with the longest name that the built name holds, in the built namespace if there is a choice. */
function closest(candidates: readonly Field[], metadataOf: (field: Field) => Field, built: Json): Field | undefined {
  const wanted = childOf(built, 'metadata');
  const score = (field: Field): number => {
    const metadata = metadataOf(field);
    const name = String(metadata.at('name').value);
    const inNamespace = metadata.at('namespace').value === childOf(wanted, 'namespace');
    return (String(childOf(wanted, 'name')).includes(name) ? 2 * name.length : 0) + Number(inNamespace);
  };
  return candidates.toSorted((left, right) => score(right) - score(left))[0];
}

/** `finders` start with the base, and go on in the order in which kustomize applied them. */
function choosePlace(finders: readonly PlaceFinder[], built: Json, path: readonly Key[]): Place | undefined {
  const value = valueAt(built, path);
  const places = finders.flatMap((find) => find(built, path) ?? []);
  const whole = places.filter(({ depth }) => depth === path.length);
  // Every patch repeats the kind and the name, and has the top levels on its way.
  const isInEveryPatch = path.length < 2 || (path.length === 2 && path[0] === 'metadata' && path[1] === 'name');
  if (isInEveryPatch && whole[0]) return whole[0];
  const chosen = whole.findLast(({ field }) => equalJson(field.value, value)) ?? whole.at(-1);
  return chosen ?? places.toSorted((left, right) => right.depth - left.depth)[0];
}

export class Tracer {
  private readonly manifests = new Map<TextSource, Manifest[]>();
  private readonly inlinePatches = new Map<Field, readonly Field[]>();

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
    const names = { kind, original, built: String(valueAt(built, ['metadata', 'name'])) };
    const base = resource ? [inDocument(resource, true)] : [];
    const changes = appliedTo(origin, root).flatMap((each) => [
      ...generators(each)
        .filter((entry) => isCalled(entry.at('name').value, names))
        .map(inGenerator),
      ...each.patches.flatMap(({ entry, file }) => this.patchFinders(entry, file, names)),
      ...(each.document ? [inSettings(each.document)] : []),
    ]);
    return [...base, ...changes];
  }

  private patchFinders(entry: Field, file: TextSource | undefined, names: Names): PlaceFinder[] {
    const target = entry.at('target');
    if (!targets(target, names)) return [];
    const documents = file ? parseSource(file, this.budget).documents : this.inlinePatch(entry);
    return documents.flatMap((document) => {
      if (Array.isArray(document.value)) return document.items().map(inPatchStep);
      const namesIt =
        document.at('kind').value === names.kind && isCalled(document.at('metadata', 'name').value, names);
      return target.value !== undefined || namesIt ? [inDocument(document, false)] : [];
    });
  }

  private inlinePatch(entry: Field): readonly Field[] {
    const text = typeof entry.value === 'string' ? entry : entry.at('patch');
    if (typeof text.value !== 'string') return [];
    const documents = this.inlinePatches.get(entry) ?? readEmbedded(text, this.budget).documents;
    this.inlinePatches.set(entry, documents);
    return documents;
  }

  private manifestsOf(file: TextSource): Manifest[] {
    const manifests =
      this.manifests.get(file) ?? manifestsIn(parseSource(file, this.budget).documents, this.budget).manifests;
    this.manifests.set(file, manifests);
    return manifests;
  }
}

/** The kustomizations that an object passes on its way up from its file, with their components. */
function appliedTo(origin: TextSource | undefined, kustomization: Kustomization, isReached = false): Kustomization[] {
  let hasObject = isReached || !origin || kustomization.source === origin || kustomization.resources.includes(origin);
  const passed: Kustomization[] = [];
  for (const included of kustomization.includes) {
    const below = appliedTo(origin, included, hasObject && isComponent(included));
    hasObject ||= below.length > 0;
    passed.push(...below);
  }
  return hasObject ? [...passed, kustomization] : [];
}
