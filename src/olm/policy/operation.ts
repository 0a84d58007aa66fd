import { defineOperation, type RequestState } from '../../core/operation.js';
import { Problem } from '../../core/problem.js';
import { showsContainers } from '../extensions/operators.js';
import { DEPLOYMENT, LIMIT_RANGE, OPERATOR_RESOURCES, POD, SUBSCRIPTION } from '../kinds.js';
import { OPERATOR_KINDS, readJobs } from '../wanted/jobs.js';
import type { OperatorResources } from '../wanted/manifest.js';
import { wantedRules } from '../wanted/rules.js';
import { fixFor } from './fixes.js';
import { ADVICE, policyOptions } from './options.js';
import { ALTERNATIVES, policyResultSchema, viewPolicies } from './result.js';
import { byOperator } from './versions.js';

function refuseNoEngine(): never {
  throw new Problem('invalid-option', `The option engine is required. ${ADVICE}`);
}

function reportNoEngine({ manifest, csv }: OperatorResources, { findings }: RequestState): void {
  const message = `Neither spec.engine nor the option engine says what should keep the resources of ${csv}.`;
  findings.add(wantedRules['csv-engine-missing'], { message, hint: ADVICE, at: manifest.root.at('spec') });
}

export const csvPolicy = defineOperation({
  id: 'csvPolicy',
  path: '/v1/csv/policy',
  summary: "Keep an operator's container resources through upgrades",
  description:
    'Writes a lasting fix for each operator: a Subscription, an admission policy, a CronJob or a runbook. ' +
    'On any version of the CSV it gives the values that `/v1/csv/patch` gives. Without overrides, each operator gets what its ' +
    'OperatorResources says. `format=raw` is all manifests, as one stream.',
  options: policyOptions,
  result: policyResultSchema,
  example: {
    files: ['olm/operator.yaml', 'olm/subscription.yaml'],
    options: { engine: 'native', container: 'manager', requests: ['cpu=400m'] },
  },
  needs: [...OPERATOR_KINDS, OPERATOR_RESOURCES],
  uses: [SUBSCRIPTION, LIMIT_RANGE, DEPLOYMENT, POD],
  selector: 'csv',
  *run(input, options) {
    const jobs = readJobs(input, options);
    if (!options.engine && jobs.length > 0 && jobs.every(({ wanted }) => !wanted?.engine)) refuseNoEngine();
    for (const job of jobs) {
      const engine = options.engine ?? job.wanted?.engine;
      if (!engine) {
        if (job.wanted) reportNoEngine(job.wanted, input);
        continue;
      }
      for (const versions of byOperator(job.installations)) {
        const [{ operator, namespace }] = versions;
        showsContainers(versions[0], input);
        const fix = fixFor(versions, job, { ...options, engine }, input);
        if (fix && namespace !== undefined) yield { operator, namespace, engine, ...fix, alternatives: ALTERNATIVES };
      }
    }
  },
  view: viewPolicies,
  rawOfAll(results) {
    if (results.length === 0)
      throw new Problem('no-single-result', 'No operator got a fix. Leave format=raw out to see the report.');
    return { format: 'yaml-stream', value: results.flatMap(({ manifests }) => manifests) };
  },
});
