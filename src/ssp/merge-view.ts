import { type Block, table } from '../core/view.js';
import { clip, countOf } from '../core/words.js';
import { type Json, type JsonObject, valueAt } from '../kube/json.js';
import { parsePointer } from '../kube/pointer.js';
import { toYaml } from '../manifests/index.js';
import { PATCH } from './layer.js';
import type { MergeResult, Provenance } from './schemas.js';

/** Each line gets a margin, so a view of many short lines could outgrow the values by far. */
const MAX_BLAME_LINES = 40_000;
const MAX_CELL_LENGTH = 200;

export const MASKED_NOTICE: Block = { type: 'sentence', text: 'Credentials are masked.' };

function cellOf(value: unknown): string {
  return value === undefined ? '(not set)' : clip(JSON.stringify(value), MAX_CELL_LENGTH);
}

function statusOf({ applied, patches, conflicts }: MergeResult): string {
  if (patches.length === 0) return 'Not patched: there is no patch.';
  const count = countOf(patches.length, 'patch', 'patches');
  if (!applied) return `Not patched: the mode is not auto. With its ${count}, the values would be these.`;
  return `Patched by ${count}${conflicts.length > 0 ? `, with ${countOf(conflicts.length, 'conflict')}` : ''}.`;
}

function orderCell({ patchOrder, system }: MergeResult['patches'][number]): string {
  return `${patchOrder ?? 'none'}${system ? ' (system)' : ''}`;
}

/** Who says what at the path that was asked for, the winner first. */
function overrideTable(result: MergeResult): Block[] {
  if (result.provenance.length === 0) return [{ type: 'sentence', text: 'No layer sets a value at this path.' }];
  const orders = new Map(result.patches.map((patch) => [patch.name, orderCell(patch)]));
  const row = (pointer: string, { kind, name }: Provenance['source'], value: unknown, outcome: string): string[] => {
    const order = kind === PATCH.kind ? (orders.get(name) ?? '') : 'config';
    return [pointer, name, order, outcome, cellOf(value)];
  };
  const rows = result.provenance
    .filter(({ overrides }) => overrides.length > 0)
    .flatMap((leaf) => [
      row(leaf.pointer, leaf.source, valueOfLeaf(result, leaf), 'wins'),
      ...leaf.overrides.toReversed().map(({ source, value }) => row('', source, value, 'loses')),
    ]);
  return [
    ...table(['Path', 'Layer', 'Order', 'Result', 'Value'], rows),
    { type: 'sentence', text: `A patchOrder of ${result.winningOrder} or more beats every patch here that sets it.` },
  ];
}

export function changeBlocks(changes: MergeResult['changes']): Block[] {
  if (!changes) return [];
  const rows = changes.map(({ pointer, from, to }) => [pointer, cellOf(from), cellOf(to)]);
  return rows.length > 0 ? table(['Changed', 'From', 'To'], rows) : [{ type: 'sentence', text: 'No value changes.' }];
}

function summaryBlocks(result: MergeResult): Block[] {
  const patches = result.patches.map((patch) => [patch.name, orderCell(patch)]);
  const conflicts = result.conflicts.map(({ pointer, patches: names }) => [pointer, names.join(', ')]);
  return [
    { type: 'heading', title: 'Service', subject: result.service },
    { type: 'sentence', text: statusOf(result) },
    ...(result.winningOrder === undefined ? table(['Patch', 'Order'], patches) : overrideTable(result)),
    ...table(['Conflict at', 'Patches'], conflicts),
    ...changeBlocks(result.changes),
  ];
}

export function viewMerged(results: MergeResult[]): Block[] {
  let linesLeft = MAX_BLAME_LINES;
  return results.flatMap((result) => {
    const blocks = summaryBlocks(result);
    const { lines, isCut } = blameLines(result, linesLeft);
    linesLeft -= lines.length;
    if (lines.length > 0) blocks.push({ type: 'code', language: 'text', text: lines.join('\n') });
    if (isCut) blocks.push({ type: 'sentence', text: 'More values were left out. The JSON report has them all.' });
    if (result.helmValues) {
      blocks.push({ type: 'code', title: 'What templates see', language: 'yaml', text: toYaml(result.helmValues) });
    }
    return result.redacted ? [...blocks, MASKED_NOTICE] : blocks;
  });
}

// The merged values as YAML, each line after the layer and the place that it comes from.

const MAX_NAME_LENGTH = 48;
const MAX_PLACE_LENGTH = 40;
const MAX_NAMED_OVERRIDES = 3;

interface Row {
  readonly name: string;
  readonly place: string;
  readonly text: string;
}

function placeOf({ location }: Provenance): string {
  if (!location) return '';
  const place = location.file === undefined ? String(location.line) : `${location.file}:${location.line}`;
  return place.length > MAX_PLACE_LENGTH ? `…${place.slice(1 - MAX_PLACE_LENGTH)}` : place;
}

function valueOfLeaf({ values }: MergeResult, { pointer }: Provenance): Json | undefined {
  return valueAt(values as JsonObject, parsePointer(pointer) ?? []);
}

/** A name that the cluster would refuse may hold a line break, which would pass for another row. */
function shortName(name: string): string {
  return clip(name, MAX_NAME_LENGTH).replace(/\s/g, ' ');
}

function overridesComment({ overrides }: Provenance): string {
  const names = overrides.slice(-MAX_NAMED_OVERRIDES).map(({ source }) => shortName(source.name));
  if (overrides.length > MAX_NAMED_OVERRIDES) names.unshift('…');
  return names.length === 0 ? '' : `  # overrides ${names.join(', ')}`;
}

function* rowsOf(result: MergeResult, maxLines: number): Generator<Row> {
  let openKeys: string[] = [];
  for (const leaf of result.provenance) {
    const keys = parsePointer(leaf.pointer) ?? [];
    const leafKey = keys.pop() ?? '';
    const firstNew = keys.findIndex((key, depth) => key !== openKeys[depth]);
    for (let depth = firstNew; depth >= 0 && depth < keys.length; depth += 1) {
      const opening = toYaml({ [keys[depth] ?? '']: null }).slice(0, -' null\n'.length);
      for (const line of opening.split('\n', maxLines)) yield { name: '', place: '', text: '  '.repeat(depth) + line };
    }
    openKeys = keys;

    const yaml = toYaml({ [leafKey]: valueOfLeaf(result, leaf) }).slice(0, -1);
    const [name, indent] = [shortName(leaf.source.name), '  '.repeat(keys.length)];
    for (const [index, line] of yaml.split('\n', maxLines + 1).entries()) {
      if (index === 0) yield { name, place: placeOf(leaf), text: indent + line + overridesComment(leaf) };
      else yield { name, place: '', text: indent + line };
    }
  }
}

/** Gives at most `maxLines` lines. */
function blameLines(result: MergeResult, maxLines: number): { lines: string[]; isCut: boolean } {
  const rows: Row[] = [];
  for (const row of rowsOf(result, maxLines)) {
    if (rows.push(row) > maxLines) break;
  }
  const nameWidth = rows.reduce((widest, { name }) => Math.max(widest, name.length), 0);
  const placeWidth = rows.reduce((widest, { place }) => Math.max(widest, place.length), 0);
  const lines = rows.map(
    ({ name, place, text }) => `${name.padEnd(nameWidth)}  ${place.padStart(placeWidth)} | ${text}`,
  );
  return { lines: lines.slice(0, maxLines), isCut: rows.length > maxLines };
}
