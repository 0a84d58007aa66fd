// A merge request's effect on the merged values of services.
import type { Budget } from '../core/budget.js';
import { discardFindings } from '../core/findings.js';
import { groupBy } from '../core/grouping.js';
import type { Block } from '../core/view.js';
import type { ValueChange, ValueChanges } from '../core/wire.js';
import { clip } from '../core/words.js';
import { equalJson, type Json } from '../kube/json.js';
import { parsePointer } from '../kube/pointer.js';
import { dottedPath, toYaml } from '../manifests/index.js';
import { DOMAINS } from './domains.js';
import { inputFor, type Loaded } from './load/index.js';

/** A comment on a merge request has a limit on its size. */
const MAX_DIFF_LINES = 400;
const MAX_LINE_LENGTH = 200;

/** A service that changes alike in every cluster is listed once. */
export function valueChangesOf(loaded: Loaded, budget: Budget): ValueChanges[] {
  const named = new Set([...loaded.repository.scopes.keys(), ...(loaded.previous?.scopes.keys() ?? [])]);
  const scopes = named.size > 0 ? [...named] : [undefined];
  const all = scopes.flatMap((scope) => {
    const input = inputFor(loaded, scope, { budget, findings: discardFindings });
    const found = DOMAINS.flatMap((domain) => [...(domain.valueChanges?.(input) ?? [])]);
    return found.map(({ service, changes }) => ({ service, ...(scope !== undefined && { scope }), changes }));
  });
  return [...groupBy(all, ({ service }) => [service])].flatMap(([service, entries]) => {
    const [{ changes }] = entries;
    const isEverywhere = scopes.length > 1 && entries.length === scopes.length;
    const isAlike = isEverywhere && entries.every((each) => equalJson(each.changes as Json, changes as Json));
    return isAlike ? [{ service, changes }] : entries;
  });
}

function linesOf(value: unknown): string[] {
  if (value === undefined) return [];
  return toYaml({ _: value }).slice('_:'.length, -1).split('\n', MAX_DIFF_LINES);
}

/** Of a list or a long text, only the lines from the first to the last difference. */
function diffLines({ pointer, from, to }: ValueChange): string[] {
  const path = dottedPath(parsePointer(pointer) ?? []);
  const [before = [], after = []] = [from, to].map((value) =>
    linesOf(value).map((line, index) => (index === 0 ? `${path}:${line}` : line)),
  );
  let [start, end] = [0, 0];
  const shortest = Math.min(before.length, after.length);
  while (start < shortest && before[start] === after[start]) start += 1;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  // A credential that changed looks the same on both sides.
  if (start === before.length && start === after.length) start = 0;
  const signed = (sign: string, lines: string[]): string[] =>
    lines.slice(start, lines.length - end).map((line) => `${sign} ${line}`);
  return [...(start > 0 ? [`  ${before[0]}`] : []), ...signed('-', before), ...signed('+', after)];
}

export function viewValueChanges(entries: readonly ValueChanges[]): Block[] {
  const blocks: Block[] = [];
  let linesLeft = MAX_DIFF_LINES;
  for (const { service, scope, changes } of entries) {
    const lines: string[] = [];
    for (const change of changes) {
      if (lines.length <= linesLeft) lines.push(...diffLines(change));
    }
    const shown = lines.slice(0, linesLeft).map((line) => clip(line, MAX_LINE_LENGTH));
    const subject = scope === undefined ? service : `${service} (${scope})`;
    if (shown.length > 0) {
      blocks.push({ type: 'heading', title: 'Changed values of', subject });
      blocks.push({ type: 'code', language: 'diff', text: shown.join('\n') });
    }
    linesLeft -= lines.length;
    if (linesLeft < 0)
      return [...blocks, { type: 'sentence', text: 'More values change. The JSON report has them all.' }];
  }
  return blocks;
}
