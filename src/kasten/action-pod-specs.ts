// ActionPodSpecs, which set the resources of worker pods, and the bindings that give one to a namespace.

import { z } from 'zod';
import { quietly } from '../core/findings.js';
import { unsafeFix } from '../core/fix.js';
import { groupBy } from '../core/grouping.js';
import type { Field, Kind, Manifest } from '../core/manifest.js';
import type { Input, RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { type Resources, resourcesOf } from '../kube/resources/block.js';
import { manifestSchema, readManifest } from '../manifests/index.js';
import { reportRefused, reportSuspicious } from '../resources/findings.js';
import { resourcesField } from '../resources/schema.js';
import { kastenRules } from './rules.js';

const CONFIG = { group: 'config.kio.kasten.io', versions: ['v1alpha1'], namespaced: true };
export const ACTION_POD_SPEC: Kind = { ...CONFIG, kind: 'ActionPodSpec' };
export const BINDING: Kind = { ...CONFIG, kind: 'ActionPodSpecBinding' };

const optionSchema = z.object({ podType: z.string().min(1), resources: resourcesField });
const podSpecSchema = manifestSchema({ spec: z.object({ options: z.array(optionSchema).nullish() }) });

const referenceSchema = z.object({ name: z.string().min(1), namespace: z.string().nullish() });
const bindingSchema = manifestSchema({ spec: z.object({ actionPodSpecRef: referenceSchema }) });

export interface ActionPodSpec {
  readonly manifest: Manifest;
  /** By pod type. Undefined when the manifest has errors. */
  readonly options: ReadonlyMap<string, Resources> | undefined;
}

export interface Reference {
  readonly name: string;
  readonly namespace: string | undefined;
  readonly at: Field | undefined;
}

export interface WorkerSettings {
  readonly specsByName: ReadonlyMap<string, readonly ActionPodSpec[]>;
  /** A binding with errors has no reference. */
  readonly bindings: readonly { manifest: Manifest; reference: Reference | undefined }[];
}

function readActionPodSpec(manifest: Manifest, state: RequestState): ActionPodSpec {
  if (!readManifest(manifest, podSpecSchema, state).data) return { manifest, options: undefined };
  const options = new Map<string, Resources>();
  for (const option of manifest.root.at('spec', 'options').items()) {
    const [podType, at] = [String(option.at('podType').value), option.at('resources')];
    const resources = resourcesOf(at.value);
    reportRefused(resources, `pod type ${quote(podType)}`, at, state);
    reportSuspicious(resources, at, state);
    if (at.value) options.set(podType, resources);
  }
  return { manifest, options };
}

function readBinding(manifest: Manifest, state: RequestState): Reference | undefined {
  const written = readManifest(manifest, bindingSchema, state).data?.spec.actionPodSpecRef;
  const at = manifest.root.at('spec', 'actionPodSpecRef');
  return written && { name: written.name, namespace: written.namespace || manifest.namespace, at };
}

/** Reports what is wrong in the request's own. */
export function checkWorkerManifests(input: Input): void {
  for (const manifest of input.manifests.ofKind(ACTION_POD_SPEC)) readActionPodSpec(manifest, input);
  for (const manifest of input.manifests.ofKind(BINDING)) readBinding(manifest, input);
}

export function readWorkerSettings(input: Input): WorkerSettings {
  const { known } = input;
  const state = quietly(input);
  const specs = known.latest(ACTION_POD_SPEC).map((manifest) => readActionPodSpec(manifest, state));
  const specsByName = groupBy(specs, ({ manifest }) => [manifest.name]);
  const bindings = known.latest(BINDING).map((manifest) => ({ manifest, reference: readBinding(manifest, state) }));
  return { specsByName, bindings };
}

export function areSpecsEnabled(k10: Manifest): boolean {
  return k10.root.at('spec', 'workerPodCRDs', 'enabled').value === true;
}

/** Newer charts take a name, and older ones a name and a namespace. */
export function defaultReference({ root, namespace }: Manifest): Reference | undefined {
  const at = root.at('spec', 'workerPodCRDs', 'defaultActionPodSpec');
  const name = typeof at.value === 'string' ? at.value : at.at('name').value;
  const written = at.at('namespace').value;
  if (typeof name !== 'string' || name === '') return undefined;
  return { name, namespace: written ? String(written) : namespace, at };
}

/** `unused` names what is without effect. */
export function reportDisabled(k10: Manifest, unused: string, at: Field, { findings }: RequestState): void {
  const message = `${unused} has no effect, since K10 ${quote(k10.name)} does not set workerPodCRDs.enabled.`;
  const enabled = k10.root.at('spec', 'workerPodCRDs', 'enabled');
  findings.add(kastenRules['kasten-worker-crds-disabled'], {
    message,
    at,
    fix: () => unsafeFix('Enable workerPodCRDs', { set: enabled, to: true }),
  });
}

/** Warns once for a K10 that has ActionPodSpecs switched off while some exist, and tells whether it did. */
export function reportUnusedSpecs(k10: Manifest, input: Input): boolean {
  if (areSpecsEnabled(k10)) return false;
  const candidates = k10.fromContext ? input.manifests : input.known;
  const unused = candidates.ofKind(ACTION_POD_SPEC)[0] ?? candidates.ofKind(BINDING)[0];
  const setting = k10.root.at('spec', 'workerPodCRDs', 'enabled');
  if (unused) {
    const at = k10.fromContext ? unused.root.at('kind') : setting;
    reportDisabled(k10, `${unused.kind} ${quote(unused.name)}`, at, input);
    return true;
  }
  if (k10.fromContext || !defaultReference(k10)) return false;
  reportDisabled(k10, 'defaultActionPodSpec', setting, input);
  return true;
}
