import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { EditorState, type Text, type Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { Finding, Location } from '../../../core/wire.js';
import { editorLook } from './editor-look.js';

export type Mark = Pick<Finding, 'severity' | 'message' | 'hint' | 'location'> & { rule?: string };

// Tab is left to the browser, so the keyboard can leave the editor. Ctrl+Enter is left to the page.
const KEYS = [...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'), ...historyKeymap, ...lintKeymap];

/** Left to Chromium, the new text would inherit the old one's colour as an inline style, which the CSP refuses. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
  return true;
}

const EXTENSIONS = [
  lintGutter(),
  lineNumbers(),
  highlightActiveLine(),
  history(),
  keymap.of(KEYS),
  yaml(),
  editorLook,
  placeholder('Paste YAML or JSON here, or drop files on the page.'),
  EditorView.contentAttributes.of({ 'aria-label': 'Manifests', tabindex: '0' }),
  EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
  // The page opens a dropped file as a file of its own.
  EditorView.domEventHandlers({ drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0 }),
];

export function createState(text: string): EditorState {
  return EditorState.create({ doc: text, extensions: EXTENSIONS });
}

/** Tells whether the person put a new text in the place of the old one, or of most of it. */
export function replacesText(edit: Transaction): boolean {
  let removed = 0;
  edit.changes.iterChangedRanges((from, to) => {
    removed += to - from;
  });
  return (edit.isUserEvent('input') || edit.isUserEvent('delete')) && removed > edit.startState.doc.length / 2;
}

/** In a shadow root, CodeMirror adopts its style sheets, which the Content-Security-Policy allows. */
export function createView(host: HTMLElement, updated: (state: EditorState, edits: Transaction[]) => void): EditorView {
  const root = host.attachShadow({ mode: 'open' });
  return new EditorView({
    root,
    parent: root,
    dispatchTransactions(transactions, view) {
      view.update(transactions);
      updated(
        view.state,
        transactions.filter((each) => each.docChanged),
      );
    },
  });
}

function offsetOf(text: Text, line: number, column: number): number {
  const { from, to } = text.line(Math.max(1, Math.min(line, text.lines)));
  return Math.min(from + column - 1, to);
}

/** Only the first line, or a finding on a whole manifest would underline all of it. */
function rangeOf(text: Text, { line, column, endLine, endColumn }: Location): { from: number; to: number } {
  const from = offsetOf(text, line, column);
  return { from, to: Math.max(from, offsetOf(text, line, endLine > line ? Number.POSITIVE_INFINITY : endColumn)) };
}

function diagnosticsOf(text: Text, { severity, message, hint, location, rule }: Mark): Diagnostic[] {
  if (!location) return [];
  const words = { message: hint ? `${message}\n\n${hint}` : message, source: rule };
  return [{ ...rangeOf(text, location), ...words, severity: severity === 'note' ? 'info' : severity }];
}

export function showMarks(view: EditorView, marks: readonly Mark[]): void {
  const diagnostics = marks.flatMap((mark) => diagnosticsOf(view.state.doc, mark));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

/** Scrolls the editor alone, to the cursor by default, and leaves the focus where it is. */
export function reveal(view: EditorView, location?: Location): void {
  const offset = (): number => (location ? rangeOf(view.state.doc, location) : view.state.selection.main).from;
  view.requestMeasure({
    read: () => view.lineBlockAt(offset()).top - view.scrollDOM.clientHeight / 2,
    write: (top) => view.scrollDOM.scrollTo({ top }),
  });
}

export function goTo(view: EditorView, location: Location): void {
  const { from, to } = rangeOf(view.state.doc, location);
  view.dispatch({ selection: { anchor: to, head: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
  view.dom.scrollIntoView({ block: 'nearest' });
  view.focus();
}

/** One step of the undo history, with the cursor on the first change. */
export function rewrite(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  const shorter = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === text[from]) from += 1;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  view.dispatch({
    changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) },
    selection: { anchor: from },
    effects: EditorView.scrollIntoView(from, { y: 'center' }),
    annotations: isolateHistory.of('full'),
  });
  view.focus();
}
