import { z } from 'zod';
import type { Block } from '../../core/view.js';
import { jsonObjectSchema, jsonPatchSchema, resourceSchema } from '../../core/wire.js';
import { clip } from '../../core/words.js';
import { describeAmounts } from '../../kube/resources/block.js';
import type { Totals } from '../../kube/resources/totals.js';
import { OUTCOMES } from '../../kyverno/engine.js';
import { totalsSchema } from '../../resources/schema.js';
import { installedName } from '../inspect/result.js';

const MAX_SHOWN_VALUE = 200;
const INCOMPLETE = 'What the policies make of this CSV is not known: a rule that was not evaluated may change it.';

const ruleOutcomeSchema = z
  .object({
    policy: z.string(),
    rule: z.string().describe('Its name, or `mutations[0]` in a policy in CEL. Empty for a PolicyException.'),
    outcome: z
      .enum(OUTCOMES)
      .describe('unchanged: the rule is skipped, or its patch changes nothing. not-matched: also for an excluded CSV.'),
    message: z.string().describe('Why.'),
  })
  .meta({ id: 'SimulatedRule', description: 'What one rule does with one CSV.' });
export type RuleOutcome = z.infer<typeof ruleOutcomeSchema>;

export const simulationSchema = z
  .object({
    resource: resourceSchema,
    namespace: z.union([z.string(), z.null()]).describe("Where it was tried: the option's, else the CSV's own."),
    rules: z.array(ruleOutcomeSchema).describe('In the order in which they ran.'),
    complete: z
      .boolean()
      .describe(
        'False when a rule that may change the CSV was not evaluated. Later outcomes, `patch`, `totals.after` and ' +
          '`patchedManifest` then leave that rule out, and a cluster may give something else.',
      ),
    patch: jsonPatchSchema.describe('What the evaluated rules change together. A policy that fails changes nothing.'),
    totals: z
      .object({
        before: totalsSchema,
        after: z.union([totalsSchema, z.null()]).describe('Null when the changed CSV cannot be read.'),
      })
      .describe("As the operator runs, so with its Subscription's override."),
    patchedManifest: jsonObjectSchema.optional().describe('With `include=patchedManifest`.'),
  })
  .meta({ id: 'CsvSimulation', description: 'What the policies do with one CSV.' });
export type Simulation = z.infer<typeof simulationSchema>;

function verdictOf({ rules, patch }: Simulation): string {
  if (rules.some(({ outcome }) => outcome === 'error')) return 'A policy fails on';
  if (rules.some(({ outcome }) => outcome === 'not-evaluated')) return 'Not fully evaluated for';
  if (rules.some(({ rule }) => rule.startsWith('mutations['))) {
    return patch.length > 0 ? 'The policies change' : 'The policies do not change';
  }
  return patch.length > 0 ? 'Kyverno changes' : 'Kyverno does not change';
}

function totalsRow(label: string, totals: Totals | null): string[] {
  return totals ? [label, describeAmounts(totals.requests), describeAmounts(totals.limits)] : [label, '?', '?'];
}

export function viewSimulation(result: Simulation): Block[] {
  const { rules, complete, patch, totals } = result;
  const changes = patch.map(({ op, path, value }) =>
    `${op} ${path} ${clip(JSON.stringify(value) ?? '', MAX_SHOWN_VALUE)}`.trimEnd(),
  );
  const blocks: Block[] = [
    { type: 'heading', title: verdictOf(result), subject: installedName(result) },
    {
      type: 'table',
      columns: ['Policy', 'Rule', 'Outcome', 'Why'],
      rows: rules.map(({ policy, rule, outcome, message }) => [policy, rule, outcome, message]),
    },
  ];
  if (!complete) blocks.push({ type: 'sentence', text: INCOMPLETE });
  if (patch.length === 0) return blocks;
  const caveat = complete ? '' : ' (evaluated rules only)';
  const rows = [totalsRow('before', totals.before), totalsRow(`after${caveat}`, totals.after)];
  return [
    ...blocks,
    { type: 'table', columns: ['Totals', 'Requests', 'Limits'], rows },
    { type: 'code', title: `Changes${caveat}`, language: 'text', text: changes.join('\n') },
  ];
}
