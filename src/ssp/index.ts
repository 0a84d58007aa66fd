// The domain, and a service's values for other domains.

import { quietly } from '../core/findings.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { CheckedManifest, Domain, Input, ValuesLayer } from '../core/operation.js';
import type { ValueChanges } from '../core/wire.js';
import type { JsonObject } from '../kube/json.js';
import { isOfKind } from '../manifests/index.js';
import { checkValues, reportUnusedCharts } from './charts/index.js';
import { chartRules } from './charts/rules.js';
import { reportCycles } from './cycles.js';
import { sspExtract } from './extract.js';
import { checkService, reportManualMode } from './findings.js';
import { reportHistory } from './history.js';
import { isSystemPatch, readLayer, SERVICE_KINDS, serviceNameOf } from './layer.js';
import { sspMerge } from './merge.js';
import { overlay } from './overlay.js';
import { sspRules } from './rules.js';
import { currentManifests, layersOf, type Service, Services, serviceOf } from './service.js';
import { sspSet } from './set.js';
import { listChanges } from './values.js';

export { SERVICE_KINDS };

function checkServices(input: Input): CheckedManifest[] {
  const services = new Services(input);
  reportUnusedCharts(services, input, true);
  reportCycles(input);
  for (const name of services.touchedNames()) {
    const { service, before, chart } = services.open(name, true);
    if (service.patches.length > 0) checkService(service, services, input);
    if (before) reportHistory(service, before, input);
    checkValues(service, chart, 4, input);
  }
  return services.sent.map((manifest) => ({ manifest }));
}

/** They end up in comments and build logs, so they are masked in every format, unless the caller says no. */
function* valueChanges(input: Input): Generator<ValueChanges> {
  const { masking, budget } = input;
  const services = new Services({ ...input, masking: { ...masking, redact: masking.redact ?? true } });
  for (const name of services.touchedNames()) {
    const { service, before } = services.open(name);
    const changes = listChanges(
      overlay(before ? layersOf(before) : [], budget),
      overlay(layersOf(service), budget),
      budget,
    );
    if (changes.length > 0) yield { service: name, changes };
  }
}

function valuesLayerOf(manifest: Manifest): ValuesLayer | undefined {
  if (!SERVICE_KINDS.some((kind) => isOfKind(manifest, kind))) return undefined;
  return { service: serviceNameOf(manifest), field: manifest.root.at('spec', 'customvalues') };
}

export const ssp = {
  kinds: SERVICE_KINDS,
  rules: { ...sspRules, ...chartRules },
  operations: [sspMerge, sspSet, sspExtract],
  check: checkServices,
  valueChanges,
  valuesLayerOf,
  // The platform's own controllers write the system patches.
  onlyWarns: (_, object, isByController) => isByController && isSystemPatch(object),
} as const satisfies Domain;

function readService(name: string, { known, budget, findings }: Input): Service {
  const manifests = currentManifests(known);
  budget.charge(manifests.length);
  const own = manifests.filter((manifest) => serviceNameOf(manifest) === name);
  return serviceOf(
    name,
    own.map((manifest) => readLayer(manifest, { budget, findings })),
  );
}

/** It reports nothing. */
export function mergedValuesOf(name: string, input: Input): JsonObject {
  return overlay(layersOf(readService(name, quietly(input))), input.budget);
}

/** The values of each layer. It reports what keeps a layer from counting: a wrong field, or the mode. */
export function checkedValuesOf(name: string, input: Input): Field[] {
  const service = readService(name, input);
  if (service.patches.length > 0) reportManualMode(service, input);
  return layersOf(service).flatMap(({ values }) => values ?? []);
}
