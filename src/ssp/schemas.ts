import { z } from 'zod';
import { changeSchema, jsonObjectSchema, locationSchema, resourceSchema } from '../core/wire.js';

const pointer = z.string().describe('An RFC 6901 pointer into `values`.');
const service = z.string().describe('The name of the ShturvalServiceConfig.');
const redacted = z.boolean().optional().describe('True when a credential in this result was masked.');

const sourceSchema = z
  .object({ kind: z.string(), name: z.string() })
  .meta({ id: 'SspSource', description: 'A layer: the service config or a patch.' });

const patchSchema = z
  .object({
    name: z.string(),
    patchOrder: z.int().nullable().describe('Null when the patch has none.'),
    system: z.boolean().describe('The platform made it.'),
  })
  .meta({ id: 'SspPatch' });

const provenanceSchema = z
  .object({
    pointer,
    source: sourceSchema,
    location: locationSchema.optional(),
    overrides: z
      .array(z.object({ source: sourceSchema, value: z.unknown() }))
      .describe('What lower layers say at this pointer, lowest first.'),
  })
  .meta({ id: 'SspProvenance', description: 'Where one leaf comes from. A list or an empty map is a leaf.' });
export type Provenance = z.infer<typeof provenanceSchema>;

const conflictSchema = z
  .object({ pointer, patches: z.array(z.string()).describe('Their names.') })
  .meta({ id: 'SspConflict', description: 'Patches that disagree, and whose order is not certain.' });
export type Conflict = z.infer<typeof conflictSchema>;

export const mergeResultSchema = z
  .object({
    service,
    resource: z.union([resourceSchema, z.null()]).describe('The service config. Null when it is not in the input.'),
    applied: z.boolean().describe('False when the mode is not auto. The values are computed all the same.'),
    patched: z.boolean().describe("The platform's Patched status: there is a patch, and it is applied."),
    patches: z.array(patchSchema).describe('Lowest priority first.'),
    values: jsonObjectSchema.describe('What Helm is given.'),
    provenance: z.array(provenanceSchema).describe('One entry for each leaf of `values`.'),
    conflicts: z.array(conflictSchema),
    winningOrder: z.int().optional().describe('With `path`: the `patchOrder` that beats every patch that sets it.'),
    changes: z.array(changeSchema).optional().describe('With `without` or `previous`: the leaves that differ.'),
    helmValues: jsonObjectSchema.optional().describe('With a chart: what templates see as `.Values`.'),
    redacted,
  })
  .meta({ id: 'SspMergeResult', description: 'The merged values of one service.' });
export type MergeResult = z.infer<typeof mergeResultSchema>;

export const extractResultSchema = z
  .object({
    service,
    manifests: z.array(jsonObjectSchema).describe('The new patch. Empty when there is no edit to move.'),
    redacted,
  })
  .meta({ id: 'SspExtractResult', description: 'The direct edits of one service config, as a patch.' });
export type ExtractResult = z.infer<typeof extractResultSchema>;

export const setResultSchema = z
  .object({
    service,
    manifests: z.array(jsonObjectSchema).describe('The new or updated patch. Empty when none is needed.'),
    changes: z.array(changeSchema).describe('What it does to the merged values.'),
  })
  .meta({ id: 'SspSetResult', description: 'The patch that gives one service the wanted values.' });
export type SetResult = z.infer<typeof setResultSchema>;
