import { z } from 'zod';
import { quote } from '../core/words.js';
import { FORMATS } from '../report/index.js';
import { RULES, suggestRule } from './rules.js';

function unknownRule({ input }: { input?: unknown }): string {
  return `names ${quote(String(input))}, which is no rule. ${suggestRule(String(input))}`;
}

/** The options of every route. */
export const commonOptionsSchema = z.object({
  format: z
    .enum(FORMATS)
    .optional()
    .describe('The form of the reply. `raw` is the bare product, such as the patch or the values, for a pipe.'),
  failOn: z
    .enum(['error', 'warning'])
    .optional()
    .describe('Answer with status 422 when a finding is at least this severe. The report stays the same.'),
  ignore: z
    .array(z.string().refine((id) => RULES.has(id), { error: unknownRule }))
    .optional()
    .describe('Rule ids whose findings are dropped before `ok` is decided.'),
  filename: z.string().max(1024).optional().describe('The name of a plain body, for the locations of findings.'),
  context: z.boolean().optional().describe('`false` leaves the site context out.'),
  scope: z
    .string()
    .optional()
    .describe('The scope of the site context to use. Without it, only its shared files count.'),
});
export type CommonOptions = z.infer<typeof commonOptionsSchema>;
