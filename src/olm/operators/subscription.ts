import { z } from 'zod';
import type { Field, Manifest } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { isObject } from '../../kube/json.js';
import { type Resources, resourcesOf } from '../../kube/resources/block.js';
import { fields, manifestSchema, readManifest } from '../../manifests/index.js';
import { resourcesField } from '../../resources/schema.js';
import type { Container } from './csv.js';

export interface Subscription {
  readonly manifest: Manifest;
  /** `spec.config`, which may be missing. */
  readonly config: Field;
  /** What replaces each container's block. Undefined when the Subscription leaves resources alone. */
  readonly resources: Resources | undefined;
}

const text = z.string().nullish();
const anyMap = z.object({}).nullish();
const textMap = z.record(z.string(), z.string().nullable()).nullish();

const tolerationSchema = fields({
  key: text,
  operator: text,
  value: text,
  effect: text,
  tolerationSeconds: z.int().nullish(),
});

export const configSchema = fields({
  resources: resourcesField,
  env: z.array(fields({ name: z.string(), value: text, valueFrom: anyMap })).nullish(),
  envFrom: z.array(fields({ prefix: text, configMapRef: anyMap, secretRef: anyMap })).nullish(),
  volumes: z.array(z.object({ name: z.string() })).nullish(),
  volumeMounts: z.array(z.object({ name: z.string(), mountPath: z.string() })).nullish(),
  tolerations: z.array(tolerationSchema).nullish(),
  nodeSelector: textMap,
  affinity: fields({ nodeAffinity: anyMap, podAffinity: anyMap, podAntiAffinity: anyMap }).nullish(),
  annotations: textMap,
  selector: anyMap,
});

const subscriptionSchema = manifestSchema({
  spec: fields({
    name: text,
    channel: text,
    source: text,
    sourceNamespace: text,
    startingCSV: text,
    installPlanApproval: text,
    config: configSchema.nullish(),
  }),
});

/** Undefined when the Subscription has errors, which are reported. */
export function readSubscription(manifest: Manifest, state: RequestState): Subscription | undefined {
  if (readManifest(manifest, subscriptionSchema, state).errors.length > 0) return undefined;
  const config = manifest.root.at('spec', 'config');
  const { value } = config.at('resources');
  return { manifest, config, resources: isObject(value) ? resourcesOf(value) : undefined };
}

/** A container's block in the Deployment. OLM never touches init containers. */
export function effectiveResources(container: Container, override: Resources | undefined): Resources {
  return container.init || !override ? container.declared : override;
}
