import { z } from 'zod';
import { jsonObjectSchema, resourceSchema } from '../core/wire.js';
import { dnsLabelFault } from '../kube/names.js';
import { textSchema } from '../manifests/index.js';
import { SIDES } from './platform-names.js';

export const sideSchema = z.enum(SIDES);

export const clusterNameOption = textSchema(dnsLabelFault)
  .optional()
  .describe('The name of the new cluster, for `{{ .ClusterName }}`. Without it, `cluster-name` stands in.');

const secretStatusSchema = z
  .object({
    secretRef: z.object({ name: z.string(), namespace: z.string() }),
    status: z.enum(['valid', 'incorrect']),
    message: z.string().optional().describe('Why it is incorrect, nested as the platform nests its errors.'),
  })
  .meta({ id: 'ProfileSecretStatus', description: 'What the platform says of one Secret.' });
export type SecretStatus = z.infer<typeof secretStatusSchema>;

const entryStatusSchema = z
  .object({
    deployPhase: z.string(),
    clientManifestsStatus: z.array(secretStatusSchema).optional().describe('By name. Absent without a selector.'),
    platformManifestsStatus: z.array(secretStatusSchema).optional().describe('By name. Absent without a selector.'),
  })
  .meta({ id: 'ProfileManifestsStatus', description: 'The Secrets of one entry of `customManifests`.' });
export type EntryStatus = z.infer<typeof entryStatusSchema>;

const objectSchema = z
  .object({
    side: sideSchema.describe('client: the new cluster. platform: the management cluster.'),
    deployPhase: z.string(),
    secret: z.string().describe('The name of the Secret that holds it.'),
    key: z.string().describe('The key in that Secret.'),
    apiVersion: z.string(),
    kind: z.string(),
    name: z.string(),
    namespace: z.string().optional().describe("As written on the client side; the cluster's on the platform side."),
    manifest: jsonObjectSchema
      .optional()
      .describe('With `include=manifests`, unless the Secret comes from the site context.'),
  })
  .meta({ id: 'ProfileObject', description: 'An object that the profile creates.' });
export type ProfileObject = z.infer<typeof objectSchema>;

const roleSchema = z
  .object({
    apiVersion: z.string(),
    kind: z.string(),
    metadata: z.object({ name: z.string(), labels: z.record(z.string(), z.string()) }),
    rules: z.array(
      z.object({ apiGroups: z.array(z.string()), resources: z.array(z.string()), verbs: z.array(z.string()) }),
    ),
  })
  .meta({ id: 'ProfileRole', description: "A ClusterRole that is aggregated into the cluster manager's role." });
export type ProfileRole = z.infer<typeof roleSchema>;

export const checkResultSchema = z
  .object({
    resource: resourceSchema,
    ready: z.boolean().describe('False when a Secret is incorrect or the spec has errors.'),
    status: z
      .object({ extraManifestsStatus: z.object({ manifestsStatus: z.array(entryStatusSchema) }) })
      .describe("The profile's status, in the platform's shape."),
    effectiveSpec: jsonObjectSchema.describe("The spec over the default profile's, without ignored overrides."),
    objects: z.array(objectSchema).describe('By entry, side, Secret name and key.'),
    missingRole: z.union([roleSchema, z.null()]).describe('The smallest role that ends all denials, if there are any.'),
    redacted: z.boolean().optional().describe('True when a credential of the site context was masked.'),
  })
  .meta({ id: 'ProfileCheckResult', description: 'What the platform makes of one ClusterProfile.' });
export type CheckResult = z.infer<typeof checkResultSchema>;

export const buildResultSchema = z
  .object({
    manifests: z.array(jsonObjectSchema).describe('A Secret for each side that has manifests, then the profile.'),
    ready: z.boolean().describe('Whether the profile would be ready.'),
    missingRole: checkResultSchema.shape.missingRole,
  })
  .meta({ id: 'ProfileBuildResult', description: 'A ClusterProfile with its Secrets.' });
export type BuildResult = z.infer<typeof buildResultSchema>;
