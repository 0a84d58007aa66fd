import { z } from 'zod';
import { jsonObjectSchema, jsonPatchSchema, resourceSchema } from '../../core/wire.js';
import { totalsSchema } from '../../resources/schema.js';

const changeSchema = z
  .object({
    deployment: z.string(),
    container: z.string(),
    field: z.string().describe('Such as `requests.cpu`.'),
    from: z.string().optional().describe('Left out when the key was absent.'),
    to: z.string().optional().describe('Left out when the key is removed.'),
  })
  .meta({ id: 'CsvChange', description: 'One value that changes within the CSV.' });

export const patchResultSchema = z
  .object({
    resource: resourceSchema,
    namespace: z.union([z.string(), z.null()]).describe('Where the CSV is installed. Null when nothing tells.'),
    changed: z.boolean().describe('True when `patch` or `subscriptionPatch` has something to do.'),
    patch: jsonPatchSchema.describe('For the CSV. It fails when deployments or containers have changed places.'),
    undo: jsonPatchSchema.describe('Restores the CSV exactly.'),
    changes: z.array(changeSchema),
    totals: z.object({
      before: totalsSchema.describe('As it runs now, Subscription included.'),
      after: totalsSchema.describe('With both patches applied.'),
      viaSubscription: z
        .union([totalsSchema, z.null()])
        .describe("With the same values as the Subscription's `spec.config.resources`. Null with several overrides."),
    }),
    subscription: z.union([resourceSchema, z.null()]).describe("The CSV's Subscription, if it was in the input."),
    subscriptionPatch: jsonPatchSchema.describe('Removes `spec.config.resources`, which would cancel `patch`.'),
    subscriptionUndo: jsonPatchSchema.describe('Puts `spec.config.resources` back.'),
    commands: z.array(z.string()).describe('Lines for a shell, in order: CSV, Subscription, then a check of the pods.'),
    patchedManifest: jsonObjectSchema.optional().describe('The patched CSV, when `include` names it.'),
    patchedYaml: z
      .string()
      .optional()
      .describe("The CSV's text with only those lines changed, when `include` names it."),
  })
  .meta({ id: 'CsvPatchResult', description: 'The patch for one ClusterServiceVersion.' });
export type PatchResult = z.infer<typeof patchResultSchema>;
