// The rules that compare a service with what it was.
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { countOf, quote } from '../core/words.js';
import { equalJson } from '../kube/json.js';
import { type Layer, patchIdentity, valuesOf } from './layer.js';
import { sspRules } from './rules.js';
import type { Service } from './service.js';
import { forEachChange, pathName } from './values.js';

function reportDirectEdits({ config }: Service, { config: old }: Service, { findings, budget }: RequestState): void {
  if (!config?.isReadable || !old?.isReadable) return;
  let first: string[] | undefined;
  let count = 0;
  forEachChange(valuesOf(old), valuesOf(config), budget, ({ path }) => {
    first ??= [...path];
    count += 1;
  });
  if (!first) return;
  const others = count > 1 ? ` and ${countOf(count - 1, 'more value')}` : '';
  findings.add(sspRules['ssc-edited-directly'], {
    message: `The config ${quote(config.manifest.name)} was edited directly, at ${pathName(first, budget)}${others}.`,
    at: config.values?.at(...first) ?? config.manifest.root.at('spec', 'customvalues'),
  });
}

/** Metadata that the cluster sets does not count, nor does the spelling of the values. */
function editedField(current: Layer, old: Layer): Field | undefined {
  const { root } = current.manifest;
  if (!current.isSystem) return root.at('metadata', 'labels');
  if (current.order !== old.order) return root.at('spec', 'patchOrder');
  if (current.mode !== old.mode) return root.at('spec', 'mode');
  return equalJson(valuesOf(current), valuesOf(old)) ? undefined : root.at('spec', 'customvalues');
}

function reportSystemEdits(service: Service, before: Service, { findings }: RequestState): void {
  const patches = new Map(service.patches.map((patch) => [patchIdentity(patch.manifest), patch]));
  for (const old of before.patches.filter(({ isSystem }) => isSystem)) {
    const current = patches.get(patchIdentity(old.manifest));
    const at = current ? editedField(current, old) : old.manifest.root.at('metadata', 'name');
    if (!at) continue;
    const outcome = current ? 'was changed' : `no longer applies to ${quote(service.name)}`;
    const message = `The system patch ${quote(old.manifest.name)} ${outcome}, which may break the service.`;
    findings.add(sspRules['ssp-system-patch-edited'], { message, at });
  }
}

export function reportHistory(service: Service, before: Service, state: RequestState): void {
  reportDirectEdits(service, before, state);
  reportSystemEdits(service, before, state);
}
