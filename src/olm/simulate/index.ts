import { z } from 'zod';
import { defineOperation } from '../../core/operation.js';
import { CSV, LIMIT_RANGE, SUBSCRIPTION } from '../kinds.js';
import { readInstallations } from '../operators/installations.js';
import { selectionOptions } from '../operators/selection.js';
import { POLICY_KINDS } from './policies.js';
import { simulationSchema, viewSimulation } from './result.js';
import { Simulator } from './simulator.js';

export const csvSimulate = defineOperation({
  id: 'csvSimulate',
  path: '/v1/csv/simulate',
  summary: 'Try a policy on a CSV',
  description:
    'Runs your own Kyverno policy or MutatingAdmissionPolicy on ClusterServiceVersions, to learn before an upgrade ' +
    'whether it still works. A rule that needs more than Lotse knows is reported as not evaluated.',
  options: z.object({
    csv: selectionOptions.csv,
    namespace: selectionOptions.namespace.describe(
      "Where the operator is installed. By default a CSV's own, as written.",
    ),
    operation: z
      .enum(['CREATE', 'UPDATE'])
      .optional()
      .describe('What happens to the CSV. An upgrade is a CREATE, the default.'),
    include: z
      .array(z.enum(['patchedManifest']))
      .optional()
      .describe('`patchedManifest` adds the changed CSV.'),
  }),
  result: simulationSchema,
  example: { files: ['olm/kyverno-policy.yaml', 'olm/operator-next.yaml'], options: { namespace: 'ledger' } },
  needs: [CSV],
  uses: [SUBSCRIPTION, LIMIT_RANGE, ...POLICY_KINDS],
  selector: 'csv',
  *run(input, options) {
    const simulator = new Simulator(input, options);
    for (const csv of readInstallations(input, options, 'keep')) yield simulator.simulate(csv);
  },
  view: (results) => results.flatMap(viewSimulation),
});
