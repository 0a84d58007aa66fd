// One service's share of `/v1/ssp/extract`.
import { discardFindings } from '../core/findings.js';
import type { Manifest } from '../core/manifest.js';
import type { OperationInput, RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import type { JsonObject } from '../kube/json.js';
import { readSources } from '../manifests/index.js';
import { reportManualMode } from './assess.js';
import { forEachChange, isBranch } from './changes.js';
import { conflictAt, reportConflict } from './conflicts.js';
import type { OpenService } from './directory.js';
import { editedValues, reportUnmovableEdits } from './edits.js';
import { setsPath } from './focus.js';
import { PATCH } from './kinds.js';
import { comparePatches, type Layer, readLayer, valuesOf } from './layer.js';
import { isRedacting, Masker } from './masker.js';
import { overlay } from './overlay.js';
import { sspRules } from './rules.js';
import type { ExtractResult } from './schemas.js';
import { layersOf, type Service } from './service.js';
import { pathName } from './wording.js';

export interface ExtractSettings {
  readonly patchOrder: number;
  readonly redact: boolean | undefined;
  /** Gives the name for the patch of a config. */
  claimName(config: Manifest): string;
}

function patchManifest(config: Manifest, name: string, patchOrder: number, customvalues: JsonObject): JsonObject {
  const version = PATCH.versions.includes(config.version) ? config.version : PATCH.versions.at(-1);
  return {
    apiVersion: `${PATCH.group}/${version}`,
    kind: PATCH.kind,
    metadata: config.namespace === undefined ? { name } : { name, namespace: config.namespace },
    spec: { shturvalServiceConfigName: config.name, patchOrder, customvalues },
  };
}

/** Reads the new patch as the cluster would get it. */
function layersOfPatch(patch: JsonObject, { budget }: RequestState): Layer[] {
  const { manifests } = readSources([{ content: JSON.stringify(patch), unlocated: true }], budget);
  return manifests.map((manifest) => readLayer(manifest, { budget, findings: discardFindings }));
}

/** Compares today's merged values with those that the shipped config and the new patch would give. */
function reportEffects(today: Service, future: Service, moved: JsonObject, state: RequestState): void {
  const { findings, budget } = state;
  const existing = new Set(today.patches);
  const futureValues = overlay(layersOf(future), budget, (place) => {
    const conflict = conflictAt(place, budget);
    if (conflict.some(({ layer }) => !existing.has(layer))) reportConflict(place, conflict, state);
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

  const name = settings.claimName(edited.manifest);
  const patchOf = (values: JsonObject): JsonObject => patchManifest(edited.manifest, name, settings.patchOrder, values);
  reportManualMode(service, input);
  if (service.patches.length > 0) {
    const patches = [...service.patches, ...layersOfPatch(patchOf(moved), input)].sort(comparePatches);
    reportEffects(service, { ...service, config: shipped, patches }, moved, input);
  }

  const isMasked = isRedacting(input.redaction, settings.redact, false);
  const masker = isMasked ? Masker.over([valuesOf(shipped), valuesOf(edited)], input.budget) : undefined;
  const manifests = [patchOf(masker?.maskValues(moved) ?? moved)];
  return { service: service.name, manifests, ...(masker?.hasMasked && { redacted: true }) };
}
