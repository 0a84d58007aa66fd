import { z } from 'zod';
import { check, filtersSchema, present, selectManifests } from '../check/index.js';
import { Findings } from '../core/findings.js';
import type { Operation } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { type Answer, begin, conclude, type PipelineConfig } from './answer.js';
import { invalidOption, type OptionTexts } from './option-values.js';
import type { Site } from './site.js';

const DEFAULT_PAGE_SIZE = 100;

const optionsSchema = filtersSchema.extend({
  limit: z
    .int()
    .min(1)
    .optional()
    .describe(`The results on one page of JSON or YAML: ${DEFAULT_PAGE_SIZE} by default.`),
  cursor: z.string().optional().describe('The `nextCursor` of the page before.'),
});

/** `/v1/check` with the site context as its input. It takes no body, so it is not in the table of operations. */
export const RESULTS: Operation = {
  ...check,
  id: 'results',
  path: '/v1/results',
  summary: 'Verdicts on the site context',
  description:
    'What `/v1/check` says of the site context, for a portal. JSON and YAML come in pages, each with the findings ' +
    'of its own manifests. Send the `ETag` back as `If-None-Match` to get a 304 while nothing has changed.',
  options: optionsSchema,
};

function cursorAt(offset: number, { revision }: Site): string {
  return `${revision.slice(0, 12)}-${offset}`;
}

function offsetOf(cursor: string | undefined, site: Site): number {
  if (cursor === undefined) return 0;
  const offset = Number(/-(\d{1,9})$/.exec(cursor)?.[1] ?? 0);
  if (cursor === cursorAt(offset, site)) return offset;
  throw invalidOption('The cursor is not from this revision of the site context. Start again without one.');
}

export function answerResults(query: OptionTexts, config: PipelineConfig): Answer {
  const request = begin(RESULTS, { query }, config);
  const { site, common, format, budget } = request;
  if (!site) {
    const detail = 'There is no site context to report on. Set LOTSE_CONTEXT to a folder of manifests.';
    throw new Problem('not-found', detail);
  }
  const { limit = DEFAULT_PAGE_SIZE, cursor, ...filters } = optionsSchema.parse(request.options);
  const survey = site.survey(common.scope);
  const findings = new Findings(new Set(common.ignore));
  const selected = selectManifests(survey, filters, findings, budget);

  const isPaged = format === 'json' || format === 'yaml';
  const start = isPaged ? offsetOf(cursor, site) : 0;
  const end = isPaged ? start + limit : selected.length;
  const page = { manifests: selected.slice(start, end), withLooseFindings: start === 0 };
  const answer = conclude(request, present(survey, page, filters, { findings, budget }), findings);
  if (end >= selected.length) return answer;
  return { ...answer, report: { ...answer.report, nextCursor: cursorAt(end, site) } };
}
