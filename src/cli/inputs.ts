import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { TextSource } from '../core/manifest.js';
import { CONFIG_NAMES } from '../pipeline/index.js';
import { bytesOf, configFilesIn, filesBelow, realPathOf, statOf } from './files.js';
import type { Progress } from './terminal.js';

export function isWithin(folder: string, path: string): boolean {
  const nearby = relative(folder, path);
  return nearby.split(sep)[0] !== '..' && !isAbsolute(nearby);
}

/** Relative to the working folder where it lies within it, since that is how CI systems know a file. */
function displayName(path: string): string {
  return (isWithin('.', path) ? relative('.', path) : path).replaceAll(sep, '/');
}

/** From a file's path within a named folder to the paths by which globs know it. */
type GlobPaths = (within: string) => string[];

/** Turns paths into sources. Files are read when their turn comes, which is what the progress line counts. */
export class Inputs {
  totalBytes = 0;
  /** Asked before a file or folder is opened. */
  excludes: (source: TextSource) => boolean = () => false;

  private readonly byRealPath = new Map<string, TextSource>();
  private readonly realPaths = new Map<TextSource, string>();

  constructor(readonly progress: Progress) {}

  /** The `.lotse.yaml` of a repository's root. */
  openConfig(root: string): TextSource[] {
    return configFilesIn(root).map(({ name, content }) => ({
      name: displayName(join(root, name)),
      aliases: [name],
      content,
    }));
  }

  /** A path that is the only one is the root of its repository. Several paths have theirs in the working folder. */
  async openAll(paths: readonly string[]): Promise<TextSource[]> {
    const sources: TextSource[][] = [];
    for (const path of paths) {
      const globPaths: GlobPaths = (within) => {
        const name = displayName(join(path, within));
        return paths.length === 1 ? [within, name] : [name, within];
      };
      if (!CONFIG_NAMES.includes(displayName(path))) sources.push(await this.open(path, globPaths));
    }
    return paths.length === 1 ? sources.flat() : this.withoutRepeats(sources.flat());
  }

  /** A file that several paths lead to is read once, if one of them is its own. */
  private withoutRepeats(sources: readonly TextSource[]): TextSource[] {
    const isAtRealPath = (source: TextSource): boolean => resolve(source.name ?? '') === this.realPaths.get(source);
    const originals = new Map(sources.filter(isAtRealPath).map((source) => [this.realPaths.get(source), source]));
    return sources.filter((source) => (originals.get(this.realPaths.get(source)) ?? source) === source);
  }

  /** Globs see an earlier state as if it lay in the present one's place, so that both fall into the same scopes. */
  openPrevious(path: string, presentPath = '.'): Promise<TextSource[]> {
    return this.open(path, (within) => [within, displayName(join(presentPath, within))]);
  }

  async open(path: string, globPaths?: GlobPaths): Promise<TextSource[]> {
    if (path === '-') {
      const content = await buffer(process.stdin);
      this.totalBytes += content.length;
      return [{ content }];
    }
    const stats = statOf(path);
    // A pipe, as in `<(helm template .)`, has no real path.
    if (!stats.isDirectory()) return [this.file(path, stats.isFile() ? realPathOf(path) : path, stats.size)];

    // An empty source stands in for what is excluded, so that its glob is seen to match.
    const standIn = (within: string): TextSource => ({ name: within, aliases: globPaths?.(within), content: '' });
    return filesBelow(path, (within) => !!globPaths && this.excludes(standIn(within))).map(
      ({ relativePath: within, realPath, size, isExcluded }) =>
        isExcluded ? standIn(within) : this.file(join(path, within), realPath, size, globPaths?.(within)),
    );
  }

  /** A file that a kustomization names. It may lie outside the paths that were given. */
  find(path: string): TextSource | undefined {
    try {
      const realPath = realpathSync.native(path);
      const stats = statSync(realPath);
      if (!stats.isFile()) return undefined;
      return (
        this.byRealPath.get(realPath) ?? this.file(isAbsolute(path) ? realPath : relative('.', realPath), realPath, 0)
      );
    } catch {
      // kustomize will say what is wrong with it.
      return undefined;
    }
  }

  /** Tells whether a source is a file as the disk has it. */
  isOnDisk(source: TextSource): boolean {
    return this.realPaths.has(source);
  }

  private file(path: string, realPath: string, size: number, aliases?: readonly string[]): TextSource {
    const { progress } = this;
    progress.total += 1;
    this.totalBytes += size;
    let bytes: Uint8Array | undefined;
    const source = {
      name: displayName(path),
      aliases,
      get content(): Uint8Array {
        if (!bytes) progress.advance();
        bytes ??= bytesOf(path);
        return bytes;
      },
    };
    if (!this.byRealPath.has(realPath)) this.byRealPath.set(realPath, source);
    this.realPaths.set(source, realPath);
    return source;
  }
}
