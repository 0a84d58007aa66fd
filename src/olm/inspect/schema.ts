import { z } from 'zod';
import { jsonObjectSchema, resourceSchema } from '../../core/wire.js';
import { resourcesSchema, totalsSchema } from '../../resources/schema.js';

const containerSchema = z
  .object({
    deployment: z.string(),
    deploymentIndex: z.int(),
    name: z.string(),
    index: z.int().describe('Its position among the containers, or among the init containers.'),
    init: z.boolean(),
    pointer: z.string().describe('Where the container stands in the CSV.'),
    declared: resourcesSchema.describe('What the CSV says.'),
    effective: resourcesSchema.describe('What it runs with, once the Subscription is applied.'),
  })
  .meta({ id: 'CsvContainer', description: "One container of an operator's deployments." });

export const inspectResultSchema = z
  .object({
    resource: resourceSchema,
    namespace: z.union([z.string(), z.null()]).describe('Where the CSV is installed. Null when nothing tells.'),
    copied: z.boolean().describe('True for a copy that OLM made in a watched namespace. It runs nothing.'),
    subscription: z.union([resourceSchema, z.null()]).describe("The CSV's Subscription, if it was in the input."),
    containers: z.array(containerSchema),
    totals: z.object({ declared: totalsSchema, effective: totalsSchema }),
    deployments: z
      .array(jsonObjectSchema)
      .optional()
      .describe('The Deployments with all of `spec.config` applied, when `include` names them.'),
  })
  .meta({ id: 'CsvInspectResult', description: 'What one ClusterServiceVersion runs.' });
export type InspectResult = z.infer<typeof inspectResultSchema>;
