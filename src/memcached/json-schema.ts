// A Memcached spec under one class, in keywords that draft 7 and 2020-12 share. It refuses nothing that is valid,
// so it lets unknown fields pass, and takes null for an absent field, as the API server does.
import type { JsonObject } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import type { MemcachedClass, SizingPolicy } from './class/schema.js';
import { INSTANCE_TYPES } from './instance.js';
import { countOn, memoryGrid, valuesOn } from './stages/sizing.js';
import { largestGroup, usableTopologies } from './stages/topology.js';
import {
  DEFAULT_CLASS_NAME,
  FRACTION_PATTERN,
  FULL_CORE,
  MIB,
  SETTINGS,
  SIZE_PATTERN,
  SLAB_SIZES,
  sizeOf,
  TOPOLOGIES,
} from './values.js';

const MAX_LISTED_SIZES = 64n;
const STEPS_PER_POLICY = 200;

const NULL = { type: 'null' };
const SIZE_FORMS: JsonObject[] = [
  { type: 'string', pattern: SIZE_PATTERN.source },
  { type: 'integer', minimum: 0 },
];
const FRACTION_FORMS: JsonObject[] = [
  { type: 'string', pattern: FRACTION_PATTERN.source },
  { type: 'integer', minimum: 1, maximum: FULL_CORE },
];

function object(properties: JsonObject, required: string[] = []): JsonObject {
  return { type: 'object', properties, ...(required.length > 0 && { required }) };
}

function optionalObject(properties: JsonObject): JsonObject {
  return { type: ['object', 'null'], properties };
}

/** A size has endless spellings. Bytes are held to the policy, and so are whole Mi and Gi where they can be listed. */
function memoryIn(policy: SizingPolicy): JsonObject {
  const { min, max, step } = policy.memory;
  const grid = memoryGrid(policy);
  const description = `${min.text} to ${max.text}${step ? `, in multiples of ${step.text}` : ''}`;
  const inBytes = {
    type: 'integer',
    minimum: Number(min.bytes),
    maximum: Number(max.bytes),
    ...(step && { multipleOf: Number(step.bytes) }),
  };
  if (!grid || countOn(grid) > MAX_LISTED_SIZES) return { description, anyOf: [{ type: 'string' }, inBytes] };
  const sizes = valuesOn(grid);
  const inMib = sizes.filter((bytes) => bytes % MIB === 0n).map((bytes) => `${bytes / MIB}Mi`);
  const inGib = sizes.filter((bytes) => bytes % (1024n * MIB) === 0n).map((bytes) => `${bytes / MIB / 1024n}Gi`);
  const listed = [...new Set([...sizes.map((bytes) => sizeOf(bytes).text), ...inMib, ...inGib])];
  const otherSpellings = { type: 'string', not: { type: 'string', pattern: '^[1-9][0-9]*[MG]i$' } };
  return { description, anyOf: [{ enum: listed }, otherSpellings, inBytes] };
}

function policyBranch(policy: SizingPolicy): JsonObject {
  const { cores, coreFraction } = policy;
  return object({
    cpu: object({
      cores: { type: 'integer', minimum: cores.min, maximum: cores.max },
      ...(coreFraction && {
        coreFraction: { enum: [...coreFraction.map((each) => `${each}%`), ...coreFraction, null] },
      }),
    }),
    memory: object({ size: memoryIn(policy) }),
  });
}

function instanceIn({ policies }: MemcachedClass): JsonObject {
  const usable = policies.filter(memoryGrid);
  const cpu = object({ cores: { type: 'integer', minimum: 1 }, coreFraction: { anyOf: [...FRACTION_FORMS, NULL] } }, [
    'cores',
  ]);
  const memory = object({ size: { anyOf: SIZE_FORMS } }, ['size']);
  const sizes: JsonObject = usable.length > 0 ? { anyOf: usable.map(policyBranch) } : { not: {} };
  return { ...object({ cpu, memory }, ['cpu', 'memory']), ...sizes };
}

function configurationIn({ overridable }: MemcachedClass): JsonObject {
  const forms: JsonObject = {
    maxItemSize: { anyOf: [...SIZE_FORMS, NULL] },
    slabMinSize: { enum: [...SLAB_SIZES, null] },
    lockMemory: { type: ['boolean', 'null'] },
  };
  const forbidden = SETTINGS.filter((setting) => !overridable.includes(setting));
  return {
    ...optionalObject(Object.fromEntries(overridable.map((setting) => [setting, forms[setting] ?? false]))),
    patternProperties: { [`^(${forbidden.join('|')})$`]: NULL },
  };
}

/** One of these must hold: the instance is standalone, or its group suits a usable topology. */
function topologyBranches(found: MemcachedClass): JsonObject[] {
  const groups = usableTopologies(found).map((name) => {
    const largest = largestGroup(name, found.zones);
    const size: JsonObject = Number.isFinite(largest) ? { size: { type: ['integer', 'null'], maximum: largest } } : {};
    return name === found.defaultTopology
      ? object({ group: optionalObject({ topology: { enum: [name, null] }, ...size }) })
      : object({ group: object({ topology: { const: name }, ...size }, ['topology']) }, ['group']);
  });
  return [object({ type: { const: 'Standalone' } }, ['type']), object({ type: NULL, group: NULL }), ...groups];
}

export function specSchemaOf(found: MemcachedClass, meter: Meter): JsonObject {
  meter.charge(STEPS_PER_POLICY * found.policies.length);
  const { name } = found;
  const isDefault = name === DEFAULT_CLASS_NAME;
  const properties = {
    memcachedClassName: { enum: isDefault ? [name, '', null] : [name], default: name },
    type: { enum: [...INSTANCE_TYPES, null] },
    group: optionalObject({
      size: { type: ['integer', 'null'], minimum: 1 },
      topology: { enum: [...TOPOLOGIES, null] },
    }),
    instance: instanceIn(found),
    configuration: configurationIn(found),
    nodeSelector: { type: ['object', 'null'], additionalProperties: { type: ['string', 'null'] } },
    affinity: { type: ['object', 'null'] },
    tolerations: { type: ['array', 'null'], items: { type: 'object' } },
    topologySpreadConstraints: { type: ['array', 'null'], items: { type: 'object' } },
  };
  return {
    title: `Memcached spec under class ${name}`,
    ...object(properties, isDefault ? ['instance'] : ['memcachedClassName', 'instance']),
    anyOf: topologyBranches(found),
  };
}
