import { z } from 'zod';
import { severitySchema } from './wire.js';

export const ruleSchema = z
  .object({
    id: z.string(),
    severity: severitySchema,
    title: z.string(),
    description: z.string(),
    remedy: z.string(),
    basis: z
      .enum(['documented', 'observed', 'inferred'])
      .describe(
        'documented: the vendor says so. observed: seen in the real tool or its source. inferred: our reading.',
      ),
    fix: z
      .enum(['safe', 'unsafe', 'mixed'])
      .optional()
      .describe('Present when findings can have a fix. An unsafe fix makes a choice. mixed: it depends on the case.'),
  })
  .meta({ id: 'Rule' });
export type Rule = z.infer<typeof ruleSchema>;

/** Gives each rule its key as its id, so that a misspelt id does not compile. */
export function defineRules<Id extends string>(table: Record<Id, Omit<Rule, 'id'>>): Record<Id, Rule> {
  const rules = Object.entries<Omit<Rule, 'id'>>(table).map(([id, rule]) => [id, { id, ...rule }]);
  return Object.fromEntries(rules);
}
