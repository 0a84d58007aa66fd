// The check of what one cluster receives: every domain's rules, and the API server's verdict.
import type { Budget } from '../../core/budget.js';
import type { Manifest } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { ClusterSchemas, isOfKind, screenManifests } from '../../manifests/index.js';
import { DOMAINS, OWN_KINDS, READ_KINDS } from '../domains.js';
import { inputFor, type Loaded } from '../load/index.js';
import { policyObjects } from '../load/partial.js';
import { manifestsOf, repositoryWith } from '../load/repository.js';
import { ApiServerCheck, type ApiServerState } from './api-server.js';
import type { FindingLog } from './finding-log.js';
import { watchingStatus } from './status.js';
import { forFluxVariables, forPartialObjects } from './unfinished.js';
import { previousFinder } from './updates.js';
import { type Verdicts, verdictOf } from './verdicts.js';

/** The objects inside ACM's policies go to the clusters that it manages. */
const POLICY_SCOPE = 'managed-clusters';

export interface Progress extends ApiServerState {
  readonly log: FindingLog;
  readonly budget: Budget;
  readonly hasFluxVariables: boolean;
}

interface Cluster {
  readonly loaded: Loaded;
  readonly scope: string | undefined;
  /** Tells whether other clusters see a manifest too. */
  readonly isSeenAgain: (manifest: Manifest) => boolean;
  /** The schemas that hold unless it has its own, such as those of the cluster whose Secrets hold its objects. */
  readonly outerSchemas?: ClusterSchemas;
  /** Its manifests are parts of objects. */
  readonly partial?: boolean;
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

export function checkCluster(cluster: Cluster, progress: Progress): void {
  const { loaded, scope, isSeenAgain, outerSchemas, partial } = cluster;
  const { verdicts, log, budget } = progress;
  const manifests = manifestsOf(loaded.repository, scope);
  const previous = loaded.previous ? manifestsOf(loaded.previous, scope) : [];
  budget.charge(100 + 5 * manifests.length + previous.length + loaded.repository.partialFiles.length);
  const sink = log.sink(scope, isSeenAgain);
  const unwatched = inputFor(loaded, scope, {
    budget,
    findings: progress.hasFluxVariables ? forFluxVariables(sink) : sink,
  });
  const schemas = new ClusterSchemas(unwatched.known, outerSchemas);
  const previousOf = previousFinder(manifests, previous);
  const apiServer = new ApiServerCheck({ ...unwatched, schemas, previousOf, isSeenAgain, partial }, progress);
  const input = { ...unwatched, findings: partial ? forPartialObjects(apiServer.findings) : apiServer.findings };

  const newClusters = new Map<string, Set<Manifest>>();
  const withStatus = watchingStatus(input.findings);
  for (const domain of DOMAINS) {
    for (const { manifest, pending, embedded } of domain.check(input)) {
      verdicts.markChecked(manifest, pending && !partial);
      withStatus.markChecked?.(manifest);
      if (!embedded || partial || !verdicts.of(manifest)) continue;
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
    checkCluster(clusterOf([...members], { ...cluster, scope: innerScope, outerSchemas: schemas }), progress);
  }

  const files = loaded.repository.partialFiles.filter((file) => file.scope === undefined || file.scope === scope);
  const inPolicies = progress.options.allKinds ? manifests.flatMap((each) => policyObjects(each, budget)) : [];
  for (const object of inPolicies) {
    verdicts.markChecked(object.host as Manifest);
    verdicts.addEmbedded(object, scope === undefined ? POLICY_SCOPE : `${scope}/${POLICY_SCOPE}`, POLICY_SCOPE);
  }
  const parts = [...files.flatMap((file) => file.manifests), ...inPolicies];
  if (parts.length > 0) checkCluster(clusterOf(parts, { ...cluster, outerSchemas: schemas, partial: true }), progress);
}

/** Manifests that are checked together, apart from the rest. */
function clusterOf(manifests: Manifest[], around: Cluster): Cluster {
  const loaded = { repository: repositoryWith({ manifests, nonManifests: [] }), masks: around.loaded.masks };
  return { ...around, loaded, isSeenAgain: () => true };
}
