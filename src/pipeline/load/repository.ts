import type { Budget } from '../../core/budget.js';
import type { Manifest, Source, TextSource } from '../../core/manifest.js';
import { type Contents, manifestsIn, readSources } from '../../manifests/index.js';
import { normalPath } from './globs.js';
import { notRendered } from './kustomize/failures.js';
import { type OpenFile, patchFiles, readKustomizations, rootsOf } from './kustomize/kustomizations.js';
import { type Rendered, render, usesFlux, type Workspace } from './kustomize/render.js';
import { folderFromRoot, isConfig, type Layout } from './layout.js';
import { withPolicyInputs } from './partial.js';
import {
  chartFoldersOf,
  type FileFinding,
  isChartFile,
  isChartTemplate,
  readFile,
  withoutEncrypted,
} from './skipping.js';

/** A file, or the output of a kustomization. */
export interface RepositoryFile extends Contents {
  readonly source?: TextSource;
  /**
   * No other manifest sees those of a file with a role.
   * - `partial`: they are parts of objects, of which nothing is required.
   * - `unbuilt`: only a kustomization that was not built names them, so nobody knows what becomes of them.
   */
  readonly role?: 'partial' | 'unbuilt';
  /** It belongs to kustomize and to none of the `scopes`, so its CRDs may serve any cluster. */
  readonly lendsSchemas?: boolean;
  /** Undefined for a file outside every scope, which all of them share. */
  readonly scope: string | undefined;
  /** Why it was not read, or not whole. */
  readonly findings: readonly FileFinding[];
}

export interface Repository {
  /** In input order. */
  readonly files: readonly RepositoryFile[];
  readonly partialFiles: readonly RepositoryFile[];
  readonly shared: readonly Manifest[];
  readonly scopes: ReadonlyMap<string, readonly Manifest[]>;
}

export interface RepositoryReader {
  readonly layout: Layout;
  readonly budget: Budget;
  readonly workspace?: Workspace;
}

function repositoryOf(files: readonly RepositoryFile[]): Repository {
  const shared: Manifest[] = [];
  const scopes = new Map<string, Manifest[]>();
  for (const { scope, manifests, role } of files) {
    if (role === 'unbuilt') continue;
    const members = scope === undefined ? shared : (scopes.get(scope) ?? []);
    if (scope !== undefined) scopes.set(scope, members);
    if (!role) for (const manifest of manifests) members.push(manifest);
  }
  return { files, shared, scopes, partialFiles: files.filter(({ role }) => role === 'partial') };
}

/** A repository of one file and no scopes. */
export function repositoryWith(contents: Contents): Repository {
  return repositoryOf([{ ...contents, scope: undefined, findings: [] }]);
}

/** Reads all sources but charts as one list of manifests, and refuses them all when one document does not parse. */
export function readManifests(sources: readonly Source[], budget: Budget): Repository {
  const texts = sources.filter(isText);
  const chartFolders = chartFoldersOf(texts);
  const charts = new Set<Source>(texts.filter(({ name = '' }) => isChartFile(name, chartFolders)));
  const contents = readSources(
    sources.filter((source) => !charts.has(source)),
    budget,
  );
  const unread = [...charts].filter(isText).map((source) => ({ manifests: [], nonManifests: [], source }));
  return repositoryOf([contents, ...unread].map((file) => ({ ...file, scope: undefined, findings: [] })));
}

export function sourcesOf(files: readonly RepositoryFile[]): TextSource[] {
  return files.flatMap(({ source }) => source ?? []);
}

function isText(source: Source): source is TextSource {
  return !('field' in source);
}

/** The request's text of a file wins over the disk's. */
function fileOpener(texts: readonly TextSource[], workspace: Workspace | undefined): OpenFile {
  const keyOf = (name = ''): string => (workspace ? name : normalPath(name));
  const byName = new Map(texts.map((source) => [keyOf(source.name), source]));
  if (!workspace) return (path) => byName.get(keyOf(path));
  return (path) => {
    const onDisk = workspace.open(path);
    return onDisk && (byName.get(keyOf(onDisk.name)) ?? onDisk);
  };
}

function outputFile(
  { root, documents = [], findings }: Rendered,
  { layout, budget }: RepositoryReader,
): RepositoryFile {
  const { source } = root;
  const [readable, notes] = withoutEncrypted(documents);
  const around = layout.scopeOf(source);
  const scope = around ?? folderFromRoot(source);
  return {
    ...manifestsIn(readable, budget),
    source,
    scope,
    lendsSchemas: around === undefined,
    findings: [...findings, ...notes],
  };
}

/** Puts a manifest from elsewhere before all files. */
export function withManifest({ files }: Repository, manifest: Manifest): Repository {
  return repositoryOf([{ manifests: [manifest], nonManifests: [], scope: undefined, findings: [] }, ...files]);
}

/** Adds findings that belong to no one file. */
export function withFindings(repository: Repository, findings: readonly FileFinding[]): Repository {
  const holder = { manifests: [], nonManifests: [], scope: undefined, findings };
  return findings.length === 0 ? repository : { ...repository, files: [...repository.files, holder] };
}

/** Reads what it can of a repository. A file that it cannot or need not read costs only itself. */
export function readRepository(sources: readonly Source[], reader: RepositoryReader): Repository {
  const { layout, budget } = reader;
  const included = sources.filter((source) => !layout.excludes(source) && !isConfig(source));
  const texts = included.filter(isText);
  const workspace = layout.options.render ? reader.workspace : undefined;
  const open = fileOpener(texts, workspace);
  const chartFolders = chartFoldersOf(texts);
  const outsideCharts = texts.filter(({ name = '' }) => !isChartTemplate(name, chartFolders));
  const kustomizations = readKustomizations(outsideCharts, open, budget);
  const roots = layout.options.render ? rootsOf(kustomizations) : [];
  const rendered = workspace ? render(roots, { workspace, open, budget, isForFlux: usesFlux(texts) }) : [];

  const built = new Set(rendered.flatMap(({ documents, files }) => (documents ? files : [])));
  const named = new Set(workspace && kustomizations.flatMap(({ files }) => [...files.values()]));
  const tooling = { patches: patchFiles(kustomizations), chartFolders };
  const files = included.flatMap((source): RepositoryFile[] => {
    const scope = layout.scopeOf(source);
    if (!isText(source)) return [{ ...manifestsIn([source.field], budget), scope, findings: [] }];
    if (built.has(source)) return [];
    const file = { ...readFile(source, tooling, budget), source, scope };
    if (!named.has(source)) return [file];
    const findings = file.findings.filter(([{ severity }]) => severity !== 'note');
    return [{ ...file, findings, role: 'unbuilt', lendsSchemas: scope === undefined }];
  });
  const outputs = rendered.map((each) => outputFile(each, reader));
  const unbuilt = workspace || roots.length === 0 ? [] : [notRendered(roots, 'only the command runs kustomize')];
  return withFindings(repositoryOf(withPolicyInputs([...files, ...outputs], budget)), unbuilt);
}

/** One scope and the shared files. */
export function narrowedTo({ files }: Repository, scope: string): Repository {
  return repositoryOf(files.filter((file) => file.scope === undefined || file.scope === scope));
}

/** What one cluster sees. Its own manifests come last, so that they win over shared ones. */
export function manifestsOf({ shared, scopes }: Repository, scope: string | undefined): readonly Manifest[] {
  return scope === undefined ? shared : shared.concat(scopes.get(scope) ?? []);
}
