import { z } from 'zod';
import type { Budget } from '../core/budget.js';
import { jsonObjectSchema } from '../core/wire.js';
import { joinPlacement } from '../kube/placement/join.js';
import { formatQuantity, quantityFromMillis } from '../kube/quantity.js';
import type { MemcachedClass } from './class/schema.js';
import type { Instance, InstanceSpec } from './instance.js';
import { placementLayers } from './placement/layers.js';
import { serverArgs } from './server.js';
import { withClassSettings } from './stages/index.js';
import { topologyOf } from './stages/topology.js';
import { type Configuration, FULL_CORE, SLAB_SIZES, TOPOLOGIES } from './values.js';

const MILLIS_PER_PERCENT = 10;

export const topologySchema = z.enum(TOPOLOGIES).meta({ id: 'MemcachedTopology' });

export const settingsSchema = z
  .object({
    threads: z.int().optional(),
    maxConnections: z.int().optional(),
    maxItemSize: z.string().optional().describe('A quantity, as it was written.'),
    slabMinSize: z.enum(SLAB_SIZES).optional(),
    lockMemory: z.boolean().optional(),
  })
  .meta({ id: 'MemcachedConfiguration', description: 'A setting that nobody made is left out.' });
type Settings = z.infer<typeof settingsSchema>;

const amountsSchema = z.object({ cpu: z.string(), memory: z.string() });

export const effectiveSchema = z
  .object({
    configuration: settingsSchema,
    resources: z
      .object({ requests: amountsSchema, limits: amountsSchema })
      .describe('Of each pod. The CPU limit is the cores, and the request their fraction (inferred).'),
    topology: z.union([topologySchema, z.null()]).describe('Null for a standalone instance.'),
    serverArgs: z.array(z.string()).describe('The arguments of the memcached command.'),
    placement: jsonObjectSchema.describe(
      "A Pod's `nodeSelector`, `affinity`, `tolerations` and `topologySpreadConstraints`, where it has any.",
    ),
  })
  .meta({ id: 'MemcachedEffective', description: 'What runs, once the class and the instance are joined.' });
export type Effective = z.infer<typeof effectiveSchema>;

export function settingsOf({ threads, maxConnections, maxItemSize, slabMinSize, lockMemory }: Configuration): Settings {
  const settings: Settings = {};
  if (threads !== undefined) settings.threads = threads;
  if (maxConnections !== undefined) settings.maxConnections = maxConnections;
  if (maxItemSize !== undefined) settings.maxItemSize = maxItemSize.text;
  if (slabMinSize !== undefined) settings.slabMinSize = slabMinSize;
  if (lockMemory !== undefined) settings.lockMemory = lockMemory;
  return settings;
}

function resourcesOf({ cores, coreFraction = FULL_CORE, memory }: InstanceSpec): Effective['resources'] {
  const cpu = formatQuantity(quantityFromMillis(cores * coreFraction * MILLIS_PER_PERCENT));
  return { requests: { cpu, memory: memory.text }, limits: { cpu: `${cores}`, memory: memory.text } };
}

export function effectiveOf(instance: Instance, found: MemcachedClass, budget: Budget): Effective {
  const settled = withClassSettings(instance.asked, found);
  return {
    configuration: settingsOf(settled),
    resources: resourcesOf(settled),
    topology: topologyOf(settled, found) ?? null,
    serverArgs: serverArgs(settled),
    placement: joinPlacement(placementLayers(instance, found), budget),
  };
}
