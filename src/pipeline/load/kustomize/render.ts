// Has kustomize build a repository's overlays, and reads its output as manifests that point into their sources.
import type { Budget } from '../../../core/budget.js';
import type { Field, TextSource } from '../../../core/manifest.js';
import { Problem } from '../../../core/problem.js';
import { isObject, type Json } from '../../../kube/json.js';
import { builtDocument, parseSource, sourceText } from '../../../manifests/index.js';
import type { FileFinding } from '../skipping.js';
import { type Failure, failureFindings, notRendered } from './failures.js';
import { type Kustomization, type OpenFile, withIncludes } from './kustomizations.js';
import { Tracer } from './tracer.js';

const ORIGIN_ANNOTATION = 'config.kubernetes.io/origin';
/** Each output is a cluster, for which all shared files are checked again. */
const ALLOWANCE_PER_BUILD = 64 * 1024;

export interface BuildRequest {
  readonly folder: string;
  /** All that the build reads, by path. A text that differs from the disk's is used in its place. */
  readonly files: ReadonlyMap<string, TextSource>;
  /** Lets a kustomization read files outside its own folder, as Flux does. */
  readonly isForFlux: boolean;
}

export interface Build {
  /** The objects, each with the annotation that names its origin. */
  readonly output: string;
  readonly failure?: Failure;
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
    const texts = build.output.split(/^---\n/m);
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
    if (faults[0])
      throw new Problem('unreadable-input', `The output of kustomize does not parse: ${faults[0].message}`);
    const read = documents.map((document) => {
      const annotation = String(document.at('metadata', 'annotations', ORIGIN_ANNOTATION).value ?? '');
      const [where] = parseSource({ content: annotation }, budget).documents;
      // A patch that erases the annotation is named as the origin instead.
      const isGenerated = String(where?.at('configuredBy', 'kind').value).endsWith('Generator');
      const origin = String(where?.at(isGenerated ? 'configuredIn' : 'path').value ?? '');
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
  for (const { output } of builds.values()) budget.allowFor(ALLOWANCE_PER_BUILD + output.length);

  const failed = [...builds].flatMap(([root, { failure }]): [Kustomization, Failure][] =>
    failure ? [[root, failure]] : [],
  );
  const failures = failureFindings(failed, open, budget);
  const reader = new OutputReader(state);
  return plans.map(({ root, files: byPath, remote }) => {
    const files = [...byPath.values()];
    const build = builds.get(root);
    if (build && !build.failure) return { root, files, documents: reader.documentsOf(root, build), findings: [] };
    const finding = remote ? notRendered([root], 'it needs a file from the network', remote) : failures.get(root);
    return { root, files, findings: finding ? [finding] : [] };
  });
}
