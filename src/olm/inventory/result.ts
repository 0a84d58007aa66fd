import { z } from 'zod';
import { type Block, qualifiedName } from '../../core/view.js';
import { resourceSchema } from '../../core/wire.js';
import { countOf } from '../../core/words.js';
import { toYamlStream } from '../../manifests/index.js';
import { resourcesSchema } from '../../resources/schema.js';
import { operatorResourcesSchema } from '../wanted/manifest.js';

const loadSchema = z
  .object({ cpuMillis: z.number(), memoryBytes: z.number() })
  .meta({ id: 'CpuAndMemory', description: 'Thousandths of a core, and bytes.' });
export type CpuAndMemory = z.infer<typeof loadSchema>;

const loadOrNull = z.union([loadSchema, z.null()]);

const containerSchema = z
  .object({
    deployment: z.string(),
    name: z.string(),
    effective: resourcesSchema.describe('What it runs with.'),
    used: loadOrNull.describe('Its peak in any one pod. Null without a sample.'),
    oomKilled: z.boolean(),
  })
  .meta({ id: 'CsvInventoryContainer', description: "One of an operator's containers, with its use." });

export const inventoryResultSchema = z
  .object({
    resource: resourceSchema.describe('The CSV, or the ClusterExtension.'),
    namespace: z.union([z.string(), z.null()]).describe('Where it is installed. Null when nothing tells.'),
    subscription: z.union([resourceSchema, z.null()]).describe("The CSV's Subscription, if it was in the input."),
    reserved: loadSchema.describe('The requests of all its pods, as the scheduler counts them.'),
    used: loadOrNull.describe(
      "A pod's peak times replicas, over the deployments that have samples. Null without metrics.",
    ),
    reclaimable: loadOrNull.describe('What the suggestion frees. Null without metrics.'),
    containers: z.array(containerSchema),
    suggestion: z.union([operatorResourcesSchema, z.null()]).describe('Lower requests, where they are worth a change.'),
  })
  .meta({ id: 'CsvInventoryResult', description: 'What one operator reserves, uses and could give back.' });
export type InventoryResult = z.infer<typeof inventoryResultSchema>;

export const MIB = 1024 ** 2;
export const NOTHING: CpuAndMemory = { cpuMillis: 0, memoryBytes: 0 };

export function sumOf(loads: readonly CpuAndMemory[]): CpuAndMemory {
  const add = (key: keyof CpuAndMemory): number => loads.reduce((sum, load) => sum + load[key], 0);
  return { cpuMillis: add('cpuMillis'), memoryBytes: add('memoryBytes') };
}

export function suggestionsOf(results: readonly InventoryResult[]): unknown[] {
  return results.flatMap(({ suggestion }) => suggestion ?? []);
}

const MEASURES = ['reserved', 'used', 'reclaimable'] as const;

function rowOf(title: string, results: readonly InventoryResult[]): string[] {
  const loads = MEASURES.map((measure) => results.flatMap((result) => result[measure] ?? []));
  const cells = (write: (load: CpuAndMemory) => string): string[] =>
    loads.map((each) => (each.length > 0 ? write(sumOf(each)) : '-'));
  return [
    title,
    ...cells(({ cpuMillis }) => `${cpuMillis}m`),
    ...cells(({ memoryBytes }) => `${Math.round(memoryBytes / MIB)}Mi`),
  ];
}

function verdictOf(results: readonly InventoryResult[]): string {
  const unmeasured = results.filter(({ used }) => used === null).length;
  if (unmeasured === results.length) return 'Send PodMetrics too, to learn what is used and what could be had back.';
  const verdict = `${suggestionsOf(results).length} of ${countOf(results.length, 'operator')} could reserve less.`;
  return unmeasured === 0 ? verdict : `${verdict} There are no metrics for ${unmeasured}.`;
}

export function viewInventory(results: InventoryResult[]): Block[] {
  if (results.length === 0) return [];
  const rows = results.map((result) =>
    rowOf(qualifiedName({ name: result.resource.name, namespace: result.namespace ?? undefined }), [result]),
  );
  const columns = ['Operator', 'CPU', 'used', 'to free', 'Memory', 'used', 'to free'];
  const suggestions = suggestionsOf(results);
  const code: Block = { type: 'code', title: 'Suggestions', language: 'yaml', text: toYamlStream(suggestions) };
  return [
    { type: 'sentence', text: verdictOf(results) },
    { type: 'table', columns, rows: [...rows, rowOf('Total', results)] },
    ...(suggestions.length > 0 ? [code] : []),
  ];
}
