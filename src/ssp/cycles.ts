// Service configs that wait for each other.
import type { Budget } from '../core/budget.js';
import type { Manifest } from '../core/manifest.js';
import type { Input } from '../core/operation.js';
import { clip, quote } from '../core/words.js';
import { CONFIG } from './layer.js';
import { sspRules } from './rules.js';

function dependenciesOf(config: Manifest | undefined): string[] {
  const { value } = config?.root.at('spec', 'dependency') ?? {};
  return Array.isArray(value) ? value.filter((name) => typeof name === 'string') : [];
}

/** The shortest way from a config back to itself: what it waits for first, and itself last. */
function cycleThrough(start: string, configs: ReadonlyMap<string, Manifest>, budget: Budget): string[] | undefined {
  const reachedFrom = new Map<string, string>();
  const queue = [start];
  for (const name of queue) {
    for (const next of dependenciesOf(configs.get(name))) {
      budget.charge(1);
      if (reachedFrom.has(next)) continue;
      reachedFrom.set(next, name);
      queue.push(next);
    }
    if (!reachedFrom.has(start)) continue;
    const way = [start];
    for (let each = name; each !== start; each = reachedFrom.get(each) ?? start) way.push(each);
    return way.reverse();
  }
  return undefined;
}

/** Each cycle is told once, at the first of the request's configs in it. */
export function reportCycles({ manifests, known, findings, budget }: Input): void {
  const sent = manifests.latest(CONFIG).filter((config) => dependenciesOf(config).length > 0);
  const configs = new Map(sent.length > 0 ? known.latest(CONFIG).map((config) => [config.name, config]) : []);
  const told = new Set<string>();
  for (const config of sent) {
    const cycle = told.has(config.name) ? undefined : cycleThrough(config.name, configs, budget);
    if (!cycle) continue;
    for (const name of cycle) told.add(name);
    const way = clip(cycle.map(quote).join(', which waits for '), 1000);
    const at = config.root
      .at('spec', 'dependency')
      .items()
      .find(({ value }) => value === cycle[0]);
    findings.add(sspRules['ssc-dependency-cycle'], {
      message: `The service ${quote(config.name)} waits for ${way}.`,
      at,
    });
  }
}
