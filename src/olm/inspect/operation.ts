import { z } from 'zod';
import type { Budget } from '../../core/budget.js';
import { defineOperation, type RequestState } from '../../core/operation.js';
import { toPointer } from '../../kube/pointer.js';
import { changesBetween } from '../../kube/resources/edits.js';
import { totalsOf } from '../../kube/resources/totals.js';
import { extensionDeployments } from '../extensions/deployments.js';
import { readCsvsAndExtensions, showsContainers } from '../extensions/operators.js';
import { isExtension } from '../extensions/read.js';
import { renderDeployments, warnOfBrokenConfig } from '../install/deployments.js';
import { CLUSTER_EXTENSION, CSV, DEPLOYMENT, LIMIT_RANGE, SUBSCRIPTION } from '../kinds.js';
import {
  checkContainerResources,
  checkLimitRanges,
  checkSubscriptionResources,
  reportOverride,
} from '../operators/findings.js';
import { type Installation, podResources } from '../operators/installations.js';
import { selectionOptions } from '../operators/selection.js';
import { effectiveResources } from '../operators/subscription.js';
import { type InspectResult, inspectResultSchema, viewInspections } from './result.js';

function checkResources(installation: Installation, state: RequestState): void {
  const { subscription } = installation;
  checkContainerResources(installation, state);
  checkLimitRanges(installation, state);
  if (!subscription) return;
  reportOverride(subscription, installation, state);
  checkSubscriptionResources(subscription, state);
  warnOfBrokenConfig(installation, state);
}

function inspect(installation: Installation, budget: Budget): InspectResult {
  const { manifest, namespace = null, copied, subscription, deployments, containers } = installation;
  return {
    resource: manifest.resource,
    namespace,
    copied,
    subscription: subscription && !isExtension(manifest) ? subscription.manifest.resource : null,
    containers: containers.map((container) => {
      const { deployment, deploymentIndex, name, index, init, field, declared } = container;
      const [pointer, effective] = [toPointer(field.path()), podResources(container, installation)];
      const defaulted = changesBetween(effectiveResources(container, subscription?.resources), effective);
      const fromLimitRange = defaulted.length > 0 ? defaulted.map((each) => `${each.section}.${each.name}`) : undefined;
      return {
        deployment,
        deploymentIndex,
        name,
        index,
        init,
        pointer,
        declared,
        effective,
        ...(fromLimitRange && { fromLimitRange }),
      };
    }),
    totals: {
      declared: totalsOf(deployments, budget),
      effective: totalsOf(deployments, budget, (container) => podResources(container, installation)),
    },
  };
}

export const csvInspect = defineOperation({
  id: 'csvInspect',
  path: '/v1/csv/inspect',
  summary: "Show what an operator's containers run with",
  description:
    'Lists the containers of each ClusterServiceVersion, with the resources that it declares and those that they ' +
    "get once OLM has applied the Subscription's `spec.config`, and adds them up as the scheduler does.",
  options: z.object({
    ...selectionOptions,
    include: z
      .array(z.enum(['deployments']))
      .optional()
      .describe('`deployments` adds the Deployments as OLM makes them, with all of `spec.config` applied.'),
  }),
  result: inspectResultSchema,
  example: { files: ['olm/operator.yaml', 'olm/subscription.yaml'] },
  needs: [CSV, CLUSTER_EXTENSION],
  uses: [SUBSCRIPTION, LIMIT_RANGE, DEPLOYMENT],
  selector: 'csv',
  *run(input, options) {
    const { budget } = input;
    for (const installation of readCsvsAndExtensions(input, options, 'keep')) {
      showsContainers(installation, input);
      if (!installation.copied) checkResources(installation, input);
      const result = inspect(installation, budget);
      if (options.include?.includes('deployments')) {
        result.deployments = (isExtension(installation.manifest) ? extensionDeployments : renderDeployments)(
          installation,
          budget,
        );
      }
      yield result;
    }
  },
  view: viewInspections,
});
