import type { Budget } from '../core/budget.js';
import type { Manifest, ManifestSet, Source } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { isOfKind, manifestSetOf, screenManifests, withContext } from '../manifests/index.js';
import { DOMAIN_CHECKS, OWN_KINDS, READ_KINDS } from './domains.js';
import { type FindingRecord, type ManifestRecord, Records } from './records.js';
import { type Layout, manifestsOf, type Repository, readRepository } from './repository.js';
import { checkRules } from './rules.js';

/** Every verdict and finding on a repository, before any filter. */
export interface Survey {
  /** In input order, each followed by the manifests inside it. */
  readonly manifests: readonly ManifestRecord[];
  readonly findings: readonly FindingRecord[];
}

export interface SurveyRequest extends Layout {
  readonly sources: readonly Source[];
  readonly previous?: readonly Source[];
  readonly context?: ManifestSet;
}

interface Cluster {
  readonly scope: string | undefined;
  readonly manifests: readonly Manifest[];
  readonly previous?: ManifestSet;
  readonly context?: ManifestSet;
  readonly isSeenAgain: (manifest: Manifest) => boolean;
}

/** A Secret or a role that nothing of ours refers to is none of our business, duplicates and all. */
function screen(manifests: readonly Manifest[], records: Records, state: RequestState): void {
  const isJudged = (manifest: Manifest): boolean => records.of(manifest)?.verdict !== 'skipped';
  const unread = manifests.filter((manifest) => !READ_KINDS.some((kind) => isOfKind(manifest, kind)));
  screenManifests({ manifests: manifests.filter(isJudged), nonManifests: [] }, READ_KINDS, state);
  screenManifests({ manifests: unread, nonManifests: [] }, OWN_KINDS, state);
}

function checkCluster(cluster: Cluster, records: Records, budget: Budget): void {
  const { scope, previous, context } = cluster;
  budget.charge(100 + 5 * cluster.manifests.length);
  const manifests = manifestSetOf(cluster.manifests);
  const known = context ? withContext(context, manifests, previous) : manifests;
  const input = { manifests, known, context, previous, budget, findings: records.sink(scope, cluster.isSeenAgain) };

  const newClusters = new Map<string, Set<Manifest>>();
  for (const domain of DOMAIN_CHECKS) {
    for (const { manifest, pending, embedded } of domain.run(input)) {
      records.judge(manifest, pending ? 'pending' : 'valid');
      if (!embedded || !records.of(manifest)) continue;
      budget.charge(embedded.manifests.length);
      const members = newClusters.get(embedded.cluster) ?? new Set();
      for (const each of embedded.manifests) members.add(each);
      newClusters.set(embedded.cluster, members);
    }
  }
  screen(cluster.manifests, records, input);

  for (const [name, members] of newClusters) {
    const innerScope = scope === undefined ? name : `${scope}/${name}`;
    for (const member of members) records.openEmbedded(member, innerScope, name);
    checkCluster({ scope: innerScope, manifests: [...members], isSeenAgain: () => true }, records, budget);
  }
}

/** What is wrong with an earlier state is not this request's fault. But a file that was not read cannot be compared. */
function readPrevious(sources: readonly Source[], layout: Layout, { budget, findings }: RequestState): Repository {
  return readRepository(sources, layout, {
    budget,
    findings: {
      add: (rule, { location }) => {
        const message = 'A document in previous does not parse, so nothing was compared with it.';
        const hint = 'Changes to what it held are not checked.';
        if (rule.severity === 'error') findings.add(checkRules['file-skipped'], { message, hint, location });
      },
    },
  });
}

function withEmbedded(record: ManifestRecord): ManifestRecord[] {
  return record.embedded ? [record, ...[...record.embedded.values()].flatMap(withEmbedded)] : [record];
}

export function surveyRepository(request: SurveyRequest, budget: Budget): Survey {
  const records = new Records(budget);
  const state = { budget, findings: records.sink(undefined) };
  const repository = readRepository(request.sources, request, state);
  const before = request.previous && readPrevious(request.previous, request, state);
  const opened = repository.entries.map(({ manifest, scope }) => records.open(manifest, scope));
  screenManifests({ manifests: [], nonManifests: [...repository.nonManifests] }, [], state);

  const scopes = repository.scopes.size > 0 ? [...repository.scopes.keys()] : [undefined];
  const isSeenAgain = (manifest: Manifest): boolean => scopes.length > 1 && records.of(manifest)?.scope === undefined;
  for (const scope of scopes) {
    const earlier = before && manifestsOf(before, scope);
    budget.charge(earlier?.length ?? 0);
    const previous = earlier && manifestSetOf(earlier);
    const manifests = manifestsOf(repository, scope);
    checkCluster({ scope, manifests, previous, context: request.context, isSeenAgain }, records, budget);
  }

  const manifests = opened.flatMap(withEmbedded);
  if (manifests.every(({ verdict }) => verdict === 'skipped')) {
    const message = 'No manifest is of a kind that Lotse judges, so nothing was checked.';
    state.findings.add(checkRules['nothing-checked'], { message });
  }
  return { manifests, findings: records.findings };
}
