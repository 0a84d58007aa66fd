// One look at the folder of the site context.
import { dirname, join } from 'node:path';
import { Problem } from '../../core/problem.js';
import type { ContextFile } from '../../pipeline/index.js';
import { bytesOf, configFilesIn, contextFilesIn, statOf } from '../files.js';

export interface Scan {
  /** What is new or different since the last scan. A stamp changes with its file. */
  readonly changed: (ContextFile & { stamp: string })[];
  readonly removed: string[];
  /** Where the files really lie. */
  readonly folders: string[];
  /** Why the folder cannot be read. */
  readonly error?: string;
  readonly durationMs: number;
}

function changesIn(folder: string, stamps: ReadonlyMap<string, string>): Omit<Scan, 'durationMs'> {
  const config = configFilesIn(folder);
  const files = [
    ...config.map(({ name }) => ({ relativePath: name, realPath: join(folder, name), isExcluded: false })),
    ...contextFilesIn(folder, config),
  ];
  const changed = files.flatMap(({ relativePath: name, realPath, isExcluded }) => {
    // The stamp comes first, so that a write during the reading shows in the next scan.
    const stats = isExcluded ? undefined : statOf(realPath);
    const stamp = stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : 'excluded';
    return stamps.get(name) === stamp ? [] : [{ name, stamp, content: stats ? bytesOf(realPath) : '' }];
  });
  const names = new Set(files.map(({ relativePath }) => relativePath));
  const folders = files.flatMap(({ realPath, isExcluded }) => (isExcluded ? [] : [dirname(realPath)]));
  return {
    changed,
    removed: [...stamps.keys()].filter((name) => !names.has(name)),
    folders: [...new Set([folder, ...folders])],
  };
}

/** Reads only the files whose stamp is not in `stamps`. */
export function scanFolder(folder: string, stamps: ReadonlyMap<string, string>): Scan {
  const start = performance.now();
  try {
    return { ...changesIn(folder, stamps), durationMs: performance.now() - start };
  } catch (error) {
    if (error instanceof Problem) return { changed: [], removed: [], folders: [], error: error.detail, durationMs: 0 };
    throw error;
  }
}
