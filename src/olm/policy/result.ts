import { z } from 'zod';
import { type Block, qualifiedName } from '../../core/view.js';
import { jsonObjectSchema } from '../../core/wire.js';
import { toYamlStream } from '../../manifests/index.js';
import { ENGINES } from './options.js';

const stepSchema = z
  .object({ title: z.string(), command: z.string().optional().describe('To paste into a POSIX shell.') })
  .meta({ id: 'CsvPolicyStep', description: 'One thing to do.' });
export type Step = z.infer<typeof stepSchema>;

const alternativeSchema = z
  .object({
    id: z.enum(['patch', ...ENGINES]).describe('An engine, or `patch` for `/v1/csv/patch`.'),
    survivesUpgrade: z.boolean().describe('Whether the values return without a person.'),
    window: z.string().describe('How long a new version runs with its own values.'),
    extraComponent: z.union([z.string(), z.null()]).describe('What must be installed for it.'),
    effort: z.string(),
  })
  .meta({ id: 'CsvPolicyAlternative', description: 'One way to set the resources, for comparison.' });
export type Alternative = z.infer<typeof alternativeSchema>;

export const policyResultSchema = z
  .object({
    operator: z.string().describe("The CSV's name without its version, or the ClusterExtension's name."),
    namespace: z.string().describe('The only namespace in which the fix acts.'),
    engine: z.enum(ENGINES),
    manifests: z
      .array(jsonObjectSchema)
      .describe('To apply or commit. None for `runbook`, and for `webhook` an OperatorResources for the site context.'),
    steps: z.array(stepSchema).describe('In order.'),
    alternatives: z.array(alternativeSchema),
  })
  .meta({ id: 'CsvPolicyResult', description: 'A lasting fix for one operator.' });
export type PolicyResult = z.infer<typeof policyResultSchema>;

export type Fix = Pick<PolicyResult, 'manifests' | 'steps'>;

const KYVERNO = 'Kyverno, which Red Hat does not support';

const COMPARISON = [
  ['subscription', true, 'usually the first pod after an upgrade', null, 'once; every container gets the same values'],
  [
    'native',
    true,
    'none',
    null,
    'once; needs Kubernetes 1.36, or 1.32 with a feature gate that blocks upgrades on OpenShift',
  ],
  ['kyverno-cel', true, 'none', KYVERNO, 'once; needs Kyverno 1.17'],
  ['kyverno', true, 'none', KYVERNO, 'once; the kind is deprecated since Kyverno 1.17'],
  ['webhook', true, 'none, while Lotse runs', 'Lotse, as an admission webhook', 'once; needs no feature gate'],
  ['cronjob', true, 'until the next run', null, 'once; needs the right to patch CSVs'],
  ['runbook', false, 'from the approval to the patch', null, 'a planned step at each upgrade'],
  ['patch', false, 'until someone patches again', null, 'at each upgrade, which comes unannounced'],
] as const;

export const ALTERNATIVES = COMPARISON.map(([id, survivesUpgrade, window, extraComponent, effort]): Alternative => {
  return { id, survivesUpgrade, window, extraComponent, effort };
});

/** Titles hold no text of the caller's but Kubernetes names. */
function stepBlock({ title, command }: Step, index: number): Block {
  const numbered = `Step ${index + 1}. ${title}`;
  if (command === undefined) return { type: 'sentence', text: `${numbered}.` };
  return { type: 'code', title: numbered, language: 'sh', text: command };
}

function fixBlocks({ operator, namespace, engine, manifests, steps }: PolicyResult): Block[] {
  const code: Block = { type: 'code', title: 'Manifests', language: 'yaml', text: toYamlStream(manifests) };
  return [
    { type: 'heading', title: `Lasting fix (${engine})`, subject: qualifiedName({ name: operator, namespace }) },
    ...(manifests.length > 0 ? [code] : []),
    ...steps.map(stepBlock),
  ];
}

export function viewPolicies(results: PolicyResult[]): Block[] {
  const [first] = results;
  if (!first) return [];
  const comparison: Block = {
    type: 'table',
    columns: ['Way', 'Survives an upgrade', 'Time with the old values', 'Extra component', 'Effort'],
    rows: first.alternatives.map(({ id, survivesUpgrade, window, extraComponent, effort }) => [
      id,
      survivesUpgrade ? 'yes' : 'no',
      window,
      extraComponent ?? 'none',
      effort,
    ]),
  };
  return [...results.flatMap(fixBlocks), comparison];
}
