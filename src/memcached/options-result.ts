import { z } from 'zod';
import { type Block, table } from '../core/view.js';
import { jsonObjectSchema } from '../core/wire.js';
import { settingsSchema, topologySchema } from './effective.js';
import type { Choice, Choices } from './form/choices.js';
import { orderFormSchema, TITLES } from './form/index.js';
import { coresText } from './stages/sizing.js';

const sizeRangeSchema = z
  .object({
    cores: z.object({ min: z.int(), max: z.int() }),
    memory: z
      .object({ min: z.string(), max: z.string(), step: z.string().optional() })
      .describe('As the class spells it. Steps count from zero.'),
    memoryBytes: z.object({ min: z.number(), max: z.number(), step: z.number().optional() }),
    coreFractions: z.array(z.string()).optional().describe('Such as "50%". Absent when any fraction is allowed.'),
  })
  .meta({ id: 'MemcachedSizes', description: 'One sizing policy. Its bounds are included.' });
export type SizeRange = z.infer<typeof sizeRangeSchema>;

export const classOptionsSchema = z
  .object({
    class: z.string(),
    sizes: z.array(sizeRangeSchema),
    topologies: z.array(
      z.object({
        name: topologySchema,
        usable: z.boolean().describe("False when the class's zones rule it out."),
        maxGroupSize: z.int().optional().describe('Absent when the zones set no bound.'),
      }),
    ),
    defaultTopology: topologySchema,
    overridable: z.array(z.string()).describe('The settings that an instance may make.'),
    defaults: settingsSchema,
    rules: z.array(z.object({ message: z.string(), rule: z.string().describe('A CEL expression.') })),
    jsonSchema: jsonObjectSchema.describe(
      'Describes a Memcached `spec` under this class. It knows neither the CEL rules nor every spelling of a size.',
    ),
    ...orderFormSchema.partial().shape,
  })
  .meta({ id: 'MemcachedClassOptions', description: 'What an instance of one class may ask for.' });
export type ClassOptions = z.infer<typeof classOptionsSchema>;

function sizeRow(size: SizeRange): string[] {
  const { min, max, step = 'any' } = size.memory;
  return [coresText(size), `${min} to ${max}`, step, size.coreFractions?.join(', ') ?? 'any'];
}

function topologyText({ name, usable, maxGroupSize }: ClassOptions['topologies'][number]): string {
  if (!usable) return `${name} (ruled out by the zones)`;
  return maxGroupSize === undefined ? name : `${name} (up to ${maxGroupSize} pods)`;
}

function choiceText(choice: Choice): string {
  if (choice.values) return choice.values.join(', ') || 'none';
  const ranges = (choice.ranges ?? [choice]).map(({ min, max, step }) =>
    step === 1 ? `${min} to ${max}` : `${min} to ${max} in steps of ${step}`,
  );
  return ranges.join(', ');
}

function classBlocks(options: ClassOptions): Block[] {
  const choices = Object.entries(options.choices ?? {}) as [keyof Choices, Choice][];
  const choiceRows = choices.map(([field, choice]) => [TITLES[field], choiceText(choice)]);
  const defaults = Object.entries(options.defaults).map(([setting, value]) => `${setting}=${value}`);
  return [
    { type: 'heading', title: 'Class', subject: options.class },
    { type: 'table', columns: ['Cores', 'Memory', 'Step', 'Core fractions'], rows: options.sizes.map(sizeRow) },
    {
      type: 'facts',
      facts: [
        ['Topologies', options.topologies.map(topologyText).join(', ')],
        ['Default topology', options.defaultTopology],
        ['Defaults', defaults.join(', ') || 'none'],
        ['Overridable', options.overridable.join(', ') || 'nothing'],
        ...options.rules.map(({ message }): [string, string] => ['Rule', message]),
      ],
    },
    ...table(['Field', 'Choices that are left'], choiceRows),
  ];
}

export function viewClassOptions(results: ClassOptions[]): Block[] {
  return results.flatMap(classBlocks);
}
