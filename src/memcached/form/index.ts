// The order form of one class: its choices, a flat JSON Schema that draws them, and the spec that it would submit.
import { z } from 'zod';
import { jsonObjectSchema } from '../../core/wire.js';
import type { Json, JsonObject } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import type { MemcachedClass } from '../class/schema.js';
import { settingsOf } from '../effective.js';
import type { Dimension, InstanceSpec } from '../instance.js';
import { withClassSettings } from '../stages/index.js';
import { MEMCACHED, sizeOf, sizeSchema, type Topology } from '../values.js';
import { type Choice, type Choices, choicesOf, choicesSchema, type Form, topologiesFor, written } from './choices.js';
import type { Given } from './given.js';
import { roundValuesOn, Search } from './search.js';

export const orderFormSchema = z.object({
  choices: choicesSchema,
  formSchema: jsonObjectSchema.describe('A flat JSON Schema with a property for each field that has a choice.'),
  apiVersion: z.string().describe('For the manifest around `spec`.'),
  spec: z
    .union([jsonObjectSchema, z.null()])
    .describe(
      'A deployable `spec` with the given sizes and settings, and defaults for the rest. Null if there is none.',
    ),
});
export type OrderForm = z.infer<typeof orderFormSchema>;

export const TITLES: Record<keyof Choices, string> = {
  cores: 'CPU cores',
  memory: 'Memory',
  coreFraction: 'Guaranteed share of each core',
  topology: 'Topology',
  groupSize: 'Pods in the group',
  maxItemSize: 'Largest item',
  slabMinSize: 'Smallest slab',
  lockMemory: 'Lock the memory',
};

/** A long range of sizes becomes its round values, each of them tried, since a text field would take a wrong one. */
function roundSizes(dimension: Dimension, choice: Choice, { given, search }: Form): string[] {
  const bytesOf = (size: unknown): bigint => sizeSchema.parse(size).bytes;
  const sizes = (choice.ranges ?? [choice]).flatMap(({ min, max, step }) =>
    roundValuesOn({ first: bytesOf(min), last: bytesOf(max), step: bytesOf(step) }).map(sizeOf),
  );
  return sizes.filter((size) => search.complete({ ...given.sizes, [dimension]: size })).map(({ text }) => text);
}

function propertyOf(
  field: keyof Choices,
  choice: Choice,
  preset: Json | undefined,
  form: Form,
): JsonObject | undefined {
  const isSize = field === 'memory' || field === 'maxItemSize';
  const head = { title: TITLES[field], ...(preset !== undefined && { default: preset }) };
  const { min = 1, max = 1, step = 1 } = choice.ranges?.[0] ?? choice;
  if (!choice.values && !isSize) {
    return { ...head, type: 'integer', minimum: min, maximum: max, ...(step !== 1 && { multipleOf: step }) };
  }
  const offered = choice.values ?? (isSize ? roundSizes(field, choice, form) : []);
  const values = [...new Set([...offered, ...(preset === undefined ? [] : [preset])])];
  if (values.length === 0) return undefined;
  // With the type boolean it would be drawn as a checkbox, which offers both values.
  if (field === 'lockMemory') return { ...head, enum: values };
  return { ...head, type: typeof values[0] === 'number' ? 'integer' : 'string', enum: values };
}

/** Undefined when the class cannot run the given group. */
function groupOf(given: Given, found: MemcachedClass): { size: number; topology?: Topology } | undefined {
  const topologies = topologiesFor(given, found);
  const size = given.groupSize ?? 1;
  // Naming Ignored would drop the instance's placement, which having it as the default does not.
  if (given.topology === undefined && topologies.includes(found.defaultTopology)) return { size };
  return topologies[0] && { size, topology: topologies[0] };
}

function specOf(sizes: InstanceSpec, group: object | undefined, { name }: MemcachedClass): Record<string, unknown> {
  const configuration = settingsOf(sizes);
  return {
    memcachedClassName: name,
    ...(group ? { type: 'Group', group } : { type: 'Standalone' }),
    instance: {
      cpu: { cores: sizes.cores, coreFraction: `${sizes.coreFraction}%` },
      memory: { size: sizes.memory.text },
    },
    ...(Object.keys(configuration).length > 0 && { configuration }),
  };
}

export function orderFormOf(found: MemcachedClass, given: Given, maxTries: number, meter: Meter): OrderForm {
  const form = { given, search: new Search(found, meter), maxTries, meter };
  const choices = choicesOf(form);
  const group = given.isGroup ? groupOf(given, found) : undefined;
  const sizes = given.isGroup && !group ? undefined : form.search.complete(given.sizes);

  function presetOf(field: keyof Choices): Json | undefined {
    if (!sizes) return undefined;
    if (field === 'groupSize') return group?.size;
    if (field === 'topology') return group && (group.topology ?? found.defaultTopology);
    const value = withClassSettings(sizes, found)[field];
    return value === undefined ? undefined : written(field, value);
  }

  const properties: JsonObject = {};
  for (const [field, choice] of Object.entries(choices) as [keyof Choices, Choice][]) {
    const property = propertyOf(field, choice, presetOf(field), form);
    if (property) properties[field] = property;
  }
  const required = ['cores', 'memory', 'coreFraction'];
  return {
    choices,
    formSchema: { title: `Memcached of class ${found.name}`, type: 'object', required, properties },
    apiVersion: `${MEMCACHED.group}/${MEMCACHED.versions[0]}`,
    spec: sizes ? { ...specOf(sizes, group, found), ...given.placement } : null,
  };
}
