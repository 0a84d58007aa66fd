// The caller's Subscription, fit for Git, with a new block of resources.

import type { Manifest } from '../../../core/manifest.js';
import { type JsonObject, mapAt } from '../../../kube/json.js';
import type { Resources } from '../../../kube/resources/block.js';
import type { Subscription } from '../../operators/subscription.js';

/** Labels and annotations that OLM and kubectl add. */
const SET_BY_TOOLS = /^(operators\.coreos\.com\/|olm\.(generated-by|managed)$|kubectl\.kubernetes\.io\/last-applied)/;

function ownEntries({ value }: Manifest, key: 'labels' | 'annotations'): JsonObject {
  const entries = Object.entries(mapAt(value, 'metadata', key)).filter(([name]) => !SET_BY_TOOLS.test(name));
  return entries.length === 0 ? {} : { [key]: Object.fromEntries(entries) };
}

export function subscriptionWith(
  { manifest, config }: Subscription,
  namespace: string,
  resources: Resources,
): JsonObject {
  return {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'Subscription',
    metadata: {
      name: manifest.name,
      namespace,
      ...ownEntries(manifest, 'labels'),
      ...ownEntries(manifest, 'annotations'),
    },
    spec: { ...mapAt(manifest.value, 'spec'), config: { ...mapAt(config.value), resources } },
  };
}
