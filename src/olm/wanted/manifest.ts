// The manifest OperatorResources, which says what one operator should get. People keep it in Git, so whatever is
// valid under `lotse/v1` stays valid, and keeps its meaning.
import { z } from 'zod';
import type { Field, Manifest } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import type { RequestState } from '../../core/operation.js';
import { listOf } from '../../core/words.js';
import { dnsSubdomainFault } from '../../kube/names.js';
import { SECTIONS } from '../../kube/resources/block.js';
import { resize } from '../../kube/resources/resize.js';
import { fields, manifestSchema, readManifest, reportInvalid } from '../../manifests/index.js';
import { reportSuspicious } from '../../resources/findings.js';
import { overrideOf, overrideSchema, patternSchema } from '../../resources/options.js';
import { conflictIn, type Override } from '../../resources/overrides.js';
import { ENGINES, type Engine } from '../policy/options.js';

/** kustomize leaves a manifest with this annotation out of its output. */
const LOCAL_CONFIG = { 'config.kubernetes.io/local-config': 'true' };
const STEPS_PER_OVERRIDE = 20;

const csv = patternSchema(dnsSubdomainFault).describe(
  "The CSV's name, usually without its version, or a ClusterExtension's name or package. Takes `*`.",
);
const engine = z.enum(ENGINES).describe('What keeps the resources in place. The option of the same name wins.');

export const operatorResourcesSchema = z
  .object({
    apiVersion: z.literal('lotse/v1'),
    kind: z.literal('OperatorResources'),
    metadata: z.object({
      name: z.string(),
      namespace: z.string().optional().describe('Where the operator is installed. Without it, in any namespace.'),
      annotations: z.record(z.string(), z.string()).optional(),
    }),
    spec: z.object({
      csv,
      engine: engine.optional(),
      overrides: z.array(overrideSchema).min(1).describe('What to set, and where. Later entries win.'),
    }),
  })
  .meta({
    id: 'OperatorResources',
    description:
      "The resources that one operator's containers should have. Send it with the manifests, or keep it in the " +
      'site context. It never goes to a cluster.',
  });
export type OperatorResourcesManifest = z.infer<typeof operatorResourcesSchema>;

const { container, deployment, requests, limits } = overrideSchema.shape;
const OVERRIDE_FIELDS = Object.keys(overrideSchema.shape);

/** As in any manifest, a null is an absent field. */
const storedSchema = manifestSchema({
  spec: fields({
    csv,
    engine: engine.nullish(),
    overrides: z
      .array(
        z.object({
          container,
          deployment: deployment.nullable(),
          requests: requests.nullable(),
          limits: limits.nullable(),
        }),
      )
      .min(1),
  }),
});

export interface OperatorResources {
  readonly manifest: Manifest;
  readonly csv: string;
  readonly engine: Engine | undefined;
  readonly overrides: readonly Override[];
}

/** An error and not a warning: without its `deployment`, an override would reach other containers. */
function reportUnknownKeys(entry: Field, state: RequestState): string[] {
  const unknown = entry.entries().filter(([key]) => !OVERRIDE_FIELDS.includes(key));
  state.budget.charge(STEPS_PER_OVERRIDE * (1 + unknown.length));
  return unknown.map(([key, field]) => {
    const hint = didYouMean(key, OVERRIDE_FIELDS, state.budget) ?? `Its fields are ${listOf(OVERRIDE_FIELDS)}.`;
    return reportInvalid(field, 'is not a field of an override', state, hint);
  });
}

function checkOverride(override: Override, entry: Field, state: RequestState): string[] {
  reportSuspicious(resize({}, override).resources, entry, state);
  if (override.requests.size + override.limits.size === 0) {
    return [reportInvalid(entry, 'sets nothing', state, 'Add requests or limits.')];
  }
  const conflict = conflictIn(override);
  return conflict ? [reportInvalid(entry.at('requests', conflict.name), `gives ${conflict.words}`, state)] : [];
}

/** Undefined after errors, which are reported. */
export function readOperatorResources(manifest: Manifest, state: RequestState): OperatorResources | undefined {
  const { data, errors } = readManifest(manifest, storedSchema, state);
  const entries = manifest.root.at('spec', 'overrides');
  const unknown = entries.items().flatMap((entry) => reportUnknownKeys(entry, state));
  if (!data || errors.length + unknown.length > 0) return undefined;
  const overrides = data.spec.overrides.map(overrideOf);
  const faults = overrides.flatMap((override, index) => checkOverride(override, entries.at(index), state));
  return faults.length > 0
    ? undefined
    : { manifest, csv: data.spec.csv, engine: data.spec.engine ?? undefined, overrides };
}

function writeOverride(override: Override): z.infer<typeof overrideSchema> {
  const { container, deployment } = override;
  const values = SECTIONS.filter((each) => override[each].size > 0).map((each) => [
    each,
    Object.fromEntries(override[each]),
  ]);
  return { container, ...(deployment !== undefined && { deployment }), ...Object.fromEntries(values) };
}

export function writeOperatorResources(
  { name, namespace }: { readonly name: string; readonly namespace: string | undefined },
  { csv, engine, overrides }: Omit<OperatorResources, 'manifest'>,
): OperatorResourcesManifest {
  return {
    apiVersion: 'lotse/v1',
    kind: 'OperatorResources',
    metadata: { name, ...(namespace !== undefined && { namespace }), annotations: LOCAL_CONFIG },
    spec: { csv, ...(engine && { engine }), overrides: overrides.map(writeOverride) },
  };
}
