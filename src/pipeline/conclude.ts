// From verdicts, findings and results to the report.

import { commonRules } from '../core/common-rules.js';
import type { Findings } from '../core/findings.js';
import type { Operation } from '../core/operation.js';
import type { Block } from '../core/view.js';
import type { Outcome, Report } from '../core/wire.js';
import type { Format, ReportDocument } from '../report/index.js';
import type { Checked } from './check/index.js';
import { countVerdicts, type ManifestRecord, verdictOf } from './check/verdicts.js';
import { choosePage, reportFindings } from './filters.js';
import type { CommonOptions } from './load/options.js';
import type { ParsedRequest } from './load/request.js';
import { VERSION } from './project.generated.js';
import { RULES, repositoryRules } from './rules.js';
import { viewValueChanges } from './value-changes.js';

export interface Answer extends ReportDocument {
  readonly operation: Operation;
  readonly format: Format;
  readonly failOn: CommonOptions['failOn'];
  readonly maxReplyBytes: number;
  /** With no `scope` chosen: those in which the answer may be different. */
  readonly neededScopes?: readonly string[];
}

function outcomeOf(record: ManifestRecord, findings?: Findings): Outcome {
  const { manifest, scope, checkedBy = [], reason = 'Lotse has no rules for this kind.' } = record;
  const verdict = verdictOf(record, findings);
  const location = manifest.root.location();
  return {
    resource: manifest.resource,
    verdict,
    checkedBy,
    ...(verdict === 'skipped' && { reason }),
    ...(location && { location }),
    ...(scope !== undefined && { scope }),
  };
}

export function viewOf(operation: Operation, { results, valueChanges = [] }: Report): Block[] {
  return [...viewValueChanges(valueChanges), ...operation.view(results)];
}

/** `produced` is the operation's own results. Without any, the results are the verdicts. */
export function conclude(request: ParsedRequest, checked: Checked, produced: Iterable<unknown> | undefined): Answer {
  const { operation, budget, findings, site } = request;
  for (const message of request.staleness) findings.add(repositoryRules['context-stale'], { message });
  const page = checked.findings && choosePage(checked, request);
  if (page) reportFindings(checked, page, request);
  const listed = (): readonly ManifestRecord[] => page?.manifests ?? checked.verdicts.all();

  const results: unknown[] = [];
  for (const result of produced ?? listed().map((record) => outcomeOf(record))) {
    budget.chargeReply(result);
    results.push(result);
  }
  if (budget.skippedOptionalWork) {
    const message = 'Some suggestions and nearest names were left out, to stay within the limit on work.';
    findings.add(commonRules['extras-skipped'], { message });
  }

  const report: Report = {
    ok: findings.summary.error === 0,
    summary: findings.summary,
    ...(page && { counts: countVerdicts(checked.verdicts.all()) }),
    findings: findings.list(),
    ...(checked.valueChanges && { valueChanges: checked.valueChanges }),
    ...(findings.truncated && { truncated: true }),
    ...(site && { contextRevision: site.revision }),
    results,
    ...(page?.nextCursor && { nextCursor: page.nextCursor }),
  };
  budget.chargeReply([report.findings, report.valueChanges]);
  return {
    operation,
    format: request.format,
    report,
    failOn: request.common.failOn,
    maxReplyBytes: budget.limits.replyBytes,
    rules: RULES,
    version: VERSION,
    isUnfolded: !!(request.options.rules ?? request.options.severities),
    blocks: () => viewOf(operation, report),
    outcomes: () => listed().map((record) => outcomeOf(record, findings)),
  };
}

/** Tells whether the report has a finding as severe as `failOn` asks for. */
export function fails({ summary }: Report, failOn: CommonOptions['failOn']): boolean {
  if (failOn === undefined) return false;
  return summary.error > 0 || (failOn === 'warning' && summary.warning > 0);
}
