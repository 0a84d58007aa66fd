// The address, and the two rows of links that change it. It may name things of the site, and never holds a manifest.
import { byId, fill, h } from './dom.js';
import type { Operation } from './spec.js';

export const SITE_VIEW = 'site';

export interface Address {
  /** `site`, or an operation such as `csv/patch`. */
  view: string;
  query: URLSearchParams;
}

const GROUP_TITLES = new Map([
  ['csv', 'OLM operators'],
  ['kasten', 'Kasten'],
  ['ssp', 'Service values'],
  ['memcached', 'Memcached'],
  ['cluster-profiles', 'Cluster profiles'],
  ['check', 'Repository'],
]);

export function viewOf({ path }: Pick<Operation, 'path'>): string {
  return path.replace('/v1/', '');
}

export function currentAddress(): Address {
  const [view = '', query] = location.hash.slice(1).split('?');
  return { view, query: new URLSearchParams(query) };
}

/** Leaves out the values that are empty. */
export function addressOf(view: string, values: Record<string, string | undefined> = {}): string {
  const query = new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return query.size > 0 ? `#${view}?${String(query).replaceAll('%2F', '/')}` : `#${view}`;
}

function link(text: string, view: string, isCurrent: boolean): HTMLElement {
  return h('li', '', h('a', { href: addressOf(view), 'aria-current': isCurrent && 'true' }, text));
}

/** With no `current` operation, the site is in view. */
export function drawNavigation(
  operations: readonly Operation[],
  current: Operation | undefined,
  hasSite: boolean,
): void {
  const navigation = byId('operations');
  const hadFocus = navigation.contains(document.activeElement);
  const inGroups = document.activeElement?.closest('.groups');
  const groups = Map.groupBy(operations, ({ group }) => group);
  const groupLinks = [...groups].map(
    ([group, [first]]) => first && link(GROUP_TITLES.get(group) ?? group, viewOf(first), group === current?.group),
  );
  const siblings = groups.get(current?.group ?? '') ?? [];
  const actionLinks = siblings.map((each) => link(each.path.split('/').at(-1) ?? '', viewOf(each), each === current));
  fill(
    navigation,
    h('ul', 'groups', hasSite && link('Site', SITE_VIEW, !current), groupLinks),
    siblings.length > 1 && h('ul', 'actions', actionLinks),
  );
  if (hadFocus) navigation.querySelector<HTMLElement>(`${inGroups ? '.groups' : '.actions'} [aria-current]`)?.focus();
}
