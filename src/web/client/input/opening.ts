// Files from the person's disk: dropped on the page, or picked in a dialog.
import { button, toast } from '../controls.js';
import { h } from '../dom.js';

export interface TextFile {
  name: string;
  text: string;
}

type Receiver = (files: TextFile[]) => void;

/** Far above the default limit of a request, which the server explains itself. It spares the tab a disk image. */
const MAX_FILE_BYTES = 32 * 1024 * 1024;

const ENCODING_BY_MARK = new Map([
  ['255,254', 'utf-16le'],
  ['254,255', 'utf-16be'],
]);

async function readFile(file: File, name: string): Promise<TextFile[]> {
  if (file.size > MAX_FILE_BYTES) {
    toast(`${name} was not opened: it is larger than 32 MiB.`);
    return [];
  }
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = ENCODING_BY_MARK.get(bytes.subarray(0, 2).join()) ?? 'utf-8';
    return [{ name, text: new TextDecoder(encoding, { fatal: true }).decode(bytes) }];
  } catch {
    toast(`${name} was not opened: it is not text in UTF-8 or UTF-16.`);
    return [];
  }
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  let entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (batch.length === 0) return entries.sort((left, right) => (left.name < right.name ? -1 : 1));
    entries = entries.concat(batch);
  }
}

/** The manifests in a folder, named by their path within it. Hidden files and folders are left out. */
async function readFolder(folder: FileSystemDirectoryEntry, prefix = ''): Promise<TextFile[]> {
  const reads = (await entriesOf(folder)).map(async (entry) => {
    if (entry.name.startsWith('.') && entry.name !== '.lotse.yaml') return [];
    if (entry.isDirectory) return readFolder(entry as FileSystemDirectoryEntry, `${prefix}${entry.name}/`);
    if (!/\.(?:ya?ml|json)$/i.test(entry.name)) return [];
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return readFile(file, prefix + entry.name);
  });
  return (await Promise.all(reads)).flat();
}

async function readDroppedFolder(folder: FileSystemDirectoryEntry): Promise<TextFile[]> {
  const files = await readFolder(folder);
  if (files.length === 0) toast(`${folder.name} holds no .yaml, .yml or .json file that can be opened.`);
  return files;
}

function readItem(item: DataTransferItem): Promise<TextFile[]> | TextFile[] {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (entry?.isDirectory) return readDroppedFolder(entry as FileSystemDirectoryEntry);
  return file ? readFile(file, file.name) : [];
}

async function deliver(reads: (Promise<TextFile[]> | TextFile[])[], receive: Receiver): Promise<void> {
  try {
    const files = (await Promise.all(reads)).flat();
    if (files.length > 0) receive(files);
  } catch {
    toast('The browser could not read those files.');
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
    deliver([...event.dataTransfer.items].map(readItem), receive);
  });
}

export function openButton(receive: Receiver): HTMLElement {
  function pick(): void {
    const input = h('input', { type: 'file', multiple: true });
    const readAll = (): Promise<TextFile[]>[] => [...(input.files ?? [])].map((file) => readFile(file, file.name));
    input.addEventListener('change', () => deliver(readAll(), receive));
    input.click();
  }
  return button('Open', pick, { icon: 'open', class: 'button quiet', label: 'Open files' });
}
