// OLM v1 stores no CSV. Its ClusterExtension stands for the operator, and the Deployments that it owns hold the containers.
import { z } from 'zod';
import { groupBy } from '../../core/grouping.js';
import type { Manifest } from '../../core/manifest.js';
import type { Input, RequestState } from '../../core/operation.js';
import { isObject, valueAt } from '../../kube/json.js';
import { dnsLabelFault, dnsSubdomainFault, labelValueFault } from '../../kube/names.js';
import { resourcesOf } from '../../kube/resources/block.js';
import { checkMetadata, readFields, textSchema } from '../../manifests/index.js';
import { CLUSTER_EXTENSION, DEPLOYMENT } from '../kinds.js';
import { containersOf, type Deployment, deploymentSpecSchema, stepsFor, textAt } from '../operators/csv.js';
import { type Installation, withResources } from '../operators/installations.js';
import { limitRangeFinder } from '../operators/limit-ranges.js';
import { configSchema, effectiveResources, type Subscription } from '../operators/subscription.js';

export const OWNER_NAME_LABEL = 'olm.operatorframework.io/owner-name';
const CONFIG_PATH = ['spec', 'config', 'inline', 'deploymentConfig'];

const extensionSchema = z.object({
  // The name becomes a label's value, and goes into policies and commands.
  metadata: z.object({ name: textSchema(labelValueFault) }),
  spec: z.object({
    namespace: textSchema(dnsLabelFault),
    config: z.object({ inline: z.object({ deploymentConfig: configSchema.nullish() }).nullish() }).nullish(),
  }),
});

const deploymentSchema = z.object({
  metadata: z.object({ name: textSchema(dnsSubdomainFault) }),
  spec: deploymentSpecSchema,
});

export function isExtension({ kind }: Manifest): boolean {
  return kind === CLUSTER_EXTENSION.kind;
}

/** The name of the ClusterExtension that a Deployment belongs to. */
export function extensionNameOf(deployment: Manifest): string | undefined {
  return textAt(deployment, 'metadata', 'labels', OWNER_NAME_LABEL);
}

/** `deploymentConfig` acts as a Subscription's config does, so it is read as one. Undefined after errors, which are reported. */
export function readExtensionConfig(manifest: Manifest, state: RequestState): Subscription | undefined {
  const errors = [...checkMetadata(manifest, state), ...readFields(manifest.root, extensionSchema, state).errors];
  if (errors.length > 0) return undefined;
  const config = manifest.root.at(...CONFIG_PATH);
  const { value } = config.at('resources');
  return { manifest, config, resources: isObject(value) ? resourcesOf(value) : undefined };
}

/** Undefined after errors, which are reported. */
export function readDeployment(manifest: Manifest, index: number, state: RequestState): Deployment | undefined {
  const { root, name } = manifest;
  if (readFields(root, deploymentSchema, state).errors.length > 0) return undefined;
  const containers = containersOf(root.at('spec', 'template', 'spec'), name, index);
  state.budget.charge(stepsFor(containers));
  return { name, replicas: Number(root.at('spec', 'replicas').value ?? 1), containers, field: root };
}

/** A Deployment from a cluster has been through the config and any policy already. */
function isStored({ value }: Manifest): boolean {
  return !!valueAt(value, ['metadata', 'uid']) || valueAt(value, ['status', 'observedGeneration']) !== undefined;
}

/** One with errors, in itself or in a Deployment, is reported and left out. `subscription` is the config, while it is still to be applied. */
export function readExtensions(manifests: readonly Manifest[], input: Input): Installation[] {
  if (manifests.length === 0) return [];
  const byOwner = groupBy(input.known.latest(DEPLOYMENT), (each) => [extensionNameOf(each)]);
  const limitRangesIn = limitRangeFinder(input);
  return manifests.flatMap((manifest): Installation[] => {
    const config = readExtensionConfig(manifest, input);
    if (!config) return [];
    const namespace = textAt(manifest, 'spec', 'namespace');
    const named = byOwner.get(manifest.name) ?? [];
    input.budget.charge(named.length);
    const owned = named.filter((each) => (each.namespace ?? namespace) === namespace);
    const deployments = owned.flatMap((each, index) => readDeployment(each, index, input) ?? []);
    if (deployments.length < owned.length) return [];
    const containers = deployments.flatMap((each) => each.containers);
    const subscription = owned.some(isStored) ? undefined : config;
    const place = { namespace, limitRanges: limitRangesIn(namespace) };
    return [
      {
        manifest,
        operator: manifest.name,
        deployments,
        containers,
        subscription,
        copied: false,
        unready: [],
        ...place,
      },
    ];
  });
}

/** The Deployments as they reach admission. So a policy beats the config, while a Subscription beats a policy. */
export function withConfigApplied(extension: Installation): Installation {
  const resources = extension.subscription?.resources;
  return { ...withResources(extension, (each) => effectiveResources(each, resources)), subscription: undefined };
}
