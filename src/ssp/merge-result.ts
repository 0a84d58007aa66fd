import type { Budget } from '../core/budget.js';
import type { Field } from '../core/manifest.js';
import type { OperationInput } from '../core/operation.js';
import { toPointer } from '../kube/pointer.js';
import type { Helm } from './charts/coalesce.js';
import { checkValues, helmValuesOf } from './charts/index.js';
import { checkService } from './findings.js';
import { reportHistory } from './history.js';
import type { Layer } from './layer.js';
import { type MergedPath, overlay, type Write } from './overlay.js';
import { noteIfNotSet, overlaps, parsePath, winningOrderAt } from './path.js';
import type { Conflict, MergeResult, Provenance } from './schemas.js';
import { isApplied, layersOf, type Services } from './service.js';
import { isBranch, listChanges } from './values.js';

export interface MergeSettings {
  readonly path: string | undefined;
  readonly without: ReadonlySet<string> | undefined;
  readonly helm: Helm['version'];
}

export function mergeResultOf(
  name: string,
  services: Services,
  { path, without, helm }: MergeSettings,
  input: OperationInput,
): MergeResult | undefined {
  const { budget } = input;
  const { service: whole, before, chart, mask } = services.open(name, true);
  // A patch that a later copy replaces is checked, but it gives no service.
  if (!services.has(name)) return undefined;
  if (before) reportHistory(whole, before, input);
  const patches = whole.patches.filter(({ manifest }) => !without?.has(manifest.name));
  const service = { ...whole, patches };
  const layers = layersOf(service);
  const baseline = before ?? (without && whole);

  const asked = path === undefined ? undefined : parsePath(path, overlay(layers, budget), budget);
  const collector = new ProvenanceCollector(asked ?? [], budget);
  const values = checkService(service, services, input, (merged, conflict) => collector.observe(merged, conflict));
  const { provenance, conflicts } = collector;
  const applied = isApplied(service);
  const result: MergeResult = {
    service: name,
    resource: service.config?.manifest.resource ?? null,
    applied,
    patched: applied && patches.length > 0,
    patches: patches.map((each) => ({ name: each.manifest.name, patchOrder: each.order, system: each.isSystem })),
    values,
    provenance,
    conflicts,
  };

  if (asked) {
    noteIfNotSet(asked, service.name, values, input);
    result.winningOrder = winningOrderAt(asked, service.patches);
  }
  if (baseline) result.changes = listChanges(overlay(layersOf(baseline), budget), values, budget);
  checkValues(service, chart, helm, input);
  const helmValues = chart && helmValuesOf(values, chart, helm, input);
  if (helmValues) result.helmValues = mask(helmValues);
  return result;
}

/** Collects a service's provenance and conflicts while it is merged, within the limit on replies. */
class ProvenanceCollector {
  readonly provenance: Provenance[] = [];
  readonly conflicts: Conflict[] = [];

  private readonly sources = new Map<Layer, Provenance['source']>();

  /** Only what overlaps `asked` is kept. */
  constructor(
    private readonly asked: readonly string[],
    private readonly budget: Budget,
  ) {}

  observe({ path, writes, value }: MergedPath, conflict: readonly Write[]): void {
    if (!overlaps(path, this.asked)) return;
    if (conflict.length > 0) {
      const entry = { pointer: toPointer(path), patches: conflict.map(({ layer }) => layer.manifest.name) };
      this.budget.reserveJson(entry);
      this.conflicts.push(entry);
    }
    const winner = writes.at(-1);
    if (!winner || value === undefined) return;
    if (writes.length === 1) this.addLeavesBelow([...path], winner.layer, winner.field);
    else if (!isBranch(value)) this.addLeaf(path, winner.layer, winner.field, writes.slice(0, -1));
  }

  private addLeavesBelow(path: string[], layer: Layer, field: Field): void {
    if (!isBranch(field.value)) {
      this.addLeaf(path, layer, field, []);
      return;
    }
    for (const key of Object.keys(field.value)) {
      path.push(key);
      if (overlaps(path, this.asked)) this.addLeavesBelow(path, layer, field.at(key));
      path.pop();
    }
  }

  private addLeaf(path: readonly string[], layer: Layer, field: Field, lower: readonly Write[]): void {
    const overrides = lower.map((write) => ({ source: this.sourceOf(write.layer), value: write.field.value ?? null }));
    const entry = { pointer: toPointer(path), source: this.sourceOf(layer), location: field.location(), overrides };
    this.budget.reserveJson(entry);
    this.provenance.push(entry);
  }

  private sourceOf(layer: Layer): Provenance['source'] {
    const source = this.sources.get(layer) ?? { kind: layer.manifest.kind, name: layer.manifest.name };
    this.sources.set(layer, source);
    return source;
  }
}
