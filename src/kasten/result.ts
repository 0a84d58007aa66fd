import { z } from 'zod';
import { groupBy } from '../core/grouping.js';
import { type Block, qualifiedName } from '../core/view.js';
import { jsonPatchSchema, resourceSchema } from '../core/wire.js';
import { describeAmounts } from '../kube/resources/block.js';
import { resourcesSchema } from '../resources/schema.js';
import { nameOf } from './components.js';

const settingShape = {
  resources: z
    .union([resourcesSchema, z.null()])
    .describe('The values at `source`. Null where none is set, or where Lotse cannot tell.'),
  source: z.string().describe('The values path that won, or `chart-default`.'),
};

const layeredShape = {
  ...settingShape,
  sources: z.record(z.string(), z.string()).describe('The source of each value, by field, such as `requests.cpu`.'),
};

const componentSchema = z
  .object({
    workload: z.string(),
    container: z.string(),
    ...settingShape,
    effective: z
      .union([resourcesSchema, z.null()])
      .describe("What it runs with, the chart's defaults included. Null for no resources."),
  })
  .meta({ id: 'KastenComponent', description: "A container of one of Kasten's services." });

const workerPodsSchema = z
  .object({
    podType: z.string().describe('`*` stands for any type that no ActionPodSpec names.'),
    ...layeredShape,
    source: z.string().describe('`ActionPodSpec/<namespace>/<name>`, a values path, `chart-default` or `unknown`.'),
    metricSidecar: z.object(layeredShape),
  })
  .meta({ id: 'KastenWorkerPods', description: 'The pods that Kasten starts for an action.' });
export type WorkerPods = z.infer<typeof workerPodsSchema>;

const changeSchema = z
  .object({
    workload: z.string(),
    container: z.string(),
    field: z.string().describe('Such as `requests.cpu`.'),
    from: z.string().optional(),
    to: z.string().optional(),
  })
  .meta({ id: 'KastenChange' });
export type Change = z.infer<typeof changeSchema>;

export const kastenResultSchema = z
  .object({
    resource: resourceSchema,
    chartVersion: z.string().describe("The version of Kasten's chart that the defaults come from."),
    components: z.array(componentSchema).describe('As the K10 stands, before the patch.'),
    workerPods: workerPodsSchema,
    patch: jsonPatchSchema.describe('For the K10. Empty without overrides, and when the values already hold.'),
    changes: z.array(changeSchema).describe('What the patch changes for each container.'),
  })
  .meta({ id: 'KastenResources', description: "The resources of one Kasten installation's own pods." });
export type KastenResult = z.infer<typeof kastenResultSchema>;

function rowOf(label: string, resources: WorkerPods['resources'], source: string): string[] {
  if (source === 'unknown') return [label, '?', '?', source];
  return [label, describeAmounts(resources?.requests), describeAmounts(resources?.limits), source];
}

/** Containers with the same values from the same source share a row. */
function resourceRows({ components, workerPods }: KastenResult): string[][] {
  const groups = groupBy(components, ({ effective, source }) => [JSON.stringify([effective, source])]);
  const rows = [...groups.values()].map(([first, ...others]) => {
    const more = others.length > 0 ? ` and ${others.length} more` : '';
    return rowOf(nameOf(first) + more, first.effective, first.source);
  });
  const { podType, resources, source, metricSidecar } = workerPods;
  return [
    ...rows,
    rowOf(`worker pods (${podType})`, resources, source),
    rowOf('their metrics sidecar', metricSidecar.resources, metricSidecar.source),
  ];
}

export function viewKasten(result: KastenResult): Block[] {
  const { resource, patch, changes } = result;
  const blocks: Block[] = [
    { type: 'heading', title: 'Resources of K10', subject: qualifiedName(resource) },
    { type: 'table', columns: ['Container', 'Requests', 'Limits', 'Source'], rows: resourceRows(result) },
    { type: 'sentence', text: `The defaults are those of chart ${result.chartVersion}.` },
  ];
  if (patch.length === 0) return blocks;
  const rows = changes.map(({ workload, container, field, from, to }) => [
    `${workload}/${container}`,
    field,
    from ?? 'unset',
    to ?? 'unset',
  ]);
  return [
    ...blocks,
    { type: 'table', columns: ['Container', 'Field', 'From', 'To'], rows },
    { type: 'code', title: 'Patch', language: 'json', text: JSON.stringify(patch) },
  ];
}
