import { z } from 'zod';
import { type Block, qualifiedName } from '../core/view.js';
import { jsonPatchSchema, resourceSchema } from '../core/wire.js';
import { countOf } from '../core/words.js';
import { describeAmounts } from '../kube/resources/block.js';
import { resourcesSchema } from '../resources/schema.js';
import { GLOBAL_PATH, UNSET } from './components.js';

const settingShape = {
  resources: z.union([resourcesSchema, z.null()]).describe('Null where Lotse does not know them.'),
  source: z.string().describe('The values path that won, or `chart-default`.'),
};

const layeredShape = {
  ...settingShape,
  sources: z.record(z.string(), z.string()).describe('The source of each value, by field, such as `requests.cpu`.'),
};

const componentSchema = z
  .object({ workload: z.string(), container: z.string(), ...settingShape })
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
    components: z.array(componentSchema).describe('As the K10 stands, before the patch.'),
    workerPods: workerPodsSchema,
    patch: jsonPatchSchema.describe('For the K10. Empty without overrides, and when the values already hold.'),
    changes: z.array(changeSchema).describe('What the patch changes for each container.'),
  })
  .meta({ id: 'KastenResources', description: "The resources of one Kasten installation's own pods." });
export type KastenResult = z.infer<typeof kastenResultSchema>;

type Shown = Pick<KastenResult['workerPods'], 'resources' | 'source'>;

const SHARED_SOURCES = [GLOBAL_PATH.join('.'), UNSET.source];

function rowOf(label: string, { resources, source }: Shown): string[] {
  if (!resources) return [label, '?', '?', source];
  return [label, describeAmounts(resources.requests), describeAmounts(resources.limits), source];
}

/** Containers without an entry of their own share a row. */
function resourceRows({ components, workerPods }: KastenResult): string[][] {
  const groups = [
    ...components.filter(({ source }) => !SHARED_SOURCES.includes(source)).map((each) => [each]),
    ...SHARED_SOURCES.map((shared) => components.filter(({ source }) => source === shared)),
  ];
  const rows = groups.flatMap(([first, ...others]) => {
    if (!first) return [];
    const label = others.length > 0 ? countOf(others.length + 1, 'container') : `${first.workload}/${first.container}`;
    return [rowOf(label, first)];
  });
  return [
    ...rows,
    rowOf(`worker pods (${workerPods.podType})`, workerPods),
    rowOf('their metrics sidecar', workerPods.metricSidecar),
  ];
}

export function viewKasten(result: KastenResult): Block[] {
  const { resource, patch, changes } = result;
  const blocks: Block[] = [
    { type: 'heading', title: 'Resources of K10', subject: qualifiedName(resource) },
    { type: 'table', columns: ['Container', 'Requests', 'Limits', 'Source'], rows: resourceRows(result) },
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
