import { z } from 'zod';
import { freeMapOption } from '../core/file-options.js';
import { defineOperation } from '../core/operation.js';
import type { Meter } from '../kube/meter.js';
import { Classes } from './class/classes.js';
import type { MemcachedClass, SizingPolicy } from './class/schema.js';
import { settingsOf } from './effective.js';
import { readGiven } from './form/given.js';
import { orderFormOf } from './form/index.js';
import { specSchemaOf } from './json-schema.js';
import { type ClassOptions, classOptionsSchema, type SizeRange, viewClassOptions } from './options-result.js';
import { memcachedRules } from './rules.js';
import { largestGroup } from './stages/topology.js';
import { MEMCACHED_CLASS } from './values.js';

/** The values of one field that are tried, shared among the classes. It covers 16Gi in steps of 1Mi. */
const MAX_TRIES = 16_384;
const MIN_TRIES = 128;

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
  options: z.object({
    class: z.string().min(1).optional().describe('Only the class of this name.'),
    given: freeMapOption(
      'A partial `spec`, or `{}`. Each result then has the choices that are left, and a form for them.',
    ),
  }),
  result: classOptionsSchema,
  example: {
    files: ['memcached/class.yaml'],
    options: { class: 'standard', given: { instance: { cpu: { cores: 2 } } } },
  },
  needs: [],
  uses: [MEMCACHED_CLASS],
  selector: 'class',
  *run(input, options) {
    const classes = new Classes(input);
    const given = options.given && readGiven(options.given);
    const chosen = options.class ?? given?.className;
    if (chosen !== undefined) classes.requireKnown(chosen);
    const names = chosen === undefined ? classes.names : [chosen];
    const maxTries = Math.max(MIN_TRIES, Math.floor(MAX_TRIES / names.length));
    for (const name of names) {
      const { found } = classes.resolve(name);
      if (!found) continue;
      const form = given && orderFormOf(found, given, maxTries, input.budget);
      if (form?.spec === null) {
        const message = `Lotse found no deployable instance of class ${name} that has all the given values.`;
        input.findings.add(memcachedRules['memcached-no-choice'], { message });
      }
      yield { ...optionsOf(found, input.budget), ...form };
    }
  },
  view: viewClassOptions,
});
