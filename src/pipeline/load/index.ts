// The first stage: from a request's texts to manifests, beside their earlier state and the site context.
import type { Budget } from '../../core/budget.js';
import { Findings } from '../../core/findings.js';
import type { Kind, Manifest, ManifestSet, Source, TextSource } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import type { Input, Operation, RequestState } from '../../core/operation.js';
import { Problem } from '../../core/problem.js';
import { qualifiedName } from '../../core/view.js';
import { listOf, quote } from '../../core/words.js';
import { isOfKind, manifestSetOf, screenManifests, withContext } from '../../manifests/index.js';
import { Masks } from '../../masking/index.js';
import { unmatchedGlobs } from './config.js';
import { Layout } from './layout.js';
import { invalidOption } from './option-values.js';
import {
  manifestsOf,
  type Repository,
  readManifests,
  readRepository,
  sourcesOf,
  withFindings,
  withManifest,
} from './repository.js';
import type { ParsedRequest } from './request.js';

export interface Loaded {
  readonly repository: Repository;
  readonly previous?: Repository;
  /** Masked, when the reply is to be. */
  readonly context?: ManifestSet;
  readonly contextFiles?: readonly TextSource[];
  readonly attachments?: Input['attachments'];
  readonly masks: Masks;
  readonly redact?: boolean;
}

function isBlank(source: Source): boolean {
  if ('field' in source) return false;
  const { content } = source;
  return typeof content === 'string'
    ? content.trim() === ''
    : content.every((byte) => byte === 0x20 || (byte > 8 && byte < 14));
}

function emptyBody({ selector }: Operation): Problem {
  const instead = selector ? ` With a site context, the option ${selector} can name what to look at instead.` : '';
  return new Problem('empty-body', `Send manifests as JSON or YAML, as with "curl --data-binary @file".${instead}`);
}

function nothingToDo(needs: readonly Kind[], { files, shared }: Repository, budget: Budget): Problem {
  const came = [...new Set(shared.map(({ kind, resource }) => `${kind} (${resource.apiVersion})`))];
  const needed = needs.map(({ kind }) => kind);
  const detail = `This route needs a ${listOf(needed, 'or')}. The input has ${listOf(came) || 'no manifest'}.`;
  const findings = new Findings();
  for (const file of files) screenManifests(file, needs, { findings, budget });
  const causes = findings.list().map(({ message, hint, location }) => ({ detail: `${message} ${hint}`, location }));
  return new Problem('nothing-to-do', detail, causes);
}

/** What the option `manifest` names, from the context as the operation sees it, and so masked if that is. */
function pickFromContext(
  wanted: string,
  context: ManifestSet | undefined,
  { operation, budget }: ParsedRequest,
): Manifest {
  if (!context) throw invalidOption('The option manifest needs a site context, and none is in use.');
  const candidates = context.ofKinds(operation.needs);
  budget.charge(candidates.length);
  const byName = new Map(candidates.map((each) => [`${each.kind}/${qualifiedName(each)}`, each]));
  const namesakes = [...byName].filter(([, { kind, name }]) => `${kind}/${name}` === wanted);
  const found = byName.get(wanted) ?? (namesakes.length === 1 ? namesakes[0]?.[1] : undefined);
  if (found) return found;
  if (namesakes.length > 1) {
    const names = namesakes.map(([name]) => name);
    throw invalidOption(`Several namespaces have a ${quote(wanted)}. Name ${listOf(names, 'or')}.`);
  }
  const advice = didYouMean(wanted, byName.keys(), budget) ?? 'If it belongs to one cluster, set the option scope.';
  throw invalidOption(`The site context has no ${quote(wanted)} for this route. ${advice}`);
}

function loadContext({ site, common }: ParsedRequest): Loaded {
  if (site) return { repository: site.repository(common.scope), masks: new Masks() };
  const detail = 'There is no site context to report on. Set LOTSE_CONTEXT to a folder of manifests.';
  throw new Problem('not-found', detail);
}

export function contextFor({
  operation,
  site,
  common,
  redact,
}: ParsedRequest): Pick<Loaded, 'context' | 'contextFiles' | 'masks'> {
  const isMasked = redact ?? !!operation.masksByDefault;
  return {
    context: site?.manifests(common.scope, isMasked),
    contextFiles: site?.files(common.scope),
    masks: new Masks(isMasked ? site?.masked().masks : undefined),
  };
}

/** Throws a `Problem` when the input cannot be read, or holds nothing for the operation to do. */
export function load(request: ParsedRequest): Loaded {
  const { operation, sources, attachments, options, budget, redact, workspace } = request;
  const { loads, needs, selector } = operation;
  if (loads === 'context') return loadContext(request);

  const common = { ...contextFor(request), attachments, redact };
  const { context } = common;
  const picked = typeof options.manifest === 'string' && pickFromContext(options.manifest, context, request);
  const needsNoBody =
    needs.length === 0 || !!picked || (!!context && selector !== undefined && options[selector] !== undefined);
  if (!needsNoBody && attachments.size === 0 && sources.every(isBlank)) throw emptyBody(operation);

  if (loads === 'texts') return { repository: readManifests([], budget), ...common };

  const layout = new Layout(loads === 'repository' ? options : {}, budget);
  const read = (texts: readonly Source[]): Repository =>
    loads === 'repository' ? readRepository(texts, { layout, budget, workspace }) : readManifests(texts, budget);
  const present = picked ? withManifest(read(sources), picked) : read(sources);
  const previousSources = attachments.get('previous');
  const previous = previousSources && read(previousSources);
  const repository = withFindings(present, unmatchedGlobs(layout, request.configFile, !request.isPartOfRepository));

  const hasWork = (each: Repository | undefined): boolean =>
    !!each?.shared.some((manifest) => needs.some((kind) => isOfKind(manifest, kind)));
  if (loads || needsNoBody || hasWork(repository) || hasWork(previous)) return { repository, previous, ...common };
  throw nothingToDo(needs, repository, budget);
}

/** What a domain sees of one scope. */
export function inputFor(loaded: Loaded, scope: string | undefined, state: RequestState): Input {
  const { repository, previous, context, contextFiles = [], attachments = new Map(), masks, redact } = loaded;
  const files = state.budget.once(loaded, () => [...sourcesOf(repository.files), ...contextFiles]);
  const manifests = manifestSetOf(manifestsOf(repository, scope));
  const before = previous && manifestSetOf(manifestsOf(previous, scope));
  const known = context ? withContext(context, manifests, before) : manifests;
  return {
    ...state,
    manifests,
    known,
    context,
    previous: before,
    attachments,
    files,
    masking: { redact, maskOf: masks.maskOf },
  };
}
