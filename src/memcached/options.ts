import { z } from 'zod';
import { defineOperation } from '../core/operation.js';
import type { Meter } from '../kube/meter.js';
import { Classes } from './class/classes.js';
import type { MemcachedClass, SizingPolicy } from './class/schema.js';
import { settingsOf } from './effective.js';
import { specSchemaOf } from './json-schema.js';
import { type ClassOptions, classOptionsSchema, type SizeRange, viewClassOptions } from './options-result.js';
import { largestGroup } from './stages/topology.js';
import { MEMCACHED_CLASS } from './values.js';

function sizeRangeOf({ cores, memory: { min, max, step }, coreFraction }: SizingPolicy): SizeRange {
  return {
    cores,
    memory: { min: min.text, max: max.text, ...(step && { step: step.text }) },
    memoryBytes: { min: Number(min.bytes), max: Number(max.bytes), ...(step && { step: Number(step.bytes) }) },
    ...(coreFraction && { coreFractions: coreFraction.map((fraction) => `${fraction}%`) }),
  };
}

function optionsOf(found: MemcachedClass, meter: Meter): ClassOptions {
  return {
    class: found.name,
    sizes: found.policies.map(sizeRangeOf),
    topologies: found.topologies.map((name) => {
      const largest = largestGroup(name, found.zones);
      const usable = largest > 0;
      return usable && Number.isFinite(largest) ? { name, usable, maxGroupSize: largest } : { name, usable };
    }),
    defaultTopology: found.defaultTopology,
    overridable: [...found.overridable],
    defaults: settingsOf(found.defaults),
    rules: found.rules.map(({ message, expression }) => ({ message, rule: expression })),
    jsonSchema: specSchemaOf(found, meter),
  };
}

export const memcachedOptions = defineOperation({
  id: 'memcachedOptions',
  path: '/v1/memcached/options',
  summary: 'List what each MemcachedClass allows',
  description:
    'Gives what a portal needs to draw a form: sizes, topologies, overridable settings, rules and a JSON Schema. ' +
    "It covers the classes that were sent, the site context's and the built-in `default`, so it needs no body. " +
    'A class that has errors gets findings and no result.',
  options: z.object({ class: z.string().min(1).optional().describe('Only the class of this name.') }),
  result: classOptionsSchema,
  example: { files: ['memcached/class.yaml'], options: { class: 'standard' } },
  needs: [],
  uses: [MEMCACHED_CLASS],
  selector: 'class',
  *run(input, options) {
    const classes = new Classes(input);
    if (options.class !== undefined) classes.requireKnown(options.class);
    for (const name of options.class === undefined ? classes.names : [options.class]) {
      const { found } = classes.resolve(name);
      if (found) yield optionsOf(found, input.budget);
    }
  },
  view: viewClassOptions,
});
