// A ClusterExtension's Deployments with its `deploymentConfig` applied.

import type { Budget } from '../../core/budget.js';
import { childOf, isObject, type Json, type JsonObject, listAt, mapAt } from '../../kube/json.js';
import { RenderedDeployment } from '../install/render.js';
import type { Installation } from '../operators/installations.js';

/** OLM v1 has no OperatorConditions, so it does not add the variable that names one. */
function withoutConditionName(container: Json): JsonObject {
  const { env: _, ...rest } = mapAt(container);
  const env = listAt(container, 'env').filter((each) => childOf(each, 'name') !== 'OPERATOR_CONDITION_NAME');
  return env.length > 0 ? { ...rest, env } : rest;
}

export function extensionDeployments(
  { deployments, namespace, subscription }: Installation,
  budget: Budget,
): JsonObject[] {
  const config = subscription?.config;
  return deployments.map(({ field }) => {
    const written = mapAt(field.value);
    if (!isObject(config?.value)) return written;
    const { value } = new RenderedDeployment(
      { entry: written, csvMetadata: {}, namespace, hasCertificate: false, config },
      budget,
    );
    budget.reserveJson(value);
    const annotations = { ...mapAt(value, 'metadata', 'annotations'), ...mapAt(written, 'metadata', 'annotations') };
    const pod = mapAt(value, 'spec', 'template', 'spec');
    const containers = listAt(pod, 'containers').map(withoutConditionName);
    return {
      ...written,
      metadata: { ...mapAt(written, 'metadata'), ...(Object.keys(annotations).length > 0 && { annotations }) },
      spec: {
        ...mapAt(written, 'spec'),
        template: { ...mapAt(value, 'spec', 'template'), spec: { ...pod, containers } },
      },
    };
  });
}
