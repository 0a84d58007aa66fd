// The site's manifests, the worst first. They come from `/v1/results` a page at a time, however many there are.
import { qualifiedName } from '../../../core/view.js';
import type { Finding, Outcome, Report } from '../../../core/wire.js';
import { placeOf } from '../answer/editing.js';
import { failurePanel, wayOut } from '../answer/failure.js';
import { findingItem } from '../answer/findings.js';
import { get, type Reply } from '../api.js';
import { button } from '../controls.js';
import { type Child, fill, h, setBusy } from '../dom.js';
import { EXPLAINERS } from '../manifests.js';
import { addressOf, viewOf } from '../navigation.js';
import { groundsOf } from '../results/check.js';
import { isSameResource, verdictBadge } from '../results/parts.js';

export type Filters = Partial<Record<'scope' | 'kinds' | 'rules' | 'verdicts', string>>;

interface Listing {
  filters: Filters;
  /** The site's clusters. A manifest inside another has a scope that is none of them. */
  scopes: readonly string[];
  signal: AbortSignal;
  reload(): void;
}

const PAGE_SIZE = 25;

/** The API keeps the order of the files, so each rank is a query of its own. */
const RANKS = [
  { verdicts: 'invalid' },
  { verdicts: 'pending' },
  { verdicts: 'valid', severities: 'warning' },
  { verdicts: 'valid' },
  { verdicts: 'skipped' },
];

export function getResults(
  values: Record<string, string | undefined>,
  signal: AbortSignal,
): Promise<Reply<Report<Outcome>>> {
  const query = new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return get(`/v1/results?${query}`, signal);
}

/** Without its subject, which the row names. */
export function findingList(findings: readonly Finding[]): Child {
  const link = (location: Finding['location']): Child => location && h('span', 'place', placeOf(location));
  const items = findings.map((finding) => findingItem({ ...finding, resource: undefined }, { link }));
  return findings.length > 0 && h('ul', 'findings', items);
}

/** Clusters often have manifests of the same name, which their files tell apart. */
function rowOf({ resource, location, scope }: Finding, rows: readonly Outcome[]): Outcome | undefined {
  const named = rows.filter((row) => resource && isSameResource(row.resource, resource));
  const isAbove = (row: Outcome): boolean =>
    row.location?.file === location?.file && (row.location?.line ?? 0) <= (location?.line ?? 0);
  return named.findLast(isAbove) ?? named.find((row) => row.scope === scope) ?? named[0];
}

function explainingAddress(
  { resource, scope }: Outcome,
  findings: readonly Finding[],
  listing: Listing,
): string | undefined {
  const { path, selector } = EXPLAINERS.get(resource.kind) ?? {};
  if (!path || (scope !== undefined && !listing.scopes.includes(scope))) return undefined;
  const subject = selector
    ? { [selector]: resource.name }
    : { manifest: `${resource.kind}/${qualifiedName(resource)}` };
  // A shared manifest is explained in the cluster where it fails.
  const cluster =
    scope ?? listing.filters.scope ?? findings.find((each) => listing.scopes.includes(each.scope ?? ''))?.scope;
  return addressOf(viewOf({ path }), { ...subject, scope: cluster });
}

function manifestRow(row: Outcome, findings: readonly Finding[], listing: Listing): HTMLElement {
  const { verdict, resource, location, scope } = row;
  const href = verdict === 'skipped' ? undefined : explainingAddress(row, findings, listing);
  const name = h(href ? 'a' : 'span', { class: 'manifest-name', href }, qualifiedName(resource));
  const where = scope ?? (listing.scopes.length > 0 && 'shared');
  const head = h(
    'div',
    'manifest-head',
    verdictBadge(verdict),
    h('span', '', h('span', 'kind', resource.kind), ' ', name),
    where && h('span', 'tag', where),
  );
  const facts = h('p', 'facts', location && h('span', 'place', placeOf(location)), groundsOf(row));
  const unscoped = findings.map((finding) => (finding.scope === scope ? { ...finding, scope: undefined } : finding));
  return h('li', 'manifest', head, findings.length > 0 ? findingList(unscoped) : facts);
}

export async function manifestList(listing: Listing): Promise<Child> {
  const { filters, signal } = listing;
  const ranks = RANKS.filter(({ verdicts }) => (filters.verdicts ?? verdicts) === verdicts);
  const [list, foot] = [h('ul', 'manifests'), h('div', 'list-foot')];
  let cursor: string | undefined;

  function addRows({ results, findings }: Report<Outcome>, rank: (typeof RANKS)[number]): void {
    const byRow = Map.groupBy(findings, (finding) => rowOf(finding, results));
    for (const row of results) {
      const own = byRow.get(row) ?? [];
      const wasListed =
        rank.verdicts === 'valid' && !rank.severities && own.some((each) => each.severity === 'warning');
      if (!wasListed) list.append(manifestRow(row, own, listing));
    }
  }

  async function showMore(): Promise<void> {
    const wanted = list.childElementCount + PAGE_SIZE;
    for (let rank = ranks[0]; rank && list.childElementCount < wanted; rank = ranks[0]) {
      const { body, failure } = await getResults({ ...filters, ...rank, cursor, limit: String(PAGE_SIZE) }, signal);
      // A cursor is refused once the context has changed, so the way out is to start again.
      if (failure)
        return fill(foot, failurePanel(failure, wayOut(failure, listing.reload) || button('Reload', listing.reload)));
      addRows(body, rank);
      cursor = body.nextCursor;
      if (cursor === undefined) ranks.shift();
    }
    const isEmpty = list.childElementCount === 0;
    fill(foot, ranks.length > 0 && more, isEmpty && h('p', 'muted', 'No manifest fits these filters.'));
  }

  async function showMoreOnce(): Promise<void> {
    if (foot.ariaBusy === 'true') return;
    const hadFocus = more.matches(':focus');
    setBusy(true, foot);
    await showMore();
    setBusy(false, foot);
    if (hadFocus) more.focus({ preventScroll: true });
  }

  const more = button('Show more', showMoreOnce, { class: 'button more' });
  await showMore();
  return [list, foot];
}
