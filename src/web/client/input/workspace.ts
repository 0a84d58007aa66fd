// The files and options of a request, as the person has them.
import type { EditorState, Text } from '@codemirror/state';
import { isObject, type JsonObject } from '../../../kube/json.js';
import { toYaml } from '../../../manifests/write.js';
import { MANIFESTS, type SentFile } from '../request.js';
import { holdsFiles, type Operation } from '../spec.js';
import { createState } from './editor.js';
import type { OpenedFile } from './opening.js';

export interface OpenFile extends OpenedFile {
  role: string;
  /** The editor's text has no byte order mark, and its lines end in LF. */
  state: EditorState;
  /** The editor's text when `text` and `bytes` were read. */
  opened: Text;
  /** The editor's text when it last was as on the disk. */
  saved: Text;
  isExample?: boolean;
}

export interface Workspace {
  files: OpenFile[];
  /** False for an untouched example, which may be replaced without loss. */
  isOwn: boolean;
  /** The options as they were typed, mistakes included. The operations of a group share them. */
  typed: Map<string, string>;
  /** They describe the example's files, and go with them. */
  exampleOptions?: JsonObject;
}

const BYTE_ORDER_MARK = '\uFEFF';

export function forEditor(text: string): string {
  return (text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text).replace(/\r\n?/g, '\n');
}

export function newFile(opened: OpenedFile, role = MANIFESTS): OpenFile {
  const state = createState(forEditor(opened.text));
  return { ...opened, role, state, opened: state.doc, saved: state.doc };
}

export function textOf(file: OpenFile): string {
  return file.state.doc.toString();
}

/** The file as it is sent and saved: with the line ends and the byte order mark that it came with. */
export function contentOf({ state: { doc }, opened, text, bytes }: OpenFile): SentFile['content'] {
  if (doc.eq(opened)) return bytes ?? text;
  const start = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  return start + doc.sliceString(0, doc.length, /\r?\n/.exec(text)?.[0]);
}

export function isEdited({ state: { doc }, saved }: OpenFile): boolean {
  return doc.length > 0 && !doc.eq(saved);
}

export function hasText({ files }: Workspace): boolean {
  return files.some(({ state }) => state.doc.length > 0);
}

export function hasExample({ files }: Workspace): boolean {
  return files.some(({ isExample }) => isExample);
}

function exampleFile(item: unknown, name: string, role: string): OpenFile {
  const isFile = isObject(item) && typeof item.content === 'string';
  const opened = isFile
    ? { name: String(item.name), text: String(item.content) }
    : { name, text: typeof item === 'string' ? item : toYaml(item) };
  return { ...newFile(opened, role), isExample: true };
}

export function emptyFile(): OpenFile {
  return newFile({ name: 'manifests.yaml', text: '' });
}

export function emptyWorkspace(): Workspace {
  return { files: [emptyFile()], isOwn: false, typed: new Map() };
}

export function exampleOf({ example, options }: Operation): Workspace {
  const roles = [{ name: MANIFESTS, form: 'manifests' }, ...options.filter(holdsFiles)];
  const files = roles.flatMap(({ name: role, form }) => {
    const given = example[role] ?? [];
    if (form === 'named-values') return Object.entries(given).map(([name, item]) => exampleFile(item, name, role));
    return [given].flat().map((item, index) => exampleFile(item, `${role}-${index + 1}.yaml`, role));
  });
  return files.length === 0 ? emptyWorkspace() : { files, isOwn: false, typed: new Map(), exampleOptions: example };
}

/** The person has brought manifests of their own. Of the example, only what they edited stays. */
export function leaveExample(workspace: Workspace): void {
  workspace.files = workspace.files.filter((file) => !file.isExample || isEdited(file));
  workspace.exampleOptions = undefined;
}

/** Findings name their file, so no two files of a role may share a name. */
export function freeName(wanted: string, others: readonly OpenFile[]): string {
  let name = wanted;
  for (let count = 2; others.some((file) => file.name === name); count += 1) {
    name = wanted.replace(/(\.\w+)?$/, `-${count}$1`);
  }
  return name;
}

/** What was opened from the same place before. A folder replaces all its files, also those that it has lost since. */
export function replacedBy(opened: readonly OpenedFile[], { files }: Workspace): OpenFile[] {
  const placeOf = ({ folder, name }: OpenedFile): string => (folder === undefined ? name : `${folder}/`);
  const places = new Set(opened.map(placeOf));
  return files.filter((file) => file.role === MANIFESTS && !file.isExample && places.has(placeOf(file)));
}

/** Files whose role this operation lacks stay in the editor, and are not sent. */
export function sentFiles({ files }: Workspace, { options }: Operation): SentFile[] {
  return files.flatMap((file) => {
    const { role, name } = file;
    const option = options.find((each) => each.name === role && holdsFiles(each));
    if (role !== MANIFESTS && !option) return [];
    return { role, name, content: contentOf(file), isKeyed: option?.form === 'named-values' };
  });
}
