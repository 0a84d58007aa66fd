import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { Problem } from '../core/problem.js';
import { compareText } from '../kube/json.js';
import { CONFIG_NAMES, type ContextFile, exclusionTest } from '../pipeline/index.js';

const MANIFEST_FILE = /\.(?:ya?ml|json)$|^Kustomization$|-v?\d+\.\d.*\.tgz$/i;

const CAUSES = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['EACCES', 'permission is denied'],
  ['ENOTDIR', 'it is not a folder'],
  ['ELOOP', 'its links form a loop'],
  ['ENOSPC', 'the disk is full'],
  ['EDQUOT', 'the disk quota is used up'],
]);

export interface FoundFile {
  /** Within the folder, with forward slashes. */
  readonly relativePath: string;
  readonly realPath: string;
  readonly size: number;
  /** A file or folder that `exclude` names. It was not opened. */
  readonly isExcluded?: boolean;
}

export function causeOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return CAUSES.get(code) ?? message;
}

function reading<Value>(path: string, read: (path: string) => Value): Value {
  try {
    return read(path);
  } catch (error) {
    throw new Problem('unreadable-input', `Cannot read ${path}: ${causeOf(error)}.`);
  }
}

export function statOf(path: string): Stats {
  return reading(path, (each) => statSync(each));
}

export function bytesOf(path: string): Uint8Array {
  return reading(path, (each) => readFileSync(each));
}

export function realPathOf(path: string): string {
  return reading(path, (each) => realpathSync.native(each));
}

/** Hidden entries cover `.git`, and the `..data` twins in a mounted ConfigMap. */
function isPassedOver(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

class Walk {
  readonly found: FoundFile[] = [];
  /** Links wait for the rest, so that a file with a place of its own is found there. */
  readonly links: string[] = [];
  readonly reachedTwice = new Set<string>();
  private readonly reached = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly isExcluded: (relativePath: string) => boolean,
  ) {}

  visit(relativePath: string): void {
    const path = join(this.root, relativePath);
    // A link to nowhere has no stats.
    const stats = reading(path, (each) => statSync(each, { throwIfNoEntry: false }));
    if (!stats?.isDirectory() && !(stats?.isFile() && MANIFEST_FILE.test(path.split(sep).at(-1) ?? ''))) return;
    const realPath = realPathOf(path);
    if (this.reached.has(realPath)) {
      this.reachedTwice.add(realPath);
      return;
    }
    this.reached.add(realPath);
    if (stats.isFile()) this.found.push({ relativePath, realPath, size: stats.size });
    else this.visitEntries(relativePath, path);
  }

  private visitEntries(relativeFolder: string, folder: string): void {
    const entries = reading(folder, (each) => readdirSync(each, { withFileTypes: true }));
    for (const entry of entries.sort((left, right) => compareText(left.name, right.name))) {
      const relativePath = relativeFolder === '' ? entry.name : `${relativeFolder}/${entry.name}`;
      if (this.isExcluded(relativePath)) this.found.push({ relativePath, realPath: '', size: 0, isExcluded: true });
      else if (isPassedOver(entry.name)) continue;
      else if (entry.isSymbolicLink()) this.links.push(relativePath);
      else this.visit(relativePath);
    }
  }
}

/** The YAML files, JSON files and packed charts below a folder, in a fixed order. One that links lead to twice goes by its real path. */
export function filesBelow(folder: string, isExcluded: (relativePath: string) => boolean = () => false): FoundFile[] {
  const walk = new Walk(folder, isExcluded);
  walk.visit('');
  for (const link of walk.links) walk.visit(link);

  const realFolder = realPathOf(folder);
  const twice = [...walk.reachedTwice].filter((path) => path !== realFolder);
  const files = walk.found.map((file) => {
    const isTwice = twice.some((path) => file.realPath === path || file.realPath.startsWith(path + sep));
    return isTwice ? { ...file, relativePath: relative(realFolder, file.realPath).replaceAll(sep, '/') } : file;
  });
  const sortKey = ({ relativePath }: FoundFile): string => relativePath.replaceAll('/', '\0');
  return files.sort((left, right) => compareText(sortKey(left), sortKey(right)));
}

/** The folder's `.lotse.yaml`, if it has one. */
export function configFilesIn(folder: string): ContextFile[] {
  const exists = (name: string): boolean =>
    !!reading(folder, () => statSync(join(folder, name), { throwIfNoEntry: false }));
  return CONFIG_NAMES.filter(exists).map((name) => ({ name, content: bytesOf(join(folder, name)) }));
}

/** What a context's folder holds, apart from its `.lotse.yaml`. */
export function contextFilesIn(folder: string, config: readonly ContextFile[]): FoundFile[] {
  const excludes = exclusionTest([], config);
  return filesBelow(folder, (name) => excludes({ name, content: '' }));
}

export function readContextFolder(folder: string): ContextFile[] {
  const config = configFilesIn(folder);
  const files = contextFilesIn(folder, config).map(({ relativePath, realPath, isExcluded }) => ({
    name: relativePath,
    content: isExcluded ? '' : bytesOf(realPath),
  }));
  return [...config, ...files];
}
