// What stands around the site's manifests: its age, its clusters, and its operators.
import type { Counts, Report } from '../../../core/wire.js';
import { countOf } from '../../../core/words.js';
import type { ContextState } from '../../../pipeline/context-state.js';
import { post } from '../api.js';
import { paged } from '../controls.js';
import { type Child, h } from '../dom.js';
import { icon } from '../icons.js';
import { addressOf, SITE_VIEW } from '../navigation.js';
import { byReclaimable, type Operator, operatorBars } from '../pictures/operators.js';
import { countsPicture, totalOf } from '../results/check.js';
import type { Filters } from './manifest-list.js';

const CLUSTERS_PER_PAGE = 24;
/** Each cluster's operators take a request. */
const MAX_RANKED_CLUSTERS = 12;
const OPERATOR_KINDS = ['ClusterServiceVersion', 'ClusterExtension'];
const SECONDS = { day: 86_400, hour: 3600, minute: 60 };

function age(time: string): HTMLElement {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, length] = Object.entries(SECONDS).find(([, each]) => seconds >= each) ?? [];
  const text = unit && length ? `${countOf(Math.floor(seconds / length), unit)} ago` : 'just now';
  return h('time', { datetime: time, title: time }, text);
}

/** The oldest snapshot tells how far behind the clusters the answers may be. */
export function ageOf({ loadedAt, revision, snapshots }: ContextState): HTMLElement {
  const [oldest] = snapshots.map(({ takenAt }) => takenAt).sort();
  const snapshot = oldest && [` · ${snapshots.length > 1 ? 'oldest snapshot' : 'snapshot'} taken `, age(oldest)];
  return h('p', 'muted age', 'Read ', age(loadedAt), snapshot, ' · revision ', h('code', '', revision.slice(0, 8)));
}

export function clusterTiles({ scopes, counts, snapshots }: ContextState, filters: Filters): Child {
  function tile({ name, counts: own }: { name?: string; counts: Counts }): HTMLElement {
    const tone = own.invalid > 0 ? 'error' : own.pending > 0 ? 'warning' : own.valid > 0 ? 'good' : 'neutral';
    const takenAt = name && snapshots.find(({ scope }) => scope === name)?.takenAt;
    const href = addressOf(SITE_VIEW, { ...filters, scope: name });
    const link = h(
      'a',
      { id: `cluster-${name ?? ''}`, class: 'cluster', href, 'aria-current': name === filters.scope && 'true' },
      h('b', '', h('span', `toned ${tone}`, icon(tone)), name ?? 'Whole site'),
      h('span', 'kind', countOf(totalOf(own), 'manifest'), takenAt && [', from ', age(takenAt)]),
      countsPicture(own),
    );
    return h('li', '', link);
  }
  const worstFirst = scopes.toSorted((left, right) => right.counts.invalid - left.counts.invalid);
  const list = h('ul', { class: 'clusters', 'aria-label': 'Clusters' });
  return [list, paged([{ counts }, ...worstFirst], CLUSTERS_PER_PAGE, list, tile)];
}

export function hasOperators({ kinds }: ContextState): boolean {
  return kinds.some((kind) => OPERATOR_KINDS.includes(kind));
}

export async function operatorRanking(state: ContextState, { scope }: Filters, signal: AbortSignal): Promise<Child> {
  const all = scope === undefined && state.scopes.length > 0 ? state.scopes.map(({ name }) => name) : [scope];
  const operators: (Operator & { scope?: string })[] = [];
  const remarks: string[] = [];
  for (const each of all.slice(0, MAX_RANKED_CLUSTERS)) {
    const options = { csv: '*', ...(each !== undefined && { scope: each }) };
    const { body, failure } = await post<Report<Operator>>('/v1/csv/inventory', { options, files: [] }, signal);
    if (failure) remarks.push(`The operators of ${each ?? 'the site'} are missing: ${failure.detail}`);
    operators.push(...(body?.results ?? []).map((result) => ({ ...result, scope: each })));
  }
  if (all.length > MAX_RANKED_CLUSTERS) {
    remarks.push(
      `These are from the first ${MAX_RANKED_CLUSTERS} of ${all.length} clusters. Pick a cluster to see its own.`,
    );
  }
  const bars = operatorBars(operators.sort(byReclaimable), ({ resource, scope: cluster }) => [
    h('a', { href: addressOf('csv/inventory', { csv: resource.name, scope: cluster }) }, resource.name),
    all.length > 1 && h('span', 'tag', cluster),
  ]);
  return [
    operators.length > 0 ? bars : h('p', 'muted', 'No operator was found.'),
    remarks.map((each) => h('p', 'help', each)),
  ];
}
