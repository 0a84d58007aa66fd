// Reading a K10. Its `spec` holds Helm values and has no schema, so only the parts that decide resources are checked.
import { z } from 'zod';
import { commonRules } from '../core/common-rules.js';
import type { Field, Manifest } from '../core/manifest.js';
import { nearestName } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import type { Json } from '../kube/json.js';
import { manifestSchema, readFields, readManifest } from '../manifests/index.js';
import { reportRefused, reportSuspicious } from '../resources/findings.js';
import { resourcesField } from '../resources/schema.js';
import { COMPONENTS, PROMETHEUS } from './components.js';
import { reportUnknownComponents } from './names.js';
import { GLOBAL_PATH, layered, type Setting, SIDECAR_PATH, settingAt, WORKER_PATH, withoutBlanks } from './settings.js';

const STEPS_PER_K10 = 100;

const blankableBlock = z.preprocess((block) => withoutBlanks(block as Json), resourcesField).optional();
const withResources = z.object({ resources: blankableBlock }).nullish();

const specSchema = z.object({
  resources: z.object({}).nullish(),
  global: withResources,
  prometheus: z.object({ server: withResources }).nullish(),
  genericVolumeSnapshot: withResources,
  workerPodMetricSidecar: withResources,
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

/** The keys that matter here, by the map that holds them. Other keys are passed over unless they look like these. */
const WATCHED_KEYS: [path: string[], keys: string[]][] = [
  [[], Object.keys(specSchema.shape)],
  [['prometheus'], ['server']],
  [['workerPodCRDs'], ['enabled', 'defaultActionPodSpec']],
  ...[GLOBAL_PATH, WORKER_PATH, SIDECAR_PATH, PROMETHEUS.path].map((path): [string[], string[]] => [
    path.slice(0, -1),
    ['resources'],
  ]),
];

export interface K10Values {
  readonly manifest: Manifest;
  readonly spec: Field;
  readonly global: Setting | undefined;
}

function reportMisspellings(spec: Field, { findings, budget }: RequestState): void {
  for (const [path, keys] of WATCHED_KEYS) {
    for (const [key, at] of spec.at(...path).entries()) {
      const meant = keys.includes(key) ? undefined : nearestName(key, keys, budget);
      if (meant === undefined) continue;
      const message = `${['spec', ...path].join('.')} has the key ${quote(key)}, which the chart would pass over.`;
      findings.add(commonRules['unknown-field'], { message, hint: `Did you mean ${quote(meant)}?`, at });
    }
  }
}

function judgeBlocks({ spec, global }: K10Values, state: RequestState): void {
  for (const path of [GLOBAL_PATH, WORKER_PATH, SIDECAR_PATH, ...COMPONENTS.map((component) => component.path)]) {
    const setting = settingAt(spec, path);
    if (!setting?.resources) continue;
    const at = spec.at(...path);
    const { resources } = path === WORKER_PATH || path === SIDECAR_PATH ? layered(setting, global) : setting;
    reportRefused(resources ?? {}, `spec.${setting.source}`, at, state);
    reportSuspicious(setting.resources, at, state);
  }
}

/** Undefined when the K10 has wrong fields, which are reported. */
export function readK10(manifest: Manifest, state: RequestState): K10Values | undefined {
  state.budget.charge(STEPS_PER_K10);
  const spec = manifest.root.at('spec');
  const entries = COMPONENTS.filter((each) => each !== PROMETHEUS).map(({ path }) => spec.at(...path));
  const readings = [
    readManifest(manifest, k10Schema, state),
    ...entries.filter(({ value }) => value !== undefined).map((entry) => readFields(entry, resourcesField, state)),
  ];
  reportMisspellings(spec, state);
  const areDeploymentsMaps = reportUnknownComponents(spec.at('resources'), state);
  if (!areDeploymentsMaps || readings.some(({ errors }) => errors.length > 0)) return undefined;
  const values = { manifest, spec, global: settingAt(spec, GLOBAL_PATH) };
  judgeBlocks(values, state);
  return values;
}
