// Ties the files and options of the chosen operation to its answer.
import type { ContextState } from '../../pipeline/context-state.js';
import { AnswerPanel } from './answer/answer-panel.js';
import { button } from './controls.js';
import { CurlPanel } from './curl.js';
import { byId, fill, h, prose } from './dom.js';
import { FilesPanel } from './input/files-panel.js';
import { acceptDrops, type OpenedFile, openButton } from './input/opening.js';
import { readOptions, SITE_OPTIONS } from './input/option-texts.js';
import { OptionsForm } from './input/options-form.js';
import { emptyWorkspace, exampleOf, hasText, isEdited, sentFiles, type Workspace } from './input/workspace.js';
import { addressOf, viewOf } from './navigation.js';
import { holdsFiles, type Operation } from './spec.js';

/** How long typing must pause before the request goes out. */
const PAUSE_MS = 400;

export class Workbench {
  /** What the person has typed, with its group, whose operations share it. The last used comes last. */
  private readonly own = new Map<Workspace, string>();
  private readonly element = byId('workbench');
  private readonly files: FilesPanel;
  private readonly options: OptionsForm;
  private readonly answer: AnswerPanel;
  private readonly curl = new CurlPanel(byId('curl'));
  private operation!: Operation;
  private site: ContextState | undefined;
  /** The next address that is opened takes the files in the editor along. */
  private isCarrying = false;
  private timer: number | undefined;

  constructor(operations: readonly Operation[], tokenEntered: () => void) {
    const open = (opened: OpenedFile[]): void => this.openFiles(opened, operations);
    this.files = new FilesPanel(byId('files'), openButton(open), () => this.changed());
    this.options = new OptionsForm(byId('options'), {
      changed: () => this.changed(),
      submitted: () => this.run(),
      addFile: (role) => this.files.addEmpty(role),
    });
    this.answer = new AnswerPanel(this.files, operations, {
      run: () => this.run(),
      setOptions: (values) => {
        this.options.set(values);
        this.run();
      },
      moveFilesTo: (target) => {
        this.isCarrying = true;
        location.hash = addressOf(viewOf(target));
      },
      tokenEntered: () => {
        this.answer.outdate();
        this.isCarrying = true;
        tokenEntered();
      },
    });
    acceptDrops(open);
    window.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) this.run();
    });
    window.addEventListener('beforeunload', (event) => {
      if ([...this.own.keys()].some(({ files }) => files.some(isEdited))) event.preventDefault();
    });
  }

  /** A query asks about the site, with nothing in the editor. */
  open(operation: Operation, query: URLSearchParams, site: ContextState | undefined): void {
    Object.assign(this, { operation, site });
    const asked = new Map([...query].filter(([name]) => SITE_OPTIONS.includes(name)));
    const { isCarrying } = this;
    this.isCarrying = false;
    if (isCarrying && hasText(this.files.workspace)) this.show(this.files.workspace);
    else if (asked.size > 0) this.show({ ...emptyWorkspace(), typed: asked, isOwn: true });
    else this.show(this.ownInGroup().at(-1) ?? exampleOf(operation));
  }

  /** Files that are dropped on the site view are checked. */
  private openFiles(opened: readonly OpenedFile[], operations: readonly Operation[]): void {
    const check = operations.find(({ id }) => id === 'check');
    if (this.element.hidden && check) {
      this.open(check, new URLSearchParams(), this.site);
      location.hash = addressOf(viewOf(check));
    }
    this.files.open(opened);
  }

  private show(workspace: Workspace): void {
    const { operation } = this;
    const roles = operation.options.filter(holdsFiles).map(({ name }) => name);
    document.title = `${operation.summary} · Lotse`;
    this.files.show(workspace, roles, !!this.site);
    this.options.show({ operation, workspace, site: this.site });
    this.remember(workspace);
    this.drawIntro();
    this.answer.clear();
    this.run();
  }

  private ownInGroup(): Workspace[] {
    return [...this.own].flatMap(([workspace, group]) => (group === this.operation.group ? workspace : []));
  }

  private remember(workspace: Workspace): void {
    this.own.delete(workspace);
    if (workspace.isOwn) this.own.set(workspace, this.operation.group);
  }

  private drawIntro(): void {
    const { summary, description } = this.operation;
    const earlier = this.ownInGroup().find((each) => each !== this.files.workspace && hasText(each));
    const intro = byId('intro');
    const hadFocus = intro.contains(document.activeElement);
    const startEmpty = (): void => {
      this.show(emptyWorkspace());
      this.files.focus();
    };
    const buttons = h(
      'div',
      'buttons',
      earlier && button('Back to my files', () => this.show(earlier)),
      button('Example', () => this.show(exampleOf(this.operation))),
      button('Start empty', startEmpty),
      button('Run', () => this.run(), { icon: 'run', class: 'button primary' }),
    );
    fill(intro, h('div', '', h('h2', '', summary), h('p', 'muted', prose(description))), buttons);
    if (hadFocus) buttons.querySelector('button')?.focus();
  }

  private changed(): void {
    this.remember(this.files.workspace);
    this.options.refresh();
    this.answer.outdate();
    this.curl.outdate();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.run(), PAUSE_MS);
  }

  /** A question about the site alone can be shared. */
  private writeAddress(workspace: Workspace): void {
    if (!this.site || this.isCarrying) return;
    const asked = hasText(workspace) ? [] : [...workspace.typed].filter(([name]) => SITE_OPTIONS.includes(name));
    history.replaceState(null, '', addressOf(viewOf(this.operation), Object.fromEntries(asked)));
  }

  private run(): void {
    clearTimeout(this.timer);
    if (this.element.hidden) return;
    const { operation, site } = this;
    const { workspace } = this.files;
    const { body: options, failure } = readOptions({ operation, workspace, site });
    this.writeAddress(workspace);
    if (failure) {
      this.curl.hide();
      this.answer.refuse(failure);
      return;
    }
    const request = { options, files: sentFiles(workspace, operation) };
    this.curl.show(operation, request);
    this.options.offerNames(request);
    this.answer.ask(operation, request);
  }
}
