import type { Budget } from '../core/budget.js';
import type { Field, Manifest, Source, TextSource } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { childOf } from '../kube/json.js';
import { type Contents, manifestsIn, parseSource, sourceText } from '../manifests/index.js';
import { OWN_KINDS } from './domains.js';
import { exclusionGlob, matchedPrefix, segmentsOf } from './globs.js';
import { isKustomization, normalPath, patchFiles } from './kustomize.js';
import { checkRules } from './rules.js';
import { isEncrypted, skipped, skippedTemplate } from './skipping.js';

export interface Layout {
  readonly scopes?: readonly string[];
  readonly exclude?: readonly string[];
  /** The only scope to read, beside the shared files. */
  readonly only?: string;
}

export interface Repository {
  /** In input order. A manifest outside every scope has none. */
  readonly entries: readonly { manifest: Manifest; scope: string | undefined }[];
  readonly shared: readonly Manifest[];
  readonly scopes: ReadonlyMap<string, readonly Manifest[]>;
  readonly nonManifests: readonly Field[];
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
function firstMatch(globs: readonly string[][], paths: readonly string[][], budget: Budget): string | undefined {
  for (const [index, path] of paths.entries()) {
    for (const glob of globs) {
      if (index > 0 && glob[0]?.startsWith('*')) continue;
      const length = matchedPrefix(glob, path, budget);
      if (length !== undefined) return path.slice(0, length).join('/');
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

function readFile(source: TextSource, tooling: Tooling, { budget, findings }: RequestState): Contents {
  const name = source.name ?? '';
  if (tooling.patches.has(normalPath(name))) {
    findings.add(...skipped('patch', source));
    return NOTHING;
  }
  const parsed = parseSource(source, budget);
  const inChart = isChartTemplate(name, tooling);
  const text = inChart || parsed.faults.length > 0 ? sourceText(source) : undefined;
  const template = typeof text === 'string' ? skippedTemplate(source, text, parsed, inChart) : undefined;
  if (template) {
    findings.add(...template);
    return NOTHING;
  }
  for (const fault of parsed.faults) findings.add(checkRules['yaml-syntax'], fault);

  const readable = parsed.documents.filter((document) => !isEncrypted(document));
  const contents = manifestsIn(readable, budget);
  const isUseful = holdsManifests(contents);
  if (readable.length < parsed.documents.length) findings.add(...skipped('encrypted', source));
  else if (!isUseful && parsed.faults.length === 0) findings.add(...skipped('noManifest', source));
  return isUseful ? contents : NOTHING;
}

/** Reads what it can of a repository, and reports each file that it cannot or need not read. */
export function readRepository(sources: readonly Source[], layout: Layout, state: RequestState): Repository {
  const { budget } = state;
  const exclusions = (layout.exclude ?? []).map(exclusionGlob);
  const scopeGlobs = (layout.scopes ?? []).map(segmentsOf);
  const included = sources.filter((source) => firstMatch(exclusions, pathsOf(source), budget) === undefined);
  const tooling = findTooling(included, budget);

  const entries: { manifest: Manifest; scope: string | undefined }[] = [];
  const shared: Manifest[] = [];
  const scopes = new Map<string, Manifest[]>();
  const nonManifests: Field[] = [];
  for (const source of included) {
    const folders = pathsOf(source).map((path) => path.slice(0, -1));
    const scope = firstMatch(scopeGlobs, folders, budget);
    if (scope !== undefined && layout.only !== undefined && scope !== layout.only) continue;
    const members = scope === undefined ? shared : (scopes.get(scope) ?? []);
    if (scope !== undefined) scopes.set(scope, members);
    const contents = 'field' in source ? manifestsIn([source.field], budget) : readFile(source, tooling, state);
    for (const manifest of contents.manifests) {
      members.push(manifest);
      entries.push({ manifest, scope });
    }
    for (const document of contents.nonManifests) nonManifests.push(document);
  }
  return { entries, shared, scopes, nonManifests };
}

/** What one cluster sees. Its own manifests come last, so that they win over shared ones. */
export function manifestsOf({ shared, scopes }: Repository, scope: string | undefined): readonly Manifest[] {
  return scope === undefined ? shared : shared.concat(scopes.get(scope) ?? []);
}
