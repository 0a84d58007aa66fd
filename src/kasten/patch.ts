// From overrides to a JSON Patch for a K10.

import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../kube/json.js';
import type { PatchOperation } from '../kube/json-patch.js';
import { Draft } from '../kube/patch-draft.js';
import { toPointer } from '../kube/pointer.js';
import { amountOf, type Resources } from '../kube/resources/block.js';
import { type AmountChange, changesBetween, editsFor, operationOf } from '../kube/resources/edits.js';
import { type Adjustment, resize } from '../kube/resources/resize.js';
import { ADJUSTMENT_RULES, reportRefused } from '../resources/findings.js';
import { matchesContainer, type Override, wantedFor } from '../resources/overrides.js';
import { CHART_VERSION, type Component, GATEWAY, nameOf } from './components.js';
import { OPERATOR_CONTAINERS, whatItReads } from './entries.js';
import type { K10Values } from './k10.js';
import type { Change } from './result.js';
import { kastenRules } from './rules.js';
import {
  blockOf,
  componentsOf,
  effectiveValues,
  fieldOf,
  GLOBAL_PATH,
  hasEntry,
  isStandard,
  valuesAt,
} from './values.js';

interface K10Patch {
  readonly patch: PatchOperation[];
  readonly changes: Change[];
}

function targetOf({ workload, container }: Component): { name: string; deployment: string } {
  return { name: container, deployment: workload };
}

function isSettable({ reads }: Component): boolean {
  return reads === 'entry' || reads === 'own';
}

/** `matched` are the containers that the override names, none of which has values of its own. */
function reportUnknownContainer(
  { container, deployment }: Override,
  matched: readonly Component[],
  { manifest, spec }: K10Values,
  { findings }: RequestState,
): void {
  const at = manifest.root.at('metadata', 'name');
  if (OPERATOR_CONTAINERS.includes(container)) {
    const message = `Container ${quote(container)} is in the operator's own pod, which no value of the K10 reaches.`;
    findings.add(kastenRules['kasten-operator-pod'], { message, at });
    return;
  }
  const place = deployment === undefined ? '' : ` in a deployment ${quote(deployment)}`;
  const names = [
    ...new Set(
      componentsOf(spec.value)
        .filter(isSettable)
        .map((each) => each.container),
    ),
  ].join(', ');
  const unknown = `This Kasten is not known to have a container ${quote(container)}${place}. The containers are: ${names}.`;
  findings.add(kastenRules['kasten-container-not-found'], {
    message: matched.map(whatItReads).join(' ') || unknown,
    at,
  });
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

/** An entry counts as a whole, so a new one starts from all that the container has now. */
function patchEntry({ path }: Component, wanted: Resources, { spec }: K10Values, draft: Draft): PatchOperation[] {
  const entry = spec.at(...path);
  if (!isObject(entry.value)) return [addition(draft, ['spec', ...path], wanted as JsonObject)];
  const changes = changesBetween(blockOf(valuesAt(spec.value, path)) ?? {}, wanted);
  return editsFor(entry.path(), entry.value, changes).map(operationOf);
}

/** An own block is merged with the defaults, so it needs only what changes. Null takes a default away. */
function patchOwnBlock(
  component: Component,
  wanted: Resources,
  { manifest }: K10Values,
  draft: Draft,
): PatchOperation[] {
  const operations: PatchOperation[] = [];
  const pending = (): AmountChange[] =>
    changesBetween(blockOf(effectiveValues(component, childOf(draft.root, 'spec'), manifest)) ?? {}, wanted);
  const apply = ({ section, name, to }: AmountChange): void => {
    const path = ['spec', ...component.path, section, name];
    if (to !== undefined || amountOf(component.defaults, section, name) !== undefined) {
      operations.push(addition(draft, path, to ?? null));
    } else {
      operations.push({ op: 'remove', path: toPointer(path) });
      draft.remove(path);
    }
  };
  pending().forEach(apply);
  // A map that takes the place of a null brings back the defaults that the null had removed.
  pending().forEach(apply);
  return operations;
}

/** Why the chart would not render that change, if it would not. */
function obstacleTo(change: AmountChange, component: Component, { spec }: K10Values): string | undefined {
  if (!isSettable(component)) return whatItReads(component);
  if (component.reads === 'entry') return undefined;
  if (component === GATEWAY && !isStandard(change)) return 'Its template knows only cpu, memory and ephemeral-storage.';
  if (change.to !== undefined) return undefined;
  if (component === GATEWAY && fieldOf(change) === 'limits.cpu') return 'Its template always sets a CPU limit.';
  const isGlobal = valuesAt(spec.value, GLOBAL_PATH).some((each) => fieldOf(each) === fieldOf(change));
  return isGlobal ? 'spec.global.resources would fill it in again.' : undefined;
}

function patchAll(k10: K10Values, overrides: readonly Override[], state: RequestState): K10Patch {
  const { manifest, spec } = k10;
  const draft = new Draft(manifest.value, state.budget);
  const result: K10Patch = { patch: [], changes: [] };
  const newEntries: string[] = [];
  for (const component of componentsOf(spec.value)) {
    const wanted = wantedFor(targetOf(component), overrides, state.budget);
    if (!wanted) continue;
    const before = blockOf(effectiveValues(component, spec.value, manifest)) ?? {};
    state.budget.reserveJson(before);
    const { resources, adjustments } = resize(before, wanted);
    const changes = changesBetween(before, resources);
    if (changes.length === 0) continue;

    const [name, at] = [nameOf(component), spec.at(...component.path)];
    const [obstacle] = changes.flatMap((change) => obstacleTo(change, component, k10) ?? []);
    if (obstacle) {
      state.findings.add(kastenRules['kasten-container-left-out'], {
        message: `The patch leaves ${name} as it is. ${obstacle}`,
        at,
      });
      continue;
    }
    for (const adjustment of adjustments) reportAdjustment(adjustment, name, at, state);
    reportRefused(resources, `${name} after the patch`, at, state);
    if (component.reads === 'entry' && !hasEntry(component, spec.value)) newEntries.push(name);
    result.patch.push(...(component.reads === 'entry' ? patchEntry : patchOwnBlock)(component, resources, k10, draft));
    const { workload, container } = component;
    for (const { section, name, ...amounts } of changes) {
      result.changes.push({ workload, container, field: fieldOf({ section, name }), ...amounts });
    }
  }
  if (newEntries.length > 0) {
    const message = `The patch gives ${listOf(newEntries)} an entry, and copies the other values of chart ${CHART_VERSION} into it.`;
    state.findings.add(kastenRules['kasten-defaults-replaced'], { message, at: spec.at('resources') });
  }
  return result;
}

/** Nothing is patched when an override fits no container that has values of its own. */
export function patchFor(k10: K10Values, overrides: readonly Override[], state: RequestState): K10Patch {
  const components = componentsOf(k10.spec.value);
  let allFit = true;
  for (const override of overrides) {
    const matched = components.filter((each) => matchesContainer(override, targetOf(each), state.budget));
    if (matched.some(isSettable)) continue;
    reportUnknownContainer(override, matched, k10, state);
    allFit = false;
  }
  return allFit ? patchAll(k10, overrides, state) : { patch: [], changes: [] };
}
