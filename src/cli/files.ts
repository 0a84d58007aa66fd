import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { Problem } from '../core/problem.js';
import { compareText } from '../kube/json.js';
import type { ContextFile } from '../pipeline/index.js';

const MANIFEST_FILE = /\.(?:ya?ml|json)$|^Kustomization$/i;

const CAUSES = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['EACCES', 'permission is denied'],
  ['ENOTDIR', 'it is not a folder'],
  ['ELOOP', 'its links form a loop'],
]);

export interface FoundFile {
  /** Within the folder, with forward slashes. */
  readonly relativePath: string;
  readonly size: number;
}

function reading<Value>(path: string, read: (path: string) => Value): Value {
  try {
    return read(path);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Problem('unreadable-input', `Cannot read ${path}: ${CAUSES.get(code) ?? message}.`);
  }
}

export function statOf(path: string): Stats {
  return reading(path, (each) => statSync(each));
}

export function bytesOf(path: string): Uint8Array {
  return reading(path, (each) => readFileSync(each));
}

/** Hidden entries cover `.git`, and the `..data` twins in a mounted ConfigMap. */
function isPassedOver(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

function* walk(root: string, relativeFolder: string, ancestors: readonly string[]): Generator<FoundFile> {
  const folder = join(root, relativeFolder);
  const realFolder = reading(folder, (each) => realpathSync(each));
  if (ancestors.includes(realFolder)) return;
  const names = reading(folder, (each) => readdirSync(each)).filter((name) => !isPassedOver(name));
  for (const name of names.sort(compareText)) {
    const relativePath = relativeFolder === '' ? name : `${relativeFolder}/${name}`;
    // A link to nowhere has no stats.
    const stats = reading(join(folder, name), (each) => statSync(each, { throwIfNoEntry: false }));
    if (stats?.isDirectory()) yield* walk(root, relativePath, [...ancestors, realFolder]);
    else if (stats?.isFile() && MANIFEST_FILE.test(name)) yield { relativePath, size: stats.size };
  }
}

/** The YAML and JSON files below a folder, in a fixed order. Links are followed. */
export function filesBelow(folder: string): FoundFile[] {
  return [...walk(folder, '', [])];
}

export function readContextFolder(folder: string): ContextFile[] {
  return filesBelow(folder).map(({ relativePath }) => ({
    name: relativePath,
    content: bytesOf(join(folder, relativePath)),
  }));
}
