// What was edited in a service config, and which of it a patch can say.
import { discardFindings } from '../core/findings.js';
import type { Manifest } from '../core/manifest.js';
import type { OperationInput, RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { childOf, equalJson, isObject, type JsonObject, setKey } from '../kube/json.js';
import { readSources } from '../manifests/index.js';
import { conflictAt, reportConflict } from './conflicts.js';
import { reportManualMode } from './findings.js';
import { comparePatches, type Layer, PATCH, readLayer, valuesOf } from './layer.js';
import { overlay } from './overlay.js';
import { setsPath } from './path.js';
import { sspRules } from './rules.js';
import type { ExtractResult } from './schemas.js';
import { layersOf, type OpenService, type Service } from './service.js';
import { forEachChange, isBranch, pathName } from './values.js';

/** The smallest values that, over the shipped config, give the edited one. What was removed is reported instead. */
function editedValues(shipped: Layer, edited: Layer, { findings, budget }: RequestState): JsonObject {
  const path: string[] = [];

  function reportRemoval(key: string): void {
    findings.add(sspRules['ssp-cannot-delete'], {
      message: `${pathName([...path, key], budget)} was removed, which a patch cannot say. The shipped value comes back.`,
      at: edited.values?.at(...path, key) ?? edited.manifest.root.at('spec', 'customvalues'),
    });
  }

  function compare(before: JsonObject, after: JsonObject): JsonObject {
    const patch: JsonObject = {};
    for (const key of new Set([...Object.keys(after), ...Object.keys(before)])) {
      budget.charge(1);
      const [old, value] = [childOf(before, key), childOf(after, key)];
      if (isObject(old) && isObject(value)) {
        path.push(key);
        const inner = compare(old, value);
        path.pop();
        if (isBranch(inner)) setKey(patch, key, inner);
      } else if (value === undefined || (value === null && old !== undefined && old !== null)) {
        reportRemoval(key);
      } else if (!equalJson(old, value)) {
        setKey(patch, key, value);
      }
    }
    return patch;
  }

  return compare(valuesOf(shipped), valuesOf(edited));
}

function reportUnmovableEdits(shipped: Layer, edited: Layer, { findings, budget }: RequestState): void {
  const [before, after] = [shipped.manifest.root.at('spec'), edited.manifest.root.at('spec')];
  for (const key of new Set([...Object.keys(after.value ?? {}), ...Object.keys(before.value ?? {})])) {
    budget.charge(1);
    if (key === 'customvalues' || equalJson(before.at(key).value ?? null, after.at(key).value ?? null)) continue;
    const message = `The field ${quote(key)} differs from the shipped config too, and the patch holds only values.`;
    findings.add(sspRules['ssc-edit-not-movable'], { message, at: after.at(key) });
  }
}

export interface ExtractSettings {
  readonly patchOrder: number;
  /** Gives the name for the patch of a config. */
  claimName(config: Manifest): string;
}

/** Leaves room for a suffix within the 253 characters of a name. */
const MAX_STEM_LENGTH = 230;

export function patchName(service: string, suffix: string): string {
  return `${service.slice(0, MAX_STEM_LENGTH).replace(/\.$/, '')}-${suffix}`;
}

/** It takes its version and its namespace from `model`. */
export function patchManifest(
  service: string,
  model: Manifest | undefined,
  name: string,
  patchOrder: number,
  customvalues: JsonObject,
): JsonObject {
  const version = PATCH.versions.find((each) => each === model?.version) ?? PATCH.versions.at(-1);
  return {
    apiVersion: `${PATCH.group}/${version}`,
    kind: PATCH.kind,
    metadata: model?.namespace === undefined ? { name } : { name, namespace: model.namespace },
    spec: { shturvalServiceConfigName: service, patchOrder, customvalues },
  };
}

/** Reads the new patch as the cluster would get it. */
export function layersOfPatch(patch: JsonObject, { budget }: RequestState): Layer[] {
  const { manifests } = readSources([{ content: JSON.stringify(patch), unlocated: true }], budget);
  return manifests.map((manifest) => readLayer(manifest, { budget, findings: discardFindings }));
}

/** Compares today's merged values with those that the shipped config and the new patch would give. */
function reportEffects(today: Service, future: Service, moved: JsonObject, state: RequestState): void {
  const { findings, budget } = state;
  const existing = new Set(today.patches);
  const futureValues = overlay(layersOf(future), budget, (merged) => {
    const conflict = conflictAt(merged, budget);
    if (conflict.some(({ layer }) => !existing.has(layer))) reportConflict(merged, conflict, state);
  });
  forEachChange(overlay(layersOf(today), budget), futureValues, budget, ({ path }) => {
    // Any other change is a removed key that comes back, and has its own finding.
    if (!setsPath(moved, path)) return;
    findings.add(sspRules['ssp-extract-changes-values'], {
      message: `Another patch sets ${pathName(path, budget)} too. With the edit in a patch, its merged value changes.`,
      at: today.config?.values?.at(...path),
    });
  });
}

/** Undefined when the two configs cannot be compared. A finding then says why. */
export function extractResultOf(
  { service, before }: OpenService,
  settings: ExtractSettings,
  input: OperationInput,
): ExtractResult | undefined {
  const [edited, shipped] = [service.config, before?.config];
  if (!edited?.isReadable) return undefined;
  if (!shipped?.isReadable) {
    const message = `The option previous has no readable ShturvalServiceConfig ${quote(service.name)} to compare with.`;
    input.findings.add(sspRules['ssc-shipped-missing'], { message, at: edited.manifest.root.at('metadata', 'name') });
    return undefined;
  }
  reportUnmovableEdits(shipped, edited, input);
  const moved = editedValues(shipped, edited, input);
  if (!isBranch(moved)) return { service: service.name, manifests: [] };

  const patch = patchManifest(
    service.name,
    edited.manifest,
    settings.claimName(edited.manifest),
    settings.patchOrder,
    moved,
  );
  reportManualMode(service, input);
  if (service.patches.length > 0) {
    const patches = [...service.patches, ...layersOfPatch(patch, input)].sort(comparePatches);
    reportEffects(service, { ...service, config: shipped, patches }, moved, input);
  }
  return { service: service.name, manifests: [patch] };
}
