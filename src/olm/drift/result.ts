import { z } from 'zod';
import { type Block, qualifiedName } from '../../core/view.js';
import { resourceSchema } from '../../core/wire.js';
import { countOf } from '../../core/words.js';

const causeSchema = z
  .enum(['subscription-override', 'csv-not-patched', 'not-rolled-out'])
  .meta({ id: 'CsvDriftCause' });
export type Cause = z.infer<typeof causeSchema>;

const differenceSchema = z
  .object({
    container: z.string(),
    deployment: z.string().optional().describe('For a CSV, which may have several.'),
    field: z.string().describe('Such as `requests.cpu`.'),
    want: z.union([z.string(), z.null()]).describe('Null when the key should be absent.'),
    actual: z.union([z.string(), z.null()]).describe('Null when the key is absent.'),
  })
  .meta({ id: 'CsvDifference', description: 'One value that is not as the overrides want it.' });

export const driftResultSchema = z
  .object({
    resource: resourceSchema,
    inSync: z.boolean(),
    differences: z.array(differenceSchema).describe("For a CSV, with its Subscription's override applied."),
    cause: z
      .union([causeSchema, z.null()])
      .describe('Null when it is in sync, or when the input does not show why not.'),
  })
  .meta({ id: 'CsvDriftResult', description: 'Whether one CSV, Deployment or Pod has the wanted resources.' });
export type DriftResult = z.infer<typeof driftResultSchema>;

function stateOf({ inSync, cause }: DriftResult): string {
  return inSync ? 'in sync' : `differs: ${cause ?? 'cause unknown'}`;
}

export function viewDrift(results: DriftResult[]): Block[] {
  if (results.length === 0) return [];
  const drifted = results.filter(({ inSync }) => !inSync).length;
  const rows = results.map((result) => [result.resource.kind, qualifiedName(result.resource), stateOf(result)]);
  const judged = countOf(results.length, 'manifest');
  return [
    { type: 'sentence', text: drifted === 0 ? `No drift in ${judged}.` : `Drift in ${drifted} of ${judged}.` },
    { type: 'table', columns: ['Kind', 'Name', 'State'], rows },
  ];
}
