// Reading a K10. Its `spec` holds Helm values and has no schema, so only the parts that decide resources are checked.

import { z } from 'zod';
import { commonRules } from '../core/common-rules.js';
import { unsafeFix } from '../core/fix.js';
import type { Field, Kind, Manifest } from '../core/manifest.js';
import { nearestName } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { childOf, isObject, type Json } from '../kube/json.js';
import { SECTIONS } from '../kube/resources/block.js';
import { keyFix, manifestSchema, quotingFix, readFields, readManifest, reportInvalid } from '../manifests/index.js';
import { resourcesField } from '../resources/schema.js';
import { COMPONENTS, GATEWAY } from './components.js';
import { reportUnknownComponents } from './entries.js';
import { checkResources } from './findings.js';
import { GLOBAL_PATH, OLD_SIDECAR_PATH, SIDECAR_PATH, WORKER_PATH } from './values.js';

export const K10: Kind = { group: 'apik10.kasten.io', kind: 'K10', versions: ['v1alpha1'], namespaced: true };

const STEPS_PER_K10 = 100;

/** The chart's own values file has `cpu: ""` for "not set", and people copy it. */
function withoutBlanks(block: Json | undefined): Json | undefined {
  if (!isObject(block)) return block;
  const cleaned = { ...block };
  for (const section of SECTIONS) {
    const amounts = childOf(block, section);
    if (!isObject(amounts)) continue;
    cleaned[section] = Object.fromEntries(Object.entries(amounts).filter(([, each]) => each !== ''));
  }
  return cleaned;
}

const blankableBlock = z.preprocess((block) => withoutBlanks(block as Json), resourcesField).optional();
const withResources = z.object({ resources: blankableBlock }).nullish();

const specSchema = z.object({
  resources: z.object({}).nullish(),
  global: withResources,
  gateway: withResources,
  prometheus: z
    .object({ server: withResources, configmapReload: z.object({ prometheus: withResources }).nullish() })
    .nullish(),
  genericVolumeSnapshot: withResources,
  workerPodMetricSidecar: withResources,
  kanisterPodMetricSidecar: withResources,
  workerPodCRDs: z
    .object({
      enabled: z.boolean().nullish(),
      defaultActionPodSpec: z
        .union([z.string(), z.object({ name: z.string().nullish(), namespace: z.string().nullish() })])
        .nullish(),
    })
    .nullish(),
});

const k10Schema = manifestSchema({ spec: specSchema.nullish() });

/** The chart's schema wants every amount in these blocks as text. */
const TEXT_BLOCKS = [GATEWAY.path, WORKER_PATH, SIDECAR_PATH, OLD_SIDECAR_PATH];
const OWN_BLOCKS = COMPONENTS.filter(({ reads }) => reads === 'own').map(({ path }) => path);

/** The keys that matter here, by the map that holds them. Other keys are passed over unless they look like these. */
const WATCHED_KEYS: [path: string[], keys: string[]][] = [
  [[], Object.keys(specSchema.shape)],
  [['prometheus'], ['server', 'configmapReload']],
  [['workerPodCRDs'], ['enabled', 'defaultActionPodSpec']],
  ...[GLOBAL_PATH, WORKER_PATH, SIDECAR_PATH, OLD_SIDECAR_PATH, ...OWN_BLOCKS].map((path): [string[], string[]] => [
    path.slice(0, -1),
    ['resources'],
  ]),
];

export interface K10Values {
  readonly manifest: Manifest;
  readonly spec: Field;
}

function reportMisspellings(spec: Field, { findings, budget }: RequestState): void {
  for (const [path, keys] of WATCHED_KEYS) {
    for (const [key, at] of spec.at(...path).entries()) {
      const meant = keys.includes(key) ? undefined : nearestName(key, keys, budget);
      if (meant === undefined) continue;
      const message = `${['spec', ...path].join('.')} has the key ${quote(key)}, which the chart would pass over.`;
      findings.add(commonRules['unknown-field'], {
        message,
        hint: `Did you mean ${quote(meant)}?`,
        at,
        fix: () => keyFix(at, [meant]),
      });
    }
  }
}

/** In Helm a null removes the chart's own map, and the templates that look into it then fail. */
function reportHelmRefusals(spec: Field, state: RequestState): void {
  const maps = [GLOBAL_PATH, ...TEXT_BLOCKS].flatMap((path) => [
    path.slice(0, 1),
    path,
    ...SECTIONS.map((each) => [...path, each]),
  ]);
  for (const at of [['resources'], ...maps].map((path) => spec.at(...path))) {
    if (at.value === null)
      reportInvalid(at, 'must be a map, not null, or Helm cannot render the chart', state, 'Remove the key.', () =>
        unsafeFix('Remove the key', { remove: at }),
      );
  }
  for (const section of TEXT_BLOCKS.flatMap((path) => SECTIONS.map((each) => spec.at(...path, each)))) {
    for (const [, at] of section.entries()) {
      if (typeof at.value === 'number')
        reportInvalid(at, 'must be text, not a number: put it in quotes', state, undefined, () => quotingFix(at));
    }
  }
}

/** Undefined when the K10 has wrong fields, which are reported. */
export function readK10(manifest: Manifest, state: RequestState): K10Values | undefined {
  state.budget.charge(STEPS_PER_K10);
  const spec = manifest.root.at('spec');
  const entries = COMPONENTS.filter((each) => each.reads === 'entry').map(({ path }) => spec.at(...path));
  const readings = [
    readManifest(manifest, k10Schema, state),
    ...entries
      .filter(({ value }) => value !== undefined && value !== '')
      .map((entry) => readFields(entry, blankableBlock, state)),
  ];
  reportMisspellings(spec, state);
  const areDeploymentsMaps = reportUnknownComponents(spec.at('resources'), state);
  if (!areDeploymentsMaps || readings.some(({ errors }) => errors.length > 0)) return undefined;
  reportHelmRefusals(spec, state);
  checkResources({ manifest, spec }, state);
  return { manifest, spec };
}
