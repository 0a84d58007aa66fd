// The second stage. A repository gets every domain's check and the API server's, cluster by cluster. Other input
// gets only what holds for any manifest, since its operation judges the fields that it reads.

import type { Budget } from '../../core/budget.js';
import type { FindingSink } from '../../core/findings.js';
import { groupBy } from '../../core/grouping.js';
import type { Manifest } from '../../core/manifest.js';
import type { ValueChanges } from '../../core/wire.js';
import { equalJson } from '../../kube/json.js';
import { ClusterSchemas, CRD, isOfKind, manifestSetOf, screenManifests } from '../../manifests/index.js';
import type { Loaded } from '../load/index.js';
import type { Repository } from '../load/repository.js';
import type { ParsedRequest } from '../load/request.js';
import { repositoryRules } from '../rules.js';
import { valueChangesOf } from '../value-changes.js';
import type { ApiServerOptions } from './api-server.js';
import { checkCluster, type Progress } from './cluster.js';
import { FindingLog, type FindingRecord } from './finding-log.js';
import { withScopesHint } from './twins.js';
import { substitutesVariables } from './unfinished.js';
import { Verdicts, verdictOf } from './verdicts.js';

const NOT_BUILT = 'No kustomization that includes it was built.';

export interface Checked {
  readonly verdicts: Verdicts;
  /** A repository's findings, before any filter. Those of other input go straight to the report. */
  readonly findings?: readonly FindingRecord[];
  readonly valueChanges?: ValueChanges[];
}

/** CRDs often have a kustomization of their own. Where overlays disagree on one, none can speak for the others. */
function schemasOfOverlays({ files }: Repository): ClusterSchemas | undefined {
  const manifests = files.flatMap((file) => (file.lendsSchemas ? file.manifests : []));
  const copies = groupBy(manifestSetOf(manifests).ofKind(CRD), ({ name }) => [name]);
  const agreed = [...copies.values()].flatMap(([first, ...others]) =>
    others.every(({ value }) => equalJson(value.spec, first.value.spec)) ? [first] : [],
  );
  return agreed.length > 0 ? new ClusterSchemas(manifestSetOf(agreed)) : undefined;
}

/** What is wrong with an earlier state is not this request's fault. But a file that was not read cannot be compared. */
function reportUnreadFiles({ repository, previous }: Loaded, findings: FindingSink): void {
  for (const finding of repository.files.flatMap((file) => file.findings)) findings.add(...finding);
  for (const [rule, { location }] of previous?.files.flatMap((file) => file.findings) ?? []) {
    const what =
      rule.id === 'yaml-syntax' ? 'document in previous does not parse' : 'kustomization in previous was not built';
    const message = `A ${what}, so nothing was compared with it.`;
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
  for (const { manifests, nonManifests, scope, role } of files) {
    for (const manifest of manifests) {
      verdicts.add(manifest, scope);
      if (role === 'unbuilt') verdicts.markSkipped(manifest, NOT_BUILT);
    }
    screenManifests({ manifests: [], nonManifests }, [], state);
  }

  const isSeenAgain = (manifest: Manifest): boolean => scopes.size > 1 && verdicts.of(manifest)?.scope === undefined;
  const hasFluxVariables = files.some(({ manifests }) => manifests.some(substitutesVariables));
  const progress: Progress = { verdicts, log, budget, options, hasFluxVariables, shared: new Map() };
  const outerSchemas = schemasOfOverlays(loaded.repository);
  for (const scope of scopes.size > 0 ? scopes.keys() : [undefined]) {
    checkCluster({ loaded, scope, isSeenAgain, outerSchemas }, progress);
  }

  if (verdicts.all().every((record) => verdictOf(record) === 'skipped')) {
    const message = 'No manifest is of a kind that Lotse judges, so nothing was checked.';
    state.findings.add(repositoryRules['nothing-checked'], { message });
  }
  return {
    verdicts,
    findings: withScopesHint(log.records, loaded.repository),
    valueChanges: loaded.previous && valueChangesOf(loaded, budget),
  };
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
