// The site context at a glance. The address holds its filters.
import type { ContextState } from '../../../pipeline/context-state.js';
import { failurePanel, wayOut } from '../answer/failure.js';
import type { Reply } from '../api.js';
import { button } from '../controls.js';
import { type Child, fill, h, refill, setBusy } from '../dom.js';
import { icon } from '../icons.js';
import { addressOf, SITE_VIEW } from '../navigation.js';
import { folded, VERDICT_TONES } from '../results/parts.js';
import { type Filters, findingList, getResults, manifestList } from './manifest-list.js';
import { ageOf, clusterTiles, hasOperators, operatorRanking } from './overview.js';

function filterBar({ scopes, kinds, rules }: ContextState, filters: Filters): HTMLElement {
  function filter(name: keyof Filters, title: string, values: readonly string[]): Child {
    const chosen = filters[name] ?? '';
    const options = [...new Set(['', ...values, chosen])].map(
      (each) => new Option(each || 'all', each, false, each === chosen),
    );
    const select = h('select', { id: `filter-${name}` }, options);
    select.addEventListener('change', () =>
      location.assign(addressOf(SITE_VIEW, { ...filters, [name]: select.value })),
    );
    return options.length > 1 && h('div', 'field', h('label', { class: 'field-name', for: select.id }, title), select);
  }
  const clusters = scopes.map(({ name }) => name);
  return h(
    'div',
    'filters',
    filter('scope', 'Cluster', clusters),
    filter('kinds', 'Kind', kinds),
    filter('rules', 'Rule', rules),
    filter('verdicts', 'Verdict', Object.keys(VERDICT_TONES)),
  );
}

export class SiteView {
  private request = new AbortController();
  private operators = { about: '', request: new AbortController(), body: h('div') };

  constructor(
    private readonly element: HTMLElement,
    private readonly askAgain: () => void,
  ) {}

  async show({ body: state, failure }: Reply<ContextState>, query: URLSearchParams): Promise<void> {
    this.request.abort();
    this.request = new AbortController();
    document.title = 'The site · Lotse';
    const { signal } = this.request;
    const reload = (): void => {
      setBusy(true, this.element);
      this.operators.about = '';
      this.askAgain();
    };
    if (failure) return this.draw(failurePanel(failure, wayOut(failure, reload)));

    setBusy(true, this.element);
    const filters: Filters = {};
    for (const name of ['scope', 'kinds', 'rules', 'verdicts'] as const) filters[name] = query.get(name) || undefined;
    const scopes = state.scopes.map(({ name }) => name);
    const { scope, rules } = filters;
    // Findings on files, and on the context itself, come with the first page of any list.
    const [list, { body: first }] = await Promise.all([
      manifestList({ filters, scopes, signal, reload }),
      getResults({ scope, rules, limit: '1' }, signal),
    ]);
    if (signal.aborted) return;
    // The numbers must be of the same revision as the list.
    if (first && first.contextRevision !== state.revision) return reload();

    const general = first?.findings.filter(({ resource }) => !resource) ?? [];
    const stale = general.filter(({ rule }) => rule === 'context-stale');
    const [notes, grave] = [true, false].map((isNote) =>
      general.filter((each) => !stale.includes(each) && (each.severity === 'note') === isNote),
    );
    const manifests = h(
      'section',
      { class: 'panel', 'aria-label': 'Manifests' },
      filterBar(state, filters),
      findingList(grave ?? []),
      !!notes?.length && h('div', 'file-notes', folded(`Notes on files (${notes.length})`, findingList(notes))),
      list,
    );
    this.draw([
      h('div', 'site-head', h('div', '', h('h2', '', 'Your site'), ageOf(state)), button('Refresh', reload)),
      stale.map(({ message }) =>
        h('div', 'verdict warning', icon('warning'), h('strong', '', 'Stale'), h('span', '', message)),
      ),
      clusterTiles(state, filters),
      h('div', 'site-columns', manifests, hasOperators(state) && this.operatorsPanel(state, filters)),
    ]);
  }

  /** The ranking comes when it is ready, and stays while only the list's filters change. */
  private operatorsPanel(state: ContextState, filters: Filters): HTMLElement {
    const about = `${state.revision} ${filters.scope}`;
    if (about !== this.operators.about) {
      this.operators.request.abort();
      const [request, body] = [new AbortController(), h('div', 'panel-body stack', h('p', 'muted', 'Loading…'))];
      this.operators = { about, request, body };
      operatorRanking(state, filters, request.signal).then((ranking) => fill(body, ranking));
    }
    const head = h('div', 'panel-head', h('h3', '', 'Operators, by what they could give back'));
    return h('section', { class: 'panel', 'aria-label': 'Operators' }, head, this.operators.body);
  }

  private draw(content: Child): void {
    refill(this.element, content);
    setBusy(false, this.element);
  }
}
