import type { Transaction } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { Location } from '../../../core/wire.js';
import { listOf } from '../../../core/words.js';
import { button, download } from '../controls.js';
import { type Child, fill, h } from '../dom.js';
import { MANIFESTS } from '../request.js';
import { createView, goTo, type Mark, replacesText, reveal, rewrite, showMarks } from './editor.js';
import { fileDetails, fileTab, sourceLabel } from './file-bars.js';
import type { OpenedFile } from './opening.js';
import {
  contentOf,
  emptyFile,
  emptyWorkspace,
  forEditor,
  freeName,
  hasExample,
  isEdited,
  leaveExample,
  newFile,
  type OpenFile,
  replacedBy,
  type Workspace,
} from './workspace.js';

/** Asks first, when that would lose an edit. */
function mayClose(files: readonly OpenFile[]): boolean {
  const names = files.filter(isEdited).map(({ name }) => name);
  return names.length === 0 || confirm(`Your changes to ${listOf(names)} are not saved. Discard them?`);
}

/** The editor with a tab for each file. Each file keeps its own cursor and undo history. */
export class FilesPanel {
  workspace = emptyWorkspace();

  private current = emptyFile();
  /** The files are new in the editor, so their first answer may turn to its first finding. */
  private isUnseen = false;
  private roles: readonly string[] = [];
  private hasSite = false;
  private marks = new Map<OpenFile | undefined, Mark[]>();
  private readonly view: EditorView;
  private readonly tabs = h('div', { class: 'file-tabs', role: 'group', 'aria-label': 'Files' });
  private readonly source = h('p', 'source');
  private readonly details = h('div', 'file-details');

  constructor(
    container: HTMLElement,
    tools: Child,
    private readonly changed: () => void,
  ) {
    const host = h('div', 'editor');
    const add = button('New', () => this.addEmpty(MANIFESTS), {
      icon: 'add',
      class: 'button quiet',
      label: 'New file',
    });
    fill(
      container,
      h('div', 'file-bar', this.source, h('div', 'file-tools', add, tools)),
      this.tabs,
      host,
      this.details,
    );
    this.view = createView(host, (state, edits) => {
      this.current.state = state;
      if (edits.some((edit) => this.bringsOwnManifests(edit))) {
        this.current.isExample = false;
        leaveExample(this.workspace);
      }
      if (edits.length > 0) this.touch();
    });
  }

  show(workspace: Workspace, roles: readonly string[], hasSite: boolean): void {
    Object.assign(this, { workspace, roles, hasSite });
    this.marks = new Map();
    this.isUnseen = !workspace.isOwn;
    this.select(workspace.files.includes(this.current) ? this.current : workspace.files[0]);
  }

  focus(): void {
    this.view.focus();
  }

  /** Opened files take the place of the example and of their own earlier copies, and join the rest. */
  open(opened: readonly OpenedFile[]): void {
    const replaced = new Set(replacedBy(opened, this.workspace));
    if (!mayClose([...replaced])) return;
    leaveExample(this.workspace);
    const files = this.workspace.files.filter((file) => !replaced.has(file) && file.state.doc.length > 0);
    const kept = files.filter(({ role }) => role === MANIFESTS);
    const added = opened.map((each) => newFile({ ...each, name: freeName(each.name, kept) }));
    this.workspace.files = [...files, ...added];
    this.select(added[0]);
    this.touch();
    this.isUnseen = true;
  }

  add(name: string, text: string, role = MANIFESTS): void {
    const file = newFile({ name: freeName(name, this.workspace.files), text }, role);
    this.workspace.files.push(file);
    this.select(file);
    this.view.focus();
    this.touch();
  }

  addEmpty(role: string): void {
    this.add(role === MANIFESTS ? 'manifests.yaml' : `${role}.yaml`, '', role);
  }

  mark(marks: readonly Mark[]): void {
    this.marks = Map.groupBy(marks, ({ location }) => location && this.fileAt(location));
    showMarks(this.view, this.marks.get(this.current) ?? []);
    this.drawTabs();
    if (this.isUnseen) this.revealFirst(marks);
  }

  /** A name that `previous` has too means the manifest as it is now. */
  fileAt({ file: name, inContext }: Pick<Location, 'file' | 'inContext'>): OpenFile | undefined {
    if (inContext) return undefined;
    const named = this.workspace.files.filter((file) => file.name === name);
    return named.find((file) => file.role === MANIFESTS) ?? named[0];
  }

  jumpTo(location: Location): void {
    const file = this.fileAt(location);
    if (!file) return;
    this.select(file);
    goTo(this.view, location);
  }

  rewrite(file: OpenFile, text: string): void {
    this.select(file);
    rewrite(this.view, forEditor(text));
  }

  private revealFirst(marks: readonly Mark[]): void {
    const location = marks.find((mark) => mark.severity !== 'note' && mark.location)?.location;
    const file = location && this.fileAt(location);
    this.isUnseen = false;
    if (!file) return;
    this.select(file);
    reveal(this.view, location);
  }

  /** By a paste over one of the example's files, or into a new file beside them. */
  private bringsOwnManifests(edit: Transaction): boolean {
    const { isExample, role } = this.current;
    return isExample ? replacesText(edit) : role === MANIFESTS && edit.startState.doc.length === 0;
  }

  private touch(): void {
    this.isUnseen = false;
    this.workspace.isOwn = true;
    this.drawTabs();
    this.changed();
  }

  private select(file: OpenFile | undefined): void {
    if (!file) return;
    if (file !== this.current) {
      this.current = file;
      this.view.setState(file.state);
      reveal(this.view);
    }
    showMarks(this.view, this.marks.get(file) ?? []);
    this.drawTabs();
    const actions = { change: this.change.bind(this), save: this.save.bind(this), remove: this.remove.bind(this) };
    fill(this.details, fileDetails(file, this.roles, actions));
  }

  private change({ name = this.current.name, role = this.current.role }: Partial<OpenFile>): void {
    const others = this.workspace.files.filter((file) => file !== this.current && file.role === role);
    Object.assign(this.current, { name: freeName(name, others), role });
    this.touch();
  }

  private save(): void {
    download(this.current.name, contentOf(this.current));
    this.current.saved = this.current.state.doc;
    // It is on the person's disk now, and so must not go with the example.
    this.current.isExample = false;
    this.drawTabs();
  }

  private remove(): void {
    if (!mayClose([this.current])) return;
    const { files } = this.workspace;
    const index = files.indexOf(this.current);
    files.splice(index, 1);
    if (!hasExample(this.workspace)) this.workspace.exampleOptions = undefined;
    if (files.length === 0) files.push(emptyFile());
    this.select(files[Math.max(0, index - 1)]);
    this.view.focus();
    this.touch();
  }

  private drawTabs(): void {
    const { files } = this.workspace;
    const focused = [...this.tabs.children].findIndex((tab) => tab.matches(':focus'));
    const { scrollTop } = this.tabs;
    const tabs = files.map((file) =>
      fileTab(file, this.marks.get(file) ?? [], file === this.current, () => this.select(file)),
    );
    fill(this.source, sourceLabel(this.workspace, this.hasSite));
    fill(this.tabs, tabs);
    const { offsetTop: top = 0, offsetHeight: height = 0 } = tabs[files.indexOf(this.current)] ?? {};
    this.tabs.scrollTop = Math.min(top, Math.max(scrollTop, top + height - this.tabs.clientHeight));
    tabs[focused]?.focus();
  }
}
