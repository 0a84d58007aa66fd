import type { Report } from '../../../core/wire.js';
import type { JsonObject } from '../../../kube/json.js';
import { type Failure, post } from '../api.js';
import { button, toast } from '../controls.js';
import { byId, type Child, fill, h, refill, setBusy } from '../dom.js';
import type { FilesPanel } from '../input/files-panel.js';
import { hasExample, hasText, textOf } from '../input/workspace.js';
import { pathsSuiting } from '../manifests.js';
import type { ApiRequest } from '../request.js';
import { drawResults } from '../results/index.js';
import type { Operation, Option } from '../spec.js';
import { editorFor } from './editing.js';
import { causeList, failurePanel, marksOf, wayOut } from './failure.js';
import { findingsPanel } from './findings.js';
import { failedVerdict, verdictOf, waitingVerdict } from './verdict.js';

interface AnswerActions {
  run(): void;
  setOptions(values: JsonObject): void;
  moveFilesTo(operation: Operation): void;
  tokenEntered(): void;
}

/** Nothing is set that could be wrong, so the refusal is about what is not. */
function lacksOptions({ code }: Failure, { options }: Operation, request: ApiRequest): boolean {
  const isUnset = ({ name, form }: Option): boolean => form === 'choice' || request.options[name] === undefined;
  return code === 'invalid-option' && options.every(isUnset);
}

/** Whatever a button would copy, save or apply belongs to the earlier request. */
function refuseWhileBusy(event: Event): void {
  if (!(event.target as Element).closest('[aria-busy="true"] .button')) return;
  event.stopPropagation();
  toast('This is for the earlier request. Wait for the new answer.');
}

/** Sends a request and shows its answer. Only the newest request can draw. */
export class AnswerPanel {
  private request = new AbortController();
  private readonly verdict = byId('verdict');
  private readonly panel = byId('answer');

  constructor(
    private readonly files: FilesPanel,
    private readonly operations: readonly Operation[],
    private readonly actions: AnswerActions,
  ) {
    byId('workbench').addEventListener('click', refuseWhileBusy, { capture: true });
  }

  /** What is shown, and what is on its way, no longer answers what is in the editor. */
  outdate(): void {
    this.request.abort();
    this.request = new AbortController();
    setBusy(true, this.verdict, this.panel);
  }

  clear(): void {
    this.draw(undefined, undefined);
  }

  async ask(operation: Operation, request: ApiRequest): Promise<void> {
    this.outdate();
    const { signal } = this.request;
    const { body: report, failure } = await post<Report>(operation.path, request, signal);
    if (signal.aborted) return;
    if (failure) return this.explain(failure, operation, request);
    const { run, setOptions } = this.actions;
    const editor = editorFor(this.files, run);
    const results = await drawResults(operation, { report, request, editor, signal, setOptions });
    if (signal.aborted) return;
    const isFixed = operation.id === 'fix' && report.results.length > 0;
    // The lines of such findings are those of the fixed text, which the editor does not hold yet.
    this.files.mark(isFixed ? [] : report.findings);
    const verdict = verdictOf(report, { isExample: hasExample(this.files.workspace), isFixed });
    this.draw(verdict, [findingsPanel(report, editor), results]);
  }

  refuse(failure: Failure, waysOut?: Child): void {
    this.outdate();
    const editor = editorFor(this.files, this.actions.run);
    this.files.mark(marksOf(failure));
    this.draw(failedVerdict(failure), failurePanel(failure, causeList(failure, editor), waysOut));
  }

  private explain(failure: Failure, operation: Operation, request: ApiRequest): void {
    const { code } = failure;
    const { run, tokenEntered } = this.actions;
    if (code === 'empty-body' || code === 'nothing-to-do') this.guide(failure, operation);
    else if (lacksOptions(failure, operation, request))
      this.guide({ ...failure, title: 'An option is missing' }, operation);
    else this.refuse(failure, wayOut(failure, code === 'unauthorized' ? tokenEntered : run));
  }

  /** An empty editor is a start, not a mistake. Files may suit another operation. */
  private guide(failure: Failure, operation: Operation): void {
    const { workspace } = this.files;
    const paths = pathsSuiting(workspace.files.map(textOf));
    const offers = this.operations
      .filter((other) => other !== operation && paths.has(other.path))
      .map((other) => button(other.summary, () => this.actions.moveFilesTo(other), { class: 'button primary' }));
    if (hasText(workspace)) this.refuse(failure, offers);
    else this.draw(waitingVerdict(), h('p', 'panel panel-body message', failure.detail));
  }

  private draw(verdict: Child, answer: Child): void {
    fill(this.verdict, verdict);
    const lostFocus = refill(this.panel, answer);
    setBusy(false, this.verdict, this.panel);
    if (lostFocus) this.panel.focus({ preventScroll: true });
  }
}
