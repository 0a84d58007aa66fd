// The values that classes and instances share.
import { z } from 'zod';
import type { Kind } from '../core/manifest.js';
import { isObject } from '../kube/json.js';
import { formatQuantity, parseQuantity, quantityFromUnits, wholeUnits } from '../kube/quantity.js';
import { quantityFault } from '../kube/quantity-fault.js';
import { fields } from '../manifests/index.js';

export const MIB = 1024n * 1024n;
export const MAX_COUNT = 2 ** 31 - 1;
export const FULL_CORE = 100;
const MAX_INT64 = 2n ** 63n - 1n;

/** A CRD holds a quantity to a pattern that needs digits and allows no blanks, unlike a built-in kind. */
export const SIZE_PATTERN = /^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$/;
export const FRACTION_PATTERN = /^([1-9]\d?|100)%$/;

export interface Size {
  readonly bytes: bigint;
  /** As it was written. */
  readonly text: string;
}

export function sizeOf(bytes: bigint): Size {
  return { bytes, text: formatQuantity(quantityFromUnits(bytes, 'BinarySI')) };
}

/** Gives the size, or what is wrong with the value. */
function readSize(value: unknown): Size | string {
  const isWritten = typeof value === 'string' || typeof value === 'number';
  const quantity = isWritten ? parseQuantity(value) : undefined;
  const text = isWritten ? String(value) : '';
  if (!quantity || !SIZE_PATTERN.test(text)) return quantityFault(value) ?? 'must be a quantity, such as 512Mi';
  if (typeof value === 'number' && !Number.isInteger(value)) return 'must be whole bytes, or have a suffix such as Gi';
  const bytes = wholeUnits(quantity);
  if (bytes < 0n) return 'must not be negative';
  return bytes > MAX_INT64 ? 'must be at most 8Ei' : { bytes, text };
}

/** Gives the percentage, or what is wrong with the value. */
function readFraction(value: unknown): number | string {
  const text = typeof value === 'number' ? `${value}%` : value;
  if (typeof text === 'string' && FRACTION_PATTERN.test(text)) return Number.parseInt(text, 10);
  return 'must be a whole percentage from 1 to 100, such as "10%" or 10';
}

function schemaOf<Value extends Size | number>(read: (value: unknown) => Value | string): z.ZodType<Value> {
  return z.unknown().transform((input, context) => {
    const value = input === undefined ? 'is required' : read(input);
    if (typeof value !== 'string') return value;
    context.issues.push({ code: 'custom', message: value, input });
    return z.NEVER;
  });
}

export const sizeSchema = schemaOf<Size>(readSize);
export const fractionSchema = schemaOf<number>(readFraction);
export const countSchema = z.int().min(1).max(MAX_COUNT);

export const TOPOLOGIES = ['Zonal', 'TransZonal', 'Ignored'] as const;
export type Topology = (typeof TOPOLOGIES)[number];

export const SLAB_SIZES = ['Short', 'Medium', 'Long'] as const;

export const configurationSchema = fields({
  threads: countSchema.optional(),
  maxConnections: countSchema.optional(),
  maxItemSize: sizeSchema.optional(),
  slabMinSize: z.enum(SLAB_SIZES).optional(),
  lockMemory: z.boolean().optional(),
});
export type Configuration = z.output<typeof configurationSchema>;
export type Setting = keyof Configuration;

export const SETTINGS = configurationSchema.keyof().options;
export const OVERRIDABLE_SETTINGS = ['maxItemSize', 'slabMinSize', 'lockMemory'] as const;

function holdsNull(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value === null;
  for (const key in value) if (holdsNull((value as Record<string, unknown>)[key])) return true;
  return false;
}

function dropNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(dropNulls);
  if (!isObject(value)) return value;
  const entries = Object.entries(value).filter(([, child]) => child !== null);
  return Object.fromEntries(entries.map(([key, child]) => [key, dropNulls(child)]));
}

/** The API server drops a custom resource's null fields, so a key with nothing after it counts as absent. */
export function withoutNulls(value: unknown): unknown {
  return holdsNull(value) ? dropNulls(value) : value;
}

const API = { group: 'managed-services.deckhouse.io', versions: ['v1alpha2', 'v1alpha1'] };

export const MEMCACHED: Kind = {
  ...API,
  kind: 'Memcached',
  namespaced: true,
  failuresIn: (status) =>
    status
      .at('conditions')
      .items()
      .filter(
        (each) =>
          each.at('type').value === 'ConfigurationValid' && String(each.at('status').value).toLowerCase() === 'false',
      ),
};
export const MEMCACHED_CLASS: Kind = { ...API, kind: 'MemcachedClass', namespaced: false };

export const DEFAULT_CLASS_NAME = 'default';
