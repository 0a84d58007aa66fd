import { z } from 'zod';
import { type Block, qualifiedName } from '../core/view.js';
import { jsonPatchSchema, resourceSchema } from '../core/wire.js';
import { listOf } from '../core/words.js';
import { type Effective, effectiveSchema } from './effective.js';

const conditionSchema = z
  .object({
    type: z.literal('ConfigurationValid'),
    status: z.enum(['True', 'False', 'Unknown']),
    message: z.string().optional(),
  })
  .meta({ id: 'MemcachedCondition', description: "The condition that the operator writes to the instance's status." });
export type Condition = z.infer<typeof conditionSchema>;

export const validationSchema = z
  .object({
    resource: resourceSchema,
    class: z.string().describe('The class that it was judged against.'),
    verdict: z
      .enum(['valid', 'invalid', 'pending'])
      .describe(
        'pending: the class is missing or has errors, so the cluster accepts the instance and deploys nothing.',
      ),
    deployable: z.boolean().describe('True when it is valid and the server would start.'),
    messages: z.array(z.string()).describe("The errors, in the operator's order."),
    conditions: z.array(conditionSchema),
    effective: z.union([effectiveSchema, z.null()]).describe('Null unless it is valid.'),
    suggestedPatch: z
      .union([jsonPatchSchema, z.null()])
      .describe('Leads to the nearest deployable instance in this class. Null when none is needed or none was found.'),
    acceptedBy: z
      .array(z.string())
      .describe('The other known classes that accept an invalid or pending instance as it is.'),
    switchPatch: jsonPatchSchema.optional().describe('With the option `class`: moves the instance to that class.'),
  })
  .meta({ id: 'MemcachedValidation', description: 'The verdict on one instance.' });
export type Validation = z.infer<typeof validationSchema>;

type Fact = [label: string, value: string];

/** Past this many instances, the table alone is shown. */
const MAX_DETAILED = 20;

function verdictText({ verdict, deployable }: Validation): string {
  return verdict === 'valid' && !deployable ? 'valid, will not start' : verdict;
}

function effectiveFacts({ resources: { requests, limits }, serverArgs, topology }: Effective): Fact[] {
  const facts: Fact[] = [
    ['Each pod', `${requests.cpu} CPU, up to ${limits.cpu}; ${limits.memory} of memory`],
    ['Server', `memcached ${serverArgs.join(' ')}`],
  ];
  return topology ? [...facts, ['Topology', topology]] : facts;
}

function details(result: Validation): Block[] {
  const { resource, effective, acceptedBy, suggestedPatch, switchPatch } = result;
  const facts = effective ? effectiveFacts(effective) : [];
  if (acceptedBy.length > 0) facts.push(['Accepted by', listOf(acceptedBy)]);
  const blocks: Block[] = facts.length > 0 ? [{ type: 'facts', facts }] : [];
  const patch = suggestedPatch ?? (result.deployable ? switchPatch : undefined);
  if (patch?.length) {
    const text = `[${patch.map((operation) => JSON.stringify(operation)).join(',\n ')}]`;
    blocks.push({ type: 'code', title: suggestedPatch ? 'Suggested patch' : 'Switch patch', language: 'json', text });
  }
  return blocks.length > 0
    ? [{ type: 'heading', title: 'Memcached', subject: qualifiedName(resource) }, ...blocks]
    : [];
}

export function viewValidations(results: Validation[]): Block[] {
  if (results.length === 0) return [{ type: 'sentence', text: 'There is no instance, so only classes were checked.' }];
  const rows = results.map((result) => [verdictText(result), qualifiedName(result.resource), result.class]);
  const table: Block = { type: 'table', columns: ['Verdict', 'Instance', 'Class'], rows };
  return results.length > MAX_DETAILED ? [table] : [table, ...results.flatMap(details)];
}
