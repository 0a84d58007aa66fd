import { z } from 'zod';
import type { Budget } from '../../core/budget.js';
import type { Field, Manifest, Source, TextSource } from '../../core/manifest.js';
import { childOf } from '../../kube/json.js';
import { type Contents, manifestsIn, parseSource, readSources, sourceText } from '../../manifests/index.js';
import { OWN_KINDS } from '../domains.js';
import { repositoryRules } from '../rules.js';
import { Glob, normalPath, segmentsOf } from './globs.js';
import { type FileFinding, isEncrypted, isKustomization, patchFiles, skipped, skippedTemplate } from './skipping.js';

export const layoutSchema = z.object({
  scopes: z
    .array(z.string())
    .optional()
    .describe(
      'Globs such as `clusters/*`. Each matching folder is a cluster of its own, which also sees all other files.',
    ),
  exclude: z.array(z.string()).optional().describe('Globs of files and folders to leave out.'),
});
export type Layout = z.infer<typeof layoutSchema>;

export interface RepositoryFile extends Contents {
  /** Undefined for a file outside every scope, which all of them share. */
  readonly scope: string | undefined;
  /** Why it was not read, or not whole. */
  readonly findings: readonly FileFinding[];
}

export interface Repository {
  /** In input order. */
  readonly files: readonly RepositoryFile[];
  readonly shared: readonly Manifest[];
  readonly scopes: ReadonlyMap<string, readonly Manifest[]>;
}

interface Tooling {
  patches: ReadonlySet<string>;
  chartFolders: ReadonlySet<string>;
}

const NOTHING: Contents = { manifests: [], nonManifests: [] };

function pathsOf(source: Source): string[][] {
  if ('field' in source || source.name === undefined) return [];
  return (source.aliases ?? [source.name]).map(segmentsOf);
}

/**
 * The start of one of a file's paths that one of the globs matches. A glob that starts with a wildcard sees only the
 * first path, or it would match the folders above the repository.
 */
function firstMatch(globs: readonly Glob[], paths: readonly string[][]): string | undefined {
  for (const [index, path] of paths.entries()) {
    for (const glob of globs) {
      if (index > 0 && normalPath(glob.text).startsWith('*')) continue;
      const prefix = glob.matchedPrefix(path);
      if (prefix !== undefined) return prefix;
    }
  }
  return undefined;
}

function findTooling(sources: readonly Source[], budget: Budget): Tooling {
  const named = sources.flatMap((source) => ('field' in source || !source.name ? [] : [{ source, name: source.name }]));
  const kustomizations = named
    .filter(({ name }) => isKustomization(name))
    .flatMap(({ source, name }) => parseSource(source, budget).documents.map((document) => ({ name, document })));
  const charts = named.filter(({ name }) => segmentsOf(name).at(-1) === 'Chart.yaml');
  return {
    patches: patchFiles(kustomizations),
    chartFolders: new Set(charts.map(({ name }) => normalPath(`${name}/..`))),
  };
}

function isChartTemplate(name: string, { chartFolders }: Tooling): boolean {
  const segments = segmentsOf(name);
  return segments.some(
    (segment, index) => segment === 'templates' && chartFolders.has(segments.slice(0, index).join('/')),
  );
}

/** Values files have a `kind` at times, and `Chart.yaml` has an `apiVersion`. Neither has both, nor `metadata`. */
function holdsManifests({ manifests, nonManifests }: Contents): boolean {
  const isMeant = ({ kind, value }: Manifest): boolean =>
    'apiVersion' in value || 'metadata' in value || ('spec' in value && OWN_KINDS.some((own) => own.kind === kind));
  const lacksOnlyKind = ({ value }: Field): boolean =>
    typeof childOf(value, 'apiVersion') === 'string' && !!childOf(value, 'metadata');
  return manifests.some(isMeant) || nonManifests.some(lacksOnlyKind);
}

function readFile(source: TextSource, tooling: Tooling, findings: FileFinding[], budget: Budget): Contents {
  const name = source.name ?? '';
  if (tooling.patches.has(normalPath(name))) {
    findings.push(skipped('patch', source));
    return NOTHING;
  }
  const parsed = parseSource(source, budget);
  const inChart = isChartTemplate(name, tooling);
  const text = inChart || parsed.faults.length > 0 ? sourceText(source) : undefined;
  const template = typeof text === 'string' ? skippedTemplate(source, text, parsed, inChart) : undefined;
  if (template) {
    findings.push(template);
    return NOTHING;
  }
  for (const fault of parsed.faults) findings.push([repositoryRules['yaml-syntax'], fault]);

  const readable = parsed.documents.filter((document) => !isEncrypted(document));
  const contents = manifestsIn(readable, budget);
  const isUseful = holdsManifests(contents);
  if (readable.length < parsed.documents.length) findings.push(skipped('encrypted', source));
  else if (!isUseful && parsed.faults.length === 0) findings.push(skipped('noManifest', source));
  return isUseful ? contents : NOTHING;
}

function repositoryOf(files: readonly RepositoryFile[]): Repository {
  const shared: Manifest[] = [];
  const scopes = new Map<string, Manifest[]>();
  for (const { scope, manifests } of files) {
    const members = scope === undefined ? shared : (scopes.get(scope) ?? []);
    if (scope !== undefined) scopes.set(scope, members);
    for (const manifest of manifests) members.push(manifest);
  }
  return { files, shared, scopes };
}

/** A repository of one file and no scopes. */
export function repositoryWith(contents: Contents): Repository {
  return repositoryOf([{ ...contents, scope: undefined, findings: [] }]);
}

/** Reads all sources as one list of manifests, and refuses them all when one document does not parse. */
export function readManifests(sources: readonly Source[], budget: Budget): Repository {
  return repositoryWith(readSources(sources, budget));
}

/** Reads what it can of a repository. A file that it cannot or need not read costs only itself. */
export function readRepository(sources: readonly Source[], layout: Layout, budget: Budget): Repository {
  const exclusions = (layout.exclude ?? []).map((text) => Glob.atAnyDepth(text, budget));
  const scopeGlobs = (layout.scopes ?? []).map((text) => new Glob(text, budget));
  const included = sources.filter((source) => firstMatch(exclusions, pathsOf(source)) === undefined);
  const tooling = findTooling(included, budget);

  const files = included.map((source): RepositoryFile => {
    const folders = pathsOf(source).map((path) => path.slice(0, -1));
    const findings: FileFinding[] = [];
    const contents =
      'field' in source ? manifestsIn([source.field], budget) : readFile(source, tooling, findings, budget);
    return { ...contents, scope: firstMatch(scopeGlobs, folders), findings };
  });
  return repositoryOf(files);
}

/** One scope and the shared files. */
export function narrowedTo({ files }: Repository, scope: string): Repository {
  return repositoryOf(files.filter((file) => file.scope === undefined || file.scope === scope));
}

/** What one cluster sees. Its own manifests come last, so that they win over shared ones. */
export function manifestsOf({ shared, scopes }: Repository, scope: string | undefined): readonly Manifest[] {
  return scope === undefined ? shared : shared.concat(scopes.get(scope) ?? []);
}
