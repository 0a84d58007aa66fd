// Files from the person's disk: dropped on the page, or picked in a dialog.
import { encodingOf, sourceText } from '../../../manifests/parse.js';
import { button, toast } from '../controls.js';
import { h } from '../dom.js';

export interface OpenedFile {
  name: string;
  /** With its own line ends and byte order mark. */
  text: string;
  /** Present when they are not valid text. `text` then shows what can be read. */
  bytes?: Uint8Array<ArrayBuffer>;
  /** The dropped folder that it came from. */
  folder?: string;
}

type Receiver = (files: OpenedFile[]) => void;

/** Far above the default limit of a request, which the server explains itself. It spares the tab a disk image. */
const MAX_FILE_BYTES = 32 * 1024 * 1024;
export const CONFIG_NAME = /^\.lotse\.ya?ml$/;
const MANIFEST_NAME = /\.(?:ya?ml|json)$/i;

async function readFile(file: File, name = file.name): Promise<OpenedFile[]> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${name} is larger than 32 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder(encodingOf(bytes), { ignoreBOM: true }).decode(bytes);
  if (typeof sourceText({ content: bytes }) === 'string') return [{ name, text }];
  if (MANIFEST_NAME.test(name)) return [{ name, text, bytes }];
  throw new Error(`${name} is not text in UTF-8 or UTF-16.`);
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  let entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries.sort((left, right) => (left.name < right.name ? -1 : 1));
    entries = entries.concat(batch);
  }
}

/** The manifests in a folder, named by their path within it. Hidden files and folders are left out. */
async function readFolder(folder: FileSystemDirectoryEntry, prefix: string): Promise<OpenedFile[]> {
  const reads = (await entriesOf(folder)).map(async (entry) => {
    if (entry.name.startsWith('.') && !CONFIG_NAME.test(entry.name)) return [];
    if (entry.isDirectory) return readFolder(entry as FileSystemDirectoryEntry, `${prefix}${entry.name}/`);
    if (!MANIFEST_NAME.test(entry.name)) return [];
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return readFile(file, prefix + entry.name);
  });
  return (await Promise.all(reads)).flat();
}

/** A folder that is dropped alone is the root of the paths. Several keep their names, since their files may not. */
async function readItem(item: DataTransferItem, isAlone: boolean): Promise<OpenedFile[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? readFile(file) : [];
  const files = await readFolder(entry as FileSystemDirectoryEntry, isAlone ? '' : `${entry.name}/`);
  if (files.length === 0) toast(`${entry.name} holds no .yaml, .yml or .json file.`);
  return files.map((each) => ({ ...each, folder: entry.name }));
}

/** All or none, since a verdict on a part would pass for one on the whole. */
async function deliver(reads: Promise<OpenedFile[]>[], receive: Receiver): Promise<void> {
  try {
    const files = (await Promise.all(reads)).flat();
    if (files.length > 0) receive(files);
  } catch (error) {
    toast(`Nothing was opened. ${(error as Error).message}`);
  }
}

export function acceptDrops(receive: Receiver): void {
  const { classList } = document.body;
  window.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    classList.add('dropping');
  });
  window.addEventListener('dragleave', () => classList.remove('dropping'));
  window.addEventListener('drop', (event) => {
    classList.remove('dropping');
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === 'file');
    deliver(
      items.map((item) => readItem(item, items.length === 1)),
      receive,
    );
  });
}

export function openButton(receive: Receiver): HTMLElement {
  function pick(): void {
    const input = h('input', { type: 'file', multiple: true });
    const readAll = (): Promise<OpenedFile[]>[] => [...(input.files ?? [])].map((file) => readFile(file));
    input.addEventListener('change', () => deliver(readAll(), receive));
    input.click();
  }
  return button('Open', pick, { icon: 'open', class: 'button quiet', label: 'Open files' });
}
