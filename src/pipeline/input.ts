import type { Budget } from '../core/budget.js';
import { Findings } from '../core/findings.js';
import type { Kind, Manifest, ManifestSet, Source } from '../core/manifest.js';
import type { Input, Operation } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { listOf } from '../core/words.js';
import {
  type Contents,
  isOfKind,
  manifestSetOf,
  readSources,
  screenManifests,
  withContext,
} from '../manifests/index.js';
import type { Unpacked } from './submission.js';

export type Bundles = Pick<Input, 'manifests' | 'known' | 'context' | 'previous'> & {
  /** Those of the request's manifests that the route reads. */
  read: Manifest[];
};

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

function nothingToDo(needs: readonly Kind[], contents: Contents, budget: Budget): Problem {
  const came = [...new Set(contents.manifests.map(({ kind, resource }) => `${kind} (${resource.apiVersion})`))];
  const needed = needs.map(({ kind }) => kind);
  const detail = `This route needs a ${listOf(needed, 'or')}. The input has ${listOf(came) || 'no manifest'}.`;
  const findings = new Findings();
  screenManifests(contents, needs, { findings, budget });
  const causes = findings.list().map(({ message, hint, location }) => ({ detail: `${message} ${hint}`, location }));
  return new Problem('nothing-to-do', detail, causes);
}

/** Reads a request's manifests for an operation, or says why there is nothing for it to do. */
export function readBundles(
  operation: Operation,
  { sources, attachments, options }: Unpacked,
  context: ManifestSet | undefined,
  state: Pick<Input, 'budget' | 'findings'>,
): Bundles {
  const { needs, uses = [], selector } = operation;
  const needsNoBody = needs.length === 0 || (!!context && selector !== undefined && options[selector] !== undefined);
  if (!needsNoBody && attachments.size === 0 && sources.every(isBlank)) throw emptyBody(operation);
  const site = context ?? manifestSetOf([]);
  if (operation.readsSources)
    return { manifests: manifestSetOf([]), known: site, context, previous: undefined, read: [] };

  const contents = readSources(sources, state.budget);
  const manifests = manifestSetOf(contents.manifests);
  const previousSources = attachments.get('previous');
  const previous = previousSources && manifestSetOf(readSources(previousSources, state.budget).manifests);
  const hasWork = needs.some((kind) => manifests.ofKind(kind).length + (previous?.ofKind(kind).length ?? 0) > 0);
  if (!hasWork && !needsNoBody) throw nothingToDo(needs, contents, state.budget);

  const kinds = [...needs, ...uses];
  screenManifests(contents, kinds, state);
  const read = contents.manifests.filter((manifest) => kinds.some((kind) => isOfKind(manifest, kind)));
  return { manifests, known: withContext(site, manifests, previous), context, previous, read };
}
