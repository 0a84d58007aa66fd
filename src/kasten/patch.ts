// From overrides to a JSON Patch for a K10.
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import { isObject, type Json, type JsonObject, valueAt } from '../kube/json.js';
import type { PatchOperation } from '../kube/json-patch.js';
import { Draft } from '../kube/patch-draft.js';
import { toPointer } from '../kube/pointer.js';
import { changesBetween, editsFor, operationOf } from '../kube/resources/edits.js';
import { type Adjustment, resize } from '../kube/resources/resize.js';
import { ADJUSTMENT_RULES, reportRefused } from '../resources/findings.js';
import { matchesContainer, type Override, wantedFor } from '../resources/overrides.js';
import { COMPONENTS, type Component, PROMETHEUS, settingOf } from './components.js';
import type { K10Values } from './k10.js';
import { OPERATOR_CONTAINERS } from './k10.js';
import type { Change } from './result.js';
import { kastenRules } from './rules.js';

interface K10Patch {
  readonly patch: PatchOperation[];
  readonly changes: Change[];
}

function nameOf({ workload, container }: Component): string {
  return `${workload}/${container}`;
}

function targetOf({ workload, container }: Component): { name: string; deployment: string } {
  return { name: container, deployment: workload };
}

function reportUnknownContainer(
  { container, deployment }: Override,
  { manifest }: K10Values,
  { findings }: RequestState,
): void {
  const at = manifest.root.at('metadata', 'name');
  if (OPERATOR_CONTAINERS.includes(container)) {
    const message = `Container ${quote(container)} is in the operator's own pod, which no value of the K10 reaches.`;
    findings.add(kastenRules['kasten-operator-pod'], { message, at });
    return;
  }
  const place = deployment === undefined ? '' : ` in a deployment ${quote(deployment)}`;
  const names = [...new Set(COMPONENTS.map((each) => each.container))].join(', ');
  const message = `Kasten is not known to have a container ${quote(container)}${place}. The containers are: ${names}.`;
  findings.add(kastenRules['kasten-container-not-found'], { message, at });
}

function reportAdjustment(
  { section, name, from, to }: Adjustment,
  owner: string,
  at: Field,
  state: RequestState,
): void {
  const [what, why] = section === 'limits' ? ['limit', 'the new request'] : ['request', 'the new limit'];
  const message = `The ${name} ${what} of ${owner} goes from ${from} to ${to}, ${why}.`;
  state.findings.add(ADJUSTMENT_RULES[section], { message, at });
}

/** Adds a value at the first place on its path where no map is, and takes note of the maps that it makes. */
function addition(draft: Draft, path: readonly string[], block: Json): PatchOperation {
  let depth = 1;
  while (depth < path.length && isObject(valueAt(draft.root, path.slice(0, depth)))) depth += 1;
  const value = path.slice(depth).reduceRight<Json>((inner, key) => ({ [key]: inner }), block);
  draft.write('add', path.slice(0, depth), value);
  return { op: 'add', path: toPointer(path.slice(0, depth)), value };
}

function patchAll(k10: K10Values, overrides: readonly Override[], state: RequestState): K10Patch {
  const draft = new Draft(k10.manifest.value, state.budget);
  const result: K10Patch = { patch: [], changes: [] };
  const newEntries: string[] = [];
  for (const component of COMPONENTS) {
    const wanted = wantedFor(targetOf(component), overrides, state.budget);
    if (!wanted) continue;
    const before = settingOf(component, k10).resources ?? {};
    state.budget.reserveJson(before);
    const { resources, adjustments } = resize(before, wanted);
    const changes = changesBetween(before, resources);
    if (changes.length === 0) continue;

    const entry = k10.spec.at(...component.path);
    for (const adjustment of adjustments) reportAdjustment(adjustment, nameOf(component), entry, state);
    reportRefused(resources, `${nameOf(component)} after the patch`, entry, state);
    const operations = isObject(entry.value)
      ? editsFor(entry.path(), entry.value, changes).map(operationOf)
      : [addition(draft, ['spec', ...component.path], resources as JsonObject)];
    if (!isObject(entry.value) && component !== PROMETHEUS) newEntries.push(nameOf(component));
    for (const operation of operations) result.patch.push(operation);
    const { workload, container } = component;
    for (const { section, name, ...amounts } of changes) {
      result.changes.push({ workload, container, field: `${section}.${name}`, ...amounts });
    }
  }
  if (newEntries.length > 0) {
    const message = `The patch gives ${listOf(newEntries)} an entry, so the chart's defaults no longer apply there.`;
    state.findings.add(kastenRules['kasten-defaults-replaced'], { message, at: k10.spec.at('resources') });
  }
  return result;
}

/** A new entry starts from what `global.resources` gave. Nothing is patched when an override fits no container. */
export function patchFor(k10: K10Values, overrides: readonly Override[], state: RequestState): K10Patch {
  const fits = (override: Override): boolean =>
    COMPONENTS.some((each) => matchesContainer(override, targetOf(each), state.budget));
  const unmatched = overrides.filter((override) => !fits(override));
  for (const override of unmatched) reportUnknownContainer(override, k10, state);
  return unmatched.length > 0 ? { patch: [], changes: [] } : patchAll(k10, overrides, state);
}
