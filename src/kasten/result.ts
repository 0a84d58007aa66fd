import { z } from 'zod';
import { jsonPatchSchema, resourceSchema } from '../core/wire.js';
import { resourcesSchema } from '../resources/schema.js';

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
