// Schemas of a `resources` block: as it is read from a manifest, and as it stands in a reply.
import { z } from 'zod';
import { limitExceeded } from '../core/limits.js';
import { didYouMean } from '../core/nearest.js';
import { isObject, type Json } from '../kube/json.js';
import { quantityFault } from '../kube/quantity-fault.js';
import { type Amount, quantityOf } from '../kube/resources/block.js';
import { COMPUTE_RESOURCES, containerResourceFault } from '../kube/validation/resources.js';
import { fields, typeNameOf } from '../manifests/index.js';

const MAX_FAULTS_PER_MAP = 20;
/** Each block is walked once per container that gets it. Real ones have two or three entries. */
const MAX_ENTRIES_PER_MAP = 64;

/** Completes a sentence about one entry of `requests` or `limits`. Null stands for no entry. */
export function entryFault(name: string, amount: unknown): string | undefined {
  if (containerResourceFault(name)) {
    const known = `Use ${COMPUTE_RESOURCES.join(', ')}, hugepages-<size> or a name such as example.com/gpu.`;
    return `is not a resource of a container. ${didYouMean(name, COMPUTE_RESOURCES) ?? known}`;
  }
  if (amount === null) return undefined;
  return quantityFault(amount) ?? (quantityOf(amount as Amount).nanos < 0n ? 'must not be negative' : undefined);
}

export function limitEntries(count: number): void {
  if (count > MAX_ENTRIES_PER_MAP) throw limitExceeded(MAX_ENTRIES_PER_MAP, 'entries in requests or in limits');
}

/** For `superRefine`, since `z.record` would pass over a `__proto__` key. */
export function checkAmounts(amounts: unknown, context: z.RefinementCtx): void {
  if (!isObject(amounts)) {
    context.addIssue({ code: 'custom', message: `must be a map of quantities, not ${typeNameOf(amounts)}` });
    return;
  }
  limitEntries(Object.keys(amounts).length);
  let faults = 0;
  for (const [name, amount] of Object.entries<Json>(amounts)) {
    const message = entryFault(name, amount);
    if (message === undefined) continue;
    context.addIssue({ code: 'custom', message, path: [name] });
    faults += 1;
    if (faults === MAX_FAULTS_PER_MAP) return;
  }
}

export const amountsField = z.unknown().superRefine(checkAmounts).nullish();

/** A `resources` block in a manifest, for `readFields`. `resourcesOf` then gives the block. */
export const resourcesField = fields({
  requests: amountsField,
  limits: amountsField,
  claims: z.array(z.unknown()).nullish(),
}).nullish();

const amountsSchema = z.record(z.string(), z.union([z.string(), z.number()]));

export const resourcesSchema = z
  .object({
    requests: amountsSchema.optional(),
    limits: amountsSchema.optional(),
    claims: z.array(z.unknown()).optional(),
  })
  .meta({ id: 'ContainerResources', description: "A container's resources block, with quantities as written." });

export const totalsSchema = z
  .object({
    requests: z.record(z.string(), z.string()).describe('A missing request counts as its limit.'),
    limits: z.record(z.string(), z.string()).describe('A limit that some container lacks is left out.'),
  })
  .meta({ id: 'ResourceTotals', description: 'What all pods reserve together, in canonical quantities.' });
