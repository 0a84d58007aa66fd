// What each kustomization names: other kustomizations, files, and addresses on the network.
import type { Budget } from '../../../core/budget.js';
import type { Field, TextSource } from '../../../core/manifest.js';
import { parseSource, readEmbedded } from '../../../manifests/index.js';

const FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const PLUGIN_KEYS = ['generators', 'transformers', 'validators'];
/** A URL, or a Git repository as kustomize lets one be written: `git@host:org/repo` or `github.com/org/repo`. */
const REMOTE = /^(?:git::|[a-z]+:\/\/|[\w.-]+@[\w.-]+[:/]|github\.com[:/])/i;

/** Gives the file at a path, which may lead through `..` and links. It gives one object for each file. */
export type OpenFile = (path: string) => TextSource | undefined;

export interface Patch {
  readonly entry: Field;
  /** Undefined for a patch that the entry holds itself. */
  readonly file: TextSource | undefined;
}

export interface Kustomization {
  readonly source: TextSource;
  readonly folder: string;
  readonly document: Field | undefined;
  /** Its bases and components, in the order in which they are applied. */
  readonly includes: Kustomization[];
  /** Every file that it reads, by the path that it takes to it. */
  readonly files: Map<string, TextSource>;
  readonly resources: TextSource[];
  /** Entries that hold or name a patch, in the order in which they are applied. */
  readonly patches: Patch[];
  /** What else writes values: the configurations of built-in plugins, and replacements. */
  readonly settings: Field[];
  /** The files that become the data of a ConfigMap or a Secret. */
  readonly data: TextSource[];
  readonly remotes: Field[];
}

function folderOf(name: string): string {
  return name.replace(/(?:^|[\\/])[^\\/]*$/, '') || '.';
}

export function isComponent({ document }: Kustomization): boolean {
  return document?.at('kind').value === 'Component';
}

export function documentsOfPatch({ entry, file }: Patch, budget: Budget): readonly Field[] {
  if (file) return parseSource(file, budget).documents;
  const text = typeof entry.value === 'string' ? entry : entry.at('patch');
  return typeof text.value === 'string' ? budget.once(entry, () => readEmbedded(text, budget).documents) : [];
}

/** Flux has a kind of the same name, and people call its file the same too. */
function isKustomization(source: TextSource, budget: Budget): boolean {
  if (!FILE_NAMES.includes(source.name?.split(/[\\/]/).at(-1) ?? '')) return false;
  return !parseSource(source, budget).documents.some((each) =>
    String(each.at('apiVersion').value).includes('fluxcd.io/'),
  );
}

function itemsAt(document: Field | undefined, ...keys: string[]): Field[] {
  return keys.flatMap((key) => document?.at(key).items() ?? []);
}

class Reader {
  readonly bySource = new Map<TextSource, Kustomization>();

  constructor(
    private readonly open: OpenFile,
    private readonly budget: Budget,
  ) {}

  add(source: TextSource): Kustomization {
    const known = this.bySource.get(source);
    if (known) return known;
    const [document] = parseSource(source, this.budget).documents;
    const folder = folderOf(source.name ?? '');
    const files = new Map([[source.name ?? '', source]]);
    const lists = { includes: [], resources: [], patches: [], settings: [], data: [], remotes: [] };
    const added = { source, folder, document, files, ...lists };
    this.bySource.set(source, added);
    return added;
  }

  read(owner: Kustomization): void {
    const { document } = owner;
    if (!document) return;
    for (const entry of itemsAt(document, 'resources', 'bases', 'components')) {
      const file = this.fileOrFolder(owner, entry);
      if (file) owner.resources.push(file);
    }
    for (const entry of itemsAt(document, 'patchesStrategicMerge', 'patches', 'patchesJson6902')) {
      this.addPatch(owner, entry);
    }
    for (const entry of itemsAt(document, ...PLUGIN_KEYS)) this.addPlugins(owner, entry);
    this.addOtherFiles(owner, document);
  }

  /** `document` is the kustomization, or a plugin's configuration. */
  private addOtherFiles(owner: Kustomization, document: Field): void {
    const generators = [document, ...itemsAt(document, 'configMapGenerator', 'secretGenerator')];
    for (const field of generators.flatMap((each) => [...itemsAt(each, 'files', 'envs'), each.at('env')])) {
      const file = this.file(owner, field);
      if (file) owner.data.push(file);
    }
    for (const entry of itemsAt(document, 'replacements')) {
      const file = this.file(owner, entry.at('path'));
      const [written = entry] = file ? parseSource(file, this.budget).documents : [];
      for (const replacement of Array.isArray(written.value) ? written.items() : [written]) {
        owner.settings.push(replacement);
      }
    }
    const others = [document.at('openapi', 'path'), document.at('targetFilePath')];
    for (const field of [...itemsAt(document, 'crds', 'configurations'), ...others]) this.file(owner, field);
  }

  private addPatch(owner: Kustomization, entry: Field): void {
    owner.patches.push({ entry, file: this.file(owner, typeof entry.value === 'string' ? entry : entry.at('path')) });
  }

  /** An entry is a file of configurations, a folder of such files, or a configuration itself. */
  private addPlugins(owner: Kustomization, entry: Field): void {
    const included = owner.includes.length;
    const file = this.fileOrFolder(owner, entry);
    const inFolder = owner.includes
      .slice(included)
      .flatMap((folder) => itemsAt(folder.document, 'resources').map((each) => this.file(folder, each)));
    const documents = String(entry.value).includes('\n')
      ? readEmbedded(entry, this.budget).documents
      : [file, ...inFolder].flatMap((each) => (each ? parseSource(each, this.budget).documents : []));
    for (const document of documents) {
      if (document.at('apiVersion').value !== 'builtin') continue;
      for (const patch of [document, ...itemsAt(document, 'paths')]) this.addPatch(owner, patch);
      owner.settings.push(document);
      this.addOtherFiles(owner, document);
    }
  }

  private fileOrFolder(owner: Kustomization, entry: Field): TextSource | undefined {
    const file = this.file(owner, entry);
    if (file || typeof entry.value !== 'string') return file;
    for (const name of FILE_NAMES) {
      const source = this.fileAt(owner, `${entry.value}/${name}`);
      if (source) owner.includes.push(this.add(source));
    }
    return undefined;
  }

  private file(owner: Kustomization, field: Field): TextSource | undefined {
    if (typeof field.value !== 'string' || field.value.includes('\n')) return undefined;
    // A generator's file may be written as `key=path`.
    const path = field.path().at(-2) === 'files' ? field.value.replace(/^[^=]*=/, '') : field.value;
    if (!REMOTE.test(path)) return this.fileAt(owner, path);
    owner.remotes.push(field);
    return undefined;
  }

  private fileAt(owner: Kustomization, written: string): TextSource | undefined {
    const path = written.startsWith('/') ? written : `${owner.folder}/${written}`;
    this.budget.charge(1 + (path.length >> 4));
    const source = this.open(path);
    if (source) owner.files.set(path, source);
    return source;
  }
}

/** The kustomizations among the sources, then those that they include from elsewhere. */
export function readKustomizations(sources: readonly TextSource[], open: OpenFile, budget: Budget): Kustomization[] {
  const reader = new Reader(open, budget);
  for (const source of sources) {
    if (isKustomization(source, budget)) reader.add(source);
  }
  // The loop also meets what is added on the way.
  for (const kustomization of reader.bySource.values()) reader.read(kustomization);
  return [...reader.bySource.values()];
}

/** Adds a kustomization and all that it includes, however deep. */
export function withIncludes(start: Kustomization, reached = new Set<Kustomization>()): Set<Kustomization> {
  const waiting = [start];
  for (const each of waiting) {
    if (reached.has(each)) continue;
    reached.add(each);
    for (const included of each.includes) waiting.push(included);
  }
  return reached;
}

/** Those that no other includes, and that are no Component. Of a cycle it gives one, so that its failure is seen. */
export function rootsOf(all: readonly Kustomization[]): Kustomization[] {
  const included = new Set(all.flatMap(({ includes }) => includes));
  const reached = new Set<Kustomization>();
  const roots: Kustomization[] = [];
  for (const each of [...all.filter((each) => !included.has(each)), ...included]) {
    if (reached.has(each)) continue;
    if (!isComponent(each)) roots.push(each);
    withIncludes(each, reached);
  }
  return roots;
}

/** The files that some kustomization names as a patch, and that none names as a resource. */
export function patchFiles(all: readonly Kustomization[]): Set<TextSource | undefined> {
  const patches = new Set(all.flatMap(({ patches }) => patches.map(({ file }) => file)));
  for (const resource of all.flatMap(({ resources }) => resources)) patches.delete(resource);
  return patches;
}
