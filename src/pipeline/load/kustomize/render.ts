// Has kustomize build a repository's overlays, and reads its output as manifests that point into their sources.
import type { Budget } from '../../../core/budget.js';
import type { Field, TextSource } from '../../../core/manifest.js';
import { clip, listOf, quote } from '../../../core/words.js';
import { isObject, type Json } from '../../../kube/json.js';
import { builtDocument, parseSource, sourceText } from '../../../manifests/index.js';
import { repositoryRules } from '../../rules.js';
import { type FileFinding, startOf } from '../skipping.js';
import { type Kustomization, type OpenFile, withIncludes } from './kustomizations.js';
import { Tracer } from './tracer.js';

const ORIGIN_ANNOTATION = 'config.kubernetes.io/origin';

export interface BuildRequest {
  readonly folder: string;
  /** All that the build reads, by path. A text that differs from the disk's is used in its place. */
  readonly files: ReadonlyMap<string, TextSource>;
  /** Lets a kustomization read files outside its own folder, as Flux does. */
  readonly isForFlux: boolean;
}

export interface Build {
  /** The objects, each with the annotation that names its origin. Undefined when the build failed. */
  readonly output: string | undefined;
  /** kustomize's words. */
  readonly error: string;
  /** The folder in which it failed. */
  readonly failedIn?: string;
  /** Turns the path in an origin annotation into one that `open` takes. */
  pathOf(origin: string): string;
}

/** The files and programs of the machine. Only the command has one. */
export interface Workspace {
  open: OpenFile;
  build(requests: readonly BuildRequest[]): Build[];
}

export interface Rendered {
  readonly root: Kustomization;
  /** Undefined when it was not built. */
  readonly documents?: readonly Field[];
  readonly files: readonly TextSource[];
  readonly findings: readonly FileFinding[];
}

export interface RenderState {
  readonly workspace: Workspace;
  readonly open: OpenFile;
  readonly isForFlux: boolean;
  readonly budget: Budget;
}

function describe({ folder }: Kustomization): string {
  return quote(folder);
}

export function notRendered(roots: readonly Kustomization[], reason: string, at?: Field): FileFinding {
  const observation = {
    message: `Lotse did not build ${listOf(roots.map(describe))}, because ${reason}.`,
    hint: 'Build it yourself, and check the output: "kustomize build FOLDER | lotse check -".',
    location: at?.location() ?? (roots[0] && startOf(roots[0].source)),
  };
  return [repositoryRules['file-not-rendered'], observation];
}

/** kustomize is never given `--enable-helm` or `--enable-alpha-plugins`, and says so when it misses one. */
function missingFeature(error: string): string | undefined {
  if (error.includes('--enable-helm')) return 'it needs Helm';
  return /external plugins disabled|unable to load external plugin/.test(error) ? 'it needs a plugin' : undefined;
}

/** The entry that kustomize's words name, in the kustomization where the build failed. */
function failurePlace({ error, failedIn }: Build, root: Kustomization, open: OpenFile): FileFinding[1]['location'] {
  const isThere = ({ source }: Kustomization): boolean =>
    source === open(`${failedIn}/${source.name?.split('/').at(-1)}`);
  const { document, source } = [...withIncludes(root)].find(isThere) ?? root;
  const entries = (document?.entries() ?? []).flatMap(([, list]) => list.items());
  const isNamed = (entry: Field): boolean => {
    const path = typeof entry.value === 'string' ? entry.value : entry.at('path').value;
    return typeof path === 'string' && [`'${path}'`, `"${path}"`].some((quoted) => error.includes(quoted));
  };
  return entries.find(isNamed)?.location() ?? startOf(source);
}

/** Overlays that fail for one reason in one base share a finding. */
function failureFindings(failed: readonly [Kustomization, Build][], open: OpenFile): Map<Kustomization, FileFinding> {
  const causes = new Map<string, { roots: Kustomization[]; error: string; location: FileFinding[1]['location'] }>();
  for (const [root, build] of failed) {
    const location = failurePlace(build, root, open);
    const key = JSON.stringify([location, build.error]);
    const cause = causes.get(key) ?? { roots: [], error: build.error, location };
    causes.set(key, cause);
    cause.roots.push(root);
  }
  return new Map(
    [...causes.values()].map(({ roots, error, location }) => {
      const message = `kustomize cannot build ${listOf(roots.map(describe))}: ${clip(error, 2000)}`;
      return [roots[0] as Kustomization, [repositoryRules['render-failed'], { message, location }]];
    }),
  );
}

function withoutOrigin({ value }: Field): Json {
  if (!isObject(value) || !isObject(value.metadata) || !isObject(value.metadata.annotations)) return value ?? null;
  const { annotations: all, ...metadata } = value.metadata;
  const { [ORIGIN_ANNOTATION]: _, ...annotations } = all;
  return { ...value, metadata: Object.keys(annotations).length > 0 ? { ...metadata, annotations } : metadata };
}

class OutputReader {
  /** Overlays leave most of a base as it is, so equal documents are read once. */
  private readonly parsed = new Map<string, { document: Field; value: Json; origin: string }[]>();
  private readonly tracer: Tracer;

  constructor(private readonly state: RenderState) {
    this.tracer = new Tracer(state.budget);
  }

  documentsOf(root: Kustomization, build: Build): Field[] {
    const texts = build.output?.split(/^---\n/m) ?? [];
    return texts
      .flatMap((text) => this.parse(text))
      .map(({ document, value, origin }) => {
        const source = origin === '' ? undefined : this.state.open(build.pathOf(origin));
        return builtDocument(document, value, (source ?? root.source).name, this.tracer.traceOf(root, source, value));
      });
  }

  private parse(content: string): { document: Field; value: Json; origin: string }[] {
    const { budget } = this.state;
    const known = this.parsed.get(content);
    if (known) return known;
    const { documents, faults } = parseSource({ content, unlocated: true }, budget);
    if (faults[0]) throw new Error(`The output of kustomize does not parse: ${faults[0].message}`);
    const read = documents.map((document) => {
      const annotation = String(document.at('metadata', 'annotations', ORIGIN_ANNOTATION).value ?? '');
      const [where] = parseSource({ content: annotation }, budget).documents;
      const origin = String(where?.at('path').value ?? where?.at('configuredIn').value ?? '');
      return { document, value: withoutOrigin(document), origin };
    });
    this.parsed.set(content, read);
    return read;
  }
}

export function usesFlux(sources: readonly TextSource[]): boolean {
  return sources.some((source) => String(sourceText(source)).includes('kustomize.toolkit.fluxcd.io/'));
}

export function render(roots: readonly Kustomization[], state: RenderState): Rendered[] {
  const { workspace, isForFlux, budget, open } = state;
  const plans = roots.map((root) => {
    const all = [...withIncludes(root)];
    const [remote] = all.flatMap(({ remotes }) => remotes);
    return { root, folder: root.folder, files: new Map(all.flatMap(({ files }) => [...files])), isForFlux, remote };
  });
  const local = plans.filter(({ remote }) => !remote);
  const builds = new Map(workspace.build(local).map((build, index) => [local[index]?.root as Kustomization, build]));
  for (const { output = '' } of builds.values()) budget.allowFor(output.length);

  const failed = [...builds].filter(([, { output, error }]) => output === undefined && !missingFeature(error));
  const failures = failureFindings(failed, open);
  const reader = new OutputReader(state);
  return plans.map(({ root, files: byPath, remote }) => {
    const files = [...byPath.values()];
    const build = builds.get(root);
    if (build?.output !== undefined) return { root, files, documents: reader.documentsOf(root, build), findings: [] };
    const reason = build ? missingFeature(build.error) : 'it needs a file from the network';
    const finding = reason ? notRendered([root], reason, remote) : failures.get(root);
    return { root, files, findings: finding ? [finding] : [] };
  });
}
