import { z } from 'zod';
import { type Block, qualifiedName } from '../../core/view.js';
import { jsonObjectSchema, resourceSchema } from '../../core/wire.js';
import { describeAmounts, type Resources } from '../../kube/resources/block.js';
import { changesBetween } from '../../kube/resources/edits.js';
import type { Totals } from '../../kube/resources/totals.js';
import { toYamlStream } from '../../manifests/index.js';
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
    effective: resourcesSchema.describe(
      'What it runs with, once the Subscription and the LimitRanges of the namespace are applied.',
    ),
    fromLimitRange: z
      .array(z.string())
      .optional()
      .describe('The fields of `effective` that a LimitRange fills in, such as `limits.cpu`.'),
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

type Container = InspectResult['containers'][number];

function isOverridden({ declared, effective, fromLimitRange = [] }: Container): boolean {
  const changes = changesBetween(declared as Resources, effective as Resources);
  return changes.some(
    ({ section, name, from }) => from !== undefined || !fromLimitRange.includes(`${section}.${name}`),
  );
}

function verdictOf({ copied, subscription, containers }: InspectResult): string {
  if (copied) return 'This is a copy, and runs nothing.';
  if (containers.some(isOverridden)) return "The Subscription replaces the CSV's resources.";
  if (containers.some(({ fromLimitRange }) => fromLimitRange)) return "A LimitRange adds to the CSV's resources.";
  return subscription
    ? 'It runs with the resources in the CSV.'
    : "No usable Subscription was seen. These are the CSV's values.";
}

function containerRow(container: Container): string[] {
  const { deployment, name, init, effective, fromLimitRange } = container;
  const source = isOverridden(container) ? 'Subscription' : 'CSV';
  const amounts = [effective.requests, effective.limits].map(describeAmounts);
  return [deployment, init ? `${name} (init)` : name, ...amounts, fromLimitRange ? `${source}, LimitRange` : source];
}

function deploymentsCode({ deployments }: InspectResult): Block[] {
  return deployments ? [{ type: 'code', title: 'Deployments', language: 'yaml', text: toYamlStream(deployments) }] : [];
}

export function viewInspections(results: InspectResult[]): Block[] {
  return results.flatMap((result): Block[] => [
    { type: 'heading', title: 'CSV', subject: installedName(result) },
    { type: 'sentence', text: verdictOf(result) },
    {
      type: 'table',
      columns: ['Deployment', 'Container', 'Requests', 'Limits', 'Set by'],
      rows: result.containers.map(containerRow),
    },
    totalsTable([
      ['declared', result.totals.declared],
      ['effective', result.totals.effective],
    ]),
    ...deploymentsCode(result),
  ]);
}

interface Placed {
  readonly resource: { readonly name: string };
  readonly namespace: string | null;
}

/** A CSV's name with the namespace that the answer is for, in place of a bundle's `placeholder`. */
export function installedName({ resource, namespace }: Placed): string {
  return qualifiedName({ name: resource.name, namespace: namespace ?? undefined });
}

/** A row for each of the named totals that is there. */
export function totalsTable(rows: readonly [label: string, totals: Totals | null][]): Block {
  return {
    type: 'table',
    columns: ['In total', 'Requests', 'Limits'],
    rows: rows.flatMap(([label, totals]) =>
      totals ? [[label, describeAmounts(totals.requests), describeAmounts(totals.limits)]] : [],
    ),
  };
}
