// CPU and memory as bars: the request is filled, and the limit is an outline around it.
import { parseQuantity } from '../../../kube/quantity.js';
import { paged } from '../controls.js';
import { type Child, h, styled } from '../dom.js';

type Amounts = Partial<Record<string, unknown>> | null;

export interface Resources {
  requests?: Amounts;
  limits?: Amounts;
}

export interface Bar {
  label: string;
  look: 'before' | 'after' | 'other';
  /** Undefined when Lotse cannot tell. */
  resources: Resources | undefined;
}

export interface BarGroup {
  title: Child;
  bars: Bar[];
}

const COLUMNS = [
  ['cpu', 'CPU'],
  ['memory', 'Memory'],
] as const;
const GROUPS_PER_PAGE = 20;

/** Cores or bytes. A float is exact enough for a drawing. */
export function amountOf(value: unknown): number | undefined {
  const quantity = typeof value === 'string' || typeof value === 'number' ? parseQuantity(value) : undefined;
  return quantity && Number(quantity.nanos) / 1e9;
}

/** Kubernetes takes the limit for a request that is missing. */
function boundsOf({ requests, limits }: Resources, resource: string): [request: unknown, limit: unknown] {
  return [requests?.[resource] ?? limits?.[resource], limits?.[resource]];
}

function largest(groups: readonly BarGroup[], resource: string): number {
  const bounds = groups.flatMap(({ bars }) => bars.flatMap(({ resources = {} }) => boundsOf(resources, resource)));
  return bounds.reduce((most: number, bound) => Math.max(most, amountOf(bound) ?? 0), 0);
}

function barCell({ resources }: Bar, resource: string, scale: number): HTMLElement {
  if (!resources) return h('td', 'muted', 'unknown');
  const [request, limit] = boundsOf(resources, resource);
  function shape(className: string, bound: unknown): Child {
    const amount = amountOf(bound);
    return !!amount && styled(h('span', className), 'width', `${(100 * amount) / scale}%`);
  }
  const figures = h('span', 'figures', h('b', '', String(request ?? 'none')), ` / ${limit ?? 'no limit'}`);
  return h('td', '', h('div', 'bar', h('span', 'track', shape('limit', limit), shape('request', request)), figures));
}

export function resourceBars(groups: readonly BarGroup[]): HTMLElement {
  const scales = COLUMNS.map(([resource]) => largest(groups, resource));
  function row(bar: Bar): HTMLElement {
    const cells = COLUMNS.map(([resource], index) => barCell(bar, resource, scales[index] ?? 1));
    return h('tr', bar.look, h('th', { scope: 'row' }, bar.label), cells);
  }
  const headings = COLUMNS.map(([, title]) => h('th', { scope: 'col' }, title));
  const table = h('table', '', h('thead', '', h('tr', '', h('td'), headings)));
  const more = paged(groups, GROUPS_PER_PAGE, table, ({ title, bars }) =>
    h('tbody', '', h('tr', '', h('th', { scope: 'rowgroup', colspan: 3 }, title)), bars.map(row)),
  );
  const legend = h(
    'figcaption',
    'legend',
    h('span', '', h('i', 'request'), 'request'),
    h('span', '', h('i', 'limit'), 'limit'),
    'Figures read request / limit.',
  );
  return h('figure', 'bars', table, more, legend);
}
