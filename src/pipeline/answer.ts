import { Budget } from '../core/budget.js';
import { commonRules } from '../core/common-rules.js';
import { Findings } from '../core/findings.js';
import { DEFAULT_MAX_BODY_BYTES, limitsFor } from '../core/limits.js';
import type { Manifest, ManifestSet } from '../core/manifest.js';
import type { Operation, Redaction } from '../core/operation.js';
import type { Outcome, Report } from '../core/wire.js';
import type { Format, ReportDocument } from '../report/index.js';
import type { CommonOptions } from './common-options.js';
import { readBundles } from './input.js';
import { invalidOption } from './option-values.js';
import { VERSION } from './project.generated.js';
import { RULES } from './rules.js';
import type { Site } from './site.js';
import { type Submission, type Unpacked, unpack } from './submission.js';

/** What an answer depends on besides the request. */
export interface PipelineConfig {
  readonly site?: Site;
  /** The other limits scale with it. */
  readonly maxBodyBytes?: number;
  readonly alwaysRedact?: boolean;
  /** Used when the request names no `format`. */
  readonly defaultFormat?: Format;
}

export interface Answer extends ReportDocument {
  readonly operation: Operation;
  readonly format: Format;
  readonly failOn: CommonOptions['failOn'];
  readonly maxReplyBytes: number;
}

interface OpenRequest extends Unpacked {
  readonly operation: Operation;
  readonly budget: Budget;
  readonly format: Format;
  readonly site: Site | undefined;
  readonly context: ManifestSet | undefined;
}

function redactionFor(format: Format, { alwaysRedact }: PipelineConfig): Redaction {
  if (alwaysRedact) return 'always';
  return format === 'text' || format === 'markdown' ? 'by-default' : 'on-request';
}

function chooseSite({ context, scope }: CommonOptions, { site }: PipelineConfig): Site | undefined {
  const chosen = context === false ? undefined : site;
  if (!chosen && scope !== undefined) throw invalidOption('The option scope needs a site context, and none is in use.');
  return chosen;
}

function outcomesOf(read: readonly Manifest[], findings: Findings, pending: ReadonlySet<unknown>): Outcome[] {
  const verdictOf = findings.verdicts();
  return read.map((manifest) => {
    const { resource, root } = manifest;
    const verdict = verdictOf(manifest);
    return {
      resource,
      verdict: verdict === 'valid' && pending.has(resource) ? 'pending' : verdict,
      location: root.location(),
    };
  });
}

/** Reads a request's options, and opens its budget. */
export function begin(operation: Operation, submission: Submission, config: PipelineConfig): OpenRequest {
  const budget = new Budget(limitsFor(config.maxBodyBytes ?? DEFAULT_MAX_BODY_BYTES));
  const unpacked = unpack(submission, operation, budget);
  const { common } = unpacked;
  const format = common.format ?? config.defaultFormat ?? 'json';
  if (format === 'raw' && !operation.raw) throw invalidOption(`${operation.path} has no raw format.`);
  const site = chooseSite(common, config);
  return { ...unpacked, operation, budget, format, site, context: site?.bundle(common.scope) };
}

/** Collects the results within the limit on replies, and draws up the report. */
export function conclude(
  { operation, budget, format, common, site }: OpenRequest,
  produced: Iterable<unknown>,
  findings: Findings,
  read: readonly Manifest[] = [],
): Answer {
  const results: unknown[] = [];
  for (const result of produced) {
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
    findings: findings.list(),
    ...(findings.truncated && { truncated: true }),
    ...(site && { contextRevision: site.revision }),
    results,
  };
  budget.chargeReply(report.findings);
  return {
    operation,
    format,
    report,
    failOn: common.failOn,
    maxReplyBytes: budget.limits.replyBytes,
    rules: RULES,
    version: VERSION,
    blocks: () => operation.view(results),
    outcomes: () =>
      operation.outcomes?.(results) ??
      outcomesOf(read, findings, new Set(results.map((result) => operation.pending?.(result)))),
  };
}

/** Runs one request from start to end. It throws a `Problem` when there can be no report. */
export function answer(operation: Operation, submission: Submission, config: PipelineConfig = {}): Answer {
  const request = begin(operation, submission, config);
  const { sources, attachments, budget } = request;
  const findings = new Findings(new Set(request.common.ignore));
  const { read, ...bundles } = readBundles(operation, request, request.context, { budget, findings });
  const redaction = redactionFor(request.format, config);
  const input = { ...bundles, sources, attachments, budget, findings, redaction };
  return conclude(request, operation.run(input, request.options), findings, read);
}

/** Tells whether the report has a finding as severe as `failOn` asks for. */
export function fails({ summary }: Report, failOn: CommonOptions['failOn']): boolean {
  if (failOn === undefined) return false;
  return summary.error > 0 || (failOn === 'warning' && summary.warning > 0);
}
