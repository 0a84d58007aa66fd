// Filters and pages choose what a report shows of a repository. They never change `ok` or `summary`.
import { z } from 'zod';
import type { Budget } from '../core/budget.js';
import type { Observation } from '../core/findings.js';
import type { Rule } from '../core/rule.js';
import { type Resource, severitySchema, verdictSchema } from '../core/wire.js';
import { matchesWildcard } from '../kube/wildcard.js';
import type { FindingRecord } from './check/finding-log.js';
import type { Checked } from './check/index.js';
import { type ManifestRecord, verdictOf } from './check/verdicts.js';
import { invalidOption } from './load/option-values.js';
import { ruleIdsSchema } from './load/options.js';
import type { ParsedRequest } from './load/request.js';

const DEFAULT_PAGE_SIZE = 100;

export const filtersSchema = z.object({
  kinds: z.array(z.string()).optional().describe('Show only these kinds.'),
  namespaces: z.array(z.string()).optional().describe('Show only these namespaces. They take `*`.'),
  names: z.array(z.string()).optional().describe('Show only these names. They take `*`.'),
  verdicts: z.array(verdictSchema).optional().describe('Show only manifests with these verdicts.'),
  severities: z
    .array(severitySchema)
    .optional()
    .describe('Show only findings of these severities, and the manifests that have one.'),
  rules: ruleIdsSchema.optional().describe('Show only findings of these rules, and the manifests that have one.'),
});
type Filters = z.infer<typeof filtersSchema>;

export const pagesSchema = z.object({
  limit: z
    .int()
    .min(1)
    .optional()
    .describe(`The results on one page of JSON or YAML: ${DEFAULT_PAGE_SIZE} by default.`),
  cursor: z.string().optional().describe('The `nextCursor` of the page before.'),
});

export interface Page {
  readonly manifests: readonly ManifestRecord[];
  /** Findings that belong to no listed manifest, such as syntax errors, are on the first page. */
  readonly isFirst: boolean;
  readonly nextCursor?: string;
}

/** An empty list, as a form with nothing ticked sends it, filters nothing. */
function allows<Value>(list: readonly Value[] | undefined, passes: (wanted: Value) => boolean): boolean {
  return !list?.length || list.some(passes);
}

function allowsRule({ severities, rules }: Filters, rule: Rule): boolean {
  return allows(severities, (severity) => severity === rule.severity) && allows(rules, (id) => id === rule.id);
}

function allowsResource(filters: Filters, resource: Resource | undefined, budget: Budget): boolean {
  const { kinds, namespaces, names } = filters;
  const matches = (text: string | undefined) => (pattern: string) =>
    text !== undefined && matchesWildcard(pattern, text, budget);
  budget.charge(kinds?.length ?? 0);
  return (
    allows(kinds, (kind) => kind.toLowerCase() === resource?.kind.toLowerCase()) &&
    allows(namespaces, matches(resource?.namespace)) &&
    allows(names, matches(resource?.name))
  );
}

/** A finding that came up in several clusters belongs to none of them. */
function observationOf({ observation, scopes }: FindingRecord): Observation {
  const [scope] = scopes;
  // A copy would lose the hints and locations that are worked out on demand.
  return scopes.size === 1 && scope !== undefined
    ? Object.create(observation, { scope: { value: scope } })
    : observation;
}

function filterManifests(checked: Checked, { options, findings, budget }: ParsedRequest): ManifestRecord[] {
  const filters: Filters = options;
  const isWanted = ({ rule, observation }: FindingRecord): boolean =>
    allowsRule(filters, rule) && !findings.ignores(rule, observation.at?.manifest);
  const needsFinding = !!(filters.severities?.length || filters.rules?.length);
  const withFinding = needsFinding && new Set(checked.findings?.filter(isWanted).map(({ subject }) => subject));
  return checked.verdicts
    .all()
    .filter(
      (record) =>
        allows(filters.verdicts, (verdict) => verdict === verdictOf(record)) &&
        (!withFinding || withFinding.has(record)) &&
        allowsResource(filters, record.manifest.resource, budget),
    );
}

/** The manifests that the filters leave. Only the site context comes in pages, since a cursor names its revision. */
export function choosePage(checked: Checked, request: ParsedRequest): Page {
  const { operation, site, format } = request;
  const manifests = filterManifests(checked, request);
  const isPaged = operation.loads === 'context' && (format === 'json' || format === 'yaml');
  if (!isPaged || !site) return { manifests, isFirst: true };

  const cursorAt = (offset: number): string => `${site.revision.slice(0, 12)}-${offset}`;
  const { limit = DEFAULT_PAGE_SIZE, cursor = cursorAt(0) }: z.infer<typeof pagesSchema> = request.options;
  const start = Number(/-(\d{1,9})$/.exec(cursor)?.[1] ?? 0);
  if (cursor !== cursorAt(start)) {
    throw invalidOption('The cursor is not from this revision of the site context. Start again without one.');
  }
  const end = start + limit;
  const nextCursor = end < manifests.length ? cursorAt(end) : undefined;
  return { manifests: manifests.slice(start, end), isFirst: start === 0, nextCursor };
}

function findingFilter(page: Page, { options, budget }: ParsedRequest): (record: FindingRecord) => boolean {
  const filters: Filters = options;
  const listed = new Set(page.manifests);
  return ({ rule, observation, subject }) => {
    if (!allowsRule(filters, rule)) return false;
    if (subject) return listed.has(subject);
    return (
      page.isFirst &&
      allows(filters.verdicts, (verdict) => verdict === (rule.severity === 'error' ? 'invalid' : 'skipped')) &&
      allowsResource(filters, observation.at?.manifest?.resource, budget)
    );
  };
}

/** The findings that are neither ignored nor filtered out. */
export function shownFindings(checked: Checked, request: ParsedRequest): FindingRecord[] {
  const shown = checked.findings?.filter(findingFilter(choosePage(checked, request), request)) ?? [];
  return shown.filter(({ rule, observation }) => !request.findings.ignores(rule, observation.at?.manifest));
}

/** Counts every finding in the summary, and shows those that the page and the filters leave. */
export function reportFindings(checked: Checked, page: Page, request: ParsedRequest): void {
  const isShown = findingFilter(page, request);
  for (const record of checked.findings ?? []) {
    if (isShown(record)) request.findings.add(record.rule, observationOf(record));
    else request.findings.count(record.rule, record.observation);
  }
}
