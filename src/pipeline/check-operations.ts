// The operations whose answer is the pipeline's own check.
import { z } from 'zod';
import { chartsOption, manifestsOption } from '../core/file-options.js';
import { defineOperation, type Operation } from '../core/operation.js';
import { type Block, qualifiedName } from '../core/view.js';
import { type Outcome, outcomeSchema, verdictSchema } from '../core/wire.js';
import { countOf } from '../core/words.js';
import { placeOf } from '../report/index.js';
import { apiServerOptions, NEEDS_ALL_KINDS } from './check/api-server.js';
import { OWN_KINDS } from './domains.js';
import { filtersSchema, pagesSchema } from './filters.js';
import { layoutSchema } from './load/layout.js';

/** Beyond this, the table would push the findings out of sight, so it lists only what is not valid. */
const MAX_ROWS = 50;

function tally(results: readonly Outcome[]): string {
  const counts = verdictSchema.options.map((verdict) => {
    return `${results.filter((result) => result.verdict === verdict).length} ${verdict}`;
  });
  const more = results.filter(({ reason }) => reason === NEEDS_ALL_KINDS).length;
  const offer = more > 0 ? ` The option allKinds (--all-kinds) would check ${more} more.` : '';
  return `${countOf(results.length, 'manifest')}: ${counts.join(', ')}.${offer}`;
}

/** A repository is mostly kinds that we do not judge, so those are only counted, unless there is nothing else. */
function viewOutcomes(results: readonly Outcome[]): Block[] {
  const judged = results.filter(({ verdict }) => verdict !== 'skipped');
  const all = judged.length > 0 ? judged : results;
  const listed = all.length <= MAX_ROWS ? all : judged.filter(({ verdict }) => verdict !== 'valid');
  const hasScopes = listed.some(({ scope }) => scope !== undefined);
  const columns = ['Verdict', 'Kind', 'Name', ...(hasScopes ? ['Scope'] : []), 'Place'];
  const rows = listed.map((result) => {
    const { verdict, resource, scope = '' } = result;
    return [verdict, resource.kind, qualifiedName(resource), ...(hasScopes ? [scope] : []), placeOf(result) ?? ''];
  });
  const summary: Block = { type: 'sentence', text: tally(results) };
  return rows.length === 0 ? [summary] : [{ type: 'table', columns, rows }, summary];
}

export const check = defineOperation({
  id: 'check',
  path: '/v1/check',
  summary: 'Check a whole repository',
  description:
    'Runs every check that needs no options over all files, and gives one verdict per manifest. A file that does ' +
    'not parse costs only itself. Helm templates, values files, SOPS files and kustomize patches are passed over. ' +
    'The filters narrow `results` and `findings`, never `ok` or `summary`.',
  options: z.object({
    ...layoutSchema.shape,
    previous: manifestsOption(
      'The repository as it was, to catch changes that the cluster refuses. Adds `valueChanges`.',
    ),
    charts: chartsOption,
    ...apiServerOptions.shape,
    include: z
      .array(z.enum(['fixes']))
      .optional()
      .describe('`fixes` adds `fix` to each finding that has a remedy. SARIF always has them.'),
    ...filtersSchema.shape,
  }),
  result: outcomeSchema,
  example: { files: ['gitops'], options: { render: false } },
  needs: OWN_KINDS,
  loads: 'repository',
  view: viewOutcomes,
});

export const RESULTS: Operation = defineOperation({
  id: 'results',
  path: '/v1/results',
  summary: 'Verdicts on the site context',
  description:
    'What `/v1/check` says of the site context, for a portal. JSON and YAML come in pages, each with the findings ' +
    'of its own manifests. Send the `ETag` back as `If-None-Match` to get a 304 while nothing has changed.',
  options: z.object({ ...apiServerOptions.shape, ...filtersSchema.shape, ...pagesSchema.shape }),
  result: outcomeSchema,
  example: { files: [] },
  needs: [],
  loads: 'context',
  view: viewOutcomes,
});
