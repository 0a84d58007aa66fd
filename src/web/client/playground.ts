// The entry of `/`. It shows what the address names: the site, or an operation.
import type { ContextState } from '../../pipeline/context-state.js';
import { failurePanel, wayOut } from './answer/failure.js';
import { get, type Reply } from './api.js';
import { byId, fill, styled } from './dom.js';
import { currentAddress, drawNavigation, SITE_VIEW, viewOf } from './navigation.js';
import { SiteView } from './site/site-view.js';
import { type OpenApi, type Operation, operationsIn } from './spec.js';
import { Workbench } from './workbench.js';

const askForSite = (): Promise<Reply<ContextState>> => get('/v1/context');

/** The style sheet pins the request beside a long answer, and needs its height to keep its end in reach. */
function keepInView(input: HTMLElement): void {
  new ResizeObserver(() => styled(input, '--height', `${input.offsetHeight}px`)).observe(input);
}

class Playground {
  private readonly siteView = new SiteView(byId('site'), () => this.reloadSite());
  private readonly workbench: Workbench;

  constructor(
    private readonly operations: readonly Operation[],
    private site: Reply<ContextState>,
  ) {
    this.workbench = new Workbench(operations, () => this.reloadSite());
    keepInView(byId('input'));
    window.addEventListener('hashchange', () => this.show());
  }

  show(): void {
    const { view, query } = currentAddress();
    const { body: state, failure } = this.site;
    const named = this.operations.find((each) => viewOf(each) === view);
    // Without a token, nobody knows yet whether there is a site.
    const operation = named ?? (failure?.code === 'not-found' ? this.operations[0] : undefined);
    drawNavigation(this.operations, operation, !!state);
    byId(SITE_VIEW).hidden = !!operation;
    byId('workbench').hidden = !operation;
    if (operation) this.workbench.open(operation, query, state);
    else this.siteView.show(this.site, query);
  }

  private async reloadSite(): Promise<void> {
    this.site = await askForSite();
    this.show();
  }
}

async function start(): Promise<void> {
  const [{ body, failure }, site] = await Promise.all([get<OpenApi>('/openapi.json'), askForSite()]);
  if (failure) fill(byId(SITE_VIEW), failurePanel(failure, wayOut(failure, start)));
  else new Playground(operationsIn(body), site).show();
}

start();
