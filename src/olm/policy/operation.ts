import { defineOperation } from '../../core/operation.js';
import { requireOverrides } from '../../resources/options.js';
import { CSV, SUBSCRIPTION } from '../kinds.js';
import { readInstallations } from '../operators/installations.js';
import { fixFor } from './fixes.js';
import { policyOptions } from './options.js';
import { ALTERNATIVES, policyResultSchema, viewPolicies } from './result.js';
import { byOperator } from './versions.js';

export const csvPolicy = defineOperation({
  id: 'csvPolicy',
  path: '/v1/csv/policy',
  summary: "Keep an operator's container resources through upgrades",
  description:
    'Writes a lasting fix for each operator: a Subscription, an admission policy, a CronJob or a runbook. ' +
    'On any version of the CSV it gives the values that `/v1/csv/patch` gives. `format=raw` is the manifests.',
  options: policyOptions,
  result: policyResultSchema,
  example: {
    files: ['olm/operator.yaml', 'olm/subscription.yaml'],
    options: { engine: 'native', container: 'manager', requests: ['cpu=400m'] },
  },
  needs: [CSV],
  uses: [SUBSCRIPTION],
  selector: 'csv',
  *run(input, options) {
    const overrides = requireOverrides(options, input);
    for (const versions of byOperator(readInstallations(input, options))) {
      const [{ operator, namespace }] = versions;
      const fix = fixFor(versions, overrides, options, input);
      if (!fix || namespace === undefined) continue;
      yield { operator, namespace, engine: options.engine, ...fix, alternatives: ALTERNATIVES };
    }
  },
  view: viewPolicies,
  raw: ({ manifests }) => ({ format: 'yaml-stream', value: manifests }),
});
