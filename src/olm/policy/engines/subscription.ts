// The caller's Subscription, fit for Git, with a new block of resources.
import type { Field } from '../../../core/manifest.js';
import { isObject, type JsonObject } from '../../../kube/json.js';
import type { Resources } from '../../../kube/resources/block.js';
import type { Subscription } from '../../operators/subscription.js';

/** Labels and annotations that OLM and kubectl add. */
const SET_BY_TOOLS = /^(operators\.coreos\.com\/|olm\.(generated-by|managed)$|kubectl\.kubernetes\.io\/last-applied)/;

function mapAt({ value }: Field): JsonObject {
  return isObject(value) ? value : {};
}

function ownEntries(metadata: Field, key: 'labels' | 'annotations'): JsonObject {
  const entries = Object.entries(mapAt(metadata.at(key))).filter(([name]) => !SET_BY_TOOLS.test(name));
  return entries.length === 0 ? {} : { [key]: Object.fromEntries(entries) };
}

export function subscriptionWith(
  { manifest, config }: Subscription,
  namespace: string,
  resources: Resources,
): JsonObject {
  const metadata = manifest.root.at('metadata');
  return {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'Subscription',
    metadata: {
      name: manifest.name,
      namespace,
      ...ownEntries(metadata, 'labels'),
      ...ownEntries(metadata, 'annotations'),
    },
    spec: { ...mapAt(manifest.root.at('spec')), config: { ...mapAt(config), resources } },
  };
}
