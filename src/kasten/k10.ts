// Reading a K10. Its `spec` holds Helm values and has no schema, so only the parts that decide resources are checked.

import { z } from 'zod';
import { commonRules } from '../core/common-rules.js';
import type { Fix } from '../core/fix.js';
import type { Field, Kind, Manifest } from '../core/manifest.js';
import { didYouMean, nearestName } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import { isObject, type Json } from '../kube/json.js';
import {
  keyFix,
  manifestSchema,
  movingFix,
  readFields,
  readManifest,
  reportInvalid,
  typeNameOf,
} from '../manifests/index.js';
import { reportRefused, reportSuspicious } from '../resources/findings.js';
import { resourcesField } from '../resources/schema.js';
import {
  COMPONENTS,
  CONTAINERS_BY_DEPLOYMENT,
  GLOBAL_PATH,
  layered,
  PROMETHEUS,
  type Setting,
  SIDECAR_PATH,
  settingAt,
  WORKER_PATH,
  withoutBlanks,
} from './components.js';
import { kastenRules } from './rules.js';

export const K10: Kind = { group: 'apik10.kasten.io', kind: 'K10', versions: ['v1alpha1'], namespaced: true };

export const OPERATOR_CONTAINERS = ['manager', 'kube-rbac-proxy'];

const BLOCK_KEYS = ['requests', 'limits', 'resources'];

function hintForDeployment(name: string, { budget }: RequestState): string | undefined {
  if (BLOCK_KEYS.includes(name)) return 'Values for all containers go in spec.global.resources.';
  if (name.startsWith(PROMETHEUS.workload)) return `Prometheus reads spec.${PROMETHEUS.path.join('.')}.`;
  if (OPERATOR_CONTAINERS.includes(name) || name.includes('operator')) return kastenRules['kasten-operator-pod'].remedy;
  const [host] = [...CONTAINERS_BY_DEPLOYMENT].find(([, containers]) => containers.includes(name)) ?? [];
  if (host) return `It is a container: write spec.resources.${host}.${name}.`;
  if (CONTAINERS_BY_DEPLOYMENT.has(`${name}-svc`)) return `Did you mean "${name}-svc"?`;
  return didYouMean(name, CONTAINERS_BY_DEPLOYMENT.keys(), budget);
}

function deploymentFix(name: string, resources: Field): Fix | undefined {
  const [host] = [...CONTAINERS_BY_DEPLOYMENT].find(([, containers]) => containers.includes(name)) ?? [];
  const path = host ? [host, name] : CONTAINERS_BY_DEPLOYMENT.has(`${name}-svc`) && [`${name}-svc`];
  if (!path) return keyFix(resources.at(name), CONTAINERS_BY_DEPLOYMENT.keys());
  return movingFix(`Move it to spec.resources.${path.join('.')}`, resources.at(name), resources.at(...path));
}

function reportContainers(deployment: string, entry: Field, containers: readonly string[], state: RequestState): void {
  for (const [name, at] of entry.entries()) {
    if (containers.includes(name)) continue;
    const observation = BLOCK_KEYS.includes(name)
      ? {
          message: `spec.resources.${deployment} has ${name} where the name of a container belongs.`,
          hint: `Put requests and limits below spec.resources.${deployment}.${deployment}.`,
          fix: () =>
            movingFix(
              `Move it below the container ${deployment}`,
              at,
              name === 'resources' ? entry.at(deployment) : entry.at(deployment, name),
            ),
        }
      : {
          message: `Deployment ${deployment} is not known to have a container ${quote(name)}.`,
          hint: didYouMean(name, containers, state.budget) ?? `Its containers are ${listOf(containers)}.`,
          fix: () => keyFix(at, containers),
        };
    state.findings.add(kastenRules['kasten-unknown-component'], { ...observation, at });
  }
}

/** The chart passes over names that it does not look for. Tells whether each known deployment holds a map. */
function reportUnknownComponents(resources: Field, state: RequestState): boolean {
  let areMaps = true;
  for (const [name, entry] of resources.entries()) {
    const containers = CONTAINERS_BY_DEPLOYMENT.get(name);
    if (!containers) {
      const message = `Kasten is not known to have a deployment ${quote(name)}.`;
      state.findings.add(kastenRules['kasten-unknown-component'], {
        message,
        hint: hintForDeployment(name, state),
        at: entry,
        fix: () => deploymentFix(name, resources),
      });
    } else if (entry.value === null || isObject(entry.value)) {
      reportContainers(name, entry, containers, state);
    } else {
      reportInvalid(entry, `must be a map of containers, not ${typeNameOf(entry.value)}`, state);
      areMaps = false;
    }
  }
  return areMaps;
}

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
      findings.add(commonRules['unknown-field'], {
        message,
        hint: `Did you mean ${quote(meant)}?`,
        at,
        fix: () => keyFix(at, [meant]),
      });
    }
  }
}

function checkResources({ spec, global }: K10Values, state: RequestState): void {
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
  checkResources(values, state);
  return values;
}
