// The resources of the pods that Kasten starts for a backup or a restore.
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { qualifiedName } from '../core/view.js';
import { quote } from '../core/words.js';
import { areSpecsEnabled, defaultReference, type Reference, type WorkerSettings } from './action-pod-specs.js';
import type { K10Values } from './k10.js';
import type { WorkerPods } from './result.js';
import { kastenRules } from './rules.js';
import { blockOf, CHART_DEFAULT, fieldOf, sidecarValues, type Value, valuesOf, workerValues } from './values.js';

const ANY_POD_TYPE = '*';

/** The worker pod that is asked about. */
interface WorkerPod {
  readonly podType?: string;
  readonly namespace?: string;
  /** "name" or "namespace/name". */
  readonly actionPodSpec?: string;
}

interface Lookup extends WorkerPod {
  readonly settings: WorkerSettings;
  readonly k10: K10Values;
  readonly state: RequestState;
}

type LayeredSetting = WorkerPods['metricSidecar'];

/** The values come highest first. */
function layered(values: readonly Value[]): LayeredSetting {
  const sources = Object.fromEntries(values.map((value) => [fieldOf(value), value.source]));
  return { resources: blockOf(values), source: values[0]?.source ?? CHART_DEFAULT, sources };
}

function unknown(message: string, at: Field | undefined, { k10, state }: Lookup): LayeredSetting {
  state.findings.add(kastenRules['kasten-worker-pods-unknown'], { message, at: at ?? k10.spec.at('workerPodCRDs') });
  return { resources: null, source: 'unknown', sources: {} };
}

/** Undefined when the ActionPodSpec has nothing for this pod type, so that the next level decides. */
function fromSpec(reference: Reference | undefined, lookup: Lookup): LayeredSetting | undefined {
  if (!reference) return undefined;
  const { settings, podType = ANY_POD_TYPE, state } = lookup;
  const named = settings.specsByName.get(reference.name) ?? [];
  state.budget.charge(named.length);
  const [spec, second] = named.filter(({ manifest: { namespace } }) => {
    return !namespace || !reference.namespace || namespace === reference.namespace;
  });
  const subject = `ActionPodSpec ${quote(qualifiedName(reference))}`;
  if (!spec) return unknown(`${subject} is not in the input.`, reference.at, lookup);
  if (second) return unknown(`${subject} exists in several namespaces.`, reference.at, lookup);
  if (!spec.options) return unknown(`${subject} has errors.`, reference.at, lookup);
  const resources = spec.options.get(podType) ?? spec.options.get(ANY_POD_TYPE);
  const source = `ActionPodSpec/${qualifiedName(spec.manifest)}`;
  return resources && { ...layered(valuesOf(resources, source)), resources, source };
}

function fromPolicy(lookup: Lookup): LayeredSetting | undefined {
  const [name, namespace] = lookup.actionPodSpec?.split('/').reverse() ?? [];
  return name === undefined ? undefined : fromSpec({ name, namespace, at: undefined }, lookup);
}

function fromBinding(lookup: Lookup): LayeredSetting | undefined {
  const { settings, namespace, state } = lookup;
  if (namespace === undefined) return undefined;
  state.budget.charge(settings.bindings.length);
  const [binding, second] = settings.bindings.filter(({ manifest }) => manifest.namespace === namespace);
  if (!binding) return undefined;
  if (binding.reference && !second) return fromSpec(binding.reference, lookup);
  const message = `Namespace ${namespace} has ${second ? 'several ActionPodSpecBindings' : 'a binding with errors'}.`;
  return unknown(message, (second ?? binding).manifest.root.at('metadata', 'name'), lookup);
}

export function workerPodsOf(
  k10: K10Values,
  asked: WorkerPod,
  settings: WorkerSettings,
  state: RequestState,
): WorkerPods {
  const { manifest, spec } = k10;
  const lookup = { ...asked, settings, k10, state };
  const fromSpecs = areSpecsEnabled(manifest)
    ? (fromPolicy(lookup) ?? fromBinding(lookup) ?? fromSpec(defaultReference(manifest), lookup))
    : undefined;
  return {
    podType: asked.podType ?? ANY_POD_TYPE,
    ...(fromSpecs ?? layered(workerValues(spec.value))),
    metricSidecar: layered(sidecarValues(spec.value)),
  };
}
