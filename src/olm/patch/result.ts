import { z } from 'zod';
import { defineRules } from '../../core/rule.js';
import { type Block, table } from '../../core/view.js';
import { jsonObjectSchema, jsonPatchSchema, resourceSchema } from '../../core/wire.js';
import { countOf } from '../../core/words.js';
import { toYaml } from '../../manifests/index.js';
import { totalsSchema } from '../../resources/schema.js';
import { installedName, totalsTable } from '../inspect/result.js';

export const patchRules = defineRules({
  'csv-namespace-omitted': {
    severity: 'note',
    title: 'The commands name no namespace',
    description: 'The CSV comes from a bundle, whose namespace says nothing about where the operator is installed.',
    remedy: 'Set the option namespace, or send the Subscription too.',
    basis: 'observed',
  },
  'csv-yaml-rewritten': {
    severity: 'note',
    title: 'The patched YAML was written anew',
    description:
      'The change could not be made in the text alone, as when an alias shares the value with another place.',
    remedy: 'To keep comments and layout, write the resources out in each container.',
    basis: 'observed',
  },
});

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
    commands: z
      .array(z.string())
      .describe(
        'Lines for a shell, in order: CSV, Subscription, deleting a Deployment that is not ready, then a check of the pods.',
      ),
    patchedManifest: jsonObjectSchema.optional().describe('The patched CSV, when `include` names it.'),
    patchedYaml: z
      .string()
      .optional()
      .describe("The CSV's text with only those lines changed, when `include` names it."),
  })
  .meta({ id: 'CsvPatchResult', description: 'The patch for one ClusterServiceVersion.' });
export type PatchResult = z.infer<typeof patchResultSchema>;

function verdictOf({ changes, subscription, subscriptionPatch }: PatchResult): string {
  const verdict =
    changes.length === 0
      ? 'The CSV already has these values.'
      : `The patch changes ${countOf(changes.length, 'value')}, until the next upgrade.`;
  if (subscriptionPatch.length > 0) return `${verdict} The Subscription's override must go too.`;
  return subscription ? verdict : `${verdict} No usable Subscription was seen, and one that sets resources would win.`;
}

function changesTable({ changes }: PatchResult): Block[] {
  const rows = changes.map((each) => [
    each.deployment,
    each.container,
    each.field,
    each.from ?? 'none',
    each.to ?? 'none',
  ]);
  return table(['Deployment', 'Container', 'Field', 'From', 'To'], rows);
}

function patchedCsv({ patchedYaml, patchedManifest }: PatchResult): Block[] {
  const text = patchedYaml ?? (patchedManifest && toYaml(patchedManifest));
  return text === undefined ? [] : [{ type: 'code', title: 'Patched CSV', language: 'yaml', text }];
}

export function viewPatches(results: PatchResult[]): Block[] {
  return results.flatMap((result): Block[] => [
    { type: 'heading', title: 'CSV', subject: installedName(result) },
    { type: 'sentence', text: verdictOf(result) },
    ...changesTable(result),
    totalsTable([
      ['now', result.totals.before],
      ['patched', result.totals.after],
      ['through the Subscription', result.totals.viaSubscription],
    ]),
    { type: 'code', title: 'Commands', language: 'sh', text: result.commands.join('\n') },
    ...patchedCsv(result),
  ]);
}
