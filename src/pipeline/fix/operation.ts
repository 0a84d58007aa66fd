import { FILE_HEADERS_ONLY, formatPatch, type StructuredPatchHunk, structuredPatch } from 'diff';
import { z } from 'zod';
import type { Budget } from '../../core/budget.js';
import { defineOperation } from '../../core/operation.js';
import type { Block } from '../../core/view.js';
import { countOf } from '../../core/words.js';
import { relativePath } from '../../report/document.js';
import { check } from '../check-operations.js';

/** Finding the shortest diff costs the square of the number of changed lines. */
const MAX_CHANGED_LINES = 1000;
const COMPARISONS_PER_STEP = 16;

const fixResultSchema = z
  .object({
    file: z.string().describe('`input.yaml` for a text that had no name.'),
    content: z.string().describe('The whole file, with the fixes in it.'),
    fixed: z.array(z.object({ rule: z.string(), title: z.string() })),
    diff: z.string().describe('The change as a unified diff.'),
  })
  .meta({ id: 'FixResult', description: 'A file that was changed.' });
export type FixResult = z.infer<typeof fixResultSchema>;

function shortestHunks(before: string, after: string, budget: Budget): StructuredPatchHunk[] | undefined {
  const hunks = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MAX_CHANGED_LINES })?.hunks;
  const changed = hunks?.flatMap(({ lines }) => lines.filter((line) => !line.startsWith(' '))).length;
  budget.charge(Math.ceil((changed ?? MAX_CHANGED_LINES) ** 2 / COMPARISONS_PER_STEP));
  return hunks;
}

/** Takes all lines out, and puts all lines in. */
function wholeFileHunks(before: string, after: string): StructuredPatchHunk[] {
  const [[removed], [added]] = [structuredPatch('', '', before, '').hunks, structuredPatch('', '', '', after).hunks];
  return removed && added ? [{ ...removed, newLines: added.newLines, lines: removed.lines.concat(added.lines) }] : [];
}

function unifiedDiff(file: string, before: string, after: string, budget: Budget): string {
  const path = relativePath(file);
  const hunks = budget.optional(() => shortestHunks(before, after, budget)) ?? wholeFileHunks(before, after);
  const names = { oldFileName: `a/${path}`, newFileName: `b/${path}`, oldHeader: undefined, newHeader: undefined };
  return formatPatch({ ...names, hunks }, FILE_HEADERS_ONLY);
}

function viewFixes(results: readonly FixResult[]): Block[] {
  const rows = results.flatMap(({ file, fixed }) => fixed.map(({ rule, title }) => [file, rule, title]));
  if (rows.length === 0) return [{ type: 'sentence', text: 'No fix was applied.' }];
  return [
    { type: 'table', columns: ['File', 'Rule', 'Fix'], rows },
    { type: 'sentence', text: `${countOf(rows.length, 'finding')} fixed in ${countOf(results.length, 'file')}.` },
  ];
}

export const fixOperation = defineOperation({
  id: 'fix',
  path: '/v1/fix',
  summary: 'Repair what a check finds',
  description:
    'Checks the files as `/v1/check` does, and applies the fixes of the findings. A fix counts only if a new check ' +
    'shows that its finding went and no error came. Gives each changed file, and the findings that remain. Only the ' +
    'changed lines differ. The filters choose which findings are fixed. `raw` is a diff for `git apply`.',
  options: check.options.omit({ include: true }).extend({
    unsafe: z.boolean().optional().describe('Also apply the fixes that make a choice, such as the nearest size.'),
  }),
  result: fixResultSchema,
  example: { files: ['memcached'], options: { unsafe: true } },
  needs: check.needs,
  loads: 'repository',
  fixes: true,
  *run({ fixedFiles = [], budget }) {
    for (const { source, before, after, fixed } of fixedFiles) {
      const file = source.name ?? 'input.yaml';
      budget.reserveReply(after.length);
      yield { file, content: after, fixed, diff: unifiedDiff(file, before, after, budget) };
    }
  },
  view: viewFixes,
  rawOfAll: (results) => ({ format: 'diff', value: results.map(({ diff }) => diff).join('') }),
  rawDespiteErrors: true,
});
