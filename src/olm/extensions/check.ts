// A ClusterExtension in a repository check. The API server takes any `deploymentConfig`, and its Deployments then fail.
import type { CheckedManifest, Input } from '../../core/operation.js';
import { checkConfigAlone } from '../install/deployments.js';
import { CLUSTER_EXTENSION } from '../kinds.js';
import { checkSubscriptionResources } from '../operators/findings.js';
import { readExtensionConfig } from './read.js';

export function* checkExtensions(input: Input): Generator<CheckedManifest> {
  for (const manifest of input.manifests.ofKind(CLUSTER_EXTENSION)) {
    const config = readExtensionConfig(manifest, input);
    if (config) {
      checkSubscriptionResources(config, input);
      checkConfigAlone(config, input);
    }
    yield { manifest };
  }
}
