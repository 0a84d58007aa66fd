// The smallest patch that makes some values win.
import type { Budget } from '../core/budget.js';
import type { Input } from '../core/operation.js';
import { quote } from '../core/words.js';
import { childOf, equalJson, isObject, type Json, type JsonObject, valueAt } from '../kube/json.js';
import { diffJson } from '../kube/json-diff.js';
import { parsePointer, toPointer } from '../kube/pointer.js';
import { editYaml, parseSource, toYaml } from '../manifests/index.js';
import { copyOf, type Helm } from './charts/coalesce.js';
import { checkValues } from './charts/index.js';
import { conflictAt } from './conflicts.js';
import { layersOfPatch, patchManifest, patchName } from './edits.js';
import { checkService } from './findings.js';
import { asSent, comparePatches, type Layer, orderAbove, PATCH, SYSTEM_ORDER, valuesOf } from './layer.js';
import { overlay } from './overlay.js';
import { setsPath } from './path.js';
import { reportPlaintextCredentials } from './plaintext.js';
import { sspRules } from './rules.js';
import type { SetResult } from './schemas.js';
import { layersOf, type Service, type Services } from './service.js';
import { type Assignment, assign } from './set-option.js';
import { forEachChange, isBranch, listChanges, pathName } from './values.js';

export interface Wish {
  readonly assignments: readonly Assignment[];
  readonly name: string | undefined;
  readonly helm: Helm['version'];
}

type Leaf = { readonly path: string[]; readonly value: Json };

/** The wanted values that do not win for certain today. A list replaces as a whole, so it is one value. */
function missingValues(service: Service, { assignments }: Wish, { findings, budget }: Input): Leaf[] {
  const uncertain = new Set<string>();
  const today = overlay(layersOf(service), budget, (merged) => {
    if (conflictAt(merged, budget).length > 0) uncertain.add(toPointer(merged.path));
  });
  const wanted = copyOf(today, budget);
  const paths = new Map<string, string[]>();
  for (const assignment of assignments) {
    assign(wanted, assignment, budget);
    const list = assignment.path.findIndex((key) => typeof key === 'number');
    const path = assignment.path.slice(0, list === -1 ? undefined : list).map(String);
    paths.set(toPointer(path), path);
  }
  return [...paths].flatMap(([pointer, path]) => {
    const value = valueAt(wanted, path);
    // A later assignment may have replaced this one.
    if (value === undefined || isBranch(value)) return [];
    if (equalJson(value, valueAt(today, path)) && !uncertain.has(pointer)) return [];
    if (value !== null || (valueAt(valuesOf(service.config), path) ?? null) === null) return [{ path, value }];
    const message = `The service config sets ${pathName(path, budget)}, so no patch can delete it.`;
    findings.add(sspRules['ssp-cannot-delete'], { message, at: service.config?.values?.at(...path) });
    return [];
  });
}

/** An existing patch keeps its order if that wins, since a higher one lifts its other values too. */
function winningOrder(
  leaves: readonly Leaf[],
  others: readonly Layer[],
  old: Layer | undefined,
  budget: Budget,
): number {
  budget.charge(leaves.length * others.length);
  const rivals = others.filter((patch) => leaves.some(({ path }) => setsPath(valuesOf(patch), path)));
  const orders = rivals.map(({ order }) => order);
  const own = old?.order ?? null;
  return own !== null && orders.every((order) => (order ?? 0) < own) ? own : orderAbove([SYSTEM_ORDER, ...orders]);
}

/** Values that were YAML text stay text, with their comments. */
function inFormOf(old: Json | undefined, values: JsonObject, budget: Budget): Json {
  if (typeof old !== 'string') return values;
  const [at] = parseSource({ content: old }, budget).documents;
  const edited = at && editYaml(old, [{ at, patch: diffJson(at.value ?? null, values, budget) }], budget);
  return edited?.text ?? toYaml(values);
}

/** Leaves out what the cluster adds, so that the patch is fit for Git. */
function updated({ value }: Layer['manifest'], patchOrder: number, customvalues: Json): JsonObject {
  const { apiVersion = '', kind = '', metadata, spec } = value;
  const { name = '', namespace, labels, annotations: all } = isObject(metadata) ? metadata : {};
  const { 'kubectl.kubernetes.io/last-applied-configuration': _, ...annotations } = isObject(all) ? all : {};
  return {
    apiVersion,
    kind,
    metadata: {
      name,
      ...(namespace && { namespace }),
      ...(labels && { labels }),
      ...(isBranch(annotations) && { annotations }),
    },
    spec: { ...(isObject(spec) && spec), patchOrder, customvalues },
  };
}

function reportSideEffects(before: JsonObject, after: JsonObject, wanted: JsonObject, old: Layer, input: Input): void {
  forEachChange(before, after, input.budget, ({ path }) => {
    if (setsPath(wanted, path)) return;
    input.findings.add(sspRules['ssp-set-changes-more'], {
      message: `With the updated patch, the merged value of ${pathName(path, input.budget)} changes too.`,
      at: old.values?.at(...path),
    });
  });
}

/** Undefined when there can be no patch. A finding then says why. */
export function setResultOf(name: string, wish: Wish, services: Services, input: Input): SetResult | undefined {
  const { budget, findings } = input;
  const { service: shown, chart, mask } = services.open(name, true);
  // The context's credentials stay masked, so a caller cannot learn that a guess needs no patch.
  const service = { name, config: shown.config && asSent(shown.config), patches: shown.patches.map(asSent) };
  const ownName = wish.name ?? patchName(name, 'settings');
  const old = service.patches.find(({ manifest }) => manifest.name === ownName);
  const taken = input.known.latest(PATCH).find((each) => each.name === ownName);
  if (taken && (!old || old.isSystem)) {
    const owner = old ? 'the platform' : 'another service, or cannot be read';
    const message = `The patch ${quote(ownName)} cannot be updated: it belongs to ${owner}.`;
    findings.add(sspRules['ssp-name-taken'], { message, at: taken.root.at('metadata', 'name') });
    return undefined;
  }

  const leaves = missingValues(service, wish, input);
  if (leaves.length === 0 && !old) return { service: name, manifests: [], changes: [] };
  const [values, wanted] = [copyOf(valuesOf(old), budget), {}];
  for (const leaf of leaves) for (const target of [values, wanted]) assign(target, leaf, budget);
  const others = service.patches.filter((patch) => patch !== old);
  const order = winningOrder(leaves, others, old, budget);
  const model = (service.config ?? others[0])?.manifest;
  const patchWith = (customvalues: JsonObject, oldForm?: Json): JsonObject =>
    old
      ? updated(old.manifest, order, inFormOf(oldForm, customvalues, budget))
      : patchManifest(name, model, ownName, order, customvalues);

  const added = layersOfPatch(patchWith(values), input);
  for (const layer of old ? [] : added) reportPlaintextCredentials(layer, input);
  const future = { ...service, patches: [...others, ...added].sort(comparePatches) };
  const [before, after] = [overlay(layersOf(service), budget), checkService(future, services, input)];
  checkValues(future, chart, wish.helm, input);
  if (old) reportSideEffects(before, after, wanted, old, input);

  const [shownBefore, shownAfter, shownValues] = [mask(before), mask(after), mask(values)];
  const changes = listChanges(before, after, budget).map((change) => {
    const path = parsePointer(change.pointer) ?? [];
    return {
      ...change,
      ...('from' in change && { from: valueAt(shownBefore, path) }),
      ...('to' in change && { to: valueAt(shownAfter, path) }),
    };
  });
  // Comments may hold a credential too.
  const text = childOf(old?.manifest.value.spec, 'customvalues');
  const oldForm = typeof text === 'string' && shownValues !== values ? '' : text;
  return { service: name, manifests: [patchWith(shownValues, oldForm)], changes };
}
