// The second stage. A repository gets every domain's check and the API server's, cluster by cluster. Other input
// gets only what holds for any manifest, since its operation judges the fields that it reads.
import type { Budget } from '../../core/budget.js';
import type { FindingSink } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { ClusterSchemas, isOfKind, screenManifests } from '../../manifests/index.js';
import { DOMAINS, OWN_KINDS, READ_KINDS } from '../domains.js';
import { inputFor, type Loaded } from '../load/index.js';
import { manifestsOf, repositoryWith } from '../load/repository.js';
import type { ParsedRequest } from '../load/request.js';
import { repositoryRules } from '../rules.js';
import { ApiServerCheck, type ApiServerOptions, type ApiServerState } from './api-server.js';
import { FindingLog, type FindingRecord } from './finding-log.js';
import { watchingStatus } from './status.js';
import { previousFinder } from './updates.js';
import { Verdicts, verdictOf } from './verdicts.js';

export interface Checked {
  readonly verdicts: Verdicts;
  /** A repository's findings, before any filter. Those of other input go straight to the report. */
  readonly findings?: readonly FindingRecord[];
}

interface Progress extends ApiServerState {
  readonly log: FindingLog;
  readonly budget: Budget;
}

interface Cluster {
  readonly loaded: Loaded;
  readonly scope: string | undefined;
  /** Tells whether other clusters see a manifest too. */
  readonly isSeenAgain: (manifest: Manifest) => boolean;
  /** For the objects inside Secrets: the schemas of the cluster that holds those. */
  readonly outerSchemas?: ClusterSchemas;
}

/** A Secret or a role that nothing of ours refers to is none of our business, duplicates and all. */
function screen(manifests: readonly Manifest[], verdicts: Verdicts, state: RequestState): void {
  const judged = manifests.filter((manifest) => {
    const record = verdicts.of(manifest);
    return !record || verdictOf(record) !== 'skipped';
  });
  const unread = manifests.filter((manifest) => !READ_KINDS.some((kind) => isOfKind(manifest, kind)));
  screenManifests({ manifests: judged, nonManifests: [] }, READ_KINDS, state);
  screenManifests({ manifests: unread, nonManifests: [] }, OWN_KINDS, state);
}

function checkCluster({ loaded, scope, isSeenAgain, outerSchemas }: Cluster, progress: Progress): void {
  const { verdicts, log, budget } = progress;
  const manifests = manifestsOf(loaded.repository, scope);
  const previous = loaded.previous ? manifestsOf(loaded.previous, scope) : [];
  budget.charge(100 + 5 * manifests.length + previous.length);
  const unwatched = inputFor(loaded, scope, { budget, findings: log.sink(scope, isSeenAgain) });
  const schemas = new ClusterSchemas(unwatched.known, outerSchemas);
  const previousOf = previousFinder(manifests, previous);
  const apiServer = new ApiServerCheck({ ...unwatched, schemas, previousOf, isSeenAgain }, progress);
  const input = { ...unwatched, findings: apiServer.findings };

  const newClusters = new Map<string, Set<Manifest>>();
  const withStatus = watchingStatus(input.findings);
  for (const domain of DOMAINS) {
    for (const { manifest, pending, embedded } of domain.check(input)) {
      verdicts.markChecked(manifest, pending);
      withStatus.markChecked?.(manifest);
      if (!embedded || !verdicts.of(manifest)) continue;
      budget.charge(embedded.manifests.length);
      const members = newClusters.get(embedded.cluster) ?? new Set();
      for (const each of embedded.manifests) members.add(each);
      newClusters.set(embedded.cluster, members);
    }
  }
  screen(manifests, verdicts, input);
  for (const manifest of manifests) apiServer.report(manifest);

  for (const [name, members] of newClusters) {
    const innerScope = scope === undefined ? name : `${scope}/${name}`;
    for (const member of members) verdicts.addEmbedded(member, innerScope, name);
    const repository = repositoryWith({ manifests: [...members], nonManifests: [] });
    const inner = { loaded: { repository, masks: loaded.masks }, scope: innerScope, outerSchemas: schemas };
    checkCluster({ ...inner, isSeenAgain: () => true }, progress);
  }
}

/** What is wrong with an earlier state is not this request's fault. But a file that was not read cannot be compared. */
function reportUnreadFiles({ repository, previous }: Loaded, findings: FindingSink): void {
  for (const finding of repository.files.flatMap((file) => file.findings)) findings.add(...finding);
  for (const [rule, { location }] of previous?.files.flatMap((file) => file.findings) ?? []) {
    const message = 'A document in previous does not parse, so nothing was compared with it.';
    const hint = 'Changes to what it held are not checked.';
    if (rule.severity === 'error') findings.add(repositoryRules['file-skipped'], { message, hint, location });
  }
}

function checkRepository(loaded: Loaded, options: ApiServerOptions, budget: Budget): Checked {
  const { files, scopes } = loaded.repository;
  const verdicts = new Verdicts();
  const log = new FindingLog(verdicts, budget);
  const state = { budget, findings: log.sink(undefined) };
  reportUnreadFiles(loaded, state.findings);
  for (const { manifests, nonManifests, scope } of files) {
    for (const manifest of manifests) verdicts.add(manifest, scope);
    screenManifests({ manifests: [], nonManifests }, [], state);
  }

  const isSeenAgain = (manifest: Manifest): boolean => scopes.size > 1 && verdicts.of(manifest)?.scope === undefined;
  const progress: Progress = { verdicts, log, budget, options, shared: new Map() };
  for (const scope of scopes.size > 0 ? scopes.keys() : [undefined]) {
    checkCluster({ loaded, scope, isSeenAgain }, progress);
  }

  if (verdicts.all().every((record) => verdictOf(record) === 'skipped')) {
    const message = 'No manifest is of a kind that Lotse judges, so nothing was checked.';
    state.findings.add(repositoryRules['nothing-checked'], { message });
  }
  return { verdicts, findings: log.records };
}

function checkManifests({ repository }: Loaded, { operation, budget, findings }: ParsedRequest): Checked {
  const kinds = [...operation.needs, ...(operation.uses ?? [])];
  const verdicts = new Verdicts();
  for (const manifest of repository.shared) {
    if (kinds.some((kind) => isOfKind(manifest, kind))) verdicts.add(manifest, undefined);
  }
  for (const file of repository.files) screenManifests(file, kinds, { budget, findings: verdicts.watching(findings) });
  return { verdicts };
}

export function check(loaded: Loaded, request: ParsedRequest): Checked {
  const { operation, site, common, budget } = request;
  const { allKinds = false, fieldValidation = 'Strict' }: ApiServerOptions = request.options;
  const options = { allKinds, fieldValidation, ...(request.isAdmitted && { isAdmitted: true }) };
  if (operation.loads === 'repository') return checkRepository(loaded, options, budget);
  if (operation.loads !== 'context' || !site) return checkManifests(loaded, request);
  return site.once(`check of ${JSON.stringify([common.scope, options])}`, (own) =>
    checkRepository(loaded, options, own),
  );
}
