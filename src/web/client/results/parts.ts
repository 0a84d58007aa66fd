// What the results of all operations are made of.

import { qualifiedName } from '../../../core/view.js';
import type { Report, Resource } from '../../../core/wire.js';
import type { JsonObject } from '../../../kube/json.js';
import type { OperationId, ReportOf } from '../../../pipeline/run.js';
import type { Editor, Target } from '../answer/editing.js';
import { post } from '../api.js';
import { paged, scrollable } from '../controls.js';
import { type Child, h } from '../dom.js';
import { icon, type Tone } from '../icons.js';
import { type ApiRequest, aboutTheSame } from '../request.js';

export type ResultOf<Id extends OperationId> = ReportOf<Id>['results'][number];

export interface Answered<Result = unknown> {
  report: Report<Result>;
  request: ApiRequest;
  editor: Editor;
  /** For further requests that a picture needs. */
  signal: AbortSignal;
  /** Changes options in the form, and asks again. */
  setOptions(values: JsonObject): void;
}

const [CARDS_PER_PAGE, ROWS_PER_PAGE] = [10, 100];

export function badge(tone: Tone, text: string): HTMLElement {
  return h('span', `badge ${tone}`, icon(tone), text);
}

export const VERDICT_TONES = { valid: 'good', invalid: 'error', pending: 'warning', skipped: 'neutral' } as const;

export function verdictBadge(verdict: keyof typeof VERDICT_TONES): HTMLElement {
  return badge(VERDICT_TONES[verdict], verdict);
}

export function card(
  subject: Pick<Resource, 'kind' | 'name' | 'namespace'>,
  badges: Child,
  ...body: Child[]
): HTMLElement {
  const title = h('h3', '', h('span', 'kind', subject.kind), ' ', qualifiedName(subject));
  return h(
    'article',
    'panel result',
    h('div', 'panel-head', title, h('div', 'buttons', badges)),
    h('div', 'panel-body stack', body),
  );
}

/** A CSV with the namespace that the answer is for, in place of a bundle's `placeholder`. */
export function asInstalled({ resource, namespace }: { resource: Resource; namespace: string | null }): Resource {
  return { ...resource, namespace: namespace ?? undefined };
}

export function cards<Result>(results: readonly Result[], draw: (result: Result) => HTMLElement): Child {
  const list = h('div', 'stack');
  return results.length > 0 && [list, paged(results, CARDS_PER_PAGE, list, draw)];
}

export function part(title: string, ...body: Child[]): HTMLElement {
  return h('div', 'part', h('h4', '', title), body);
}

export function folded(title: string, ...body: Child[]): HTMLElement {
  return h('details', '', h('summary', '', title), h('div', 'stack', body));
}

export function table<Row>(
  label: string,
  headings: string[],
  rows: readonly Row[],
  cellsOf: (row: Row) => Child[],
): Child {
  const head = h(
    'thead',
    '',
    h(
      'tr',
      '',
      headings.map((heading) => h('th', { scope: 'col' }, heading)),
    ),
  );
  const body = h('tbody');
  const more = paged(rows, ROWS_PER_PAGE, body, (row) =>
    h(
      'tr',
      '',
      cellsOf(row).map((cell) => h('td', '', cell)),
    ),
  );
  return rows.length > 0 && [scrollable(label, 'table', h('table', '', head, body)), more];
}

export function facts(entries: readonly [name: string, value: Child][]): HTMLElement {
  return h(
    'dl',
    'pairs',
    entries.map(([name, value]) => !!value && [h('dt', '', name), h('dd', '', value)]),
  );
}

/** A value as it would stand in a manifest. */
export function literal(value: unknown): HTMLElement {
  if (value === undefined) return h('span', 'muted', 'not set');
  return h('code', '', typeof value === 'string' ? value : JSON.stringify(value));
}

export function pairsOf(values: object): string {
  return Object.entries(values)
    .map(([key, value]) => `${key}=${value}`)
    .join(', ');
}

export function isSameResource(left: Resource, right: Omit<Resource, 'apiVersion'>): boolean {
  return left.kind === right.kind && left.name === right.name && left.namespace === right.namespace;
}

/** Each copy of a manifest has a result of its own, in input order. */
export function targetOf<Result extends { resource: Resource }>(result: Result, { results }: Report<Result>): Target {
  const { resource } = result;
  return { resource, copy: results.filter((each) => isSameResource(each.resource, resource)).indexOf(result) };
}

/** Asks another route about the same files, for what a picture needs. If that fails, `excuse` takes its place. */
export async function followUp<Result>(
  path: string,
  { request, signal }: Answered,
  shared?: readonly string[],
): Promise<{ results: Result[]; excuse: Child }> {
  const { body, failure } = await post<Report<Result>>(path, aboutTheSame(request, shared), signal);
  const excuse = failure && h('p', 'muted', `The picture is missing. ${failure.title}: ${failure.detail}`);
  return { results: body?.results ?? [], excuse };
}
